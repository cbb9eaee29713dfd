import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.engine.runner import Runner
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from ashdeck.studies.insight.distance import TUNED, Distances
from ashdeck.studies.insight.features import FEATURES, SAMPLE, features_of, total_steps
from ashdeck.studies.insight.genre_map import genre_distance, preset_notes
from ashdeck.studies.tuning.simulation import simulate
from tests.fakes import curve_game
from tests.reading import numbers

NAMES = [feature.name for feature in FEATURES]
BY_HAND = Distances.of({"a": (0, 10, 7), "b": (1, 40, 7), "c": (3, 30, 7)}, FEATURES[:3])


def test_scaling_and_distances_worked_by_hand():
    assert BY_HAND.scaled == ((0, 0, 0), (333, 1000, 0), (1000, 666, 0))
    assert BY_HAND.l1 == ((0, 1333, 1666), (1333, 0, 1001), (1666, 1001, 0))
    assert BY_HAND.matrix == ((0, 800, 1000), (800, 0, 600), (1000, 600, 0))
    assert (BY_HAND.nearest, BY_HAND.farthest) == (("b", "c"), ("a", "c"))
    told = BY_HAND.separation("a", "b")
    assert told.plots[0].data["x"].tolist() == [1000, 333, 0]
    assert ("things tracked" in told.sentence, numbers(told.sentence)[-3:]) == (True, [75, 10, 40])


def test_leaving_one_out_worked_by_hand():
    moves = [
        (row.largest_move, row.nearest, row.nearest_changed) for row in BY_HAND.leave_one_out()
    ]
    assert moves == [(334, ("b", "c"), False), (467, ("a", "b"), True), (0, ("b", "c"), False)]


@given(st.lists(st.tuples(*[st.integers(0, 10**9)] * 4), min_size=2, max_size=6))
def test_any_features_give_a_metric(rows):
    checks = Distances.of({str(n): row for n, row in enumerate(rows)}, FEATURES[:4]).checks()
    assert checks["symmetric"]
    assert checks["triangle"]


@pytest.mark.parametrize(
    ("check", "matrix"),
    [
        ("symmetric", ((0, 5, 5), (4, 0, 5), (5, 5, 0))),
        ("positive", ((0, 0, 5), (0, 0, 5), (5, 5, 0))),
        ("triangle", ((0, 1, 4), (1, 0, 1), (4, 1, 0))),
    ],
)
def test_each_check_can_fail(check, matrix):
    checks = replace(BY_HAND, matrix=matrix).checks()
    assert [name for name, holds in checks.items() if not holds] == [check]


@pytest.mark.parametrize("name", GENRES)
def test_steps_counted_in_batches_equal_steps_taken_one_by_one(name):
    game, seeds, taken = builtin(name), SAMPLE.array(0, 5), 0
    for seed in seeds.tolist():
        match = game.start(seed)
        while not match.result:
            match.step(match.bot_action())
            taken += 1
    assert total_steps(game, seeds) == taken


@pytest.mark.slow
def test_features_follow_from_the_spec_and_from_play():
    game = builtin("match3").with_values(moveCount=12, width=5, height=6)
    found, state = dict(zip(NAMES, features_of(game), strict=True)), game.to_document()["state"]
    actions = 1 + 4 * 6 + 5 * 5
    assert (found["depth"], found["mean_steps"], found["state_fields"]) == (12, 12, len(state))
    assert found["strategy_space"] == 12 * int(1000 * math.log2(actions))
    bits = [s["items"] * int(1000 * math.log2(s["high"] - s["low"] + 1)) for s in state.values()]
    assert found["state_space"] == sum(bits)
    rates = [
        simulate(game.with_values(moveCount=n), games=100).win_rate.rate for n in range(10, 41)
    ]
    assert found["band"] == 1000 * sum(0.1 <= rate <= 0.9 for rate in rates) // 31
    assert features_of(game.with_bot("random"), runner=Runner(cache=False)) == features_of(game)


def test_the_genres_are_all_apart():
    six, seven = genre_distance(), genre_distance(merge=True)
    assert (len(six.games), seven.games[-1]) == (6, "Merge")
    assert all(six.checks().values())
    assert all(seven.checks().values())
    assert all(len(set(column)) > 1 for column in zip(*six.features, strict=True))


def test_a_tuning_is_measured_against_its_own_genre():
    still = genre_distance(tuned=builtin("merge"))
    assert still.between("Merge", TUNED) == 0
    assert still.nearest != ("Merge", TUNED)
    moved = genre_distance(tuned=builtin("merge").with_values(steps=400))
    assert f"has moved {moved.between('Merge', TUNED)} from Merge" in str(moved)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"without": NAMES}, "at least one"),
        ({"without": ["entrpy"]}, "Did you mean entropy"),
        ({"tuned": curve_game([1, 2])}, "no place among the genres"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(InputError, match=message):
        genre_distance(**settings)


def test_a_move_that_comes_from_the_preset_is_explained():
    assert "its preset boss" in preset_notes(builtin("deckbuilder"))[0]
    assert preset_notes(builtin("deckbuilder", "boss").with_values(enemyHp=90)) == []


def test_a_tie_is_named_and_so_is_what_makes_a_pair_alike():
    first, second = FEATURES[:2]
    found = Distances.of({"A": [1, 1], "B": [1, 9], "C": [9, 9]}, [first, second])
    assert str(found) == "A and B (tied with B and C) are the most alike; A and C are the least."
    same = f"{first.label.lower()} (both {first.text(1)})"
    assert found.likeness("A", "B") == f"A and B are close in {same}."
    assert "in none" in found.likeness("A", "C")
    assert found.separation("A", "C").sentence.endswith(f"as wide in {second.label.lower()}.")
