"""What differs between two tunings of a game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ashdeck.core.boards import changed_cells, is_board, ranges_of
from ashdeck.core.captions import clipped
from ashdeck.core.info import GameInfo
from ashdeck.core.lineup import SAME, bot_options
from ashdeck.core.params import Number, Param, TableSchema
from ashdeck.core.round_numbers import written
from ashdeck.core.seats import seat_name
from ashdeck.core.spec import Spec
from ashdeck.core.wording import listed

_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Change:
    """One value that differs between two tunings. None marks a row that one of them lacks."""

    path: str
    before: Number | str | None
    after: Number | str | None

    def __str__(self) -> str:
        if self.before is None or self.after is None:
            return f"{self.path} {'added' if self.before is None else 'removed'}"
        before, after = (clipped(written(v), _LONGEST_TEXT) for v in (self.before, self.after))
        return f"{self.path} {before} → {after}"


def changes_between(
    old_info: GameInfo, old: Spec, info: GameInfo, spec: Spec
) -> tuple[Change, ...]:
    before = _flattened(old_info, old, apart_from=spec)
    after = _flattened(info, spec, apart_from=old)
    found = []
    for place in {**before, **after}:
        if place not in before or place not in after:
            was, now = ("row", None) if place in before else (None, "row")
            found.append(Change(place, was, now))
            continue
        for key, value in after[place].items():
            if value != (was_value := before[place].get(key)):
                found.append(Change(f"{place}.{key}" if place else key, was_value, value))
    for schema in filter(is_board, info.tables):
        found += _of_board(schema, old, spec)
    return tuple(found)


def _of_board(schema: TableSchema, old: Spec, spec: Spec) -> list[Change]:
    """One change however many cells differ, such as `layout 60 empty → 48 J, 12 C2`."""
    if not (alike := changed_cells(schema, old, spec)):
        return []
    sides = Counter[str](), Counter[str]()
    for codes, places in alike.items():
        for side, code in zip(sides, codes, strict=True):
            side[code] += len(places)
    if sides[0].total() == 1:
        return [Change(f"{schema.name}.{ranges_of(places)}", *codes)]
    before, after = (
        listed([f"{count} {code}" for code, count in side.most_common()], most=4) for side in sides
    )
    return [Change(schema.name, before, "moved about" if sides[0] == sides[1] else after)]


def _flattened(info: GameInfo, spec: Spec, *, apart_from: Spec) -> dict[str, dict[str, Any]]:
    """Values in the designer's units: the parameters under "", and each row under table.row.

    A row that is the very same object in the other spec is left out.
    """
    shared = {id(row) for rows in apart_from.tables.values() for row in rows}

    def values(columns: Iterable[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        stored = [(column, given.get(column.name, column.default)) for column in columns]
        return {c.name: c.to_shown(v) if isinstance(c, Param) else v for c, v in stored}

    rows = {
        f"{schema.name}.{row['name']}": values(schema.columns, row)
        for schema in info.tables
        if not is_board(schema)
        for row in spec.rows(schema.name)
        if id(row) not in shared
    }
    seats = {name: seat_name(spec, spec.params.get(name, 0)) for name in info.seat_params}
    of_bots = _bot_values(info, spec, {*spec.bot_values, *apart_from.bot_values})
    return {"": values(info.params, spec.params) | seats | of_bots, **rows}


def _bot_values(info: GameInfo, spec: Spec, paths: set[str]) -> dict[str, Any]:
    found = {}
    for path, option in bot_options(info.seats).items():
        if path in paths:
            value = spec.bot_values.get(path, option.default if path in bot_options(1) else SAME)
            found[path] = (
                option.to_shown(value)
                if isinstance(option, Param) and isinstance(value, int)
                else value
            )
    return found
