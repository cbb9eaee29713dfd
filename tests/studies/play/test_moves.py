import re

import numpy as np
import pytest

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.genres.registry import GENRES
from ashdeck.studies.play.moves import MOVES, moves
from ashdeck.studies.play.moves_counting import naming_of
from ashdeck.studies.play.moves_result import MOST_DRAWN
from tests.sheets.rule_sheets import RUIN, document, loaded
from tests.studies.play.test_skill import DOORS

CARDS = [
    {"name": "Gem", "worth": 9, "cost": 0, "copies": 2},
    {"name": "Coin", "worth": 3, "cost": 0, "copies": 4},
    {"name": "Curse", "worth": -9, "cost": 0, "copies": 2},
    {"name": "Crown", "worth": 50, "cost": 9, "copies": 1},
]
HANDS = document(
    ("start", "", "shuffle(deck); deal(deck, hand, 4)"),
    ("action:play(card in hand)", "card.cost = 0", "score += card.worth; move(card, deck)"),
    ("action:done", "", "deal(hand, deck, 4); shuffle(deck); deal(deck, hand, 4); rounds += 1"),
    ("action:cheat", "score < -999", "score = 0"),
    ("turn", "rounds = 3", "end"),
    spec_version=2,
    state={"score": 0, "rounds": 0},
    tables={"cards": CARDS},
    piles={
        "deck": {"of": "cards", "start": "self.copies", "seen": "none"},
        "hand": {"of": "cards"},
    },
    bots={
        "gems last": [
            {"action": "play", "condition": "card.worth > 0", "prefer": "-card.worth"},
            {"action": "done"},
        ],
        "plays all": [{"action": "play"}, {"action": "done"}],
    },
)
"""A Gem and a Coin are always worth playing, a Curse never, and a Crown cannot be paid for."""
BIDS = document(
    ("action:bid(n in 0..top)", "turn > 1 or n = 0", "x += n"),
    ("action:fold", "turn > 1", "x -= 1"),
    ("turn", "turn = 11", "win"),
    spec_version=2,
    params={"top": 3},
    ranges={"top": [1, 500]},
    state={"x": 0, "mood": "roll(2)"},
    bots={
        "moody": [{"action": "bid", "prefer": "IF(mood = 1, n, -n)"}],
        "highest": [{"action": "bid", "prefer": "n"}],
    },
)
"""The first bid is forced. The moody bot bids the same in all ten others."""


def rows(found):
    return {row.move: row for row in found.moves}


def verdicts(found):
    return {row.move: row.verdict for row in found.moves}


def agrees_with_its_chart(found):
    findings = found.findings()
    drawn = findings.plots[0].data.set_index("y")
    assert len(drawn) <= MOST_DRAWN
    named = re.findall("“(.*?)”", findings.sentence)
    assert set(named) <= set(drawn.index)
    for claim, rate in ("(?<!nearly) always picks", 1), (" never picks", 0):
        for names in re.findall(f"{claim} ((?:“.*?”(?:, | and )?)+)", findings.sentence):
            assert {drawn.x[name] for name in re.findall("“(.*?)”", names)} == {rate}
    for name, share in re.findall(r"“([^”]*)” at ([\d.]+)%", findings.sentence):
        assert float(share) == pytest.approx(100 * drawn.x[name], abs=0.5)
    assert int(findings.figures[1].value) == findings.table["Verdict"].eq("Dead").sum()
    return bool(named)


@pytest.mark.slow
def test_search_finds_the_planted_moves():
    found = moves(loaded(HANDS), playouts=64, games=40)
    assert (found.bot, found.playouts, found.unusable) == ("search", 64, ("Crown",))
    assert verdicts(found) == {
        "play Gem": "dominant",
        "play Coin": "dominant",
        "done": "ends the turn",
        "play Curse": "dead",
        "play Crown": "never legal",
        "cheat": "never legal",
    }
    assert agrees_with_its_chart(found)


@pytest.mark.slow
def test_search_overrules_a_bots_bad_habit():
    habit = HANDS | {"bots": {"plays all": HANDS["bots"]["plays all"]}}
    assert verdicts(moves(loaded(habit), by="plays all", games=40))["play Curse"] == "dominant"
    assert rows(moves(loaded(habit), playouts=256, games=40))["play Curse"].rate < 0.5


@pytest.mark.slow
def test_perfect_play_is_followed_if_asked():
    found = moves(
        loaded(DOORS).with_bot("perfect").with_values(leftOdds=40, rightOdds=41), games=20
    )
    assert verdicts(found) == {"right": "dominant", "left": "dead"}


def test_a_move_made_later_in_the_turn_is_taken():
    found = moves(loaded(HANDS).with_bot("gems last"), games=60)
    gem = rows(found)["play Gem"]
    assert gem.verdict == "dominant"
    assert gem.later > gem.taken / 2
    assert agrees_with_its_chart(found)


@pytest.mark.slow
def test_to_end_the_turn_is_neither_dominant_nor_dead():
    found = moves(loaded(HANDS), by="plays all", games=60)
    assert (rows(found)["done"].rate, verdicts(found)["done"]) == (0, "ends the turn")
    assert "done" not in str(found)


