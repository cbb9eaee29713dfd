from collections import Counter
from dataclasses import replace

import pytest

import ashdeck
from ashdeck.checks.conformance import check_conformance
from ashdeck.checks.hidden_state import copied, imagining_leaks, search_leaks, twins
from tests.checks import secret_sheets
from tests.checks.secret_sheets import guessing, rock_paper_scissors
from tests.sheets.rule_sheets import document, loaded

GUESSES = [(guessing, way) for way in range(6)]
THROWS = [(rock_paper_scissors, way) for way in range(3)]
ONE_PILE = {
    "spec_version": 2,
    "tables": {"cards": [{"name": "Low", "rank": 0}, {"name": "High", "rank": 1}]},
    "piles": {"deck": {"of": "cards", "start": 1, "seen": "none"}},
    "state": {"cards.mark": 0},
}
CALL = "action:call(n in 0..1)", "", "if n = deck[0].rank + deck[0].mark { win } else { lose }"


def worlds(match, seat, count=300):
    for luck in range(count):
        world = copied(match)
        match.machine.kernel.resample(world.buffer, world.values, seat, luck)
        yield world.state()


@pytest.mark.parametrize(("make", "way"), GUESSES + THROWS)
def test_no_secret_of_a_sheet_survives_resampling(make, way):
    game = make(way)
    assert any(match.state() != twin.state() for _, _, match, twin in twins(game))
    assert list(imagining_leaks(game)) == []


@pytest.mark.parametrize(
    ("way", "read", "faces"),
    [
        (secret_sheets.PICKED, lambda state: state["box"][0], {"Rock", "Paper", "Scissors"}),
        (secret_sheets.GROWN, lambda state: state["box"][0], {"Rock", "Paper", "Scissors"}),
        (secret_sheets.STARTED, lambda state: state["slip"][0]["twice"], {2, 4, 6}),
        (secret_sheets.SET, lambda state: state["slip"][0]["sum"], {0, 1, 2}),
    ],
)
def test_a_secret_is_drawn_again_as_the_rules_draw_it(way, read, faces):
    met = Counter(map(read, worlds(guessing(way).start(3), 0)))
    assert set(met) == faces
    assert min(met.values()) > 70


def test_a_seat_keeps_its_own_secret_move_and_forgets_the_others():
    match = rock_paper_scissors(secret_sheets.BY_ACTION).start(1)
    match.step("paper")
    assert {state["fist_1"][0] for state in worlds(match, 0, 30)} == {"Paper"}
    assert len({state["fist_1"][0] for state in worlds(match, 1, 30)}) == 3


@pytest.mark.slow
def test_a_lucky_thing_that_was_seen_is_not_drawn_again():
    start = "start", "", "add(deck, pick(cards)); deal(deck, shown); deal(shown, deck)"
    piles = {"deck": {"of": "cards", "seen": "none"}, "shown": {"of": "cards"}}
    match = loaded(document(start, CALL, **ONE_PILE | {"piles": piles})).start(1)
    assert all(state["deck"] == match.state()["deck"] for state in worlds(match, 0, 30))


def test_decks_that_never_met_are_not_mixed():
    match = ashdeck.load("class-duel").with_values(seat_2=1).start(1)

    def owned(state, seat):
        cards = state[f"deck_{seat}"] + state[f"hand_{seat}"]
        return sorted(card["name"] for card in cards)

    assert owned(match.state(), 1) != owned(match.state(), 2)
    assert all(owned(state, 2) == owned(match.state(), 2) for state in worlds(match, 0, 5))


def _nothing(state, values, seat, seed):
    pass


def _luck_alone(state, values, seat, seed):
    state.rng = seed % 1000 + 1


def _top_card(state, values, bot, memory):
    return int(state.draw[state.in_draw - 1]) % 2


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("deckbuilder", {"resample": _luck_alone}, "the resampled draw"),
        ("deckbuilder", {"choose": _top_card}, "the move of"),
        ("match3", {"resample": _nothing}, "the imagined"),
        ("pig", {"resample": _nothing}, "the imagined"),
        ("kuhn-poker", {"resample": _nothing}, "the resampled deck"),
    ],
)
def test_a_game_that_leaks_is_caught(monkeypatch, name, fault, cause):
    game = ashdeck.load(name)
    monkeypatch.setattr(game.simulator, "kernel", replace(game.simulator.kernel, **fault))
    assert any(f"cannot see turned {cause}" in leak for leak in imagining_leaks(game))


@pytest.mark.parametrize(
    ("effect", "more", "cell"),
    [
        ("shuffle(deck); remove(deck[0])", {}, "rules!C2"),
        ("if chance(50%) { deck[0].mark = 1 }", {}, "rules!C2"),
        ("shuffle(deck)", {"piles": {"deck": {"of": "cards", "start": "roll(3)", "seen": "none"}}},
         "piles!C2"),
        ("shuffle(deck); deck[0].mark = deck[1].rank; remove(deck[1])", {}, None),
        ("deck[0].mark = IF(chance(50%), 1, 0)", {}, None),
    ],
)  # fmt: skip
def test_lint_warns_of_a_secret_that_search_can_work_out(effect, more, cell):
    game = loaded(document(("start", "", effect), CALL, **ONE_PILE | more))
    warned = [warning.partition(":")[0] for warning in game.warnings() if "search" in warning]
    assert warned == ([cell] if cell else [])


@pytest.mark.slow
def test_a_real_search_is_caught_where_a_sheet_leaks():
    start = "start", "", "shuffle(deck); remove(deck[0])"
    leaky = loaded(document(start, CALL, **ONE_PILE))
    assert ashdeck.simulate(leaky.with_bot("search"), games=20).win_rate.rate == 1
    [result] = check_conformance([leaky], limits=False, search=True)
    assert [check.name for check in result.checks if not check.passed] == ["Hidden state", "Search"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kuhn-poker", "deckbuilder"])
def test_hidden_state_changes_no_playout_of_search(name):
    assert list(search_leaks(ashdeck.load(name))) == []


@pytest.mark.slow
@pytest.mark.parametrize(("make", "way"), GUESSES + THROWS)
def test_search_does_no_better_than_chance_against_a_secret(make, way):
    game = make(way).with_values({"bot.playouts": 30})
    assert list(search_leaks(game)) == []
    game = game.with_seats("random", "search") if game.info.seats > 1 else game.with_bot("search")
    # The first seat wins a third. Search that knew the secret would make that all, or none.
    assert ashdeck.simulate(game, games=600).win_rate.rate == pytest.approx(1 / 3, abs=0.07)


@pytest.mark.slow
def test_search_gains_no_more_at_kuhn_poker_than_the_best_response():
    game = ashdeck.load("kuhn-poker").with_values({"bot.playouts": 60})
    gain = ashdeck.simulate(game.with_seats("search", "balanced"), games=6000).metrics["gain_1"]
    assert gain.mean < -1 / 18 + 0.05  # three standard errors
