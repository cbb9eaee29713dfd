"""What a passed gate leaves open. Each reservation comes from a measurement, with an action."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ashdeck.checks.gate import Gate
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.wording import counted

Kind = Literal["by design", "real shortfall", "wrong criterion"]
ACTIONS: dict[Kind, str] = {
    "by design": "keep",
    "real shortfall": "improve",
    "wrong criterion": "change it",
}
FEW_DIGESTS = 0.75
"""Fewer different digests than this share of the cases is a shortfall."""


@dataclass(frozen=True)
class Reservation:
    game: str
    kind: Kind
    action: str
    finding: str
    advice: str


def reservations(game: Game, gate: Gate) -> tuple[Reservation, ...]:
    return tuple(
        Reservation(gate.title, kind, ACTIONS[kind], finding, advice)
        for kind, finding, advice in _found(game, gate)
    )


def _found(game: Game, gate: Gate) -> Iterator[tuple[Kind, str, str]]:
    cases = len(gate.cases)
    if not game.simulator.can_step:
        advice = "Check its invariants inside the game, and raise an error when one breaks."
        yield "by design", "It plays whole games only, so the gate cannot see its steps.", advice
    elif not any(case.invariants for case in gate.cases):
        yield "real shortfall", "The spec lists no invariant.", "List what must always hold."
    unguarded = [m.name for m in game.info.mechanics if m.invariant not in game.spec.invariants]
    if unguarded:
        finding = f"No listed invariant guards these mechanics: {', '.join(unguarded)}."
        yield "real shortfall", finding, "Put their invariants back in the spec."
    if any(case.digest is None for case in gate.cases):
        return
    if gate.seed_variety == 1:
        finding = f"With bot {gate.bot}, consecutive seeds all give one digest."
        if drawn := [mechanic.name for mechanic in game.info.mechanics if mechanic.random]:
            yield "real shortfall", finding, f"Let the seed drive {', '.join(drawn)}."
        else:
            advice = "No mechanic draws a random number, so the gate varies the input instead."
            yield "by design", finding, advice
    if gate.distinct < FEW_DIGESTS * cases:
        finding = f"Its {cases} cases give only {counted(gate.distinct, 'different digest')}."
        yield "real shortfall", finding, "Let luck drive more of the game, or report more of it."
    if gate.wins in (0, cases) and not game.info.has_only_score:
        finding = f"Bot {gate.bot} wins {'all' if gate.wins else 'none'} of the {cases} cases."
        advice = (
            "The criterion, not the game: a ban on win rates of 0% and 100% would fail sound "
            "mechanics. Ask for different digests instead, as this gate does."
        )
        yield "wrong criterion", finding, advice
    if all(case.result is Result.TIMEOUT for case in gate.cases):
        finding = f"All {cases} cases end only because they reach the limit."
        yield "real shortfall", finding, "Check that the rules can end the game, and in time."
