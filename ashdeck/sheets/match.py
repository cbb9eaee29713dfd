"""One game of a rule sheet, turn by turn, with the rows that fired."""

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ashdeck.core.captions import shortened
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Scene, Shape, Text
from ashdeck.core.simulator import Match
from ashdeck.core.spec import Spec
from ashdeck.sheets.compiler import buffers as record
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.compiler.emitter import FAILED
from ashdeck.sheets.compiler.kernel import kernel_for
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.program import TURN
from ashdeck.sheets.language.rulebook import Rulebook, RuleText

if TYPE_CHECKING:
    from pandas import DataFrame

NEXT_TURN = "next"
"""The one action of a sheet that has no choices."""
_SCENE_TILES = 20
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


@dataclass(frozen=True)
class Step:
    """Turn 0 is the start."""

    turn: int
    action: str | None
    fired: tuple[RuleText, ...]
    """In the order in which they ran."""
    state: dict[str, int]
    changes: dict[str, tuple[int, int]]
    """(before, after) for each variable that moved."""


class RuleMatch(Match):
    def __init__(self, book: Rulebook, spec: Spec, bot: str, seed: int) -> None:
        self.book, self.spec, self.bot, self.seed = book, spec, bot, seed
        self.steps: list[Step] = []
        self._kernel = kernel_for(book.program, traced=True)
        self._record = self._kernel.new_record()
        self._values = book.packed(spec)
        self._result: Result | None = None
        self._run(None, "begin", seed)

    @property
    def result(self) -> Result | None:
        return self._result

    def legal_actions(self) -> list[str]:
        if self._result:
            return []
        flags = self._record[self._kernel.layout.legal :]
        legal = [name for name, flag in zip(self.book.actions, flags, strict=False) if flag]
        return legal or [NEXT_TURN]

    def bot_action(self) -> str:
        self._check_playing()
        if not self.book.actions:
            return NEXT_TURN
        return self.book.actions[self._call("choose", self.book.bot_index(self.bot))]

    def step(self, action: str) -> None:
        self._check_playing()
        names = self.book.actions or (NEXT_TURN,)
        if action not in names:
            raise unknown_name("action", action, names)
        if action not in (legal := self.legal_actions()):
            raise InputError(
                f"{shown(action)} is not legal on turn {len(self.steps)}. "
                f"Choose from: {', '.join(legal)}."
            )
        self._run(action if self.book.actions else None, "act", names.index(action))

    def state(self) -> dict[str, Any]:
        return self.steps[-1].state | {self.book.turns_name: self.steps[-1].turn}

    def invariants(self) -> dict[str, bool]:
        flags = self._record[self._kernel.layout.broken :]
        pairs = zip(self.book.invariants, flags, strict=True)
        return {text: not broken for (text, _), broken in pairs}

    def digest(self) -> dict[str, Any]:
        return self.book.digest(self._result, self.state())

    def describe(self, action: str) -> str:
        rules = [rule for rule in self.book.rules if rule.trigger == f"action:{action}"]
        if not rules:
            return "Play the next turn"
        return f"{action}: {detail}" if (detail := rules[0].note or rules[0].effect) else action

    def scene(self) -> Scene:
        """A tile for each of the first state variables; those that just moved say from what."""
        step, variables = self.steps[-1], self.book.state[:_SCENE_TILES]
        heading = f"Turn {step.turn:,}" + (f": {shortened(step.action, 30)}" if step.action else "")
        shapes: list[Shape] = [Text(12, 20, heading, size=16, anchor="start", bold=True)]
        if len(variables) < len(self.book.state):
            count = f"The first {len(variables)} of {len(self.book.state)} variables"
            shapes.append(Text(628, 20, count, size=12, colour="muted", anchor="end"))
        columns = 2 if len(variables) <= 4 else 3 if len(variables) <= 12 else 4
        width, y = 624 / columns - 8, 40
        for index, variable in enumerate(variables):
            row, column = divmod(index, columns)
            x, y = 12 + (width + 8) * column, 40 + 84 * row
            middle, moved = x + width / 2, step.changes.get(variable.name)
            lines = textwrap.wrap(variable.label, int(width / 7)) or [""]
            lines = [lines[0], *[" ".join(lines[1:])] * (len(lines) > 1)]
            shapes.append(Box(x, y, width, 76, stroke="blue" if moved else None))
            for place, line in enumerate(lines):
                top = y + 22 - 5 * len(lines) + 14 * place
                shapes.append(Text(middle, top, shortened(line, int(width / 7)), 13, "muted"))
            value = f"{step.state[variable.name]:,}"
            if moved and len(change := f"{moved[0]:,} → {value}") <= width / 9:
                value = change
            size = min(22, 1.5 * width / len(value))
            shapes.append(Text(middle, y + 53, value, size=size, bold=True))
        return Scene(tuple(shapes), height=y + 88)

    def to_frame(self) -> "DataFrame":
        """One row for each rule that has fired so far."""
        from pandas import DataFrame

        rows = [
            (step.turn, step.action, rule.number, rule.trigger, rule.condition, rule.effect)
            for step in self.steps
            for rule in step.fired
        ]
        return DataFrame(rows, columns=["turn", "action", "rule", "trigger", "condition", "effect"])

    def _check_playing(self) -> None:
        if self._result:
            raise InputError(f"The game ended on turn {self.steps[-1].turn}. Start a new game.")

    def _run(self, action: str | None, name: str, argument: int) -> None:
        try:
            status = self._call(name, argument)
        finally:
            self._note_step(action)
        self._call("audit")
        status = status or self._call("open")
        self._result = Result(status) if status else None

    def _call(self, name: str, *arguments: int) -> int:
        answer = self._kernel.step(name, self._record, self._values, *arguments)
        if answer == FAILED:
            self._result = Result.ERROR
            raise fault_error(self.book, self.spec, self._record, self.bot, self.seed)
        return answer

    def _note_step(self, action: str | None) -> None:
        book, layout = self.book, self._kernel.layout
        numbers = self._record[record.STATE : layout.fired].tolist()
        state = {variable.name: n for variable, n in zip(book.state, numbers, strict=True)}
        before = self.steps[-1].state if self.steps else state
        counts = self._record[layout.fired : layout.legal]
        fired = sorted(np.flatnonzero(counts), key=lambda i: book.program.rules[i].trigger == TURN)
        counts[:] = 0
        changes = {name: (before[name], now) for name, now in state.items() if now != before[name]}
        rules = tuple(book.rules[index] for index in fired)
        self.steps.append(Step(len(self.steps), action, rules, state, changes))


def fault_error(book: Rulebook, spec: Spec, slots: Any, bot: str, seed: int) -> RuleError:
    """Word the fault that a kernel has written into a record."""
    fault, site = Fault(slots[record.FAULT]), book.sites[slots[record.FAULT_SITE]]
    problem, remedy = _FAULTS[fault]
    formula = "" if fault == Fault.NO_CHOICE else f" ({shown(site.cell.text, 120)})"
    turn, player = slots[record.TURN_COUNT], f" with bot {bot}" if book.actions else ""
    message = (
        f"On turn {turn}{'' if turn else ' (the start)'} of seed {seed}{player}, "
        f"{site.owner}{formula} {problem.format(value=slots[record.FAULT_VALUE])}."
    )
    # In a sweep, the designer has not seen the values that failed.
    if tuned := [f"{k} = {v}" for k, v in spec.params.items() if v != book.spec.params[k]]:
        message += f" The values were {', '.join(tuned)}."
    return RuleError(site.cell.error(message, remedy))
