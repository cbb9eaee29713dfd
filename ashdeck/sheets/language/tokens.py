"""Splits a formula into names, numbers and operators, forgiving the ways that people type them."""

import math
import re
from decimal import Decimal
from typing import Any, NamedTuple

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.limits import HIGHEST, MAX_DICE, MAX_FORMULA_LENGTH

KEYWORDS = ("and", "or", "not", "if", "else", "true", "false")
_SYNONYMS = {"<>": "!=", "=>": ">=", "=<": "<=", "&&": "and", "||": "or", "!": "not", "**": "^"}
_SYNONYMS |= {"且": "and", "并且": "and", "或": "or", "或者": "or", "非": "not", "...": ".."}
# \w leaves out the vowel marks of Indic scripts and Thai.
NAME = re.compile(r"[^\W\d][\w\u0300-\u036f\u0900-\u0e7f]*")
_TOKEN = re.compile(
    rf"(?P<name>{NAME.pattern})"
    r"|(?P<number>(?:\d+(?:\.\d+)?|(?<![\w.)\]])\.\d+)(?:[eE][-+]?\d+)?\w*(?:\.\d\w*)*)"
    r"""|(?P<text>["“”][^"“”\n]*["“”]|['‘’][^'‘’\n]*['‘’]|「[^」\n]*」)"""
    r"|//=|//|\*\*|&&|\|\||<>|=[<>]|\.\.\.?|[-+*/%<>=!]=|[-+*/%^<>=!(){}\[\],.;\n]"
    r"|(?P<stray>\S)"
)
_OPERAND = re.compile(r"\s*(?:[\d(]|(?!(?:and|or|if|else|where|in)\b)[^\W\d])", re.IGNORECASE)
_OPERAND_ON_THIS_LINE = re.compile(_OPERAND.pattern.replace(r"\s*", "[ \t]*"), re.IGNORECASE)
_ESCAPED = re.compile(r"['‘’]=")
"""How a formula is typed in a spreadsheet, which alone takes the apostrophe off."""
_UNFINISHED = ("+", "-", "*", "/", "//", "^", "and", "or", "=", "+=", "-=", "*=", "/=")
_SIGN = re.compile(r"\s*[-+]")


class Token(NamedTuple):
    kind: str
    """"name", "number", "decimal", "dice" or "text"; or else the operator or keyword itself."""
    value: Any
    start: int
    end: int


def is_name(text: str) -> bool:
    return bool(NAME.fullmatch(text)) and text.lower() not in KEYWORDS and text not in _SYNONYMS


def tokenise(text: str, *, is_classic: bool) -> list[Token]:
    """`text` is normalised. A line break is a token, except in brackets or after an operator."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise BadCell(
            f"This cell has {len(text):,} characters; the limit is {MAX_FORMULA_LENGTH:,}.",
            "Split it over several rows, or name a part of it in the formulas sheet.",
        )
    tokens: list[Token] = []
    at, brackets = 2 if _ESCAPED.match(text) else int(text.startswith("=")), 0
    while match := _TOKEN.search(text, at):
        typed, at = match[0], match.end()
        kind, value = _SYNONYMS.get(typed, typed), None
        if match["stray"]:
            raise _stray(typed)
        if match["name"] and kind == typed:
            kind, value = (typed.lower(), None) if typed.lower() in KEYWORDS else ("name", typed)
        elif match["text"]:
            kind, value = "text", typed[1:-1].strip()
        elif match["number"]:
            if tokens and tokens[-1].kind == "," and re.fullmatch(r"0\d\d", typed):
                raise BadCell("A number has a comma in it.", "Write 1,000 as 1000.")
            is_percent = _is_percent_sign(text, at, is_classic)
            kind, value = _number(typed, is_classic=is_classic, is_percent=is_percent)
            at += is_percent
        brackets += (kind in ("(", "[")) - (kind in (")", "]"))
        if kind != "\n" or not (brackets > 0 or (tokens and tokens[-1].kind in _UNFINISHED)):
            tokens.append(Token(kind, value, match.start(), at))
    return tokens


def _is_percent_sign(text: str, at: int, is_classic: bool) -> bool:
    """Before an operand, it is the remainder of a division."""
    if text[at : at + 1] != "%":
        return False
    if is_classic and _SIGN.match(text, at + 1):
        return False
    return not (_OPERAND if is_classic else _OPERAND_ON_THIS_LINE).match(text, at + 1)


def _number(typed: str, *, is_classic: bool, is_percent: bool) -> tuple[str, Any]:
    if not is_percent and (dice := re.fullmatch(r"(\d{1,15})[dD](\d{1,15})", typed)):
        count, sides = int(dice[1]), int(dice[2])
        if not (1 <= count <= MAX_DICE and sides):
            remedy = f"Throw 1 to {MAX_DICE:,} dice, each of at least 1 side."
            raise BadCell(f"{shown(typed)} cannot be thrown.", remedy)
        return "dice", (count, sides)
    if not is_percent and re.fullmatch(r"\d+(\.0)?" if is_classic else r"\d+", typed):
        if (whole := int(typed.removesuffix(".0"))) > HIGHEST:
            remedy = f"Use at most {HIGHEST:,}, or write a decimal such as 1e20."
            raise BadCell(f"{shown(whole)} is too large.", remedy)
        return "number", whole
    if not re.fullmatch(r"(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,4})?", typed):
        raise BadCell(f"{shown(typed)} is not a number.", "Write 2x as 2 * x, and dice as 2d6.")
    value = float(Decimal(typed).scaleb(-2) if is_percent else typed)
    if math.isinf(value):
        raise BadCell(f"{shown(typed)} is too large.", "Use at most 1e308.")
    return "decimal", value


def _stray(typed: str) -> BadCell:
    if typed in "\"'“”‘’「」":
        return BadCell("A quote is opened and not closed.", 'Write text as "attack".')
    return BadCell(
        f"A formula cannot hold {shown(typed)}.",
        "Use names, numbers, + - * / % ^, comparisons, and, or, not and brackets.",
    )
