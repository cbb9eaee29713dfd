"""What designers often type that the syntax does not have, and what to write instead."""

import re
from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.workbook.lookalikes import normalised

_LUCK = "For luck, write 1d6, between(3, 7), chance(25%) or uniform(0, 1)."
_FORMS = {
    r"\+\+|--": "Write x++ as x += 1.",
    r"[,&]\s*\w+\s*[-+*/]?=(?!=)|\band\s+\w+\s*[-+*/]=": "Separate effects with ;",
    r"^(else|otherwise)$": "There is no else row. Write out the opposite of the condition above.",
    r"\bthen\b|^(win|lose|draw) if\b|^if\s+(?!\()[^{]*$": (
        "Put the test in the condition column, without if or then, or write if hp < 3 { … }."
    ),
    r"\b(for|while|repeat)\s[^{]*$": "Put what is repeated in braces: repeat 3 { hp -= 1 }.",
    r"\bis\b|\bequals\b": "Compare with = or <>, as in hp = 0.",
    r"\bbetween\s+\w": "Write a range as 1 <= hp <= 5.",
    r"\bfor (each|every)\b": "Leave that word out: for c in hand { … }.",
    r"\([^()]*;": "Separate a function's values with commas, as in ROUND(x, 2).",
    r"\bask \w+\(": "Write ask and the choice's name alone. Its trigger gives the arguments.",
    r"\bin\s*[(\[{][^)]*,": 'Compare with each: c.type = "attack" or c.type = "skill".',
    r"^\[": "A list starts at one formula, in which it is the place, as in costs.gold[it].",
    r"^-$": "Leave the cell empty.",
}
_NAMES = {
    r"d(4|6|8|10|12|20|100)": "Write d6 as 1d6.",
    r"always|any": "Leave the condition empty, and the row always fires.",
    r"self": "It is the thing whose cell is running. Pass it to an event, as in hit(self).",
    r"players?|other": "For several seats, set players in the about sheet, from 2 to 8.",
}
_FUNCTIONS = {
    r"rand|random|randint|randbetween|dice|die": _LUCK,
    r"average|avg|mean": "Write (a + b) / 2.0, or 1.0 * sum(hand, cost) / count(hand).",
    r"ifs|switch": "Put one IF in another: IF(a, 1, IF(b, 2, 3)).",
    r"quotient": "Write QUOTIENT(a, b) as a // b.",
    r"log": "Write ln(x) or log10(x).",
    r"len|length|size|countif": "Write count(hand), or count(c in hand where c.cost = 0).",
    r"all": "Write not any(c in hand where …), with the opposite test.",
    r"vlookup|xlookup|index": "Write a look-up as table.column[row].",
}


def remedy_for_form(text: str) -> str | None:
    """For a cell that cannot be parsed."""
    typed = normalised(text).lower()
    if typed.count("{") != typed.count("}"):
        return "Close each { with a }."
    return next((remedy for form, remedy in _FORMS.items() if re.search(form, typed)), None)


def remedy_for_name(name: str, *, is_call: bool) -> str | None:
    """For a variable or a function that does not exist."""
    known = _FUNCTIONS if is_call else _NAMES
    return next((remedy for word, remedy in known.items() if re.fullmatch(word, name, re.I)), None)


def misread_remainder(cell: Cell, typed: str) -> Iterator[Finding]:
    """`typed` is a remainder, such as `110% + 5`, that may have been meant as a percentage."""
    if found := re.search(r"(?<!\w)\d+%", typed):
        message = f"In {shown(found[0])}, % gives the remainder of a division, not a percentage."
        yield cell.warning(message, "Write 25% of hp as hp * 0.25, and a remainder as hp % 25.")


def misread_sign(cell: Cell) -> Iterator[Finding]:
    # x=-1 and x = -1 are left alone, since they may well mean minus one.
    if turned := re.search(r"(?:^|[;{\n])\s*([\w.]+)(?:\s*=\+|\s+=-|=-\s)", normalised(cell.text)):
        name, sign = turned[1], turned[0].rstrip()[-1]
        yield cell.warning(
            f"{shown(f'{name} ={sign}')} replaces the value, and does not build on it.",
            f"Write {sign}= to build on it, or put a space after = to replace it.",
        )
