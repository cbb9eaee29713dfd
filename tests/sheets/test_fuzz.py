"""A seeded part of `fuzz/campaign.py`, and what longer campaigns have found."""

import json
import signal
import subprocess
import sys

import pytest

from ashdeck.sheets import linting
from ashdeck.sheets.language import checker
from ashdeck.sheets.simulator import RuleSimulator
from tests.sheets.fuzz.releases import ROOT, described, differences
from tests.sheets.rule_sheets import RUIN, document, loaded


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "cases"), [("lint", 100), ("kernels", 8)])
def test_spoilt_sheets_are_refused_or_play_safely(kind, cases):
    run = python("-m", "tests.sheets.fuzz.campaign", kind, "0", str(cases))
    assert run.returncode == 0, run.stderr
    assert set(json.loads(run.stdout)) == {"passed", "refused"}


@pytest.mark.slow
def test_a_kernel_that_overruns_its_state_is_caught():
    overrun = """
import random, resource
from tests.sheets.fuzz import guarded
from tests.sheets.rule_sheets import RUIN, loaded

class Short(guarded.Layout):
    def __init__(self, *given, **more):
        super().__init__(*given, **more)
        self.size = 8

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
guarded.Layout = Short
guarded.exercise(loaded(RUIN), random.Random(1))
"""
    assert -python("-c", overrun).returncode in (signal.SIGSEGV, signal.SIGBUS)


@pytest.mark.slow
def test_a_change_since_a_release_is_noticed():
    cases = [(RUIN, False), (RUIN, False)]
    same, changed = described(ROOT, cases)
    assert [*differences(cases, [same, changed | {"version": "0"}])] == [
        (RUIN, {"version": ("0", same["version"])})
    ]


def test_a_step_of_200_percent_is_2_even_beside_a_100():
    spec = document(
        ("turn", "chance(p, 100)", "win"), params={"p": 5}, ranges={"p": [0, 9, "200%"]}
    )
    assert loaded(spec).info.params[0].step == 2


def test_a_long_chain_of_widening_is_refused(monkeypatch):
    monkeypatch.setattr(checker, "_MOST_CHECKED_TERMS", 1000)
    effect = "".join(f"let a{n} = 0; " for n in range(21))
    effect += "".join(f"a{n} = a{n + 1}; " for n in range(20)) + "a20 = 0.5; win"
    (error,) = linting.lint(document(("turn", "", effect))).errors
    assert str(error).startswith("rules!C2: Decimals pass through too long a chain")
    assert linting.lint(document(("turn", "", effect.replace("= 0;", "= 0.0;")))).passed


@pytest.mark.parametrize(("rounds", "games"), [(1, 200), (10_000, 4)])
def test_lint_plays_fewer_trial_games_if_they_are_long(monkeypatch, rounds, games):
    played, trial_steps = [], RuleSimulator.trial_steps

    def counted(simulator, spec, bot, seeds):
        played.extend(seeds)
        return trial_steps(simulator, spec, bot, seeds)

    monkeypatch.setattr(RuleSimulator, "trial_steps", counted)
    monkeypatch.setattr(linting, "_TRIAL_STEPS", 30_000)
    assert linting.lint(
        document(("turn", "", "repeat n { x = 1 }; win"), params={"n": rounds})
    ).passed
    assert len(played) == games


def test_asks_that_would_take_minutes_to_compile_are_refused():
    names = [f"c{n}" for n in range(46)]
    choices = [(f"choice:{name}", "", "win") for name in names]
    asks = [("turn", "", "ask " + " or ".join(n for n in names if n != name)) for name in names]
    first = linting.lint(document(*choices, *asks)).errors[0]
    assert str(first).startswith("rules!C92: By here the different asks name more than 2,000")
