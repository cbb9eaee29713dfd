"""The gate: five criteria that a game's mechanics must meet, each with its evidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.checks.cases import MAX_STEPS, Case, ScanPoint, play_cases, scan, seed_variety
from ashdeck.checks.check import REINSTALL, Check, checks_frame, failures_of, none_failed
from ashdeck.core.digest import DIGEST_KEYS
from ashdeck.core.errors import shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.sheets.documents import GAME as RULE_SHEET
from ashdeck.sheets.limits import DEFAULT_TURNS

CRITERIA = {
    "Repeats": "Each case gives the same digest twice.",
    "Invariants": "Every invariant holds at every step.",
    "Ends": "Every case ends within its limit.",
    "Digest keys": "The digest has the twelve keys that all genres share.",
    "Varies": "The game's declared axis gives at least two different digests.",
}
SCOPE = "The gate covers mechanics. It says nothing about fun, art or revenue."
_REPEATS, _INVARIANTS, _ENDS, _KEYS, _VARIES = CRITERIA
_REMEDIES = {
    _REPEATS: "Take all of the game's luck from its seed, and keep nothing from game to game.",
    _INVARIANTS: "Step through that case on Replay, and mend the rule that breaks the invariant, "
    "or the invariant if it asks too much.",
    _ENDS: "Mend the error named, or add a rule that ends every game.",
    _KEYS: REINSTALL,
    _VARIES: "Set values at which luck can change how a game ends, or gate another bot. If the "
    "game is meant to have no luck, one game tells all: do not read its win rate as a chance.",
}


@dataclass(frozen=True, kw_only=True)
class Gate:
    name: str
    title: str
    bot: str
    cells: tuple[Check, ...]
    """A check for each of `CRITERIA`."""
    cases: tuple[Case, ...] = field(repr=False)
    scan: tuple[ScanPoint, ...]
    """How many different digests a shorter or longer axis gives. It never fails the gate."""
    seed_variety: int | None
    """The different digests from consecutive seeds, if the axis is something else."""
    spec: dict[str, Any] = field(repr=False)
    """The spec as its file holds it."""

    @property
    def passed(self) -> bool:
        return none_failed(self.cells)

    @property
    def distinct(self) -> int:
        return _distinct(self.cases)

    @property
    def wins(self) -> int:
        return sum(case.result is Result.WIN for case in self.cases)

    @property
    def warnings(self) -> list[str]:
        """What the scan says about the size of the axis."""
        found = []
        flat = [point.size for point in self.scan if point.distinct < 2]
        if flat and self.distinct >= 2:
            found.append(f"An axis of {counted(max(flat), 'case')} would show no variety.")
        if self.scan:
            last = self.scan[-1]
            level = next(point for point in self.scan if point.distinct == last.distinct)
            if level.size < last.size:
                found.append(
                    f"From {level.size} cases to {last.size}, no new digest appears: "
                    f"the count stays at {last.distinct}."
                )
        return found

    def to_frame(self) -> DataFrame:
        return checks_frame(self.cells)

    def to_document(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "id": self.spec.get("id"),
            "bot": self.bot,
            "passed": self.passed,
            "criteria": [cell.to_document() for cell in self.cells],
            "cases": len(self.cases),
            "wins": self.wins,
            "distinct": self.distinct,
            "scan": [vars(point) for point in self.scan],
            "warnings": self.warnings,
        }

    def __str__(self) -> str:
        if failed := failures_of(self.cells):
            return f"{self.title} fails the gate. " + " ".join(failed)
        passed = sum(bool(cell.passed) for cell in self.cells)
        rest = f"; {len(self.cells) - passed} not applicable" if passed < len(self.cells) else ""
        return f"{self.title} passes {passed} of {len(self.cells)} criteria{rest}."


def with_chosen_strategy(game: Game) -> Game:
    """The gate plays the spec's strategy, so a bot that was asked for by name replaces that."""
    if not game.is_bot_chosen or game.bot == game.strategy_bot:
        return game
    return game.with_spec(replace(game.spec, strategy=game.bot))


