"""Cuts a line's rows to a window. The spec stays as it is, so the browser only redraws."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ashdeck.core.round_numbers import exact
from ashdeck.studies.tuning.windows import Window

Row = dict[str, Any]


def cropped(line: Sequence[Row], window: Window, across: str, heights: Sequence[str]) -> list[Row]:
    """The rows inside `window`, and one wherever the line crosses its edge between two rows.

    Such a row was not played, and is marked `is_edge`.
    """
    rows = [row for row in line if window.low <= row[across] <= window.high]
    for left, right in pairwise(line):
        for edge in window:
            if left[across] < edge < right[across]:
                start = exact(left[across])
                part = float((exact(edge) - start) / (exact(right[across]) - start))
                between = {
                    name: _between(left.get(name), right.get(name), part) for name in heights
                }
                rows.append(left | between | {across: edge, "is_edge": True})
    return sorted(rows, key=lambda row: row[across])


def _between(left: float | None, right: float | None, part: float) -> float | None:
    return None if left is None or right is None else left * (1 - part) + right * part
