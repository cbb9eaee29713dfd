"""The words for what can go wrong while a rule sheet is played."""

from ashdeck.core.errors import InputError, shown
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import Array
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.rulebook import Rulebook

_FAULTS = {
    Fault.DIVISION: ("divides by zero", "Test the divisor first, or divide by max(1, …)."),
    Fault.OVERFLOW: ("gives a number beyond ±9.2 × 10^18", "Cap the value with min or max."),
    Fault.LOOKUP: (
        "looks up row {value}, which its table lacks",
        "Rows count from 0: add rows, or cap the row with min and max.",
    ),
    Fault.NO_SIDES: ("draws from {value} possibilities", "Give roll and chance at least 1."),
    Fault.BACKWARDS: (
        "draws between {value} and a smaller number",
        "Put the smaller number first.",
    ),
    Fault.INVARIANT: ("does not hold", "Correct the rule that breaks it, or the invariant."),
    Fault.NO_ACTION: (
        "is false, as is every other action's first condition, so there is no legal action",
        "Add an action without a condition, or end the game before this.",
    ),
    Fault.NO_CHOICE: (
        "has no line whose action is legal and whose condition holds",
        "End its list with an action that is always legal, and no condition.",
    ),
}


class RuleError(InputError):
    """A run-time error, which stops the whole run."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def fault_error(book: Rulebook, spec: Spec, state: Array, bot: str, seed: int) -> RuleError:
    """Word the fault that a kernel has written into a state."""
    fault, site = Fault(state[slots.FAULT]), book.sites[state[slots.FAULT_SITE]]
    problem, remedy = _FAULTS[fault]
    formula = "" if fault == Fault.NO_CHOICE else f" ({shown(site.cell.text, 120)})"
    turn, player = state[slots.TURN_COUNT], f" with bot {bot}" if book.actions else ""
    message = (
        f"On turn {turn}{'' if turn else ' (the start)'} of seed {seed}{player}, "
        f"{site.owner}{formula} {problem.format(value=state[slots.FAULT_VALUE])}."
    )
    # In a sweep, the designer has not seen the values that failed.
    if tuned := [f"{k} = {v}" for k, v in spec.params.items() if v != book.spec.params[k]]:
        message += f" The values were {', '.join(tuned)}."
    return RuleError(site.cell.error(message, remedy))
