"""Whether a workbook's cells use a worksheet, which tells what a title such as formulas means."""

import re
from collections.abc import Iterable

from ashdeck.sheets.workbook.lookalikes import normalised

_WORD = re.compile(r"\w+")


def is_looked_up(table: str, texts: Iterable[str]) -> bool:
    look_up = re.compile(rf"(?<!\w){re.escape(table)}\s*\.\s*\w+\s*\[")
    return any(look_up.search(normalised(text)) for text in texts)


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(normalised(text))}


def declared_names(cells: Iterable[str]) -> set[str]:
    """Without their arguments: total for total(pile)."""
    return {normalised(text).partition("(")[0].strip() for text in cells}
