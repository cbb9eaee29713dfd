"""The standard tabs and their columns, under the names that designers give them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ashdeck.sheets.workbook.lookalikes import normalised

_NAME = "name key id variable var 名称 名字 名 变量 变量名"
_LABEL = "label title 标签 显示名"
_NOTE = "note notes help comment comments description 说明 备注 注释 描述"
_CONDITION = "condition conditions if 条件"
_VALUE = "value values default 值 数值 默认值"
_HEADINGS = {
    "params": {
        "name": f"{_NAME} param params parameter 参数 参数名",
        "value": _VALUE,
        "low": "low min minimum from 最小 最小值 下限",
        "high": "high max maximum to 最大 最大值 上限",
        "step": "step 步长",
        "label": _LABEL,
        "help": _NOTE,
    },
    "state": {
        "name": f"{_NAME} state field 状态",
        "start": f"start initial init initialvalue startvalue expression 初始 初始值 初值 {_VALUE}",
        "label": _LABEL,
        "help": _NOTE,
        "show": "show",
        "track": "track",
    },
    "piles": {
        "name": f"{_NAME} pile 牌堆",
        "of": "of table 表",
        "start": "start initial 初始",
        "seen": "seen seenby 可见",
        "refill": "refill refillfrom 补充",
        "size": "size capacity 容量",
        "note": _NOTE,
    },
    "formulas": {"name": _NAME, "formula": "formula 公式", "note": _NOTE},
    "rules": {
        "trigger": "trigger triggers when event 触发 触发器 时机 触发时机",
        "condition": _CONDITION,
        "effect": "effect effects then do 效果",
        "note": f"{_NOTE} name label",
    },
    "invariant": {
        "condition": f"{_CONDITION} invariant invariants expression expr check rule 不变量 表达式",
        "note": f"{_NOTE} name label",
    },
    "bots": {
        "bot": "bot bots name strategy 机器人 名称 策略",
        "action": "action actions 动作 行动",
        "condition": f"{_CONDITION} when",
        "note": _NOTE,
        "prefer": "prefer",
    },
    "about": {"name": f"{_NAME} setting 设置", "value": _VALUE},
}
_TITLES = {
    "params": "params param parameters 参数",
    "state": "state states variables 状态 变量",
    "rules": "rules rule 规则",
    "invariant": "invariant invariants 不变量",
    "bots": "bots bot 机器人",
    "about": "about 关于",
}
OPTIONAL_TABS = {"piles": "piles pile 牌堆", "formulas": "formulas formula 公式"}
"""A look-up table may have one of these titles too, so the headings tell which it is."""
OPTIONAL_COLUMNS = ("show", "track", "prefer")
"""Written only where they are used, and never what tells a row of headings from a variable."""
LEADING = dict.fromkeys(_HEADINGS, 2) | {"rules": 3, "invariant": 1, "bots": 3}
"""How many columns can be told by their position alone."""
_OF_FORMULAS = ("start", "formula", "trigger", "condition", "effect", "prefer")
_SEARCHED_ROWS = 10
_SHORTEST_MISSPELT = 4

COLUMNS = {tab: tuple(roles) for tab, roles in _HEADINGS.items()}


class Columns(NamedTuple):
    header: int | None
    """The position of the row of headings, if there is one."""
    positions: dict[str, int]
    misplaced: list[str]
    """Those that only a misspelt heading points to, and not their position."""


def standard_tab(title: str) -> str | None:
    return next((tab for tab, words in _TITLES.items() if _key(title) in words.split()), None)


def optional_tab(title: str, rows: Sequence[Sequence[str]]) -> str | None:
    """The optional tab that has this title, unless the rows lack its leading headings."""
    tab = next((tab for tab, words in OPTIONAL_TABS.items() if _key(title) in words.split()), None)
    return tab if tab and (not rows or headings_known(tab, rows)) else None


def unused_title(tab: str, titles: Iterable[str]) -> str:
    """For an absent standard tab: its name, or another of its titles if a table has that."""
    taken = {_key(title) for title in titles}
    return next((word for word in OPTIONAL_TABS.get(tab, "").split() if word not in taken), tab)


def usual_columns(tab: str) -> tuple[str, ...]:
    return tuple(column for column in COLUMNS[tab] if column not in OPTIONAL_COLUMNS)


def holds_formulas(column: str) -> bool:
    """Of a standard tab, or a table's column with a heading such as effect(target)."""
    return column in _OF_FORMULAS or column.endswith(")")


