"""Counts the timings that clear a level, without playing each one from the start.

After each press, runs that are in the same physical state have the same future. They are merged
and carry a count, so the work grows with the number of jumps and not with its power.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ashdeck.engine.seeds import Seeds
from ashdeck.genres.platformer.kernel import JUMP, NEVER, RUN, State, Values, reset, step
from ashdeck.genres.platformer.plan import planned_presses
from ashdeck.machine.buffers import Array, new_buffer
from ashdeck.machine.driver import PLAYING, WIN
from ashdeck.machine.jit import compiled

MAX_RUNS = 20_000
MAX_FRAMES_A_PRESS = 20_000_000
DEFAULT_SAMPLE = 2000
_MOTION = ("frame", "x", "y", "rise", "knock", "grounded", "blocked", "coyote", "buffer")


@dataclass(frozen=True)
class Clearance:
    """How the level fares when every press is up to `error` frames early or late."""

    error: int
    timings: int
    """(2 * error + 1) to the power of the jumps."""
    tried: int
    """All the timings, or the size of the sample."""
    cleared: int
    exact: bool

    @property
    def rate(self) -> float:
        return self.cleared / self.tried

    @property
    def always(self) -> bool:
        return self.cleared == self.tried

    @property
    def half(self) -> bool:
        return 2 * self.cleared >= self.tried


def clearance(values: Values, error: int, sample: Seeds) -> Clearance:
    """Every timing if that fits the budget, and otherwise a timing for each seed of `sample`."""
    presses = list(planned_presses(values).values())
    timings = (2 * error + 1) ** len(presses)
    if (cleared := _count_all(values, presses, error)) is not None:
        return Clearance(error, timings, timings, cleared, exact=True)
    seeds = sample.head(MAX_RUNS).array().tolist()
    draws = np.array([Seeds.sample(len(presses) + 1, stream=seed).array() for seed in seeds])
    states = np.repeat(_start(values), len(seeds))
    for index, frame in enumerate([*presses, NEVER]):
        _press_on(states, values, frame + draws[:, index] % (2 * error + 1) - error)
    return Clearance(error, timings, len(seeds), int((states["result"] == WIN).sum()), exact=False)


def tolerances(curve: Sequence[Clearance]) -> tuple[int | None, int | None]:
    """The largest errors up to which the level clears always, and at least half the time."""
    always = next((point.error for point in curve if not point.always), len(curve))
    half = next((point.error for point in curve if not point.half), len(curve))
    return always - 1 if always else None, half - 1 if half else None


def sampling_notes(points: Sequence[Clearance]) -> tuple[str, ...]:
    sampled = [point for point in points if not point.exact]
    if not sampled:
        return ()
    return (
        f"{len(sampled)} of the {len(points)} rates, from ±{min(p.error for p in sampled)} frames "
        f"on, had too many different runs to count. Each is a sample of {sampled[0].tried:,} "
        "timings, which can miss a rare failure.",
    )


def _count_all(values: Values, presses: list[int], error: int) -> int | None:
    # Python integers, because 32 jumps have more timings than an int64 holds.
    states, counts, cleared = _start(values), np.ones(1, object), 0
    for frame in [*presses, NEVER]:
        shifts = np.arange(-error, error + 1) if frame != NEVER else np.zeros(1, np.int64)
        cleared *= len(shifts)
        if not len(states):
            continue
        frames_ahead = np.maximum(min(frame + error, values.frame_limit) - states["frame"], 1).sum()
        if len(states) * len(shifts) > MAX_RUNS or frames_ahead * len(shifts) > MAX_FRAMES_A_PRESS:
            return None
        frames = np.tile(frame + shifts, len(states))
        states, counts = np.repeat(states, len(shifts)), np.repeat(counts, len(shifts))
        _press_on(states, values, frames)
        cleared += counts[states["result"] == WIN].sum()
        states, counts = _merged(states, counts)
    return int(cleared)


def _merged(states: Any, counts: Array) -> tuple[Any, Array]:
    """One of each different run that is still going, with how many timings led to it."""
    going = np.flatnonzero(states["result"] == PLAYING)
    if not len(going):
        return states[going], counts[going]
    motion = np.array([states[field][going] for field in _MOTION])
    order = np.lexsort(motion)
    starts = np.flatnonzero(np.r_[True, np.diff(motion[:, order]).any(axis=0)])
    return states[going[order[starts]]], np.add.reduceat(counts[going[order]], starts)


def _start(values: Values) -> Any:
    state = new_buffer(State)
    reset(state, values, 1)
    return np.array([state])


@compiled
def _press_on(states: Array, values: Values, frames: Array) -> None:
    """Run each state up to its frame and press; at once, if that frame has passed."""
    for index in range(len(states)):
        state = states[index]
        while not state.result:
            is_due = state.frame >= frames[index]
            step(state, values, JUMP if is_due else RUN)
            if is_due:
                break
