"""The platformer's gate axis: the same run, with its first two presses early or late."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import isqrt

from ashdeck.core.params import Param
from ashdeck.core.simulator import GateCase
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.genres.platformer.info import MAX_SHIFT

USUAL_CASES = 81
_SIZE = Param("size", "Gate cases", 1, (2 * MAX_SHIFT + 1) ** 2)


def timing_cases(spec: Spec, targets: Sequence[int], size: int | None) -> list[GateCase]:
    """`size` cases, nearest first, so that (2n + 1)² of them are all the timings within ±n.

    `targets` are the platforms that a bot jumps at. Fewer than two jumps give fewer cases.
    """
    size = USUAL_CASES if size is None else _SIZE.to_stored(size)
    reach = (isqrt(size - 1) + 1) // 2
    jumps = min(2, spec.script.count("jump") if spec.script else len(targets))
    timings = sorted(
        product(range(-reach, reach + 1), repeat=jumps),
        key=lambda shifts: max(map(abs, shifts), default=0),
    )
    return [
        GateCase(
            ", ".join(f"jump {n} {shift:+d}" for n, shift in enumerate(shifts, 1)) or "no jump",
            _shifted_script(spec, shifts) if spec.script else _shifted_rows(spec, targets, shifts),
            spec.seed,
        )
        for shifts in timings[:size]
    ]


def _shifted_rows(spec: Spec, targets: Sequence[int], shifts: Sequence[int]) -> Spec:
    rows = [dict(row) for row in spec.rows("platforms")]
    for target, shift in zip(targets, shifts, strict=False):
        row = rows[target - 1]
        if total := max(-MAX_SHIFT, min(row.pop("shift", 0) + shift, MAX_SHIFT)):
            row["shift"] = total
    return replace(spec, tables=FrozenDict(platforms=tuple(map(FrozenDict, rows))))


def _shifted_script(spec: Spec, shifts: Sequence[int]) -> Spec:
    frames = [frame for frame, action in enumerate(spec.script) if action == "jump"]
    for index, shift in enumerate(shifts):
        frames[index] = max(0, frames[index] + shift)
    pressed = set(frames)
    length = max(len(spec.script), max(pressed, default=0) + 1)
    return replace(spec, strategy=tuple("jump" if n in pressed else "run" for n in range(length)))
