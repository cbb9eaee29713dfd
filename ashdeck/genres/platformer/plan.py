"""Finds when to press for each platform, by trying every take-off in the real kernel.

Until it hits a wall the runner is at x = frame * runSpeed, so a frame also names a place.
"""

from ashdeck.genres.platformer.kernel import (
    JUMP,
    MAX_FRAMES,
    NEVER,
    RUN,
    State,
    Values,
    stand,
    step,
)
from ashdeck.machine.jit import subroutine


def planned_presses(values: Values) -> dict[int, int]:
    """The frame of each press of a flawless run, by the platform jumped at, shifts included."""
    presses, target = {}, 1
    while target <= values.platforms_rows:
        if values.aim[target] != NEVER:
            presses[target] = int(values.aim[target] + values.shift[target])
        target = int(values.lands_on[target]) + 1
    return presses


@subroutine
def plan_jumps(scratch: State, values: Values) -> None:
    """Write `aim`, `window`, `latest` and `lands_on` into `values`."""
    frame_limit, values.frame_limit = values.frame_limit, MAX_FRAMES
    goal = values.platforms_rows
    values.aim[goal + 1] = values.latest[goal + 1] = NEVER
    # Backwards first: a landing is only good if it leaves time for the jump after it.
    for target in range(goal, 0, -1):
        values.lands_on[target] = target
        first = -(-values.left[target - 1] // values.run_speed)
        if _works(scratch, values, target, NEVER):
            values.aim[target] = values.latest[target] = values.window[target] = NEVER
            values.lands_on[target] = scratch.platform
            continue
        low, high, latest = _widest_window(scratch, values, target, first)
        values.latest[target] = latest
        values.window[target] = high - low + 1
        values.aim[target] = (low + high) // 2
    # Then forwards, along the route: each landing decides how early the next press can be.
    target, ready, previous = 1, 0, -1
    while target <= goal:
        takeoff = NEVER
        if values.aim[target] != NEVER:
            low, high, _ = _widest_window(scratch, values, target, ready)
            if low == ready and low <= high:
                low = max(ready - values.buffer_frames, previous + 1)
            values.window[target] = high - low + 1
            previous = values.aim[target] = (low + high) // 2
            takeoff = max(previous, ready)
        if not _works(scratch, values, target, takeoff):
            break
        values.lands_on[target] = scratch.platform
        target, ready = scratch.platform + 1, scratch.x // values.run_speed
    values.frame_limit = frame_limit


@subroutine
def _widest_window(scratch: State, values: Values, target: int, first: int) -> tuple[int, int, int]:
    """The ends of the longest run of good take-offs from frame `first` on, and the last good one.

    Without any, the run is empty and lies at the edge, where a player would try anyway.
    """
    edge = (values.right[target - 1] - 1) // values.run_speed
    low, high, latest, run = edge + 1, edge, NEVER, 0
    for takeoff in range(edge + values.coyote_frames, first - 1, -1):
        if _works(scratch, values, target, takeoff):
            run += 1
            if latest == NEVER:
                latest = takeoff
            if run > high - low + 1:
                low, high = takeoff, takeoff + run - 1
        elif scratch.grounded and scratch.platform < target and not scratch.bumps:
            break  # it came down where it left, as every earlier take-off would
        else:
            run = 0
    return low, high, latest


@subroutine
def _works(scratch: State, values: Values, target: int, takeoff: int) -> bool:
    """Whether a press on that frame reaches `target` or beyond, cleanly and in time to go on."""
    start = min(takeoff, (values.right[target - 1] - 1) // values.run_speed)
    stand(scratch, values, target - 1, start * values.run_speed)
    while True:
        step(scratch, values, JUMP if start + scratch.frame == takeoff else RUN)
        if scratch.result or scratch.grounded or scratch.bumps:
            break
    if scratch.bumps or scratch.platform < target:
        return False
    return scratch.x // values.run_speed <= values.latest[scratch.platform + 1]
