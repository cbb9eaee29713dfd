"""What comes of an edit: the changed game, or every fault by cell."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any, NamedTuple

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.spec import Row
from ashdeck.core.wording import counted
from ashdeck.workspace.content.references import Orphan
from ashdeck.workspace.content.rows import table_changes

_QUOTED_PROBLEMS = 20


class Unreadable(NamedTuple):
    """Stands in for a cell that could not be read from a file."""

    reason: str
    heading: str | None = None
    """The file's column that is at fault, if it is not the one that was being read."""


@dataclass(frozen=True)
class Problem:
    table: str
    row: int | None
    """From 1. None for a fault of a whole column, of the table or of the game."""
    column: str | None
    place: str
    """The cell as the designer would look for it."""
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True, kw_only=True, eq=False)
class Edited:
    before: Game
    after: Game | None = None
    """None while there is a problem or an orphan."""
    problems: tuple[Problem, ...] = ()
    orphans: tuple[Orphan, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What is allowed, but probably not meant."""
    reread: Mapping[str, Sequence[Row]] = field(default_factory=dict, repr=False)
    """By table, the rows that went into the game's sheet, if they changed its rules."""

    @property
    def game(self) -> Game:
        """The changed game. If there is none, the error lists what is in the way."""
        if self.after is None:
            raise InputError(self.refusal)
        return self.after

    @property
    def refusal(self) -> str:
        lines = [*map(str, self.orphans), *map(str, self.problems)]
        if len(lines) > _QUOTED_PROBLEMS:
            lines[_QUOTED_PROBLEMS:] = [f"And {len(lines) - _QUOTED_PROBLEMS:,} more."]
        return "\n".join([self.summary, *lines])

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"Warning: {warning}" for warning in self.warnings)])

    @property
    def summary(self) -> str:
        if self.after is None:
            faults = counted(len(self.problems) + len(self.orphans), "problem")
            return f"{faults} to settle first. Nothing was changed."
        return f"{str(table_changes(self.after, since=self.before)).capitalize()}."

    def to_document(self) -> dict[str, Any]:
        problems = [str(fault) for fault in (*self.orphans, *self.problems)]
        return {"problems": problems, "warnings": self.warnings, "notes": self.notes}

    def to_frame(self) -> DataFrame:
        """One row a problem."""
        headings = ["table", "row", "column", "place", "message"]
        return DataFrame(map(astuple, self.problems), columns=headings)
