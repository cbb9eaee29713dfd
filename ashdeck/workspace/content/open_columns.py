"""A rule sheet's columns take more than they hold: any text, and decimals among whole numbers.

Such a cell changes the rules, so the sheet is read again with it.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema, real_param

if TYPE_CHECKING:
    from ashdeck.sheets.language.rulebook import Rulebook


@dataclass(frozen=True)
class FreeText(Choice):
    """A column of text or of rules."""


@dataclass(frozen=True)
class WholeSoFar(Param):
    """A column of whole numbers, which a decimal or a huge number makes a column of decimals."""

    def to_stored(self, value: object) -> Any:
        try:
            return super().to_stored(value)
        except InputError:
            return real_param(self.name, self.label, []).to_stored(value)

    @property
    def advice(self) -> str:
        return "Use a number such as 12, 0.15 or 5.4e26."


def open_schema(game: Game, table: str) -> TableSchema:
    """What an edit or an import may put in the table."""
    schema, book = game.schema(table), sheet_book(game)
    if book is None:
        return schema
    things = {
        name for at, name in enumerate(book.table_names) if at in book.program.tables_of_things
    }
    empty = 0 if table in things else None
    return replace(schema, columns=tuple(_opened(column, empty) for column in schema.columns))


def sheet_book(game: Game) -> "Rulebook | None":
    if game.info.name != "rules":  # the import below loads the compiler
        return None
    from ashdeck.sheets.simulator import rulebook_of

    return rulebook_of(game)


def _opened(column: Param | Choice, empty: int | None) -> Param | Choice:
    if isinstance(column, Choice):
        return FreeText(column.name, column.label, default="", help=column.help)
    column = replace(column, default=empty)
    return column if column.is_real else WholeSoFar(**vars(column))
