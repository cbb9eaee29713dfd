"""Plays the cases along a game's declared axis, and keeps what the gate needs to judge them."""

import contextlib
import json
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ashdeck.core.digest import digest_text
from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.simulator import GateCase, Simulator
from ashdeck.engine.runner import Runner

MAX_STEPS = 200_000
"""The most steps that one gate follows one by one, shared equally among its cases."""
SCAN_SIZES = (2, 4, 8, 16, 32, 64, 128)
_STEPS_A_REPORT = 2000


@dataclass(frozen=True, kw_only=True)
class Case:
    label: str
    seed: int
    result: Result = Result.ERROR
    digest: str | None = None
    error: str | None = None
    """Why it did not end."""
    other_digest: str | None = None
    """What playing it again gave, if that differed."""
    steps: int = 0
    invariants: int = 0
    broken: str | None = None
    """The first invariant that did not hold, and where."""
    cut_short: bool = False

    @property
    def fields(self) -> dict[str, Any]:
        return json.loads(self.digest or "{}")


@dataclass(frozen=True)
class ScanPoint:
    size: int
    distinct: int


def play_cases(game: Game, runner: Runner) -> tuple[Case, ...]:
    declared = game.simulator.gate_cases(game.spec)
    cases = []
    for done, case in enumerate(declared):
        runner.report(done, len(declared))
        cases.append(_played(game, case))
        if game.simulator.can_step:
            budget = MAX_STEPS // len(declared)
            cases[-1] = _followed(game, case, cases[-1], budget, runner)
    # The second pass runs backwards, so that state carried over from the case before shows.
    for index in reversed(range(len(cases))):
        runner.report(len(declared), len(declared))
        if cases[index].digest and (again := _digest(game, declared[index])) != cases[index].digest:
            cases[index] = replace(cases[index], other_digest=again or "no digest")
    return tuple(cases)


def scan(game: Game, cases: tuple[Case, ...], runner: Runner) -> tuple[ScanPoint, ...]:
    """A slow game, or one that fails to run, is not played beyond its usual axis."""
    digests = {case.label: case.digest for case in cases}
    goes_on = not game.with_bot(game.strategy_bot).is_slow and all(digests.values())
    points = {}
    for size in sorted({*SCAN_SIZES, len(cases)}):
        if size <= len(cases) or goes_on:
            declared = game.simulator.gate_cases(game.spec, size)
            for done, case in enumerate(declared):
                if case.label not in digests:
                    runner.report(done, len(declared))
                    digests[case.label] = _digest(game, case)
            distinct = len({digests[case.label] for case in declared} - {None})
            points[len(declared)] = ScanPoint(len(declared), distinct)
    return tuple(points.values())


def seed_variety(game: Game, cases: tuple[Case, ...]) -> int | None:
    if len({case.seed for case in cases}) > 1:
        return None
    by_seed = Simulator.gate_cases(game.simulator, game.spec)
    return len({_digest(game, case) for case in by_seed} - {None})


def _bot(game: Game, case: GateCase) -> str:
    return replace(game, spec=case.spec).strategy_bot


def _digest(game: Game, case: GateCase) -> str | None:
    with contextlib.suppress(AshdeckError):
        return digest_text(game.simulator.digest(case.spec, _bot(game, case), case.seed))
    return None


def _played(game: Game, case: GateCase) -> Case:
    simulator, bot, blank = game.simulator, _bot(game, case), Case(label=case.label, seed=case.seed)
    try:
        outcomes = simulator.play(case.spec, bot, np.array([case.seed], np.int64))
        if outcomes.failures:
            return replace(blank, error=outcomes.failures[0].message)
        digest = digest_text(simulator.digest(case.spec, bot, case.seed))
    except AshdeckError as error:
        return replace(blank, error=str(error))
    return replace(blank, result=Result(outcomes.results[0]), digest=digest)


def _followed(game: Game, case: GateCase, played: Case, budget: int, runner: Runner) -> Case:
    """Step through the case, with every invariant checked at every step."""
    limit = game.simulator.step_limit(case.spec)
    try:
        match = game.simulator.start(case.spec, _bot(game, case), case.seed)
    except InputError as error:
        return replace(played, error=played.error or str(error))
    steps, broken = 0, _broken(match.invariants(), 0)
    while match.result is None and steps != limit and steps < budget:
        steps += 1
        if steps % _STEPS_A_REPORT == 0:
            runner.report(0, 0)
        try:
            match.step(match.bot_action())
        except InputError as error:
            played = replace(played, error=played.error or str(error))
            budget = steps
        broken = broken or _broken(match.invariants(), steps)
    played = replace(played, steps=steps, invariants=len(match.invariants()), broken=broken)
    if played.error:
        return played
    if match.result is None and steps == limit:
        return replace(played, error=f"Step by step, it did not end within {limit:,} actions.")
    if match.result is None:
        return replace(played, cut_short=True)
    stepped = digest_text(match.digest())
    return played if stepped == played.digest else replace(played, other_digest=stepped)


def _broken(invariants: dict[str, bool], step: int) -> str | None:
    name = next((name for name, holds in invariants.items() if not holds), None)
    return name and f"{name} does not hold after step {step:,}."