def test_the_counts_are_those_of_the_games_that_were_played():
    game = loaded(HANDS).with_bot("random")
    taken = {name: row.taken for name, row in rows(moves(game, games=50)).items()}
    total = sum(card["worth"] * taken[f"play {card['name']}"] for card in CARDS)
    scores = game.simulator.play(game.spec, "random", ashdeck.Seeds.sample(50).array())
    assert total == scores.metric("score").sum()


@pytest.mark.slow
def test_forced_moves_are_left_out():
    found = moves(loaded(BIDS), by="highest", games=30)
    assert found.decisions == 300
    assert (rows(found)["bid 0"].chances, rows(found)["bid 0"].taken) == (300, 0)
    assert verdicts(found)["bid 0"] == "last resort"
    assert found.named("dead") == ["bid 1", "bid 2", "fold"]
    assert found.warnings  # every game is the same


@pytest.mark.slow
def test_intervals_count_games_and_not_decisions():
    found = moves(loaded(BIDS), by="moody", games=100)
    top, by_game = rows(found)["bid 3"], ashdeck.wilson(rows(found)["bid 3"].taken // 10, 100)
    assert top.chances == 1000
    assert (top.low, top.high) == pytest.approx((by_game.low, by_game.high), abs=0.01)
    assert not found.warnings


def test_a_few_games_prove_nothing():
    found = moves(loaded(BIDS), by="highest", games=5)
    assert set(verdicts(found).values()) == {"too few chances"}


@pytest.mark.slow
def test_many_numbers_are_gathered_into_ranges():
    found = moves(loaded(BIDS).with_values(top=99), by="highest", games=20)
    assert len(found.moves) == 11
    assert found.named("dominant") == ["bid 90 to 99"]
    assert rows(found)["bid 10 to 19"].chances == 200


def test_the_chart_of_many_moves_keeps_those_that_are_named():
    found = moves(loaded(BIDS).with_values(top=24), by="highest", games=20)
    assert len(found.moves) > MOST_DRAWN
    assert agrees_with_its_chart(found)


def test_workers_and_the_cache_change_nothing():
    game, cached = loaded(HANDS).with_bot("random"), ashdeck.Runner(workers=3, unit_seconds=0.0001)
    moves(game, games=9, runner=cached)
    alone = ashdeck.Runner(workers=1, cache=False)
    assert moves(game, games=30, runner=cached) == moves(game, games=30, runner=alone)


def test_a_game_without_choices_has_no_moves():
    found = moves(loaded(RUIN))
    assert (found.moves, found.findings().plots) == ((), ())


@pytest.mark.parametrize(
    ("options", "named"), [({"by": "hihgest"}, "highest"), ({"playouts": 0}, "playouts")]
)
def test_bad_input_is_refused_by_name(options, named):
    with pytest.raises(InputError, match=named):
        moves(loaded(BIDS), **options)


@pytest.mark.slow
def test_a_sheet_that_fails_names_its_fault():
    failing = BIDS | {"invariant": ["x < 20"]}
    with pytest.raises(InputError, match="x < 20"):
        moves(loaded(failing), by="highest", games=3)


def test_a_pins_command_gives_the_same_json(rerun_pin):
    answer = MOVES.ask_in_lab(loaded(BIDS), {"by": "highest", "playouts": "64"}, 20, None)
    told = rerun_pin(answer)
    assert (told["dominant"], told["games"]) == (["bid 3"], 20)
    assert told["moves"] == [vars(row) for row in answer.result.moves]


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES)
def test_a_genres_moves_are_named_as_its_replays_tell_them(name):
    game = ashdeck.load(name, preset="run" if name == "deckbuilder" else "base", bot="skilled")
    naming, _ = naming_of(game)
    match, actions, seen = game.start(3), list(game.simulator.actions(game.spec)), set()
    naming.state = match.buffer
    while not match.result and match.steps_taken < 60:
        legal = match.legal_actions()
        for action, move in zip(legal, naming.names([*map(actions.index, legal)]), strict=True):
            told, seen = match.describe(action), seen | {move}
            if name == "match3" and move.thing:
                assert min(int(re.search(r"(\d+) gems", told)[1]), 5) == int(move.thing[0])
            elif name == "merge" and move.thing:
                assert f"tier {int(move.thing[5:]) + 1}," in told
            elif move.thing:
                assert told.lower().startswith(f"{move.action} {move.thing}".lower())
        match.step(match.bot_action())
    assert len(seen) > 2
    assert {move for move in seen if move.thing} <= set(naming.every_name())
    seeds = ashdeck.Seeds.sample(3)
    wins = np.count_nonzero(game.simulator.play(game.spec, game.bot, seeds.array()).won)
    assert moves(game, games=seeds).counts.wins == wins


@pytest.mark.slow
def test_a_note_says_which_rows_were_seated():
    found = moves(ashdeck.load("class-duel"), by="trader", games=1)
    assert any(note.startswith("Only Smith and Witch played") for note in found.notes)
