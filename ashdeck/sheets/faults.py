"""The words for what can go wrong while a rule sheet is played."""

import copy

from ashdeck.core.errors import InputError, shown
from ashdeck.core.spec import Spec
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.rulebook import Rulebook, Site
from ashdeck.sheets.positions import Position

FAULT_WORDS = {
    Fault.DIVISION: ("divides by zero", "Test the divisor first, or divide by max(1, …)."),
    Fault.OVERFLOW: (
        "gives a number beyond ±9.2 × 10^18",
        "Cap the value with min or max, or make it a decimal, as in 1.0 * x.",
    ),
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
    Fault.INFINITE: ("gives a number beyond ±1.8 × 10^308", "Cap the value with min or max."),
    Fault.NO_ROOT: ("takes a root of a number below 0", "Keep it from 0 up, with max(0, …)."),
    Fault.NO_LOGARITHM: ("takes the logarithm of 0 or less", "Keep it above 0, with max(1, …)."),
    Fault.NOT_WHOLE: (
        "gives a fraction where a whole number is needed",
        "Round it with floor, ceil or round.",
    ),
    Fault.NONE: (
        "needs a thing or a seat, and has none",
        "An empty pile gives none. Test for it first, as in target <> none or any(hand).",
    ),
    Fault.OUTSIDE_LIST: (
        "uses place {value}, which its list lacks",
        "Places count from 0: lengthen the list, or test the place first.",
    ),
    Fault.NO_SUCH_ROW: ("names a row that {table} lacks", "Correct the name, or add that row."),
    Fault.ROW_MOVED: (
        "moves the row {thing} itself, which lies in no pile",
        "Make a copy of it with add(pile, row).",
    ),
    Fault.FULL_PILE: (
        "puts a thing into {pile}, which is full",
        f"Give that pile a larger size, up to {limits.MAX_THINGS:,}, or test count(…) first.",
    ),
    Fault.TOO_MANY_THINGS: (
        f"makes more than {limits.MAX_THINGS:,} things",
        "Remove those that are done with, or keep a count in a field instead.",
    ),
    Fault.ENDLESS: (
        f"is still running after the game's {limits.MAX_STEPS:,} steps",
        "Make sure that each loop ends. In a very long game, let a turn stand for more time.",
    ),
    Fault.TOO_DEEP: (
        f"continues a chain of {limits.MAX_NESTING} events or formulas that each run the next",
        "Add a condition that ends the chain.",
    ),
    Fault.TOO_MANY_CHOICES: (
        f"asks for more than {limits.MAX_CHOICES:,} choices in a turn, or {limits.MAX_WAITING} "
        "at once",
        "Add a condition that ends the asking.",
    ),
    Fault.TOO_MANY_MOVES: (
        f"offers more than {limits.MAX_MOVES:,} moves",
        "Choose one argument here, and ask for the rest as a choice.",
    ),
    Fault.LARGE_MOVE: (
        "offers the number {value}, which is too large for a move",
        "Choose from a short range, and multiply it in the effect.",
    ),
    Fault.NOTHING_TO_CHOOSE: (
        "chooses a number from a source that has none",
        "Test any(…) first.",
    ),
    Fault.LOOPS_TOO_DEEP: (
        f"starts a loop while others have {slots.SCRATCH_WORDS:,} items left to visit",
        "Add a condition that ends the chain of events.",
    ),
}


class RuleError(InputError):
    """A run-time error, which stops the whole run. The game of `seed` and `bot` shows it."""

    def __init__(
        self,
        finding: Finding,
        seed: int = 0,
        bot: str = "",
        turn: int = 0,
        tuning: tuple[Rulebook, Spec] | None = None,
    ) -> None:
        """In a study, the `tuning` that failed may be one that the designer has not seen."""
        super().__init__(finding, seed, bot, turn)
        self.finding, self.seed, self.bot, self.turn, self.tuning = finding, seed, bot, turn, tuning

    def __str__(self) -> str:
        return str(self.finding)

    @property
    def is_endless(self) -> bool:
        return FAULT_WORDS[Fault.ENDLESS][1] == self.finding.remedy


class FaultWords(str):
    """Words about a run-time error, such as a result's note, which still lead to that error."""

    error: RuleError

    @classmethod
    def about(cls, error: RuleError, words: str) -> "FaultWords":
        found = cls(words)
        found.error = copy.copy(error)  # without its traceback, since a cache may keep it
        return found

    def __deepcopy__(self, memo: object) -> "FaultWords":
        return self


def fault_error(position: Position, bot: str, seed: int) -> RuleError:
    """Word the fault that a kernel has written into a state."""
    book, spec = position.book, position.spec
    turn, player = int(position.state[slots.TURN_COUNT]), f" with bot {bot}" if book.actions else ""
    when = f"On turn {turn}{'' if turn else ' (the start)'} of seed {seed}{player}"
    return RuleError(fault_finding(position, when), seed, bot, turn, (book, spec))


def fault_finding(position: Position, when: str) -> Finding:
    book, spec, state = position.book, position.spec, position.state
    fault, site = Fault(state[slots.FAULT]), _site(position)
    problem, remedy = FAULT_WORDS[fault]
    formula = f" ({shown(site.cell.text, 120)})"
    if fault == Fault.NO_CHOICE:
        formula = ""
    elif fault == Fault.NO_ACTION and not site.cell.text:
        formula, problem = "", "has no move, nor has any other action, so there is no legal action"
    message = f"{when}, {site.owner}{formula} {_filled(problem, position)}."
    # In a sweep, the designer has not seen the values that failed.
    if tuned := [f"{k} = {v}" for k, v in spec.params.items() if v != book.spec.params[k]]:
        message += f" The values were {', '.join(tuned)}."
    return site.cell.error(message, remedy)


def _filled(problem: str, position: Position) -> str:
    value = int(position.state[slots.FAULT_VALUE])
    if "{pile}" in problem:
        pile = position.piles[value]
        owner = "" if pile.seat is None else f"seat {pile.seat + 1}'s "
        return problem.format(pile=f"{owner}{pile.name}") + f" at {len(position.things(pile)):,}"
    if "{thing}" in problem:
        return problem.format(thing=shown(position.name(value)))
    if "{table}" in problem:
        return problem.format(table=position.book.table_names[value])
    return problem.format(value=value)


def _site(position: Position) -> Site:
    """Rows with the same code share a site, so the thing whose cell was running tells which."""
    book, index = position.book, int(position.state[slots.FAULT_SITE])
    site, thing = book.sites[index], int(position.state[slots.FAULT_THING])
    for routine, name in zip(book.program.routines, book.routines, strict=True) if thing else ():
        if routine.column is not None and any(each.site == index for each in routine.formulas):
            row = position.row(thing)["name"]
            cell = book.code_cells.get((routine.column, row), site.cell)
            return Site(f"the {name} of {row}", cell) if cell.text == site.cell.text else site
    return site
