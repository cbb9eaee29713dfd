"""One game of a rule sheet, in progress, whose moves are named by the things that they take."""

from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, nearest_name, shown, unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.core.spec import Spec
from ashdeck.core.wording import listed
from ashdeck.machine.match import KernelMatch
from ashdeck.sheets.compiler.buffers import PLAYED, TURN_COUNT, VARIABLES
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.limits import MAX_MOVES
from ashdeck.sheets.steps import last_step

_LISTED_MOVES = 12


class RuleMatch(KernelMatch):
    """It keeps each step in `steps`: one that fails, as far as it got."""

    def __init__(
        self, simulator: Any, spec: Spec, bot: str, seed: int, *, may_fail: bool = False
    ) -> None:
        """With `may_fail`, an error in setting up is kept in `start_error`, and not raised."""
        self.start_error: RuleError | None = None
        try:
            super().__init__(simulator, spec, bot, seed)
        except RuleError as error:
            if not may_fail:
                raise
            self.start_error = error
        self.book, self.position = simulator.book, simulator.position(self.buffer, spec)
        self.steps = [last_step(self.position)]
        self._chosen: dict[str, int] = {}
        """The bot's last choice, which spares listing every move in order to play it."""

    def legal_moves(self) -> dict[str, int]:
        """By name."""
        moves = np.empty(MAX_MOVES, np.int64)
        found = [] if self.result else moves[: self._call(self._kernel.legal, moves)].tolist()
        return dict(zip(self.position.move_names(found), found, strict=True))

    def legal_actions(self) -> list[str]:
        return list(self.legal_moves())

    def bot_action(self) -> str:
        self._check_going_on()
        move = self.bot_move()
        name = self.position.move_names([move])[0]
        self._chosen = {name: move}
        return name

    def overrule_bot(self) -> None:
        """Let the bot draw as if it chose here, so that the same moves meet the same replies."""
        header = self.buffer[:VARIABLES].copy()
        try:
            self.bot_action()
        except RuleError:
            self.buffer[:VARIABLES] = header

    def move(self, action: str) -> int:
        """The kernel's number for a legal move."""
        return self._index(action, must_be_legal=True)

    def step(self, action: str) -> None:
        self._check_going_on()
        move = self.move(action)
        self.steps_taken, self._chosen = self.steps_taken + 1, {}
        try:
            self._call(self._kernel.step, move)
        finally:
            self.steps.append(last_step(self.position, action))

    def _check_going_on(self) -> None:
        if self.result:
            raise InputError(f"The game ended on turn {self.buffer[PLAYED]}. Start a new game.")

    def _index(self, action: str, *, must_be_legal: bool = False) -> int:
        if action in self._chosen:
            return self._chosen[action]
        name = action if action in self._indices else action.partition("(")[0]
        if name in self._indices and not must_be_legal:
            return self._indices[name]
        if action in (moves := self.legal_moves()):
            return moves[action]
        if name not in self._indices:
            raise unknown_name("action", action, [*moves, *self._names])
        nearest = nearest_name(action, moves) if name != action else None
        remedy = f"Choose from: {listed(moves, most=_LISTED_MOVES)}."
        raise InputError(
            f"{shown(action)} is not legal on turn {self.buffer[TURN_COUNT]}. "
            + (f"Did you mean {nearest}?" if nearest else remedy)
        )

    def describe(self, action: str) -> str:
        index = self.position.action_of(self._index(action))
        if index is None:
            return "Play the next turn"
        rule = self.book.rules[self.book.program.triggered(index)[0].number]
        return f"{action}: {detail}" if (detail := rule.note or rule.effect) else action

    def to_frame(self) -> DataFrame:
        """One row for each rule that has fired so far."""
        rows = [
            (step.turn, step.action, rule.number, rule.trigger, rule.condition, rule.effect)
            for step in self.steps
            for rule in step.fired
        ]
        return DataFrame(rows, columns=["turn", "action", "rule", "trigger", "condition", "effect"])
