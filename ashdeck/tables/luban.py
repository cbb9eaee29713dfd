"""Luban's tables with several rows of names, and those that run sideways."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pyarrow as pa

from ashdeck.core.errors import InputError
from ashdeck.tables import limits
from ashdeck.tables.grid import CellGrid, listed_rows
from ashdeck.tables.headers import TextRow, find_marked

_SIDEWAYS = re.compile(r"(##\w*#|##)(column|vertical)(#\w+)*", re.IGNORECASE)


def nested_names(names: TextRow, header: Sequence[TextRow]) -> list[str]:
    """Later `##var` rows of the header divide a column: `stats` into `stats.hp` and `stats.atk`."""
    paths = list(names)
    for row in header:
        if not next(filter(None, row), "").lower().startswith(("##var", "##+")):
            continue
        parent = ""
        for index, name in enumerate(row):
            parent = paths[index] or parent
            if name not in ("", paths[index]) and not name.startswith("##"):
                is_note = name.startswith(("#", "__"))
                paths[index] = name if is_note or parent.startswith("##") else f"{parent}.{name}"
    return paths


def upright(grid: CellGrid) -> CellGrid:
    """A table marked `##column` in A1, with a field a row, turned; any other grid as it is."""
    if not len(grid.row_numbers) or not _SIDEWAYS.fullmatch(grid.columns[0][0].as_py()):
        return grid
    limits.check_shape(rows=len(grid.columns), columns=len(grid.row_numbers))
    lines = [cells.to_pylist() for cells in grid.columns]
    lines[0][0] = re.sub("#(column|vertical)", "", lines[0][0], flags=re.IGNORECASE)
    lines[0][0] = "##" + lines[0][0].lstrip("#")
    marked = list(takewhile(lambda line: line[0].startswith("##"), lines))
    header = find_marked(marked)
    if header is None or header.names is None:
        raise InputError("The table has no named field. Write the names down column A.")
    names = nested_names(marked[header.names], marked[header.names + 1 :])
    fields = [at for at, name in enumerate(names) if name and not name.startswith(("#", "__"))]
    entries = [
        at
        for at, line in enumerate(lines)
        if not line[0].startswith("##") and any(line[field] for field in fields)
    ]
    if not fields or not entries:
        raise InputError("The table runs sideways, but has no values. Write them beside the names.")
    notes = ["Read sideways, as A1 asks: each row of the file is a column."]
    if unused := [at for at in grid.filled_rows()[1:] if at not in fields]:
        notes.append(f"Skipped as notes: {listed_rows(grid.row_numbers[unused])}.")
    stored = grid.stored_numbers
    return replace(
        grid,
        columns=[pa.array([lines[at][field] for at in entries]) for field in fields],
        row_numbers=np.array(entries) + 1,
        stored_numbers=stored and [np.array([stored[at][f] for at in entries]) for f in fields],
        keys=[names[field] for field in fields],
        sideways_rows=grid.row_numbers[fields].tolist(),
        widths=None,
        merges=(),
        notes=(*grid.notes, *notes),
    )
