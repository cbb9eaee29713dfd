"""The roles of a playtest's columns, and the question that is asked when they are in doubt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.tables.column import Column

COLUMN_ROLES = ("arm", "outcome", "successes", "trials", "losses", "draws", "metric", "player")
SHEET_COLUMN = "Sheet"
"""Names the sheet of each row, where several were stacked."""
MAX_ANSWERS = 8


@dataclass(frozen=True, kw_only=True)
class PlaytestColumns:
    """How to read a playtest. In a request, None asks for a guess and "" for no column.

    Give `outcome` if a row is one player or match, or else `successes` with `trials` or `losses`.
    To compare a number in place of a rate, give `metric`.
    """

    arm: str | None = None
    """Without one, all the rows form a single arm."""
    outcome: str | None = None
    success: str | None = None
    """The outcome that counts as a success, if it is not a usual one such as true or win."""
    successes: str | None = None
    """Counts or, with `trials`, rates."""
    trials: str | None = None
    """With `outcome`, how many games each row stands for."""
    losses: str | None = None
    draws: str | None = None
    metric: str | None = None
    player: str | None = None
    blank: str | None = None
    """What an empty result means: loss, win or skip; for a number, zero or skip."""


class Question(InputError):
    """The table could be read in several ways. `answers` gives each a label and its options."""

    def __init__(self, text: str, answers: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__(text, answers)
        self.text, self.answers = text, answers
        self.so_far = PlaytestColumns()
        """What had been settled when the question came up."""

    def __str__(self) -> str:
        return self.worded(lambda option, value: f"{option}={shown(value)}")

    def worded(self, spell: Callable[[str, str], str]) -> str:
        """The question and its answers, with each option spelt as the caller's users type it."""
        ways = [
            " with ".join(spell(*option) for option in answer.items())
            for answer in self.answers.values()
        ]
        return f"{self.text} Give one of: {listed(ways, most=MAX_ANSWERS)}."


def the_one(candidates: Sequence[Column], role: str, question: str) -> Column | None:
    """The only candidate for a role, if any. Several raise the question."""
    if len(candidates) > 1:
        raise which(candidates, role, question)
    return next(iter(candidates), None)


def which(candidates: Sequence[Column], role: str, question: str) -> Question:
    return Question(question, {column.name: {role: column.name} for column in candidates})
