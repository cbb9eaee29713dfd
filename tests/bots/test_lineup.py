"""Who plays each seat, and what that costs."""

import pytest

import ashdeck
from ashdeck import InputError
from ashdeck.core.lineup import Player
from tests.sheets.rule_sheets import document, loaded
from tests.sheets.test_known_answers import game_of


def test_a_seat_follows_the_first_in_all_that_it_is_not_given():
    game = game_of("tic-tac-toe").with_seats("flawless", "search")
    game = game.with_values({"bot.playouts": 40, "bot.mistakes": 0.1})
    assert game.lineup.players == (Player("flawless", 0, 100), Player("search", 40, 100))
    own = game.with_values({"bot.seat2.mistakes": 0})
    assert [player.mistakes for player in own.lineup.players] == [100, 0]


def test_values_that_change_nothing_leave_the_fingerprint_alone():
    game = ashdeck.load("deckbuilder")
    assert game.with_values({"bot.playouts": 40}).fingerprint == game.fingerprint
    changed = [game.with_values({"bot.mistakes": 0.1}), game.with_bot("search")]
    changed.append(changed[1].with_values({"bot.playouts": 40}))
    assert len({each.fingerprint for each in (game, *changed)}) == 4


@pytest.mark.slow
def test_a_games_own_bot_keeps_its_name():
    rules = ("action:good", "", "win"), ("action:bad", "", "lose")
    game = loaded(document(*rules, bots={"search": [{"action": "bad"}]})).with_bot("search")
    assert game.lineup.is_plain
    assert ashdeck.simulate(game, games=10).win_rate.wins == 0


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"bot.playouts": 0}, ["bot.playouts", "0"]),
        ({"bot.mistakes": 1.5}, ["bot.mistakes", "1.5"]),
        ({"bot.seat2": "serch"}, ["bot.seat2", "search"]),
        ({"bot.seat3": "search"}, ["bot.seat3", "2 seats"]),
        ({"bot.seat1.mistakes": 0.5}, ["bot.seat1.mistakes", "bot.mistakes"]),
        ({"bot.aim": "score"}, ["bot.aim", "no score"]),
    ],
)
def test_a_bad_value_is_named(values, named):
    with pytest.raises(InputError) as refusal:
        game_of("tic-tac-toe").with_values(values)
    assert all(word in str(refusal.value) for word in named)


def test_mistakes_may_be_typed_as_pages_write_them():
    game = ashdeck.load("deckbuilder")
    assert game.with_values({"bot.mistakes": "12.5 %"}).value("bot.mistakes") == 0.125
    assert list(ashdeck.Axis.of(game, "bot.mistakes=0:50%:25%").values(game)) == [0, 0.25, 0.5]
    for path, value in ("bot.mistakes", "120%"), ("bot.mistakes", "%"), ("enemyHp", "2000%"):
        with pytest.raises(ashdeck.InputError, match=path):
            game.with_values({path: value})
