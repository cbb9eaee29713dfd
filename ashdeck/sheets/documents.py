"""A rule sheet as a JSON spec: read in its short or six-section form."""

from typing import Any, Literal

from pydantic import Field

from ashdeck.core.bot_section import BOT_VERSION, section_paths
from ashdeck.core.documents import Document, check_version, parse_model
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.limits import MAX_PLAYERS
from ashdeck.sheets.workbook.headings import COLUMNS, OPTIONAL_COLUMNS, standard_tab, unused_title
from ashdeck.sheets.workbook.sheet import RuleSheet, sheet_from_rows

GAME = "rules"
SPEC_VERSION = 1
NEWEST_VERSION = 2
"""Of the language. A file of a later version names the first, if need be, under `language`."""
RNG = {"name": "splitmix64"}
_SETTINGS = {"id", "title", "summary", "kind", "seed", "strategy", "score"}
_SETTINGS |= {"players", "clock", "length"}


class _RuleFile(Document):
    spec_version: int
    language: Literal[1, 2] | None = None
    game: str
    id: str = Field("rules", min_length=1, max_length=MAX_NAME_LENGTH)
    title: str | None = None
    summary: str | None = None
    kind: str | None = None
    seed: Any = None
    rng: dict[str, Any] = RNG
    turnLimit: Any = None
    strategy: str | None = None
    score: str | None = None
    players: Any = None
    seats: list[str | int | None] = []
    clock: str | None = None
    length: str | None = None
    params: dict[str, Any] = {}
    ranges: dict[str, list[Any]] = {}
    state: dict[str, Any] = {}
    piles: dict[str, dict[str, Any]] = {}
    formulas: dict[str, Any] = {}
    naming: dict[str, str] = {}
    help: dict[str, str] = {}
    rules: list[dict[str, Any]]
    invariant: list[Any] = []
    tables: dict[str, list[dict[str, Any]]] = {}
    bots: dict[str, list[dict[str, Any]]] = {}
    bot: Any = {}


def sheet_from_document(document: dict[str, Any]) -> RuleSheet:
    """Only a spec of the wrong shape raises; lint has the rest."""
    version = check_version(document, "spec_version", BOT_VERSION)
    if document.get("game", GAME) != GAME:
        raise InputError(
            f'game is {shown(document["game"])}, so this is no rule sheet. Use "game": "{GAME}".'
        )
    file = parse_model(_RuleFile, document)
    version = file.language or version
    if file.rng != RNG:
        raise InputError(f"rng is {shown(file.rng)}, but the generator is fixed. Leave it out.")
    params = dict(file.params)
    if file.turnLimit is not None:
        if params.get(TURN_LIMIT) not in (None, file.turnLimit):
            raise InputError(f"{TURN_LIMIT} has another value in params. Remove one of the two.")
        params[TURN_LIMIT] = file.turnLimit
    _check_names(file, params)

    def described(name: str) -> dict[str, Any]:
        return {"name": name, "label": file.naming.get(name), "help": file.help.get(name)}

    def slider(name: str) -> dict[str, Any]:
        return dict(zip(("low", "high", "step"), file.ranges.get(name, ()), strict=False))

    checks = [item if isinstance(item, dict) else {"condition": item} for item in file.invariant]
    settings = file.model_dump(include=_SETTINGS)
    settings |= {f"seat {number}": row for number, row in enumerate(file.seats, 1)}
    settings |= section_paths(file.bot, MAX_PLAYERS)
    is_new = file.formulas or file.players is not None
    settings["spec_version"] = NEWEST_VERSION if version > 1 or is_new else None
    state = _named_rows("state", file.state, "start", "show", "track")
    optional = {
        "piles": _named_rows("piles", file.piles, *COLUMNS["piles"][1:]),
        "formulas": _named_rows("formulas", file.formulas, *COLUMNS["formulas"][1:]),
    }
    tabs = {
        "params": [described(k) | slider(k) | {"value": v} for k, v in params.items()],
        "state": [described(row["name"]) | row for row in state],
        **{unused_title(kind, file.tables): rows for kind, rows in optional.items() if rows},
        "rules": _with_keys("rules", file.rules, "trigger", "condition", "effect", "note"),
        "invariant": _with_keys("invariant", checks, "condition", "note"),
        "bots": [
            {"bot": name} | line
            for name, lines in file.bots.items()
            for line in _with_keys(f"bots.{name}", lines or [{}], *COLUMNS["bots"][1:])
        ],
        "about": [{"name": k, "value": v} for k, v in settings.items() if v is not None],
    }
    tabs |= file.tables
    if version > 1:
        tabs = {title: [*map(_with_points, rows)] for title, rows in tabs.items()}
    return sheet_from_rows(tabs, name=file.id)


def _with_points(row: dict[str, Any]) -> dict[str, Any]:
    return {key: decimal_text(v) if isinstance(v, float) else v for key, v in row.items()}


def decimal_text(value: float) -> str:
    """For a cell: 1.0 stays a decimal, no digit is lost, and 2.1e+15 has no row of zeros."""
    short = f"{float(value):.15g}"
    return short if "e" in short and float(short) == value else repr(float(value))


def _named_rows(section: str, entries: dict[str, Any], *keys: str) -> list[dict[str, Any]]:
    """An entry that is not an object stands for its first key."""
    rows = []
    for name, entry in entries.items():
        cells = entry if isinstance(entry, dict) else {keys[0]: entry}
        for key in cells:
            if key not in keys:
                raise InputError(f"{section}.{name}: {unknown_name('key', key, keys)}")
        rows.append(
            {"name": name} | dict.fromkeys(k for k in keys if k not in OPTIONAL_COLUMNS) | cells
        )
    return rows


def _check_names(file: _RuleFile, params: dict[str, Any]) -> None:
    variables = [*params, *file.state]
    for section, names, known in (
        ("ranges", list(file.ranges), list(params)),
        ("naming", list(file.naming), variables),
        ("help", list(file.help), variables),
    ):
        for name in names:
            if name not in known:
                raise InputError(f"{section}: {unknown_name('variable', name, known)}")
    for name, ends in file.ranges.items():
        if len(ends) not in (2, 3):
            raise InputError(
                f"ranges.{name} is {shown(ends)}. Write [low, high] or [low, high, step]."
            )
    for name in file.tables:
        if kind := standard_tab(name):
            raise InputError(
                f"The table {shown(name)} has the name of the {kind} sheet. Rename it."
            )


def _with_keys(section: str, rows: list[dict[str, Any]], *keys: str) -> list[dict[str, Any]]:
    for number, row in enumerate(rows, 1):
        for key in row:
            if key not in keys:
                raise InputError(f"{section}, row {number}: {unknown_name('key', key, keys)}")
    return rows
