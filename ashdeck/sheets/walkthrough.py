"""One whole game of a rule sheet, played by its bot and kept step by step."""

from dataclasses import dataclass

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.core.validation import SEED
from ashdeck.core.wording import counted
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.positions import NEXT_TURN
from ashdeck.sheets.sights import Sight, watch
from ashdeck.sheets.simulator import RuleSimulator, rule_simulator
from ashdeck.sheets.steps import Step, row_number
from ashdeck.sheets.story import change_words, ending_words

MAX_KEPT_STEPS = 2_000
MAX_STEPS_TO_AN_ERROR = 100_000


@dataclass(frozen=True)
class Walkthrough:
    played: tuple[RuleSimulator, Spec, str, int]
    """The simulator, the spec, the bot and the seed."""
    steps: tuple[Step, ...]
    """Step 0 is the start. One that fails is kept as far as it got."""
    ending: str | None
    """None if the game was still going at the limit of steps, or stopped with an error."""
    error: RuleError | None = None

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def __str__(self) -> str:
        turns = counted(self.steps[-1].turn, "turn")
        if self.error:
            return f"Stopped by an error on turn {self.error.turn:,}."
        return f"{self.ending} after {turns}." if self.ending else f"Still going after {turns}."

    def at(self, step: int) -> Sight:
        match = RuleMatch(*self.played, may_fail=True)
        taken = [each.action or NEXT_TURN for each in self.steps[1 : step + 1]]
        for action in taken[:-1]:
            match.step(action)
        return watch(match, taken[-1] if taken else None)

    def title(self, step: int, sight: Sight) -> str:
        if not step:
            return "The start"
        title = f"Step {step:,} of {self.last:,}"
        title += f", in turn {sight.turn:,}" if self.steps[-1].turn != self.last else ""
        if not (book := self.played[0].book).actions:
            return title
        mover = f"seat {(sight.mover or 0) + 1}" if book.program.seats > 1 else "the bot"
        return f"{title}: {mover} chose {sight.move}"

    def to_frame(self) -> DataFrame:
        """One row a step: the action, the sheet's rows that fired, and the variables changed."""
        rows = [
            (
                index,
                step.turn,
                step.action or "",
                ", ".join(dict.fromkeys(map(row_number, step.fired))),
                ", ".join(f"{name} {change_words(*pair)}" for name, pair in step.changes.items()),
            )
            for index, step in enumerate(self.steps)
        ]
        return DataFrame(rows, columns=["step", "turn", "action", "rows fired", "changes"])


def walk_through(game: Game, *, seed: int | None = None) -> Walkthrough:
    """A run-time error ends the walk, and the steps up to it are kept."""
    seed = game.spec.seed if seed is None else SEED.to_stored(seed)
    return _walk((rule_simulator(game), game.spec, game.bot, seed), MAX_KEPT_STEPS)


def walk_to(error: RuleError) -> Walkthrough:
    """The game in which a bot met this error, with the values that it had."""
    assert error.tuning
    book, spec = error.tuning
    return _walk((RuleSimulator(book), spec, error.bot, error.seed), MAX_STEPS_TO_AN_ERROR)


def _walk(played: tuple[RuleSimulator, Spec, str, int], most: int) -> Walkthrough:
    match = RuleMatch(*played, may_fail=True)
    error = match.start_error
    try:
        while match.result is None and len(match.steps) <= most:
            match.step(match.bot_action())
    except RuleError as failure:
        error = failure
    ending = None
    if match.result and not error:
        ending = ending_words(match.position) or played[0].info.ending(match.result)
    return Walkthrough(played, tuple(match.steps), ending, error)
