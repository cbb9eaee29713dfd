import numpy as np
import pytest

from ashdeck.stats.equilibrium import equilibria, equilibrium


def circle(a, b, c):
    """The first beats the second by a, the second the third by b, and the third the first by c."""
    return np.array([[0, a, -c], [-a, 0, b], [c, -b, 0]], dtype=float)


def random_table(size, rng, values=None):
    upper = np.triu(
        rng.choice(values, (size, size)) if values else rng.normal(size=(size, size)), 1
    )
    return (upper - upper.T).astype(float)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e30])
def test_in_a_circle_each_share_goes_with_the_stake_between_the_other_two(unit):
    mix, is_only = equilibrium(unit * circle(1, 2, 5))
    assert is_only
    assert mix == pytest.approx([2 / 8, 5 / 8, 1 / 8])


def test_of_several_equilibria_the_most_even_is_given():
    assert equilibrium(np.zeros((4, 4))).mix.tolist() == [0.25] * 4
    with_a_twin = circle(1, 2, 5)[np.ix_([0, 1, 1, 2], [0, 1, 1, 2])]
    mix, is_only = equilibrium(with_a_twin)
    assert not is_only
    assert mix == pytest.approx([4 / 16, 5 / 16, 5 / 16, 2 / 16])
    # The third ties with the first, but loses to the second, and so is never needed.
    mix, is_only = equilibrium(circle(0, 1, 0))
    assert not is_only
    assert mix.tolist() == [0.5, 0.5, 0]


@pytest.mark.slow
@pytest.mark.parametrize("values", [None, [-1, 0, 0, 1]])
def test_nothing_gains_against_the_mix_in_whatever_order_the_choices_come(values):
    rng = np.random.default_rng(1)
    for size in *range(1, 9), 15, 24:
        edges, order = random_table(size, rng, values), rng.permutation(size)
        mix = equilibrium(edges).mix
        assert mix.min() >= 0
        assert mix.sum() == pytest.approx(1, abs=1e-5)
        assert (edges @ mix).max() < 1e-5
        assert equilibrium(edges[np.ix_(order, order)]).mix == pytest.approx(mix[order], abs=1e-6)


def test_the_short_cut_for_similar_tables_changes_no_mix():
    rng = np.random.default_rng(2)
    start = random_table(6, rng)
    tables = [start + 0.3 * random_table(6, rng) for _ in range(25)]
    mixes = np.array(list(equilibria(tables)))
    assert len({tuple(mix > 0) for mix in mixes}) > 1
    assert mixes == pytest.approx(np.array([equilibrium(table).mix for table in tables]))


@pytest.mark.slow
def test_edges_of_very_different_sizes_still_give_an_equilibrium():
    rng = np.random.default_rng(0)
    for _ in range(25):
        edges = random_table(18, rng, [-1, -0.5, 0, 0, 0, 2.5e-6, 1e-4, 1])
        assert (edges @ equilibrium(edges).mix).max() < 1e-5
