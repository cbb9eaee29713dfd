"""Fills the parameter tables of docs/games/*.md from the games' declarations.

Run it after changing a declaration: python docs/generate.py
"""

import re
from collections.abc import Iterable
from pathlib import Path

from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES

PAGES = Path(__file__).parent / "games"
_START, _END = "<!-- parameters -->", "<!-- /parameters -->"


def filled(page: str, game: Game) -> str:
    """The page's text with its generated block brought up to date."""
    block = f"{_START}\n{_reference(game)}\n{_END}"
    text, count = re.subn(f"{_START}.*?{_END}", lambda _: block, page, flags=re.DOTALL)
    if count != 1:
        raise SystemExit(f"The page of {game.info.name} needs one pair of {_START} and {_END}.")
    return text


def _reference(game: Game) -> str:
    rows = [_row(param, f"{game.value(param.name):,}") for param in game.info.params]
    parts = [_table("Parameter", "Base spec", rows), *map(_section, game.info.tables)]
    return "\n\n".join(parts)


def _section(schema: TableSchema) -> str:
    rows = [_row(column, _default(column)) for column in schema.columns]
    size = f"{schema.help} {schema.min_rows} to {schema.max_rows} rows.".strip()
    return f"### Table `{schema.name}`\n\n{size}\n\n{_table('Column', 'If left out', rows)}"


def _default(column: Param | Choice) -> str:
    if column.default is None:
        return "required"
    return f"{column.to_shown(column.default):,}" if isinstance(column, Param) else column.default


def _row(column: Param | Choice, value: str) -> list[str]:
    meaning = f"{column.label}. {column.help}".strip()
    if isinstance(column, Choice):
        allowed = f"a row of `{column.table}`" if column.table else ", ".join(column.options)
        return [f"`{column.name}`", value, "", allowed, meaning]
    slider, limits = (
        " to ".join(f"{column.to_shown(end):,}" for end in ends)
        for ends in (column.slider or (column.low, column.high), (column.low, column.high))
    )
    meaning += f" A spec stores 1 as {10**column.decimals}." * bool(column.decimals)
    meaning += " Cosmetic: it changes no outcome." * column.cosmetic
    return [f"`{column.name}`", value, slider, f"{limits} {column.unit}".strip(), meaning]


def _table(kind: str, value: str, rows: Iterable[list[str]]) -> str:
    lines = [[kind, value, "Slider", "Limits", "Meaning"], ["---"] * 5, *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in line)} |" for line in lines)


if __name__ == "__main__":
    for name in GENRES:
        path = PAGES / f"{name}.md"
        text = filled(path.read_text(encoding="utf-8"), builtin(name))
        path.write_text(text, encoding="utf-8", newline="\n")
