"""Copies a spec into a kernel's values buffer, by naming convention.

The parameter `energyMax` goes to `energy_max`. The table `cards` puts its length in `cards_rows`
and its column `cost` in the array `cards_cost`; a text column becomes indices, with -1 for none.
"""

import functools
import re
from typing import Any

from ashdeck.core.info import GameInfo
from ashdeck.core.params import Choice, Code
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import array, dtype_of, scalar


@functools.cache
def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()


def values_dtype(info: GameInfo, derived: type) -> Any:
    """The fields of `derived`, then one for each parameter, table and column."""
    fields = {snake_case(param.name): scalar("int64") for param in info.params}
    fields |= {snake_case(f"{schema.name}_rows"): scalar("int64") for schema in info.tables}
    for schema in info.tables:
        for column in schema.columns:
            fields[snake_case(f"{schema.name}_{column.name}")] = array(schema.max_rows)
    return dtype_of(type(derived.__name__, (derived,), {"__annotations__": fields, **fields}))


def pack_spec(values: Any, info: GameInfo, spec: Spec) -> None:
    for param in info.params:
        values[snake_case(param.name)] = spec.params.get(param.name, param.default)
    for schema in info.tables:
        rows = spec.rows(schema.name)
        values[snake_case(f"{schema.name}_rows")] = len(rows)
        for column in schema.columns if rows else ():
            cells = [row.get(column.name, column.default) for row in rows]
            if isinstance(column, Code):
                cells = list(map(column.pack, cells))
            elif isinstance(column, Choice):
                options = spec.names(column.table) if column.table else column.options
                indices = {option: index for index, option in enumerate(options)}
                cells = [indices.get(cell, -1) for cell in cells]
            values[snake_case(f"{schema.name}_{column.name}")][: len(rows)] = cells
