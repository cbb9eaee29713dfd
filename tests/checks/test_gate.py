import json
from dataclasses import replace

import pytest

import ashdeck
from ashdeck.checks import cases
from ashdeck.checks import gate_cache as remembered
from ashdeck.checks.gate import CRITERIA, run_gate
from ashdeck.checks.reservations import reservations
from ashdeck.checks.summaries import section_text, summarise
from ashdeck.genres.presets import builtin
from ashdeck.workspace.loading import from_document
from tests.checks import broken
from tests.checks.broken import dice
from tests.fakes import curve_game


def verdicts(game):
    return [cell.passed for cell in run_gate(game).cells]


def ruin(invariant):
    rules = [
        {"trigger": "turn", "effect": "gold += 1 if chance(1, 2) else -1"},
        {"trigger": "turn", "condition": "gold >= 8", "effect": "win"},
        {"trigger": "turn", "condition": "gold <= 0", "effect": "lose"},
    ]
    document = {"spec_version": 1, "game": "rules", "id": "ruin", "params": {"stake": 4}}
    document |= {"state": {"gold": "stake"}, "rules": rules, "invariant": [invariant]}
    return from_document(document, source="ruin")


def test_a_sound_game_passes_even_if_it_always_wins():
    gate = run_gate(dice(goal=0))
    assert [(cell.name, cell.passed) for cell in gate.cells] == [(c, True) for c in CRITERIA]
    assert (gate.wins, gate.distinct, gate.warnings) == (16, 16, [])
    assert [(r.kind, r.action) for r in reservations(dice(goal=0), gate)] == [
        ("wrong criterion", "change it")
    ]


@pytest.mark.parametrize(
    ("kind", "criterion", "evidence"),
    [
        (broken.Remembering, "Repeats", "and then"),
        (broken.TwoKernels, "Repeats", "and then"),
        (broken.Dipping, "Invariants", "seed 1: positive does not hold after step 1."),
        (broken.Endless, "Ends", "did not end within 2 actions"),
        (broken.ExtraKey, "Digest keys", "mana"),
        (broken.Seedless, "Varies", "gave 1 different digest"),
    ],
)
def test_each_criterion_fails_alone_on_the_game_that_breaks_it(kind, criterion, evidence):
    gate = run_gate(dice(kind))
    [failed] = [cell for cell in gate.cells if cell.passed is False]
    assert (failed.name, gate.passed) == (criterion, False)
    assert evidence in failed.evidence
    assert failed.remedy
    assert str(gate).endswith(failed.remedy)
    assert not any(cell.remedy in str(cell) for cell in gate.cells if cell.passed)


def test_few_outcomes_warn_and_are_a_shortfall_but_do_not_fail():
    game = dice(broken.Coarse)
    gate = run_gate(game)
    assert gate.passed
    assert [point.distinct for point in gate.scan] == [1, 1, 2, 2, 2, 2, 2]
    assert ["4 cases" in gate.warnings[0], "From 8 cases to 128" in gate.warnings[1]] == [True] * 2
    assert ("real shortfall", "improve") in [(r.kind, r.action) for r in reservations(game, gate)]


@pytest.mark.slow
def test_inert_seeds_are_by_design_only_where_no_mechanic_draws():
    game = builtin("platformer")
    gate = remembered.cached_gate(game)
    assert (len(gate.cases), gate.seed_variety) == (81, 1)
    assert [(r.kind, r.action) for r in reservations(game, gate)] == [("by design", "keep")]
    assert reservations(builtin("merge"), gate)[0].kind == "real shortfall"


def test_unlisted_invariants_and_unseen_steps_are_no_pass(monkeypatch):
    bare = dice().with_spec(replace(dice().spec, invariants=()))
    assert verdicts(bare)[1] is None
    assert "Roll" in reservations(bare, run_gate(bare))[1].finding
    monkeypatch.setattr(cases, "MAX_STEPS", 16)
    assert verdicts(dice()) == [True, None, True, True, True]


def test_a_game_that_cannot_step_shows_three_criteria_and_reports_its_failures():
    assert verdicts(curve_game([8])) == [True, None, True, None, True]
    assert verdicts(curve_game([100])) == [True, None, True, None, None]
    assert "seed 3: boom" in str(run_gate(curve_game([8], failing=[3])))


@pytest.mark.slow
def test_a_rule_sheet_is_followed_turn_by_turn():
    assert verdicts(ruin("gold >= 0")) == [True, True, True, None, True]
    failed = run_gate(ruin("gold < 7")).cells[1]
    assert (failed.passed, "gold < 7" in failed.evidence) == (False, True)


def test_a_sheet_that_only_the_safety_limit_stops_does_not_end(monkeypatch):
    game = ruin("gold >= 0").with_values(turnLimit=2)
    assert verdicts(game)[2] is True
    assert "reach the limit" in reservations(game, run_gate(game))[-1].finding
    monkeypatch.setattr("ashdeck.checks.gate.DEFAULT_TURNS", 2)
    assert "no rule had ended it after 2 turns" in str(run_gate(game))


def test_a_plugin_that_keeps_state_does_not_repeat(tmp_path):
    path = tmp_path / "counter.py"
    path.write_text("n = []\ndef play(seed):\n    n.append(1)\n    return dict(won=True, n=len(n))")
    gate = run_gate(ashdeck.load(path))
    assert gate.cells[0].passed is False
    assert (summarise(gate)["state"], section_text(gate, "rules")) == (None, "none")


def test_a_summary_counts_the_spec():
    gate = run_gate(builtin("deckbuilder"))
    summary = summarise(gate)
    assert [summary[name] for name in ("naming", "rules", "params")] == [8, 5, 8]
    assert len(summary["digest"]) == 172
    assert section_text(gate, "rules") == "cards (5 rows)"


@pytest.mark.slow
def test_a_cached_gate_follows_the_spec_and_survives_a_damaged_file(tmp_path, monkeypatch):
    game = builtin("merge")
    measured = run_gate(game)
    monkeypatch.setattr(remembered, "cache_folder", lambda: tmp_path)
    for damage in None, "{", json.dumps({"name": 1}):
        remembered.cached_gate.cache_clear()
        assert remembered.cached_gate(game) == measured
        [file] = (tmp_path / "gates").iterdir()
        file.write_text(damage or file.read_text())
    assert remembered.cached_gate(game.with_values(steps=9)).cases != measured.cases
