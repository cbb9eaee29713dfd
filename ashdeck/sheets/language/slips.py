"""What designers often type that the syntax does not have, and what to write instead."""

import re
from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.workbook.lookalikes import normalised

_PERCENTAGE = r"(?<!\w)\d+%"
_AS_PERCENTAGE = "Write a 25% chance as chance(25, 100), and 25% of hp as hp * 25 / 100."
_LUCK = "For luck, write roll(6), between(3, 7) or chance(1, 4)."
_FORMS = {
    _PERCENTAGE: _AS_PERCENTAGE,
    r"\+\+|--": "Write x++ as x += 1.",
    r"[,&]\s*\w+\s*[-+*/]?=(?!=)|\band\s+\w+\s*[-+*/]=": "Separate effects with ;",
    r"^(else|otherwise)$": "There is no else row. Write out the opposite of the condition above.",
    r"\bthen\b|^(win|lose|draw) if\b|^if\s+(?!\()": (
        "Put the test in the condition column, without if or then, and the rest under effect."
    ),
    r"\bis\b|\bequals\b": "Compare with = or <>, as in hp = 0.",
    r"\bbetween\s+\w": "Write a range as 1 <= hp <= 5.",
    r"^-$": "Leave the cell empty.",
}
_NAMES = {
    r"d(4|6|8|10|12|20|100)": "Write d6 as roll(6).",
    r"always|any|none": "Leave the condition empty, and the row always fires.",
}
_FUNCTIONS = {
    r"rand|random|randint|dice|die": _LUCK,
    r"floor|int|round|rounddown|trunc|quotient": "Leave it out: / already rounds down.",
    r"ceil|ceiling|roundup": "To round a / b up, write (a + b - 1) / b.",
    r"mod": "Write MOD(a, b) as a % b.",
    r"sum": "Add with +.",
    r"vlookup|xlookup|index": "Write a look-up as table.column[row].",
}


def remedy_for_form(text: str) -> str | None:
    """For a cell that cannot be parsed."""
    typed = normalised(text).lower()
    return next((remedy for form, remedy in _FORMS.items() if re.search(form, typed)), None)


def remedy_for_name(name: str, *, is_call: bool) -> str | None:
    """For a variable or a function that does not exist."""
    known = _FUNCTIONS if is_call else _NAMES
    return next((remedy for word, remedy in known.items() if re.fullmatch(word, name, re.I)), None)


def misreadings(cell: Cell, *, is_effect: bool) -> Iterator[Finding]:
    """Warnings for a cell that runs, but hardly as it was meant."""
    typed = normalised(cell.text)
    if found := re.search(_PERCENTAGE, typed):
        message = f"In {shown(found[0])}, % gives the remainder of a division, not a percentage."
        yield cell.warning(message, _AS_PERCENTAGE)
    # x=-1 and x = -1 are left alone, since they may well mean minus one.
    turned = re.search(r"(?:^|[;\n])\s*(\w+)(?:\s*=\+|\s+=-|=-\s)", typed) if is_effect else None
    if turned:
        name, sign = turned[1], turned[0].rstrip()[-1]
        yield cell.warning(
            f"{shown(f'{name} ={sign}')} replaces the value, and does not build on it.",
            f"Write {sign}= to build on it, or put a space after = to replace it.",
        )
