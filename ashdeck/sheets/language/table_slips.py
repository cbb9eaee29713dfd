"""What a table of things may hold that is read without an error, but hardly as meant."""

import re
from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.workbook.lookalikes import normalised

_TOTALS = ("total", "totals", "sum", "average", "合计", "总计")


def total_row(table: str, last_name: Cell) -> Iterator[Finding]:
    if normalised(last_name.text).lower().rstrip(":") in _TOTALS:
        message = f"The row {shown(last_name.text)} counts as one of the {table}."
        yield last_name.warning(message, "If it only adds up the rows above, delete it.")


def section_titles(table: str, rows: list[dict[str, Cell]], naming: str) -> Iterator[Finding]:
    """A name alone, where every other row has at least two cells more."""
    filled = [sum(bool(cell.text) for cell in row.values()) for row in rows]
    if min((count for count in filled if count > 1), default=0) > 2:
        for name in (row[naming] for row, count in zip(rows, filled, strict=True) if count == 1):
            message = (
                f"The row {shown(name.text)} has only a name, and counts as one of the {table}."
            )
            yield name.warning(message, "If it is a title, begin it with # and a space.")


def unreadable_numbers(heading: str, cells: list[Cell]) -> Iterator[Finding]:
    """Under a heading that is no name. Text there is taken for notes."""
    filled = [cell for cell in cells if cell.text]
    if filled and all(re.fullmatch(r"[-+]?[\d.,]+%?", cell.text) for cell in filled):
        message = f"No formula can read the column {shown(heading)}."
        yield filled[0].warning(message, "Give it a heading of one word, such as manaCost.")


def second_spellings(path: str, cells: list[Cell]) -> Iterator[Finding]:
    """Text is compared letter for letter, so a rule would match only some of these rows."""
    firsts: dict[str, Cell] = {}
    for cell in cells:
        first = firsts.setdefault(normalised(cell.text).strip('"“”').casefold(), cell)
        if normalised(first.text) != normalised(cell.text):
            yield cell.warning(
                f"{path} is {shown(cell.text)} here and {shown(first.text)} in {first.address}, "
                "which are different texts.",
                "Spell them alike, without quotes.",
            )
            return
