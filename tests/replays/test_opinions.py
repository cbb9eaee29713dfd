import pytest

import ashdeck
from ashdeck.bots.thinker import Thinker
from ashdeck.replays.opinions import opinion_at
from ashdeck.replays.replay import replay_until_stuck
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, rerun, texts
from tests.studies.play.planted import nim, planted, planted_document
from tests.ui.test_replay import address, click

pytestmark = pytest.mark.slow
BOLD = ["left", "left", "right", "bold"]


@pytest.fixture(scope="module")
def poker():
    return ashdeck.load("kuhn-poker").with_values({"bot.playouts": 40})


def test_each_move_has_its_true_chance_and_the_move_made_is_marked():
    opinion = opinion_at(ashdeck.replay(planted(), seed=1, actions=BOLD), 3)
    careful, bold = opinion.options
    assert (opinion.choice, opinion.made) == (careful, bold)
    assert (careful.name, bold.name) == ("careful", "bold")
    for estimate, truth in (careful.worth, 0.7), (bold.worth, 0.3), (bold.shortfall, 0.4):
        assert truth - 0.06 < estimate.low < truth < estimate.high < truth + 0.06
    assert list(opinion.plot().data["x"]) == [careful.worth.mean, bold.worth.mean]
    assert f"{100 * bold.shortfall.mean:.0f} points" in str(opinion)


def test_a_forced_win_is_told_as_proven():
    choice = opinion_at(ashdeck.replay(nim().with_bot("greedy")), 0).choice
    assert (choice.name, choice.is_proven, tuple(choice.worth)) == ("take(2)", True, (1, 1, 1))


def test_advice_is_the_same_whatever_the_other_seat_holds(poker):
    """A Queen beats one of the two other cards, and loses to the other."""
    means = {}
    for seed in range(1, 30):
        state = poker.start(seed).state()
        if state["hand_1"] == ["Queen"]:
            played = replay_until_stuck(poker, seed, ["check"], 0)
            options = opinion_at(played, 0, viewer=0, playouts=500, aim="score").options
            means[state["hand_2"][0]] = {option.name: option.worth.mean for option in options}
    assert means["Jack"] == pytest.approx(means["King"], abs=0.15)


def test_a_seat_gets_no_advice_about_another_hidden_hand_or_after_the_end(poker):
    played = replay_until_stuck(poker, 3, ["bet"], 0)
    assert opinion_at(played, 1).seat == 1
    with pytest.raises(ashdeck.InputError, match="Seat 2"):
        opinion_at(played, 1, viewer=0)
    with pytest.raises(ashdeck.InputError, match="stops here"):
        opinion_at(played, 2)


def test_search_advises_the_moves_that_it_made(poker):
    for seed in range(1, 9):
        played = ashdeck.replay(poker.with_bot("search"), seed=seed)
        assert all(opinion_at(played, step).choice.is_made for step in range(played.steps))


@pytest.mark.parametrize("seats", [("search", "balanced"), ("balanced", "search"), ("honest",)])
def test_a_replay_is_the_game_that_was_counted_even_from_a_seat(poker, seats):
    game = poker.with_seats(*seats).with_values({"bot.mistakes": 0.3})
    for seed in range(1, 13):
        played = ashdeck.replay(game, seed=seed)
        assert played.digest == game.digest(seed) == ashdeck.replay(game, seed=seed).digest
        seated = replay_until_stuck(game, seed, played.moves_of(0, played.steps), 0)
        assert seated.actions == played.actions


def test_a_move_by_hand_makes_search_think_only_about_its_reply(monkeypatch):
    game, thoughts, choose = nim().with_bot("search"), [], Thinker.choose

    def counted(self, state, memory, seed, decisions):
        if self.mind.seats["playouts"].max() > 1:
            thoughts.append(decisions)
        return choose(self, state, memory, seed, decisions)

    monkeypatch.setattr(Thinker, "choose", counted)
    for moves in 1, 2, 1, 2:
        played = replay_until_stuck(game, 77, ["take(1)"] * moves, 0)
    assert played.actions == ("take(1)", "take(1)", "take(1)", "take(3)")
    assert thoughts == [1, 3]


def test_the_page_keeps_advising_as_one_steps_and_finds_typical_games_only_when_asked():
    game = catalog.adopt(planted_document()).with_bot("search").with_values({"bot.playouts": 40})
    app = open_page("replay", link_fields(game) | {"replay.step": "3"})
    assert not app.info
    assert "Typical win" not in [button.label for button in app.button]
    app = rerun(app.toggle("field:replay.advice").set_value(True))
    assert "careful" in texts(app.info)[0]
    app = click(open_page("replay", address(app)), "replay-chevron_left")
    assert "left" in texts(app.info)[0]
    assert "Typical win" in [button.label for button in click(app, "replay-find").button]
