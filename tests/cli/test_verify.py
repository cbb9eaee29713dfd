import json

import pytest

import ashdeck as library
from ashdeck.checks import checklist
from ashdeck.genres.presets import builtin


def test_the_built_in_games_pass_every_cell_and_match_the_shipped_baseline(ashdeck):
    done = ashdeck("verify", "--json")
    assert (done.json["failures"], done.status) == ([], 0)
    assert done.json["gate"]["cells_passed"] == done.json["gate"]["cells"] == 35
    assert [done.json[part]["passed"] for part in ("gate", "regression", "contract")] == [True] * 3


def test_one_more_enemy_hp_turns_the_regression_red(ashdeck):
    done = ashdeck("verify", "deckbuilder", "--set", "enemyHp=51")
    assert done.status == 1
    assert "FAILED: Deckbuilder has moved from its baseline: params.enemyHp 50 → 51" in done.out
    assert "digests: dealt 50 → 51 (seed 301 and 15 other cases)" in done.out
    assert done.out.rstrip().endswith("if not, undo it.")


@pytest.mark.parametrize("bot", [None, "random", "skilled", "script"])
def test_the_library_gates_and_freezes_the_same_bot_as_the_command(ashdeck, tmp_path, bot):
    game, flags = library.load("deckbuilder", bot=bot), ["--bot", bot] if bot else []
    result = library.verify(game)
    assert result.gates[0].bot == (bot or "script")
    assert result.to_document() == ashdeck("verify", "deckbuilder", *flags, "--json").json
    ashdeck("freeze", "deckbuilder", *flags, "--output", tmp_path / "b.json")
    assert library.read_baseline(tmp_path / "b.json") == library.freeze(game)


def test_a_designer_freezes_a_spec_and_verifies_against_it(ashdeck, tmp_path):
    spec, frozen = tmp_path / "mine.json", tmp_path / "baseline.json"
    spec.write_text(builtin("merge").with_values(steps=30).to_json())
    assert ashdeck("verify", spec, "--json").json["regression"]["passed"] is None
    assert ashdeck("freeze", spec, "--output", frozen).status == 0
    assert ashdeck("verify", spec, "--baseline", frozen).status == 0
    assert "strategy" in ashdeck("verify", spec, "--baseline", frozen, "--bot", "expert").out
    spec.write_text(spec.read_text().replace('"goldBase": 3', '"goldBase": 4'))
    done = ashdeck("verify", spec, "--baseline", frozen, "--json")
    assert (done.status, done.json["passed"]) == (1, False)
    assert done.json["regression"]["games"][0]["moved"][0]["field"] == "params.goldBase"

    assert "holds merge, but not match3" in ashdeck("verify", "match3", "--baseline", frozen).err
    assert "is not a baseline" in ashdeck("freeze", spec, "--output", spec).err
    assert '"goldBase": 4' in spec.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "--set", "enemyHp=51"], "no game is named"),
        (["verify", "--targets", "t.json"], "judges one game"),
        (["verify", "merge", "--baseline", "missing.json"], "Cannot read"),
        (["freeze", "merge"], "--output is missing"),
        (["freeze", "merge", "--output", "no/such/folder.json"], "Cannot write"),
    ],
)
def test_bad_input_exits_2(ashdeck, arguments, message):
    done = ashdeck(*arguments)
    assert (done.status, message in done.err) == (2, True)


def test_failed_and_insufficient_targets_are_each_named(ashdeck, tmp_path):
    def judged(**bands):
        targets = [{"name": name, "low": low, "high": high} for name, (low, high) in bands.items()]
        path = tmp_path / "targets.json"
        path.write_text(json.dumps({"targets_version": 1, "games": 100, "targets": targets}))
        return ashdeck("verify", "deckbuilder", "--targets", path, "--json")

    assert judged(easy=(0.5, 1)).status == 0
    done = judged(hard=(0, 0.2), exact=(0.99, 1))
    assert (done.status, done.json["targets"]["passed"]) == (1, False)
    named = [failure.partition(".")[0] for failure in done.json["failures"]]
    assert named == ["Target hard: fail", "Target exact: insufficient"]
    failed, undecided = done.json["failures"]
    assert ("Retune" in failed, "Raise games" in undecided) == (True, True)


def test_missed_targets_count_in_the_librarys_verdict_as_in_the_commands(ashdeck, tmp_path):
    game, targets = library.load("deckbuilder"), library.Targets((library.Target(0, 0.2),), 100)
    (tmp_path / "targets.json").write_text(targets.to_json())
    done = ashdeck("verify", "deckbuilder", "--targets", tmp_path / "targets.json", "--json")
    alone = library.verify(game)
    whole = alone.including(targets=library.judge_targets(game, targets))
    assert (alone.passed, whole.passed, done.status) == (True, False, 1)
    assert whole.failures == done.json["failures"]


def test_a_false_claim_in_the_checklist_exits_1(ashdeck, tmp_path, monkeypatch):
    arguments = {"seed": 1, "draws": 1, "expected": 5}
    items = [
        {"claim": "It draws 5", "evidence": "", "check": "generator", "arguments": arguments},
        {"claim": "It is fun", "evidence": "Ask players.", "check": None},
    ]
    monkeypatch.setattr(checklist, "CHECKLIST", tmp_path / "checklist.json")
    checklist.CHECKLIST.write_text(json.dumps({"checklist_version": 1, "items": items}))
    done = ashdeck("verify", "merge", "--checklist")
    assert (done.status, "not checked" in done.out) == (1, True)
    assert "FAILED: It draws 5: fail. Draw 1 from seed 1: 48271, not 5." in done.out
