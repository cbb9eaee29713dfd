"""Sheets with seats, named endings or only a score, from the file to the pages and commands."""

import json

import pytest

import ashdeck
from ashdeck.cli.main import main
from ashdeck.core.locations import GAMES_VARIABLE
from ashdeck.exports.standard_report import standard_report
from ashdeck.workspace.journal import read_journal
from tests.pages import open_page, plain, rerun, texts

pytestmark = pytest.mark.slow

SHEETS = {
    "dice": {
        "score": "gold",
        "params": {"bonus": 2},
        "state": {"gold": 0},
        "rules": [{"trigger": "turn", "effect": 'gold = roll(6) + bonus; end "banked"'}],
    },
    "race": {
        "players": 2,
        "rules": [{"trigger": "turn", "effect": 'if roll(2) = 1 { win "first" }; player = other'}],
    },
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    for name, sheet in SHEETS.items():
        document = {"spec_version": 2, "game": "rules", "id": name} | sheet
        (tmp_path / f"{name}.json").write_text(json.dumps(document))
    monkeypatch.setenv(GAMES_VARIABLE, str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_tune_and_compare_lead_with_the_score():
    link = {"game": "file:dice.json", "p.bonus": "3"}
    tune = open_page("tune", link)
    mean, change, *_ = texts(tune.metric)
    assert (float(mean), change) == (pytest.approx(6.5, abs=0.15), "+1")
    assert texts(tune.subheader)[0].startswith(f"Mean gold is {mean} at your bonus 3.")
    compare = open_page("compare", link)
    assert texts(compare.subheader) == ["The change is real: mean gold is 1 higher in B than in A."]
    assert not any("Δ" in field.label for field in compare.number_input)


def test_the_journal_keeps_the_mean_score():
    app = open_page("journal", {"game": "file:dice.json"})
    rerun(app.button(key="save-round").click())
    [entry] = read_journal(app.session_state.viewer.game).entries
    assert f"of {entry.round.measured.text}." in texts(app.subheader)[0]
    assert (
        entry.round.measured.estimate
        == ashdeck.simulate(app.session_state.viewer.game).score.estimate
    )


def test_a_game_with_only_a_score_has_a_map_and_a_boundary():
    grid = open_page("phase_map", {"game": "file:dice.json", "map.games": "50"})
    assert texts(grid.subheader)[0].startswith("Mean gold rises with bonus; it reaches")
    tune = open_page("tune", {"game": "file:dice.json", "level.gold": "7"})
    assert texts(tune.subheader)[0].startswith("Mean gold reaches 7 at bonus 4;")


def test_solve_aims_the_score(capsys):
    with pytest.raises(SystemExit):
        main(["solve", "dice.json", "--axis", "bonus=0:9", "--target", "8.5", "--json"])
    assert json.loads(capsys.readouterr().out)["value"] == 5


def test_the_report_and_a_replay_speak_of_no_win():
    game = ashdeck.load("dice.json")
    report = standard_report(game, games=100)
    titles = [pin.title for pin in report.pins]
    assert titles[:4] == ["gold", "Turns", "How games end", "Mean gold along bonus"]
    assert not any("win" in sentence.lower() for sentence in report.sentences)
    assert str(ashdeck.replay(game, seed=1)) == "Seed 1 ends after 1 step: banked."


def test_the_first_of_two_seats_wins_two_coin_races_in_three():
    first, second = ashdeck.simulate(ashdeck.load("race.json"), confidence=0.999).seats
    assert first.win_rate.low < 2 / 3 < first.win_rate.high
    assert first.win_rate.wins + second.win_rate.wins == 10_000
    app = open_page("tune", {"game": "file:race.json"})
    assert plain(app.metric[0].label) == "First seat's win rate"
    assert f"in the first seat wins {texts(app.metric)[0]}" in texts(app.subheader)[0]
