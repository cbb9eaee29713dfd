"""Formulas: those that gave no value, and the apostrophe that keeps a CSV cell from being one."""

import re

UNSAVED = "#UNSAVED!"
"""Stands for a formula that was saved without its value, as #DIV/0! does for one that failed."""
UNSAVED_REMEDY = "Open the workbook in Excel and save it again, or type the value."
FAILED = frozenset({"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!", UNSAVED})

# Apostrophes already there are guarded too, so that removing one always restores the text.
_FORMULA_START = "[' \t\r\n]*[=+@＝＋－＠-]"
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+|%)?")

GUARDED = f"^'({_FORMULA_START})"
"""Matches the start of a guarded cell; group 1 is that start without the guard."""


def guard_formula(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would run it."""
    if re.match(_FORMULA_START, text) and not _NEGATIVE_NUMBER.fullmatch(text):
        return "'" + text
    return text
