import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.core.locations import BUNDLE, EXAMPLES
from ashdeck.engine.runner import Runner
from ashdeck.studies.decisions.compare import compare
from ashdeck.workspace import catalog
from ashdeck.workspace.journal import journal_folder, read_journal, save_round
from ashdeck.workspace.links import link_fields, open_link
from tests.fakes import curve_game
from tests.reading import about, numbers


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))


@pytest.fixture
def boss():
    return ashdeck.load("deckbuilder", preset="boss")


def files(game):
    return sorted(journal_folder(game).glob("*.json"))


def test_rounds_say_what_changed_and_agree_with_a_paired_comparison(boss):
    rows = [row for row in boss.spec.rows("cards") if row["name"] != "jab"]
    tuned = boss.with_values(enemyHp=100).with_tables({"cards": rows}).with_bot("casual")
    in_small_units = Runner(workers=2, cache=False, unit_seconds=1e-5)
    save_round(boss, "as shipped", games=700)
    save_round(tuned, "softer", games=500, runner=in_small_units)
    first, second = read_journal(boss).entries
    assert (first.round.note, first.changes, first.gain) == ("as shipped", (), None)
    assert second.changes == ("bot skilled → casual", "enemyHp 104 → 100", "cards.jab removed")
    assert second.round.win_rate == ashdeck.simulate(tuned, games=500).win_rate
    gain, wanted = second.gain, compare(boss, tuned, games=500).difference
    assert (gain.estimate, gain.low, gain.high) == (wanted.estimate, wanted.low, wanted.high)
    assert second.round.restore(like=boss).fingerprint == tuned.fingerprint
    assert list(read_journal(boss).to_frame()["round"]) == [1, 2]


def test_it_advises_stopping_after_three_quiet_rounds_or_at_the_limit():
    game = curve_game([20, 60, 60, 60, 60, 90])
    advice = []
    for x in range(6):
        save_round(game.with_values(x=x), games=400)
        advice.append(read_journal(game).advice)
    assert [bool(given) for given in advice] == [False] * 4 + [True, False]
    assert ("measurable" in advice[4], numbers(advice[4])) == (True, [3])
    told = str(read_journal(game, limit=7))
    assert (" up " in told, numbers(told)[-1]) == (True, 5)
    told = read_journal(game, limit=6).advice
    assert ("limit" in told, numbers(told)) == (True, [6])


def test_a_second_click_adds_no_round_but_a_new_note_does():
    game = curve_game([50, 50])
    numbers = [save_round(game, note, games=50).number for note in ("a", "", "a", "b")]
    assert numbers == [1, 1, 1, 2]
    with pytest.raises(InputError, match="501 characters"):
        save_round(game, "x" * 501)


def test_failed_games_are_not_losses():
    failing = ashdeck.Seeds.sample(10).array()
    game = curve_game([100, 100], failing=failing)
    assert save_round(game, games=50).round.win_rate.rate == 1
    assert numbers(about("failed", read_journal(game).findings().notes)) == [1, 10]


@pytest.mark.parametrize("preset", ["base", "since-removed"])
def test_a_round_outlasts_a_change_to_its_preset(boss, preset):
    save_round(replace(boss, preset=preset), games=50)
    restored = read_journal(boss).entries[0].round.restore(like=ashdeck.load("deckbuilder"))
    assert open_link(link_fields(restored)).game.fingerprint == boss.fingerprint


def test_viewers_who_save_at_once_lose_nothing():
    game = curve_game([50] * 8)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda x: save_round(game.with_values(x=x), games=20), range(8)))
    assert sorted(entry.round.values["x"] for entry in read_journal(game).entries) == [*range(8)]


KILLED_WRITER = """
import os, time
from ashdeck.workspace.journal import save_round
from tests.fakes import curve_game

def half_written(handle):
    os.ftruncate(handle, os.fstat(handle).st_size // 2)
    print("writing", flush=True)
    time.sleep(60)

os.fsync = half_written
save_round(curve_game([30, 70]), "killed", games=50)
"""


@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_write_damages_nothing():
    game = curve_game([30, 70])
    save_round(game, "before", games=50)
    command = [sys.executable, "-c", KILLED_WRITER]
    with subprocess.Popen(command, cwd=BUNDLE, stdout=subprocess.PIPE, text=True) as writer:
        assert writer.stdout.readline() == "writing\n"
        writer.kill()
    assert len(list(journal_folder(game).iterdir())) == 2
    save_round(game, "after", games=50)
    journal = read_journal(game)
    assert [entry.round.note for entry in journal.entries] == ["before", "after"]
    assert not journal.problems


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: json.dumps(json.loads(text) | {"round_version": 3}),
        lambda text: json.dumps(json.loads(text) | {"endings": "é"}),
        lambda text: json.dumps(json.loads(text) | {"games": 51}),
        lambda text: json.dumps(json.loads(text) | {"values": []}),
    ],
)
def test_a_damaged_file_is_named_and_the_rest_open(damage):
    game = curve_game([10, 50, 90])
    for x in range(3):
        save_round(game.with_values(x=x), games=50)
    middle = files(game)[1]
    middle.write_text(damage(middle.read_text()))
    journal = read_journal(game)
    assert [entry.number for entry in journal.entries] == [1, 3]
    assert journal.entries[1].changes == ("x 0 → 2",)
    assert middle.name in journal.problems[0]


def test_a_rule_sheet_keeps_its_journal_when_its_rules_change():
    sheet = json.loads((EXAMPLES / "rules" / "gamblers-ruin.json").read_text())
    old = catalog.adopt(sheet)
    save_round(old.with_values(stake=30), games=100)
    new = catalog.adopt(sheet | {"rules": [{"trigger": "turn", "effect": "win"}]})
    entry = save_round(new, games=100)
    assert entry.changes == ("the rules or the code", "stake 30 → 20")
    os.remove(old.source)
    restored = read_journal(new).entries[0].round.restore(like=new)
    assert (
        open_link(link_fields(restored)).game.fingerprint == old.with_values(stake=30).fingerprint
    )
    assert not read_journal(catalog.adopt(sheet | {"id": "another"})).entries


@pytest.mark.slow
def test_a_plugin_round_keeps_its_rate_when_the_code_changes(tmp_path):
    plugin = tmp_path / "games" / "coin.py"
    plugin.parent.mkdir()
    plugin.write_text("def play(seed, edge=5):\n    return seed % 10 < edge\n")
    saved = save_round(ashdeck.load(plugin).with_values(edge=7), games=60)
    plugin.write_text("def play(seed, edge=5):\n    return False\n")
    edited = ashdeck.load(plugin)
    assert save_round(edited, games=60).gain.estimate == pytest.approx(-saved.round.win_rate.rate)
    assert saved.round.restore(like=edited).value("edge") == 7


@pytest.mark.slow
def test_with_several_seats_it_names_the_first():
    game = ashdeck.load("tic-tac-toe")
    save_round(game, games=20)
    assert read_journal(game).findings().figures[0].label == "First seat's win rate"


@pytest.mark.slow
def test_a_repainted_board_is_one_change_and_a_parameter_gained_since_is_none():
    game = ashdeck.load("match3").with_values(moveCount=1)
    painted = ashdeck.import_table(game, "layout", b"j,j,j,j,j,j,j\n" * 7).game
    first, second = (save_round(each, games=10).round for each in (game, painted))
    older = {path: value for path, value in first.values.items() if path != "specials"}
    assert second.changes_since(first.model_copy(update={"values": older})) == ["the layout"]
