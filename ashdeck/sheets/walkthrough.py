"""One whole game of a rule sheet, played by its bot and kept turn by turn."""

from dataclasses import dataclass
from string import ascii_uppercase

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.validation import SEED
from ashdeck.core.wording import counted
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.language.rulebook import RuleText
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.steps import Step

MAX_KEPT_TURNS = 2_000


@dataclass(frozen=True)
class Walkthrough:
    steps: tuple[Step, ...]
    """Turn 0 is the start."""
    ending: str | None
    """None if the game was still going after `MAX_KEPT_TURNS`, or stopped with an error."""
    error: str | None = None

    def __str__(self) -> str:
        turns = counted(max(0, len(self.steps) - 1), "turn")
        if self.error:
            return f"Stopped by an error after {turns}."
        return f"{self.ending} after {turns}." if self.ending else f"Still going after {turns}."

    def state_frame(self, turn: int) -> DataFrame:
        """Each variable before and after one turn."""
        step = self.steps[turn]
        rows = [(name, *step.changes.get(name, (now, now))) for name, now in step.state.items()]
        return DataFrame(rows, columns=["variable", "before", "after"])

    def to_frame(self) -> DataFrame:
        """One row a turn: the action, the sheet's rows that fired, and what they changed."""
        rows = [
            (
                step.turn,
                step.action or "",
                ", ".join(row_number(rule) for rule in step.fired),
                ", ".join(f"{name} {was} → {now}" for name, (was, now) in step.changes.items()),
            )
            for step in self.steps
        ]
        return DataFrame(rows, columns=["turn", "action", "rows fired", "changes"])


def walk_through(game: Game, *, seed: int | None = None) -> Walkthrough:
    """A run-time error ends the walk, and the turns before it are kept."""
    seed = game.spec.seed if seed is None else SEED.to_stored(seed)
    steps: list[Step] = []
    try:
        match = rule_simulator(game).start(game.spec, game.bot, seed)
        steps = match.steps
        while match.result is None and len(steps) <= MAX_KEPT_TURNS:
            match.step(match.bot_action())
    except RuleError as error:
        return Walkthrough(tuple(steps), None, str(error))
    ending = None if match.result is None else game.info.ending(match.result)
    return Walkthrough(tuple(steps), ending)


def row_number(rule: RuleText) -> str:
    """The rule's row as the sheet numbers it."""
    return rule.cell.address.lstrip(ascii_uppercase)
