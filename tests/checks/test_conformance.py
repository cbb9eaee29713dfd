from dataclasses import replace

import pytest

from ashdeck.checks import design
from ashdeck.checks.conformance import check_conformance
from ashdeck.checks.limits import check_limits, extremes
from ashdeck.core.locations import EXAMPLES
from ashdeck.sheets.compiler.buffers import VARIABLES
from ashdeck.workspace.loading import load
from tests.checks import broken
from tests.checks.broken import dice
from tests.checks.declarations import check_declaration, check_sliders
from tests.fakes import curve_game
from tests.replays.secrets import secrets_game

WALKS = ["Bot's actions", "Legal actions", "Illegal actions"]


@pytest.mark.parametrize(
    ("kind", "failing"),
    [
        (broken.Dice, []),
        (broken.Remembering, ["Repeated seeds", "Shuffled seeds", "Split seeds", "Stepping"]),
        (broken.Leaking, ["Shuffled seeds", "Split seeds", "Stepping"]),
        (broken.TwoKernels, ["Stepping"]),
        (broken.NarrowSpan, WALKS),
        (broken.Dipping, WALKS),
        (broken.Stalling, ["Legal actions", "Ignored actions"]),
        (broken.Wasting, ["Ignored actions"]),
        (broken.Meddling, ["Resampling", "Hidden state"]),
        (broken.Cheatable, ["Illegal actions"]),
    ],
)
def test_each_fault_is_caught_by_the_checks_meant_for_it(kind, failing):
    [result] = check_conformance([dice(kind)], limits=False)
    failed = [check.name for check in result.checks if not check.passed]
    assert failed == failing
    assert result.passed == (not failing)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("rules/*.json")), ids=lambda path: path.stem)
def test_an_example_sheet_conforms(path):
    game = load(path).with_values(turnLimit=300)
    [result] = check_conformance([game], limits=False)
    assert [check.passed for check in result.checks] == [True] * 10


def _every_action(state, values, moves):
    moves[:2] = range(2)
    return 2


def _wounding(state, values, seat, seed):
    state[VARIABLES] -= 1


@pytest.mark.parametrize(
    ("fault", "failing", "cause"),
    [
        ({"legal": _every_action}, "Ignored actions", "drink is legal, but changes nothing"),
        ({"resample": _wounding}, "Resampling", "turned hp from"),
    ],
)
def test_a_broken_sheet_is_caught(fault, failing, cause):
    game = load(EXAMPLES / "rules/boss-fight.json").with_values(potions=0)
    game.simulator.kernel = replace(game.simulator.kernel, **fault)
    [result] = check_conformance([game], limits=False)
    assert cause in {check.name: check.evidence for check in result.checks}[failing]


def _for_the_other_seat(kernel):
    return {
        "resample": lambda state, values, seat, seed: kernel.resample(state, values, 1 - seat, seed)
    }


def _careless(kernel):
    def step(state, values, move):
        kernel.step(state, values, move)
        state[VARIABLES] += 1

    return {"step": step}


@pytest.mark.parametrize(
    ("fault", "failing", "cause"),
    [
        (_for_the_other_seat, "Resampling", "resampling turned hand_"),
        (_careless, "Ignored actions", "an illegal move changes the game"),
    ],
)
def test_a_broken_sheet_with_hidden_piles_is_caught(fault, failing, cause):
    game = secrets_game()
    assert check_conformance([game], limits=False)[0].passed
    game.simulator.kernel = replace(game.simulator.kernel, **fault(game.simulator.kernel))
    [result] = check_conformance([game], limits=False)
    assert cause in {check.name: check.evidence for check in result.checks}[failing]


def test_a_game_that_cannot_step_is_not_passed_on_stepping():
    [result] = check_conformance([curve_game([50])], limits=False)
    assert [check.passed for check in result.checks] == [True] * 3 + [None] * 7


def test_limits_find_overruns_and_outlast_a_crash():
    kinds = broken.Overrunning, broken.Crowded, broken.Endless, broken.Crashing, broken.Guarded
    overrun, crowded, endless, crash, guarded = check_limits([dice(kind) for kind in kinds])
    assert [overrun.passed, crowded.passed, endless.passed, crash.passed] == [False] * 4
    assert overrun.evidence.startswith("turns toward 9: IndexError")
    assert crowded.evidence.startswith("9 rows of bonuses: IndexError")
    assert "did not end" in endless.evidence
    assert crash.evidence == "The process died at goal toward 400. gone"
    assert guarded.passed


@pytest.mark.slow
def test_a_sheet_may_refuse_its_limits_with_a_run_time_error():
    [check] = check_limits([secrets_game()])
    assert check.passed, check.evidence


def test_a_forbidden_limit_gives_way_to_the_last_value_allowed():
    assert dict(extremes(dice(broken.Guarded)))["turns toward 9"].value("turns") == 3


def test_the_design_checks_pass_a_sound_game_and_fail_the_others(monkeypatch):
    monkeypatch.setattr(design, "SKILL_GAMES", 200)
    monkeypatch.setattr(design, "_CURVE_GAMES", 30)
    game = dice()
    for check in check_declaration, design.check_skill, design.check_opening:
        assert check(game).passed
    assert design.check_fields([game]).passed
    assert check_sliders([game]).passed

    assert "paint is declared cosmetic" in design.check_fields([dice(broken.Painted)]).evidence
    dead = design.check_fields([dice(broken.Goalless, turns=1)]).evidence
    assert ["goal changes no outcome" in dead, "mechanic Roll" in dead] == [True] * 2
    assert design.check_skill(dice(broken.Clumsy)).evidence.startswith("expert wins")
    assert "wins 100.0%" in design.check_opening(dice(goal=0)).evidence
    assert "no boundary" in design.check_opening(dice(turns=9, goal=400)).evidence
    assert "turns 4: turns is too high" in check_sliders([dice(broken.Guarded)]).evidence
    misnamed = replace(game.info.mechanics[0], fields=("gaol",), invariant="nope")
    game.simulator.info = replace(game.info, mechanics=(misnamed,))
    wrong = check_declaration(game).evidence
    assert ["gaol" in wrong, "nope" in wrong] == [True] * 2
