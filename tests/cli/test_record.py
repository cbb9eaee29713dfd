import base64
import json
import zlib

import pytest

from ashdeck.core.locations import BUNDLE
from tests.reading import numbers


def test_a_record_checks_against_its_own_spec_and_fails_against_another(ashdeck, tmp_path):
    file = tmp_path / "game.json"
    made = ashdeck("record", "deckbuilder", "--set", "enemyAttack=9", "-o", file, "--json")
    assert (made.json["seed"], made.json["result"]) == (301, "win")
    assert ashdeck("check-record", file).status == 0
    failed = ashdeck("check-record", "deckbuilder", file, "--json")
    assert (failed.status, failed.json["passed"]) == (1, False)
    assert (failed.json["first"]["step"], failed.json["first"]["field"]) == (5, "playerHp")
    assert numbers(ashdeck("check-record", "deckbuilder", file).out)[0] == 5


def test_a_record_ends_on_the_digest_of_run(ashdeck):
    assert ashdeck("record", "merge", "--json").json["digest"] == ashdeck("run", "merge").json
    assert "enemyHp 50 → 36" in ashdeck("record", "deckbuilder", "--actions", "play 2,end*2").out
    lost = ashdeck("record", "deckbuilder", "--preset", "boss", "--pick", "loss", "--json")
    assert lost.json["digest"]["won"] is False


def test_a_pick_finds_the_game_behind_a_number(ashdeck):
    longest = ashdeck(
        "record", "deckbuilder", "--preset", "boss", "--pick", "turns:max", "--among", 200
    )
    assert longest.out.startswith("The longest of 200 games: 6 turns. Seed ")
    assert ashdeck("record", "deckbuilder", "--among", 200).status == 2
    assert "fits none" in ashdeck("record", "deckbuilder", "--pick", "turns:50..60").err


def test_a_table_needs_its_game(ashdeck, tmp_path):
    file = tmp_path / "game.csv"
    ashdeck("record", "merge", "--seed", 9, "-o", file)
    assert ashdeck("check-record", "merge", file).status == 0
    assert ashdeck("check-record", "merge", file, "--seed", 10).status == 1
    refused = ashdeck("check-record", file)
    assert (refused.status, "holds no spec" in refused.err) == (2, True)


@pytest.mark.slow
def test_prototype_writes_the_tuned_spec(ashdeck, tmp_path):
    file = tmp_path / "play.html"
    made = ashdeck("prototype", "merge", "--set", "slots=9", "--output", file, "--json")
    assert made.json["bytes"] == file.stat().st_size
    packed = file.read_text("utf-8").partition('type="text/plain">')[2].partition("<")[0]
    [setup] = json.loads(zlib.decompress(base64.b64decode(packed)))
    assert json.loads(setup["tuning"]["spec"])["params"]["slots"] == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["prototype", BUNDLE / "examples/plugins/risk.py", "-o", "a.html"], "cannot be sent"),
        (["prototype", "merge", "-o", "absent/a.html"], "Cannot write"),
        (["record", "merge", "-o", "a.pdf"], ".json, .csv or .xlsx"),
        (["record", "merge", "--set", "targetGold=0", "--pick", "loss"], "games was lost"),
        (["record", "merge", "--actions", "spwan"], "Did you mean spawn"),
        (["check-record", "merge", "absent.csv"], "Cannot read"),
    ],
)
def test_bad_input_writes_nothing(ashdeck, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    finished = ashdeck(*arguments)
    assert (finished.status, list(tmp_path.iterdir())) == (2, [])
    assert message in finished.err


@pytest.mark.parametrize("command", ["record", "prototype"])
def test_the_output_never_replaces_the_game(ashdeck, tmp_path, command):
    spec = tmp_path / "mine.json"
    ashdeck("new", spec, "--kind", "merge")
    before = spec.read_bytes()
    done = ashdeck(command, spec, "--output", spec)
    assert (done.status, spec.read_bytes()) == (2, before)
    assert "the game itself" in done.err