def run_gate(game: Game, *, runner: Runner | None = None) -> Gate:
    """Play the game's gate cases by the spec's own strategy, and judge the five criteria."""
    runner = runner or Runner()
    game.simulator.prepare(game.spec)
    cases = play_cases(game, runner)
    cells = [judge(game, cases) for judge in (_repeats, _invariants, _ends, _keys, _varies)]
    return Gate(
        name=game.info.name,
        title=game.info.title,
        bot=game.strategy_bot,
        cells=tuple(replace(cell, remedy=_REMEDIES[cell.name]) for cell in cells),
        cases=cases,
        scan=scan(game, cases, runner),
        seed_variety=seed_variety(game, cases),
        spec=json.loads(json.dumps(game.to_document())),
    )


def _finished(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.digest is not None]


def _distinct(cases: Sequence[Case]) -> int:
    return len({case.digest for case in _finished(cases)})


def _repeats(game: Game, cases: Sequence[Case]) -> Check:
    if not (finished := _finished(cases)):
        return Check(_REPEATS, None, "No case finished, so there is no digest to repeat.")
    faults = [
        f"{case.label} gave {shown(case.digest, 200)} and then {shown(case.other_digest, 200)}."
        for case in finished
        if case.other_digest is not None
    ]
    evidence = f"{counted(len(finished), 'case')} gave the same digest when played again."
    return Check.of(_REPEATS, faults, evidence)


def _invariants(game: Game, cases: Sequence[Case]) -> Check:
    if not game.simulator.can_step:
        return Check(_INVARIANTS, None, "It plays whole games only, so its steps cannot be seen.")
    if not (listed := max(case.invariants for case in cases)):
        return Check(_INVARIANTS, None, "The spec lists no invariant.")
    faults = [f"{case.label}: {case.broken}" for case in cases if case.broken]
    steps = sum(case.steps for case in cases)
    held = f"{counted(listed, 'invariant')} held at the start and after each of {steps:,} steps"
    if not faults and any(case.cut_short for case in cases):
        limit = f"the gate follows at most {MAX_STEPS:,}, so the later steps were not seen"
        return Check(_INVARIANTS, None, f"{held}, but {limit}.")
    return Check.of(_INVARIANTS, faults, f"{held}.")


def _ends(game: Game, cases: Sequence[Case]) -> Check:
    faults = [f"{case.label}: {case.error}" for case in cases if case.error]
    limit, evidence = game.simulator.step_limit(game.spec), f"All {len(cases)} cases ended"
    # A shorter limit is a rule of the game. This one is only there to stop a sheet that runs on.
    if game.info.name == RULE_SHEET and (limit or 0) >= DEFAULT_TURNS:
        stopped = [case.label for case in cases if case.result is Result.TIMEOUT]
        faults += [f"{label}: no rule had ended it after {limit:,} turns." for label in stopped]
    if limit is None:
        evidence += ", each with a result"
    elif game.simulator.can_step and not any(case.cut_short for case in cases):
        evidence += f"; the longest took {max(case.steps for case in cases):,} of {limit:,} steps"
    else:
        evidence += f" within {limit:,} steps"
    return Check.of(_ENDS, faults, f"{evidence}.")


def _keys(game: Game, cases: Sequence[Case]) -> Check:
    if not game.simulator.conservation:
        return Check(_KEYS, None, "An outside game's digest is its own result and metrics.")
    if not (finished := _finished(cases)):
        return Check(_KEYS, None, "No case finished, so there is no digest to read.")
    faults = [
        f"{case.label}: the digest differs in the keys {', '.join(sorted(odd))}."
        for case in finished
        if (odd := set(case.fields) ^ set(DIGEST_KEYS))
    ]
    evidence = f"All {len(finished)} digests have exactly the {len(DIGEST_KEYS)} keys."
    return Check.of(_KEYS, faults, evidence)


def _varies(game: Game, cases: Sequence[Case]) -> Check:
    distinct, finished = _distinct(cases), _finished(cases)
    if not finished:
        return Check(_VARIES, None, "No case finished, so there are no digests to compare.")
    evidence = (
        f"{counted(len(cases), 'case')}, such as “{cases[-1].label}”, "
        f"gave {counted(distinct, 'different digest')}."
    )
    if distinct < 2 and set(finished[0].fields) <= {"result", "won"}:
        reason = "It reports no metric, and winning or losing every case is no failure."
        return Check(_VARIES, None, f"{evidence} {reason}")
    return Check(_VARIES, distinct >= 2, evidence)
