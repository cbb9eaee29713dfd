"""Find the row of names, and the first row of data, among a sheet's first filled rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

from ashdeck.tables.cell_words import MISSING, OUTCOMES, folded, is_plainly_value, is_value

TextRow = Sequence[str]

_MAX_EXTRA_ROWS = 4
_LUBAN_MARK = re.compile(r"##[\w#=&+]*")
_TYPE = re.compile(
    r"(u?(int|long|short|byte)(8|16|32|64)?|integer|float(32|64)?|double|decimal|number|"
    r"bool(ean)?|str(ing)?|text|date(time)?|enum|json|list|array|map|dict|vector[234]|"
    r"整数|整型|浮点数?|小数|字符串|布尔值?)\??([<(\[,#&|:].*)?",
    re.DOTALL,
)
_FLAGS = re.compile(r"[cse]|cs|sc|c[,/|&]s|client|server|both|all|none|key|客户端|服务[器端]|双端")
_UNITS = re.compile(r"[-%$€£¥]|[(\[].{1,10}[)\]]|m?s|sec|min|h|m|px|pts|kg|秒|次|个")
_COMMENT_WORDS = frozenset({"名称", "名字", "编号", "序号", "描述", "备注", "说明", "类型", "分组"})
_EXPRESSION_COLUMNS = frozenset(
    {"value", "initial", "start", "default", "expression", "condition", "effect", "值", "初始值"}
)


@dataclass(frozen=True)
class Header:
    """Positions among the rows that were looked at."""

    names: int | None
    data: int
    marker: str | None = None
    """What starts a row of notes, in a table whose first column holds such marks."""


def find_header(rows: Sequence[TextRow], *, gaps: Sequence[bool], plain: bool) -> Header:
    """Guess the header. `gaps` says which rows follow a blank one.

    In doubt a row is data: a stray row of comments is noticed, and a lost row of data is not.
    """
    if not plain and (marked := find_marked(rows)):
        return marked
    names = _first_full(rows, gaps, plain=plain)
    return Header(names, names + 1) if plain else extend_header(rows, names, fixed=False)


def find_marked(rows: Sequence[TextRow]) -> Header | None:
    """A header whose rows start with `##` (Luban) or with `#` (Game Framework)."""
    start = next((at for at, row in enumerate(rows) if _filled(row) > 1), None)
    if start is None:
        return None
    marker = "##" if _LUBAN_MARK.fullmatch(rows[start][0]) else "#"
    end = start + len(list(takewhile(lambda row: row[0].startswith(marker), rows[start:])))
    if marker == "#":
        # "#" is also a common name for a column of ranks, but then the rows below fill it.
        marks = sum(row[0] == "#" for row in rows[:end])
        if rows[start][0] != "#" or marks < 2 or (end < len(rows) and rows[end][0]):
            return None
    block = range(start, end)
    widest = max(_filled(rows[at][1:]) for at in block)
    labelled = [at for at in block if rows[at][0].lower().startswith("##var")]
    full = [
        at
        for at in block
        if rows[at][0] == marker and 2 * _filled(rows[at][1:]) > widest
        if not _is_types(rows[at][1:])
    ]
    return Header((labelled or full or [start])[0], end, marker)


def extend_header(rows: Sequence[TextRow], names: int, *, fixed: bool) -> Header:
    """Take in the unmarked rows of types, flags, units and comments below the row `names`."""
    below = rows[names + 1 :]
    near = range(min(len(below), _MAX_EXTRA_ROWS + 1))
    wordy = [below[at] for at in takewhile(lambda at: not _has_values(below, at), near)]
    body = below[len(wordy) :]
    types = [at for at, row in enumerate(wordy[:_MAX_EXTRA_ROWS]) if _is_types(row)]
    extra = types[0] + 1 if len(types) == 1 and not any(map(_is_types, body)) else 0
    typed = [index for index in range(len(rows[names])) if _holds_values(body, index)]
    while extra < min(len(wordy), _MAX_EXTRA_ROWS) and _describes_columns(
        wordy[extra], rows[names], body, typed, beside_header=extra > 0
    ):
        extra += 1
    end = names + 1 + extra
    return Header(names if fixed else names + _best_names(rows[names:end]), end)


def _first_full(rows: Sequence[TextRow], gaps: Sequence[bool], *, plain: bool) -> int:
    """The first row that is not a title, a comment or a line of export details."""
    widest = max(map(_filled, rows))
    for at, row in enumerate(rows[:-1]):
        filled, first = _filled(row), next(filter(None, row))
        remark = first.startswith(("# ", "//")) or first.endswith((":", "："))
        set_apart = not plain and gaps[at + 1] and any(map(is_value, chain(*rows[at + 2 :])))
        if filled == widest or not (filled == 1 or 2 * filled < widest or remark or set_apart):
            break
    else:
        at = len(rows) - 1
    if at and any(map(is_plainly_value, rows[at])):
        # That row is data, so the short row above it was the header, with some names left out.
        labels = [cell for cell in rows[at] if cell and not is_value(cell)]
        if _filled(rows[at - 1]) > 1 or (widest == 2 and not gaps[at]) or not labels:
            return at - 1
    return at


def _describes_columns(
    row: TextRow,
    names: TextRow,
    body: Sequence[TextRow],
    typed: Sequence[int],
    *,
    beside_header: bool,
) -> bool:
    cells = [folded(cell) for cell in row if cell]
    if all(map(_FLAGS.fullmatch, cells)) and (beside_header or (typed and len(cells) > 1)):
        return beside_header or not set(cells) <= MISSING
    labels = [index for index, cell in enumerate(row) if cell and index not in typed]
    if not typed:
        return beside_header and bool(_COMMENT_WORDS.intersection(cells))
    if not labels and len(typed) < _filled(names) and all(map(_UNITS.fullmatch, cells)):
        return True
    worded = [index for index in typed if folded(row[index]) not in MISSING]
    if any(is_value(row[index]) and _holds_outcomes(body, index) for index in worded):
        return False
    if not worded or any(row[index] == other[index] for index in labels for other in body):
        return False
    if beside_header or _COMMENT_WORDS.intersection(cells):
        return True
    if any(folded(names[index]) in _EXPRESSION_COLUMNS for index in worded):
        return False
    # One word among numbers is a slip or an expression; words above all of them are comments.
    return len({row[index] for index in worded}) > 1 and 2 * len(worded) > len(typed)


def _best_names(block: Sequence[TextRow]) -> int:
    """Which of several header rows holds the names: the first, unless a later one is fitter."""
    usable = [
        at
        for at, row in enumerate(block)
        if not _is_types(row)
        and not all(_FLAGS.fullmatch(folded(c)) or _UNITS.fullmatch(folded(c)) for c in row if c)
    ]
    widest = max((_filled(block[at]) for at in usable), default=0)
    full = [at for at in usable if 3 * _filled(block[at]) > 2 * widest] or [0]
    if not "".join(block[full[0]]).isascii():
        for at in full:
            if all(cell.isascii() and cell.isidentifier() for cell in block[at] if cell):
                return at
    return full[0]


def _filled(row: TextRow) -> int:
    return sum(map(bool, row))


def _has_values(rows: Sequence[TextRow], at: int) -> bool:
    """Whether a row holds a number or an outcome. `win` above a column of counts is a name."""
    return any(
        is_plainly_value(cell) or (is_value(cell) and _holds_outcomes(rows[at + 1 :], index))
        for index, cell in enumerate(rows[at])
        if cell
    )


def _is_types(row: TextRow) -> bool:
    types = sum(bool(_TYPE.fullmatch(folded(cell[:100]))) for cell in row if cell)
    return types > 1 and 3 * types > 2 * _filled(row)


def _holds_values(body: Sequence[TextRow], index: int) -> bool:
    cells = [row[index] for row in body if folded(row[index]) not in MISSING]
    return bool(cells) and sum(map(is_value, cells)) >= 0.9 * len(cells)


def _holds_outcomes(body: Sequence[TextRow], index: int) -> bool:
    return {folded(row[index]) for row in body} - MISSING <= OUTCOMES.keys()
