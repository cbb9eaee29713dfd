"""A column of amounts as people export them: with currency signs, units of time, or as 12:30."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.tables.cells import Mask
from ashdeck.tables.column import Column
from ashdeck.tables.numerals import Floats
from ashdeck.tables.spreadsheet_formulas import UNSAVED

_SIGNS = "$€£¥₩₹₽₺₫₴₪฿₱元円"
_CODES = "usd eur gbp jpy cny rmb krw inr rub brl cad aud chf sek nok dkk pln mxn kr zł kč"
_TIMES = "ms s sec secs second seconds min mins minute minutes h hr hrs hour hours day days"
_UNIT = rf"[a-z]{{0,2}}[{_SIGNS}]|" + "|".join(f"{_CODES} {_TIMES}".split())
_AMOUNT = re.compile(
    rf"(?P<sign>[-−+]?) ?(?P<before>{_UNIT})? ?(?P<inner>[-−(]?)"
    rf"(?P<digits>[0-9.,]([0-9.,'’ ]*[0-9])?|-)\)? ?(?P<after>{_UNIT})?"
)
_SAME_UNIT = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£", "sec": "s", "second": "s"}
_SAME_UNIT |= {"minute": "min", "hr": "h", "hour": "h"}
_CLOCK = re.compile(r"(?:([0-9]{1,4}):)?([0-9]{1,4}):([0-5][0-9](?:\.[0-9]+)?)")


@dataclass(frozen=True, eq=False)
class Amounts:
    values: Floats
    """NaN where a cell is blank or holds words."""
    worded: Mask
    """The cells with no digit in them, such as "refunded", and errors such as #DIV/0!."""
    guesses: list[str]


def read_amounts(column: Column) -> Amounts:
    """A cell that has digits but is no amount is refused: to drop it could hide a big spender."""
    guesses: list[str] = []
    plain = column
    if column.parsed.unreadable.any():
        plain, guesses = _bare(column)
    parsed, (texts, codes) = plain.parsed, column.distinct
    has_digits = [_may_be_amount(text) for text in texts.to_pylist()]
    worded = parsed.unreadable & ~np.take(has_digits, codes)
    for row in np.flatnonzero((parsed.unreadable & ~worded) | parsed.ambiguous)[:1].tolist():
        raise InputError(plain.number_problems(limit=int(worded[:row].sum()) + 1)[row])
    if parsed.assumed:
        example = "1,234" if parsed.mark == "." else "1.234"
        guesses.append(
            f"In column {shown(column.name)}, numbers like {example} are read as 1234. If that is "
            "wrong, set the decimal mark."
        )
    if parsed.percent:
        guesses.append(f"In column {shown(column.name)}, a percentage such as 50% is read as 0.5.")
    return Amounts(parsed.values, worded, guesses)


def _may_be_amount(text: str) -> bool:
    return text == UNSAVED or (any(map(str.isdigit, text)) and text != "#DIV/0!")


def _bare(column: Column) -> tuple[Column, list[str]]:
    """The column without its units, and what was assumed."""
    texts, codes = column.distinct
    written = texts.to_pylist()
    bare, units = list(written), dict[str, str]()
    for at, text in enumerate(written):
        if found := _without_unit(text):
            bare[at] = found[0]
            units.setdefault(found[1], text)
    named = [text for unit, text in units.items() if unit]
    if len(named) > 1:
        raise InputError(
            f"Column {shown(column.name)} mixes units, as in {listed([*map(shown, named)])}. "
            "Convert them all to one."
        )
    plain = replace(column, cells=pa.array(bare, pa.string()).take(codes))
    if ":" in units:
        # The seconds were written here, with a point, whatever mark the file uses.
        plain = replace(plain, locale=replace(column.locale, chosen="."))
    guesses = []
    for unit, text in units.items():
        row = int(np.argmax(codes == written.index(text)))
        value = f"{plain.parsed.values[row]:.10g}" + (" seconds" if unit == ":" else "")
        guesses.append(
            f"In column {shown(column.name)}, {shown(text)} is read as {value}, and so on."
        )
    return plain, guesses


def _without_unit(text: str) -> tuple[str, str] | None:
    """A cell's number and its unit, which is ":" for a clock. None if it needs no change."""
    text = unicodedata.normalize("NFKC", text).lower()
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (float(part) for part in clock.groups("0"))
        return repr(3600 * hours + 60 * minutes + seconds), ":"
    in_brackets = text.startswith("(") and text.endswith(")")
    if not (found := _AMOUNT.fullmatch(text[1:-1] if in_brackets else text)):
        return None
    unit = found["before"] or found["after"] or ""
    if not unit and not in_brackets:
        return None
    if unit in _TIMES.split() and unit not in ("s", "ms"):
        unit = unit.removesuffix("s")
    # Accountants write a loss in brackets, and nothing as a dash.
    is_negative = in_brackets or found["inner"] or found["sign"] in ("-", "−")
    digits = "0" if found["digits"] == "-" else found["digits"]
    return f"-{digits}" if is_negative else digits, _SAME_UNIT.get(unit, unit)