def misspelt_title(tab: str, title: str) -> bool:
    return any(_is_slip(_key(title), word) for word in _TITLES.get(tab, "").split())


def is_heading(tab: str, role: str, text: str) -> bool:
    return _key(text) in _HEADINGS[tab][role].split()


def misspelt_heading(tab: str, role: str, text: str) -> bool:
    is_near = _is_slip(_key(text), role) or _is_slip(_key(text), f"{role}s")
    return is_near and not any(is_heading(tab, r, text) for r in COLUMNS[tab])


def headings_known(tab: str, rows: Sequence[Sequence[str]]) -> int:
    """How many of a standard tab's headings these rows have; 0 without the leading ones."""
    leading = COLUMNS[tab][: LEADING[tab]]
    candidates = [_recognised(tab, row) for row in rows[:_SEARCHED_ROWS]]
    fitting = (c for c in candidates if len(c.keys() & leading) >= min(2, len(leading)))
    return max(map(len, fitting), default=0)


def find_columns(tab: str, rows: Sequence[Sequence[str]]) -> Columns:
    candidates = [_recognised(tab, row) for row in rows[:_SEARCHED_ROWS]]
    found = max(candidates, key=len, default={})
    header = candidates.index(found) if found else None
    if header is not None and found in candidates[header + 1 : header + 2] and len(found) == 1:
        header += 1  # the first was a title
    if header is not None and len(found) == 1 and LEADING[tab] > 1:
        # One match may be a title, or a variable that happens to be called "value".
        is_first = not any(sum(map(bool, row)) > 1 for row in rows[:header])
        cells = list(filter(None, rows[header]))
        if not is_first or len(cells) < 2 or any(re.search(r"\d", cell) for cell in cells):
            header, found = (header if len(cells) < 2 and is_first else None), {}
    if header is not None and found:
        found |= _recognised(tab, rows[header], COLUMNS[tab])
    body = rows[header or 0 :]
    first = min((next(i for i, cell in enumerate(row) if cell) for row in body), default=0)
    leading, misplaced = list(enumerate(COLUMNS[tab][: LEADING[tab]], first)), []
    for position, role in leading:
        for at, text in enumerate(() if header is None else rows[header]):
            if role not in found and at not in found.values() and misspelt_heading(tab, role, text):
                found[role] = at
                if at != position:
                    misplaced.append(role)
    for position, role in leading:
        if role not in found and position not in found.values() and rows:
            found[role] = position
    return Columns(header, {role: at for role, at in found.items() if at < len(rows[0])}, misplaced)


def _recognised(tab: str, row: Sequence[str], roles: Sequence[str] = ()) -> dict[str, int]:
    keys = [_key(cell) for cell in row]
    found = {}
    for role in roles or usual_columns(tab):
        if matches := [keys.index(word) for word in _HEADINGS[tab][role].split() if word in keys]:
            found[role] = matches[0]
    return found


def _key(text: str) -> str:
    return re.sub(r"[\s_:]", "", normalised(text[:100])).lower()


def _is_slip(typed: str, word: str) -> bool:
    """One letter missed, added or changed, or two swapped. game and value2 are other words."""
    if len(word) < _SHORTEST_MISSPELT or not typed.isalpha() or typed[0] != word[0]:
        return False
    while typed and typed[0] == word[:1]:
        typed, word = typed[1:], word[1:]
    swapped = typed[1::-1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])
