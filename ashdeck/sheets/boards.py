"""Tells whether a list is a board, and how it lies."""

import math
import re
from collections import Counter
from typing import NamedTuple

from ashdeck.sheets.language.rulebook import Rulebook

_WIDEST = 32
_STATED_WIDTH = re.compile(r"\b([0-9]{1,2}) (?:wide|columns|across)\b", re.IGNORECASE)
_BOARD_NAMES = re.compile("board|grid|map|maze", re.IGNORECASE)
_FROM_THE_BOTTOM = re.compile(r"\bfrom the bottom\b", re.IGNORECASE)


class Board(NamedTuple):
    width: int
    is_from_the_bottom: bool


def board_of(book: Rulebook, variable: int) -> Board | None:
    """Its note may say "7 wide". Or else the rules show it, as in `board[row * 7 + column]`; or a
    list with a name such as board is as square as it can be."""
    length, text = book.program.variables[variable].length, book.variables[variable]
    note = f"{text.label} {text.help}"
    fitting = [n for n in range(2, min(length // 2, _WIDEST) + 1) if length % n == 0]
    widths = [int(stated) for stated in _STATED_WIDTH.findall(note) if 0 < int(stated) <= _WIDEST]
    widths += [n for n, _ in _multipliers(book, variable).most_common() if n in fitting]
    if _BOARD_NAMES.search(text.name):
        widths += [n for n in fitting if math.sqrt(length) <= n <= 2 * length // n]
    return Board(widths[0], bool(_FROM_THE_BOTTOM.search(note))) if widths else None


def _multipliers(book: Rulebook, variable: int) -> Counter[int]:
    places = (item.args[0] for item in book.program.nodes.get("item", ()) if item.value == variable)
    sums = (node for node in book.program.reached(places) if node.op == "+")
    products = (term for node in sums for term in node.args if term.op == "*")
    return Counter(n.value for product in products for n in product.args if n.op == "number")
