"""`verify`: the gate, the regression and the contract together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from ashdeck.checks.baseline import Baseline, read_baseline
from ashdeck.checks.check import REINSTALL, Check, failures_of, none_failed
from ashdeck.checks.contract import Contract, check_contract, read_contract
from ashdeck.checks.gate import SCOPE, Gate, run_gate, with_chosen_strategy
from ashdeck.checks.regression import Regression, regress
from ashdeck.checks.reservations import Reservation, reservations
from ashdeck.checks.standing import BaselineStanding
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import BASE_PRESET, Game
from ashdeck.core.locations import CONFIG
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES


class FurtherCheck(Protocol):
    @property
    def failures(self) -> list[str]: ...

    def to_document(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Verification:
    gates: tuple[Gate, ...]
    regressions: tuple[Regression, ...]
    """One a gate, or none for a game that has no baseline."""
    control: Check
    contract: tuple[Check, ...]
    reservations: tuple[Reservation, ...]
    further: Mapping[str, FurtherCheck] = field(default_factory=dict)
    """What else counts in the verdict, by its key in the JSON: the targets and the checklist."""

    def including(self, **further: FurtherCheck) -> "Verification":
        return replace(self, further={**self.further, **further})

    @property
    def cells(self) -> list[Check]:
        return [cell for gate in self.gates for cell in gate.cells]

    @property
    def cells_passed(self) -> int:
        return sum(bool(cell.passed) for cell in self.cells)

    @property
    def failures(self) -> list[str]:
        """A sentence for each thing that failed."""
        results: list[Gate | Regression] = [*self.gates, *self.regressions]
        games = [str(each) for each in results if not each.passed]
        further = [text for each in self.further.values() for text in each.failures]
        return games + failures_of((self.control, *self.contract)) + further

    @property
    def passed(self) -> bool:
        return not self.failures

    def findings_for(self, own: Gate, standing: BaselineStanding) -> Findings:
        """The verdict on the designer's `own` game beside these, with all that failed in either."""
        moved = [standing.remedy] if standing.has_moved else []
        return Findings(
            sentence=self.headline(own, standing),
            figures=tuple(self.figures(own, standing)),
            warnings=(*failures_of(own.cells), *moved, *self.failures),
        )

    def headline(self, own: Gate, standing: BaselineStanding | None = None) -> str:
        """The answer for the designer's `own` game, and then for the games checked here."""
        moved = standing is not None and standing.has_moved
        if not own.passed:
            failed = ", ".join(cell.name for cell in own.cells if cell.passed is False)
            told = f"{own.title} fails the gate on {failed}." + (f" {standing}" if moved else "")
        elif moved:
            told = f"{standing} It still passes the gate."
        else:
            told = "Your game passes the gate." + (f" {standing}" if standing else "")
        if self.passed:
            return told
        return f"{told} Of ashdeck's own checks, {len(self.failures):,} failed."

    def figures(self, own: Gate, standing: BaselineStanding | None = None) -> list[Figure]:
        """The large numbers, with those of the designer's `own` game first."""

        def figure(label: str, verdicts: Sequence[bool | None], what: str) -> Figure:
            judged = [verdict for verdict in verdicts if verdict is not None]
            rest = f"; {len(verdicts) - len(judged)} not applicable" if judged != verdicts else ""
            mark = "✓" if all(judged) else "✗"
            return Figure(label, f"{mark} {sum(judged)} of {len(judged)}", what + rest)

        moved = {each.game for each in self.regressions if not each.passed}
        sound = [gate.passed and gate.name not in moved for gate in self.gates]
        sound += [item.passed is not False for item in (self.control, *self.contract)]
        return [
            figure("Your game: gate", [cell.passed for cell in own.cells], "criteria"),
            *([standing.figure()] if standing else []),
            figure("ashdeck as shipped", sound, "checks of itself"),
        ]

    def to_frame(self) -> DataFrame:
        """A row for each cell of the gate."""
        rows = [(g.title, c.name, c.verdict, c.explanation) for g in self.gates for c in g.cells]
        return DataFrame(rows, columns=["game", "criterion", "verdict", "evidence"])

    def to_document(self) -> dict[str, Any]:
        unmoved = all(each.passed for each in self.regressions) if self.regressions else None
        return {
            "passed": self.passed,
            "failures": self.failures,
            "gate": {
                "passed": all(gate.passed for gate in self.gates),
                "cells": len(self.cells),
                "cells_passed": self.cells_passed,
                "games": [gate.to_document() for gate in self.gates],
                "reservations": [vars(each) for each in self.reservations],
                "scope": SCOPE,
            },
            "regression": {
                "passed": bool(self.control.passed) and unmoved,
                "games": [each.to_document() for each in self.regressions],
                "negative_control": self.control.to_document(),
            },
            "contract": {
                "passed": none_failed(self.contract),
                "items": [item.to_document() for item in self.contract],
            },
        } | {key: each.to_document() for key, each in self.further.items()}

    def __str__(self) -> str:
        if failures := self.failures:
            return f"{counted(len(failures), 'check')} failed. {failures[0]}"
        who, match = f"All {len(self.gates)} built-in games pass", "match their"
        if len(self.gates) == 1:
            who, match = f"{self.gates[0].title} passes", "matches its"
        unmoved = f" and {match} baseline" if self.regressions else ""
        return f"{who} the gate{unmoved}. The contract holds."


