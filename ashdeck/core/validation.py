"""Checks a spec against its game's declaration."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError, prefixed, shown, unknown_name
from ashdeck.core.info import GameInfo
from ashdeck.core.lineup import checked_bot_values
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Choice, Code, Param, TableSchema
from ashdeck.core.spec import FrozenDict, Row, Spec
from ashdeck.core.table import ContentTable, in_declared_order

MAX_NAME_LENGTH = 80
SEED = Param("seed", "Seed", 1, MAX_SEED)


def checked_spec(info: GameInfo, spec: Spec, ready_made_bots: Collection[str] = ()) -> Spec:
    """A frozen copy of `spec` in the declared order, or an error naming its first fault."""
    _refuse_unknown("table", spec.tables, [schema.name for schema in info.tables])
    tables = {
        schema.name: _checked_rows(schema, spec.rows(schema.name))
        for schema in info.tables
        if spec.rows(schema.name) or schema.min_rows
    }
    spec = replace(
        spec,
        seed=SEED.check_stored(spec.seed, "seed"),
        params=_checked_params(info, spec.params),
        tables=FrozenDict(tables),
        naming=FrozenDict(spec.naming),
        bot_values=checked_bot_values(info, spec.bot_values, ready_made_bots),
    )
    for schema in info.tables:
        for column in schema.columns:
            if isinstance(column, Choice) and not isinstance(column, Code):
                _check_choices(spec, schema, column)
    if isinstance(spec.strategy, str) and spec.strategy not in (*info.bots, *ready_made_bots):
        raise InputError(f"strategy: {unknown_name('bot', spec.strategy, info.bots)}")
    _refuse_unknown("invariant", spec.invariants, list(info.invariants))
    return spec


def _refuse_unknown(kind: str, given: Mapping[str, Any] | Sequence[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise unknown_name(kind, name, known)


def _checked_params(info: GameInfo, values: Mapping[str, Any]) -> FrozenDict:
    _refuse_unknown("parameter", values, [param.name for param in info.params])
    for param in info.params:
        if param.name not in values and param.default is None:
            whole = f"a whole number from {param.low:,} to {param.high:,}"
            raise InputError(
                f"params has no {param.name} ({param.label}). "
                f"Add it as {'a number' if param.is_real else whole}."
            )
    return FrozenDict(
        (param.name, param.check_stored(values[param.name], param.name))
        for param in info.params
        if param.name in values
    )


def _checked_rows(schema: TableSchema, rows: Sequence[Row]) -> ContentTable:
    if not schema.min_rows <= len(rows) <= schema.max_rows:
        raise InputError(
            f"The {schema.name} table has {len(rows):,} rows. "
            f"Give it {schema.min_rows} to {schema.max_rows:,} rows."
        )
    checked: dict[str, Row] = {}
    for number, row in enumerate(rows, 1):
        name = row.get("name")
        if not isinstance(name, str) or not _is_usable_name(name):
            raise InputError(
                f"Row {number} of {schema.name} has the name {shown(name)}. "
                f"Give it a name of 1 to {MAX_NAME_LENGTH} characters on one line."
            )
        if name in checked:
            raise InputError(f"Two rows of {schema.name} are named {shown(name)}. Rename one.")
        checked[name] = _checked_row(schema, name, row)
    return ContentTable.of(schema, checked.values())


def _is_usable_name(name: str) -> bool:
    unwritable = any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in name)
    return bool(name.strip()) and len(name) <= MAX_NAME_LENGTH and not unwritable


def _checked_row(schema: TableSchema, name: str, row: Row) -> Row:
    _refuse_unknown(f"{schema.name} column", row, ["name", *(c.name for c in schema.columns)])
    cells: dict[str, Any] = {"name": name}
    for column in schema.columns:
        path = f"{schema.name}.{name}.{column.name}"
        if column.name not in row:
            if column.default is None:
                raise InputError(f"{path} ({column.label}) is missing. Add it to that row.")
            continue
        value = row[column.name]
        if value is None:
            raise InputError(f"{path} ({column.label}) is empty. Fill it in.")
        if isinstance(column, Code):
            with prefixed(f"{path}:"):
                value = column.tidy(str(value))
        cells[column.name] = (
            column.check_stored(value, path) if isinstance(column, Param) else value
        )
    return in_declared_order(schema, cells)


def _check_choices(spec: Spec, schema: TableSchema, column: Choice) -> None:
    allowed = spec.names(column.table) if column.table else list(column.options)
    for row in spec.rows(schema.name):
        if column.name in row and row[column.name] not in allowed:
            kind = f"row of {column.table} named" if column.table else "option"
            error = unknown_name(kind, row[column.name], allowed)
            raise InputError(f"{schema.name}.{row['name']}.{column.name}: {error}")
