"""Finds when to press for each platform, by trying every take-off in the real kernel.

Until it hits a wall the runner is at x = frame * runSpeed, so a frame also names a place.
"""

from ashdeck.genres.platformer.kernel import JUMP, MAX_FRAMES, NEVER, RUN, Rules, State, stand, step
from ashdeck.machine.jit import compiled, subroutine


def planned_presses(rules: Rules) -> dict[int, int]:
    """The frame of each press of a flawless run, by the platform jumped at, shifts included."""
    presses, target = {}, 1
    while target <= rules.platforms_rows:
        if rules.aim[target] != NEVER:
            presses[target] = int(rules.aim[target] + rules.shift[target])
        target = int(rules.lands_on[target]) + 1
    return presses


@compiled
def plan_jumps(scratch: State, rules: Rules) -> None:
    """Write `aim`, `window`, `latest` and `lands_on` into `rules`."""
    frame_limit, rules.frame_limit = rules.frame_limit, MAX_FRAMES
    goal = rules.platforms_rows
    rules.aim[goal + 1] = rules.latest[goal + 1] = NEVER
    # Backwards first: a landing is only good if it leaves time for the jump after it.
    for target in range(goal, 0, -1):
        rules.lands_on[target] = target
        first = -(-rules.left[target - 1] // rules.run_speed)
        if _works(scratch, rules, target, NEVER):
            rules.aim[target] = rules.latest[target] = rules.window[target] = NEVER
            rules.lands_on[target] = scratch.platform
            continue
        low, high, latest = _widest_window(scratch, rules, target, first)
        rules.latest[target] = latest
        rules.window[target] = high - low + 1
        rules.aim[target] = (low + high) // 2
    # Then forwards, along the route: each landing decides how early the next press can be.
    target, ready, previous = 1, 0, -1
    while target <= goal:
        takeoff = NEVER
        if rules.aim[target] != NEVER:
            low, high, _ = _widest_window(scratch, rules, target, ready)
            if low == ready and low <= high:
                low = max(ready - rules.buffer_frames, previous + 1)
            rules.window[target] = high - low + 1
            previous = rules.aim[target] = (low + high) // 2
            takeoff = max(previous, ready)
        if not _works(scratch, rules, target, takeoff):
            break
        rules.lands_on[target] = scratch.platform
        target, ready = scratch.platform + 1, scratch.x // rules.run_speed
    rules.frame_limit = frame_limit


@subroutine
def _widest_window(scratch: State, rules: Rules, target: int, first: int) -> tuple[int, int, int]:
    """The ends of the longest run of good take-offs from frame `first` on, and the last good one.

    Without any, the run is empty and lies at the edge, where a player would try anyway.
    """
    edge = (rules.right[target - 1] - 1) // rules.run_speed
    low, high, latest, run = edge + 1, edge, NEVER, 0
    for takeoff in range(edge + rules.coyote_frames, first - 1, -1):
        if _works(scratch, rules, target, takeoff):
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
def _works(scratch: State, rules: Rules, target: int, takeoff: int) -> bool:
    """Whether a press on that frame reaches `target` or beyond, cleanly and in time to go on."""
    start = min(takeoff, (rules.right[target - 1] - 1) // rules.run_speed)
    stand(scratch, rules, target - 1, start * rules.run_speed)
    while True:
        step(scratch, rules, JUMP if start + scratch.frame == takeoff else RUN)
        if scratch.result or scratch.grounded or scratch.bumps:
            break
    if scratch.bumps or scratch.platform < target:
        return False
    return scratch.x // rules.run_speed <= rules.latest[scratch.platform + 1]
