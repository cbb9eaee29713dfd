import pytest
import vl_convert

import ashdeck


def boss():
    return ashdeck.load("deckbuilder", preset="boss")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "words"),
    [
        (lambda: ashdeck.simulate(boss(), games=100), "Enemy defeated"),
        (lambda: ashdeck.sweep(boss(), games=100), "boundary 3"),
        (lambda: ashdeck.phase_map(boss(), "energyMax", "enemyHp", games=10), "you"),
        (lambda: ashdeck.audit(boss(), games=100), "heavy"),
        (lambda: ashdeck.compare_counts((3, 8), (6, 8)), "interval"),
    ],
)
def test_a_result_draws_as_a_valid_altair_chart(study, words):
    assert words in vl_convert.vegalite_to_svg(ashdeck.chart(study()).to_dict())


def test_a_result_with_no_chart_says_so():
    with pytest.raises(ashdeck.InputError, match="to_frame"):
        ashdeck.chart(ashdeck.wilson(1, 2))
