"""Splits a formula into names, numbers and operators, forgiving the ways that people type them."""

import re

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.limits import MAX_FORMULA_LENGTH
from ashdeck.sheets.workbook.lookalikes import normalised

KEYWORDS = ("and", "or", "not", "if", "else", "true", "false")

_SYNONYMS = {"<>": "!=", "=>": ">=", "=<": "<=", "&&": "and", "||": "or", "!": "not", "//": "/"}
_SYNONYMS |= {"//=": "/=", "且": "and", "并且": "and", "或": "or", "或者": "or", "非": "not"}
# \w leaves out the vowel marks of Indic scripts and Thai.
_NAME = re.compile(r"[^\W\d][\w\u0300-\u036f\u0900-\u0e7f]*")
_TOKEN = re.compile(
    rf"{_NAME.pattern}|\d[\w.]*|//=|//|\*\*|&&|\|\||<>|=[<>]|[-+*/%<>=!]=|[-+*/%<>=!()\[\],.;\n]"
    r"|(?P<stray>\S)"
)


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text.lower() not in KEYWORDS and text not in _SYNONYMS


def tokenise(text: str) -> list[str]:
    """Keywords come back in lower case, and a line break as a token."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise BadCell(
            f"This cell has {len(text):,} characters; the limit is {MAX_FORMULA_LENGTH:,}.",
            "Split it over several rows.",
        )
    tokens: list[str] = []
    for match in _TOKEN.finditer(normalised(text).removeprefix("=")):
        token = match[0]
        if token in ("**", "^"):
            raise BadCell("A formula has no powers.", "Multiply, or use a look-up table.")
        if token in "\"'“”‘’":
            raise BadCell(
                "A formula cannot hold text in quotes.",
                "Give each case a number, such as 0 for easy and 1 for hard.",
            )
        if match["stray"]:
            raise BadCell(
                f"A formula cannot hold {shown(token)}.",
                "Use names, whole numbers, + - * / %, comparisons, and, or, not and brackets.",
            )
        if token[0].isdecimal():
            token = _number(token, after_comma=tokens[-1:] == [","])
        tokens.append(token.lower() if token.lower() in KEYWORDS else _SYNONYMS.get(token, token))
    return tokens


def _number(token: str, *, after_comma: bool) -> str:
    if re.fullmatch(r"\d+[dD]\d+", token):
        raise BadCell(f"{shown(token)} is not a number.", "Write 2d6 as roll(6) + roll(6).")
    if not re.fullmatch(r"\d+(\.0)?", token):
        raise BadCell(
            f"{shown(token)} is not a whole number.",
            "Write x * 1.5 as x * 3 / 2, a chance of 0.25 as chance(1, 4), and 2x as 2 * x.",
        )
    if after_comma and re.fullmatch(r"0\d\d", token):
        raise BadCell("A number has a comma in it.", "Write 1,000 as 1000.")
    return str(int(token.removesuffix(".0")))