def verify(
    game: Game | None = None,
    *,
    baseline: Baseline | str | Path | None = None,
    runner: Runner | None = None,
) -> Verification:
    """Run the gate, the regression and the contract.

    Args:
        game: By default, every built-in one.
        baseline: From `freeze`, or its file. A built-in base spec has the shipped one by default.
        runner: How the games are played.

    >>> import ashdeck
    >>> ashdeck.verify(ashdeck.load("deckbuilder")).passed
    True
    """
    return verify_by(run_gate, game, baseline, runner=runner)


def verify_by(
    measure: Callable[..., Gate],
    game: Game | None = None,
    baseline: Baseline | str | Path | None = None,
    *,
    runner: Runner | None,
) -> Verification:
    """`verify`, with each gate from `measure`, which may remember it."""
    games = [with_chosen_strategy(game)] if game else [builtin(name) for name in GENRES]
    shipped = read_baseline()
    if isinstance(baseline, str | Path):
        baseline = read_baseline(baseline)
    if baseline is not None:
        require_frozen(games, baseline)
    elif all(map(is_shipped, games)):
        baseline = shipped
    gates = [measure(each, runner=runner) for each in games]
    contract = read_contract()
    return Verification(
        tuple(gates),
        tuple(regress(gate, baseline.games.get(gate.name)) for gate in gates) if baseline else (),
        negative_control(contract, shipped, lambda tuned: measure(tuned, runner=runner)),
        check_contract(contract),
        tuple(r for pair in zip(games, gates, strict=True) for r in reservations(*pair)),
    )


def negative_control(
    contract: Contract, baseline: Baseline, measure: Callable[[Game], Gate] = run_gate
) -> Check:
    """A known change must turn the regression red, in the digests as well as in the spec."""
    game, path = builtin(contract.game), contract.negative_control.path
    result = regress(measure(contract.controlled(game)), baseline.games.get(contract.game))
    change = f"{game.info.title} with {path} {game.value(path)} → {contract.negative_control.value}"
    named = any(move.field.endswith(path) for move in result.layer("spec"))
    moved = [move.field for move in result.layer("digests")]
    if named and moved:
        evidence = f"{change} turns the regression red: it names {path}, and in the digests "
        return Check("Negative control", True, f"{evidence}{', '.join(moved)}.")
    missed = "digests" if named else "spec"
    return Check(
        "Negative control", False, f"{change} went unnoticed in the {missed}.", remedy=REINSTALL
    )


def is_shipped(game: Game) -> bool:
    """True if the game began as a built-in base spec, which the shipped baseline covers."""
    if game.source in GENRES:
        return game.preset == BASE_PRESET
    entry = GENRES.get(game.info.name)
    return entry is not None and Path(game.source).resolve() == CONFIG / entry.spec_file


def require_frozen(games: Sequence[Game], baseline: Baseline) -> None:
    for game in games:
        if game.info.name not in baseline.games:
            held = ", ".join(list(baseline.games)[:10])[:300]
            raise InputError(
                f"The baseline holds {held}, but not {game.info.name}. Verify the game that it "
                "was frozen from, or freeze this one."
            )
