"""Fills the tables of docs/games/*.md and docs/sheet-reference.md, and plays their win rates.

Run it after changing a declaration, a preset or a bot: python docs/generate.py
"""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

import ashdeck
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Code, Param, TableSchema
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES
from ashdeck.sheets import limits
from ashdeck.sheets.language.operators import Form, forms_by_group

PAGES = Path(__file__).parent / "games"
SHEET_REFERENCE = Path(__file__).parent / "sheet-reference.md"
GAMES_A_CELL = 10_000
GAMES_A_SEAL = 50
LIMITS = {
    "Rules, and different cells of code in tables, together": "{MAX_RULES:,}",
    "Rows of `params`, `state`, `formulas`, `invariant` or `bots`": "{MAX_ROWS:,} each",
    "Piles": "{MAX_PILES:,}",
    "Players": "{MAX_PLAYERS}",
    "Tables": "{MAX_TABLES}, with {MAX_TABLE_CELLS:,} cells in all",
    "One table": "{MAX_TABLE_ROWS:,} rows and {MAX_COLUMNS} columns",
    "Rows of all tables of things": "{MAX_THING_ROWS:,}",
    "Things at once": "{MAX_THINGS:,}",
    "A pile without a `size`, if rules add things of its table": "{DEFAULT_PILE_SIZE:,} things",
    "A pile's `size`": "{MAX_THINGS:,}. A larger one counts as that",
    "Places of all lists": "{MAX_LIST_PLACES:,}",
    "One cell's formula": "{MAX_FORMULA_LENGTH:,} characters, nested {MAX_DEPTH} deep",
    "Braces within braces": "{MAX_BLOCK_DEPTH}",
    "Names, numbers and operators in all formulas": "{MAX_TERMS:,}",
    "Arguments of an action, a choice or an event": "{MAX_ARGUMENTS}",
    "Dice in one throw, such as `3d6`": "{MAX_DICE:,}",
    "A whole parameter or table cell": "±{MAX_VALUE:,}",
    "A whole number in play": "{LOWEST:,} to {HIGHEST:,}",
    "Turns": "{DEFAULT_TURNS:,}, or a `turnLimit` of up to {MAX_TURNS:,}",
    "Steps of one game": "{MAX_STEPS:,}, each of about {TERMS_A_STEP} names, numbers and operators",
    "Events, formulas and cells of code that run one another": "{MAX_NESTING} deep",
    "Choices": "{MAX_CHOICES:,} in a turn, and {MAX_WAITING} waiting at once",
    "Moves at one decision": "{MAX_MOVES:,}",
    "A workbook": "{MAX_WORKBOOK_BYTES:,} bytes",
    "A worksheet's name in Excel": "{MAX_TITLE_LENGTH} characters",
}


def filled(page: str, game: Game) -> str:
    """The page's text with its generated block brought up to date."""
    return _with_block(page, "parameters", _reference(game), of=game.info.name)


def filled_win_rates(page: str, games: list[Game]) -> str:
    """The page with a win rate for each bot in each of these presets, played anew if stale."""
    if has_current_win_rates(page, games):
        return page
    rows = (
        [f"`{bot}`", *(f"{_win_rate(game.with_bot(bot)):.1%}" for game in games)]
        for bot in _bots(games[0])
    )
    table = _markdown(["Bot", *(f"`{game.preset}`" for game in games)], rows)
    command = f"ashdeck simulate {games[0].info.name} --preset PRESET --bot BOT"
    text = f"{table}\n\nEach win rate is of {GAMES_A_CELL:,} games, from `{command}`."
    sealed = f"{text}\n<!-- seal {_seal(text, games)} -->"
    return _with_block(page, "win rates", sealed, of=games[0].info.name)


def has_current_win_rates(page: str, games: list[Game]) -> bool:
    block = re.search(r"<!-- win rates -->\n(.*?)\n<!-- seal (\w+) -->", page, re.DOTALL)
    return block is not None and block[2] == _seal(block[1], games)


def every_preset(name: str) -> list[Game]:
    return [builtin(name, preset.name) for preset in presets(name)]


def _seal(text: str, games: list[Game]) -> str:
    """Ties a table to its games and to how their first few go, so a check need not play all."""
    parts: list[object] = [text]
    for game in (preset.with_bot(bot) for preset in games for bot in _bots(preset)):
        played = ashdeck.simulate(game, games=GAMES_A_SEAL)
        means = [f"{name} {metric.mean:.4f}" for name, metric in sorted(played.metrics.items())]
        parts += [game.fingerprint, played.win_rate.wins, *means]
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:12]


def _bots(game: Game) -> list[str]:
    """Scripts and the deckbuilder's fixed slots are test rigs, and no way to play."""
    return [bot for bot in game.bots if not re.fullmatch(r"script|slot\d", bot)]


def _win_rate(game: Game) -> float:
    return ashdeck.simulate(game, games=GAMES_A_CELL).win_rate.rate


def filled_sheet_reference(page: str) -> str:
    groups = (f"## {group}\n\n{_form_table(forms)}" for group, forms in forms_by_group().items())
    figures = ([what, limit.format_map(vars(limits))] for what, limit in LIMITS.items())
    page = _with_block(page, "forms", "\n\n".join(groups), of="the reference")
    return _with_block(page, "limits", _markdown(["What", "Limit"], figures), of="the reference")


def _with_block(page: str, name: str, content: str, *, of: str) -> str:
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    block = f"{start}\n{content}\n{end}"
    text, count = re.subn(f"{start}.*?{end}", lambda _: block, page, flags=re.DOTALL)
    if count != 1:
        raise SystemExit(f"The page of {of} needs one pair of {start} and {end}.")
    return text


def _form_table(forms: list[Form]) -> str:
    width = 4 if any(form.gives for form in forms) else 3
    headings = ["Form", "Meaning", "Example", "Gives"]
    return _markdown(headings[:width], (_form_row(form)[:width] for form in forms))


def _form_row(form: Form) -> list[str]:
    meaning = "".join([form.meaning, *(f". Also `{other}`" for other in form.spellings)])
    read, _, value = form.gives.rpartition(" is ")
    gives = f"`{read}` is {value}" if read else value
    return [f"`{form.usage}`", meaning, f"`{form.example}`", gives]


def _reference(game: Game) -> str:
    rows = [_row(param, f"{game.value(param.name):,}") for param in game.info.params]
    parts = [_table("Parameter", "Base spec", rows), *map(_section, game.info.tables)]
    return "\n\n".join(parts)


def _section(schema: TableSchema) -> str:
    rows = [_row(column, _default(column)) for column in schema.columns]
    if all(isinstance(column, Code) for column in schema.columns):
        rows = [[f"{rows[0][0]} to {rows[-1][0]}", "empty", "", "a code", schema.columns[0].help]]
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
    return _markdown([kind, value, "Slider", "Limits", "Meaning"], rows)


def _markdown(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in line)} |" for line in lines)


if __name__ == "__main__":
    for name in GENRES:
        path = PAGES / f"{name}.md"
        text = filled(path.read_text(encoding="utf-8"), builtin(name))
        text = filled_win_rates(text, every_preset(name))
        path.write_text(text, encoding="utf-8", newline="\n")
    text = filled_sheet_reference(SHEET_REFERENCE.read_text(encoding="utf-8"))
    SHEET_REFERENCE.write_text(text, encoding="utf-8", newline="\n")
