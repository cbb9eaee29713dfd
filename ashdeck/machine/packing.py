"""Copies a spec into a kernel's values buffer, by naming convention.

The parameter `energyMax` goes to `energy_max`. The table `cards` puts its length in `cards_rows`
and its column `cost` in the array `cards_cost`; a text column becomes indices, with -1 for none.
What the buffer has no field for is left out.
"""

import functools
import re
from typing import Any

from ashdeck.core.info import GameInfo
from ashdeck.core.params import Choice
from ashdeck.core.spec import Spec


@functools.cache
def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()


def pack_spec(values: Any, info: GameInfo, spec: Spec) -> None:
    fields = values.dtype.fields
    for param in info.params:
        if (field := snake_case(param.name)) in fields:
            values[field] = spec.params.get(param.name, param.default)
    for schema in info.tables:
        rows = spec.rows(schema.name)
        if (field := snake_case(f"{schema.name}_rows")) in fields:
            values[field] = len(rows)
        for column in schema.columns if rows else ():
            if (field := snake_case(f"{schema.name}_{column.name}")) not in fields:
                continue
            cells = [row.get(column.name, column.default) for row in rows]
            if isinstance(column, Choice):
                options = spec.names(column.table) if column.table else column.options
                indices = {option: index for index, option in enumerate(options)}
                cells = [indices.get(cell, -1) for cell in cells]
            values[field][: len(rows)] = cells
