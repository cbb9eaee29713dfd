"""Writes a rule sheet as the six-section JSON spec."""

from decimal import Decimal
from typing import Any

from ashdeck.core.params import Param, TableSchema
from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import Spec
from ashdeck.sheets.documents import GAME, NEWEST_VERSION, RNG, SPEC_VERSION
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, TURN_LIMIT, Rulebook


def rule_document(book: Rulebook, spec: Spec) -> dict[str, Any]:
    """With the values of `spec`, and every default spelled out. `Game` adds the key `bot`."""
    params = [param for param in book.params if param.name not in (TURN_LIMIT, *book.seat_params)]
    ranged = [
        param
        for param in book.params
        if param in params
        or (param.name == TURN_LIMIT and "ranges.turnLimit" not in book.defaulted)
    ]
    variables = [(param.name, param.label, param.help) for param in params]
    variables += [(text.typed, text.label, text.help) for text in book.variables if text.typed]
    seats = [spec.names(PLAYERS)[spec.params[name]] for name in book.seat_params]
    players = {"players": book.program.seats} if book.program.seats > 1 else {}
    formulas = {
        name: row if "note" in row else row["formula"] for name, row in book.formulas.items()
    }
    optional = {
        "piles": {name: _with_numbers(row) for name, row in book.piles.items()},
        "formulas": formulas,
        "ranges": {param.name: _range_of(param) for param in ranged},
        "help": {name: told for name, _, told in variables if told},
        "tables": {schema.name: _rows_of(schema, spec) for schema in book.tables},
        "bots": {name: [dict(line) for line in lines] for name, lines in book.bots.items()},
    }
    return {
        "spec_version": SPEC_VERSION if book.program.is_classic else NEWEST_VERSION,
        **({"language": SPEC_VERSION} if spec.bot_values and book.program.is_classic else {}),
        "game": GAME,
        "id": spec.id,
        **book.about,
        **players,
        **({"seats": seats} if seats else {}),
        "seed": spec.seed,
        "rng": dict(RNG),
        TURN_LIMIT: spec.params[TURN_LIMIT],
        "strategy": spec.strategy or next(iter(book.bots), RANDOM_BOT_NAME),
        "params": {param.name: _written(param, spec.params[param.name]) for param in params},
        "naming": {name: label for name, label, _ in variables},
        "state": _state_of(book),
        "rules": [
            {k: v for k in ("trigger", "condition", "effect", "note") if (v := getattr(rule, k))}
            for rule in book.rules
        ],
        "invariant": [
            {"condition": text, "note": note} if note else text for text, note in book.invariants
        ],
        **{key: section for key, section in optional.items() if section},
    }


def _state_of(book: Rulebook) -> dict[str, Any]:
    state = {}
    for variable, text in zip(book.program.variables, book.variables, strict=True):
        if variable.start:
            entry = _with_numbers({"start": book.sites[variable.start.site].cell.text})
            entry |= {} if variable.is_shown else {"show": False}
            entry |= {"track": True} if text.is_tracked else {}
            state[text.typed] = entry if len(entry) > 1 else entry["start"]
    return state


def _with_numbers(cells: Any) -> dict[str, Any]:
    return {
        key: int(text) if key in ("start", "size") and text.isdecimal() else text
        for key, text in cells.items()
    }


def _rows_of(schema: TableSchema, spec: Spec) -> list[dict[str, Any]]:
    rows = [
        {
            name: _written(schema.numbers.get(name), value)
            for name, value in row.items()
            if (name, value) != ("name", str(index))
        }
        for index, row in enumerate(spec.rows(schema.name))
    ]
    # The first row has every heading, so that an empty column stays, and each keeps its place.
    headings = {column.name: "" for column in schema.columns}
    rows[0] = (
        {"name": rows[0]["name"]} | headings | rows[0] if "name" in rows[0] else headings | rows[0]
    )
    return rows


def _written(param: Param | None, value: Any) -> Any:
    if getattr(param, "is_percent", False):
        return f"{Decimal(repr(value)).scaleb(2).normalize():f}%"
    return value


def _range_of(param: Param) -> list[int]:
    ends = list(param.slider or ())
    return [*ends, param.step] if param.is_real or param.step > 1 else ends
