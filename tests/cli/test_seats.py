"""--seat, and the bot's values on the command line."""

import json

import pytest

from ashdeck import load, simulate
from ashdeck.cli.options import Tuning, Variants
from ashdeck.cli.output import print_json
from ashdeck.studies.decisions.compare import COMPARE
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.commands import of_win_rate

SEATS = "--seat", "search", "--seat", "honest", "--set", "bot.playouts=20"


@pytest.fixture
def seated():
    values = {"bot.playouts": 20, "bot.seat2.mistakes": 0.3}
    return load("kuhn-poker").with_seats("search", "honest").with_values(values)


def bots(game):
    return [player.bot for player in game.lineup.players]


def test_a_seat_takes_a_row_and_a_bot():
    game = Tuning(seat=["Poacher:search", "random"]).load("class-duel")
    assert (bots(game), game.value("seat_1"), game.value("seat_2")) == (["search", "random"], 2, 1)


def test_each_variant_may_change_the_shared_seats():
    both = Tuning(seat=["honest", "random"])
    a, b = Variants(both=both, a=["bot.seat2=search"], seat_b=["random"]).load("kuhn-poker")
    assert (bots(a), bots(b)) == (["honest", "search"], ["random", "random"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate kuhn-poker --seat serch", "Did you mean search"),
        ("simulate kuhn-poker --seat Jack:honest", "no table called players"),
        ("simulate deckbuilder --seat casual --seat casual", "has 1 seat, and 2 were named"),
        ("simulate kuhn-poker --seat honest --bot random", "Both the bot 'random' and the seat"),
        ("compare kuhn-poker --seat honest --bot-b random", "Both the bot 'random' and the seat"),
        ("verify --seat search", "--seat is 'search', but no game is named"),
    ],
)
def test_bad_seats_are_refused(ashdeck, line, message):
    finished = ashdeck(*line.split())
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err


def test_games_lists_what_ashdeck_brings_apart_from_the_games_own(ashdeck):
    listed = ashdeck("games", "kuhn-poker", "--json").json
    assert "search" in listed["ready_made_bots"].keys() - listed["bots"].keys()
    values = {entry["path"]: entry["value"] for entry in listed["bot_paths"]}
    assert values == {
        "bot.playouts": 500,
        "bot.mistakes": 0,
        "bot.aim": "score",
        "bot.seat2": "same",
    }
    assert ashdeck("games", "gamblers-ruin", "--json").json["bot_paths"] == []


@pytest.mark.slow
def test_a_pins_commands_play_the_same_games(rerun, seated, capsys):
    wins = simulate(seated, games=300).win_rate.wins
    assert rerun(of_win_rate(seated, 300))[0]["wins"] == wins
    assert simulate(seated.reset(), games=300).win_rate.wins != wins
    answer = COMPARE.ask(seated, seated.reset().with_bot("honest"), games=300)
    (again,) = rerun(of_answer(answer))
    print_json(answer.to_document())
    assert again.items() >= json.loads(capsys.readouterr().out).items()


@pytest.mark.slow
def test_run_and_a_record_follow_the_seats_and_the_record_checks(ashdeck, seated, tmp_path):
    tuning, file = (*SEATS, "--set", "bot.seat2.mistakes=0.3"), tmp_path / "record.json"
    assert any(
        seated.digest(seed) != seated.with_bot("balanced").digest(seed) for seed in range(1, 9)
    )
    for seed in range(1, 9):
        digest = json.loads(seated.digest(seed))
        assert ashdeck("run", "kuhn-poker", "--seed", seed, *tuning).json == digest
        ashdeck("record", "kuhn-poker", "--seed", seed, "-o", file, *tuning)
        assert json.loads(file.read_text(encoding="utf-8"))["digest"] == digest
        assert ashdeck("check-record", file).status == 0


@pytest.mark.slow
def test_a_baseline_holds_the_seats_and_names_the_value_that_moved(ashdeck, tmp_path):
    file = tmp_path / "baseline.json"
    ashdeck("freeze", "kuhn-poker", "-o", file, *SEATS)
    assert ashdeck("verify", "kuhn-poker", "--baseline", file, *SEATS).status == 0
    moved = ashdeck("verify", "kuhn-poker", "--baseline", file, *SEATS, "--set", "bot.mistakes=1")
    assert moved.status == 1
    assert "from its baseline: bot.mistakes absent → 1" in moved.out
