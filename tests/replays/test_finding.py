"""A game that is found is the one that was described, checked against the whole sample."""

import numpy as np
import pytest

from ashdeck.charts.outcomes import endings_chart, seat_charts
from ashdeck.charts.spread import spread_chart
from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import Between, Extreme, SuchGame, as_it_is, variant_game, with_values
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.replays.finding import find_game
from ashdeck.replays.occasions import Fires, Moves
from ashdeck.replays.picks import wanted_by
from ashdeck.replays.replay import replay
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.workspace.loading import load

BOSS = load("deckbuilder", preset="boss")
GAMES = 400
SEEDS = Seeds.sample(GAMES).array()


def played(game, seeds=SEEDS):
    return game.simulator.play(game.spec, game.bot, np.asarray(seeds, np.int64))


def test_the_extremes_are_those_of_the_sample_for_any_workers():
    turns = played(BOSS).metrics["turns"]
    longest, shortest = spread_chart(simulate(BOSS, games=GAMES), "turns").games[:2]
    for runner in Runner(workers=1, cache=False), Runner(workers=3, cache=False, unit_seconds=1e-6):
        assert find_game(longest, BOSS, runner=runner).seed == SEEDS[turns.argmax()]
        assert find_game(shortest, BOSS, runner=runner).seed == SEEDS[turns.argmin()]
    assert find_game(longest, BOSS).reason == f"The longest of 400 games: {turns.max()} turns."


@pytest.mark.parametrize(
    ("name", "metric"),
    [
        ("deckbuilder", "margin"),
        pytest.param("blackjack", "gain", marks=pytest.mark.slow),
        pytest.param("idle", "earned", marks=pytest.mark.slow),
    ],
)
def test_each_bar_describes_just_the_games_that_it_counts(name, metric):
    game = BOSS if name == "deckbuilder" else load(name)
    chart, outcomes = spread_chart(simulate(game, games=GAMES), metric), played(game)
    fits = {such.row: such.wanted.ranks(outcomes) == 1 for such in chart.games[2:]}
    counts = chart.data["games"]
    assert {row: fit.sum() for row, fit in fits.items()} == counts[counts > 0].to_dict()
    last = chart.games[-1]
    assert find_game(last, game).seed == SEEDS[fits[last.row]][0]


def test_each_ending_leads_to_a_game_that_ends_so():
    chart = endings_chart(simulate(BOSS, games=GAMES))
    assert len(chart.games) > 1
    for such in chart.games:
        outcome = replay(BOSS, seed=find_game(such, BOSS).seed).outcome
        assert outcome == chart.data["ending"][such.row]


@pytest.mark.slow
def test_a_seats_bar_leads_to_its_win():
    game = load("kuhn-poker")
    for such in seat_charts(simulate(game, games=GAMES))[0].games:
        outcome = replay(game, seed=find_game(such, game).seed).outcome
        assert outcome.startswith(f"Won by seat {such.row + 1}")


def test_a_common_game_is_found_without_playing_the_sample():
    totals = []
    runner = Runner(progress=lambda done, total: totals.append(total), cache=False)
    find_game(SuchGame("", wanted_by(BOSS, "ending:loss"), 10**9), BOSS, runner=runner)
    assert 0 < max(totals) <= 64


@pytest.mark.parametrize(("hp", "change"), [(90, 1), (110, -1)])
def test_a_variant_is_shown_where_it_differs_the_way_of_its_change(hp, change):
    such = variant_game("Other HP", with_values({"enemyHp": hp}), GAMES, change=change)
    found = find_game(such, BOSS)
    a, b = (played(game, [found.seed]).won[0] for game in (found.against, found.game))
    assert (found.against, found.game.value("enemyHp"), int(b) - int(a)) == (BOSS, hp, change)
    assert found.reason.startswith("Other HP. Of 400 games, one in which they differ: “")


def test_a_variant_that_changes_nothing_says_so():
    found = find_game(variant_game("Cap", with_values({"handLimit": 19}), 50), BOSS)
    assert "end alike in all 50 games" in found.reason
    assert find_game(variant_game("Same", as_it_is, 50), BOSS).against is None


def test_the_largest_change_is_paired_by_seed():
    vary = with_values({"enemyAttack": 9})
    gaps = played(vary(BOSS)).metrics["margin"] - played(BOSS).metrics["margin"]
    such = SuchGame("", Extreme("margin"), GAMES, vary=vary, against=as_it_is)
    assert find_game(such, BOSS).seed == SEEDS[gaps.argmax()]


def test_no_such_game_is_refused():
    with pytest.raises(InputError, match="“Long” fits none of 400 games"):
        find_game(SuchGame("Long", Between("turns", 99, 99, Result.WIN), GAMES), BOSS)


def test_a_move_is_opened_at_its_step():
    found = find_game(SuchGame("", Moves("a big hit", field="dealt", by=14), GAMES), BOSS)
    assert replay(BOSS, seed=found.seed).at(found.step).description == "Play heavy"


@pytest.mark.slow
def test_a_row_is_opened_where_it_fires():
    game = load("pig")
    last = len(game.simulator.book.rules) - 1
    found = find_game(SuchGame("", Fires("it fires", rules=(last,)), GAMES), game)
    story = replay(game, seed=found.seed).at(found.step).story
    assert f"Row {last + 2}" in [told.lead for told in story]


@pytest.mark.parametrize(
    ("pick", "remedy"),
    [
        ("turn:max", "turns"),
        ("turns:big", "min, max"),
        ("turns:1..inf", "min, max"),
        ("ending:lose", "loss"),
        ("seat:2", "from 1 to 1"),
    ],
)
def test_a_mistyped_pick_gets_its_remedy(pick, remedy):
    with pytest.raises(InputError, match=remedy):
        wanted_by(BOSS, pick)
