"""Works out where the platforms stand, how fast a jump starts, and when bots press."""

from ashdeck.genres.platformer.info import CELL
from ashdeck.genres.platformer.kernel import NEVER, State, Values
from ashdeck.genres.platformer.plan import plan_jumps
from ashdeck.machine.jit import compiled, inlined

PIT_DEPTH = 2 * CELL
"""How far below the lowest platform a fall ends the run."""


@compiled
def derive(values: Values, scratch: State) -> None:
    lay_out(values)
    plan_jumps(scratch, values)


@inlined
def lay_out(values: Values) -> None:
    """All but the bots' plan."""
    values.right[0], lowest = values.runway, 0
    for row in range(values.platforms_rows):
        values.left[row + 1] = values.right[row] + values.platforms_gap[row]
        values.right[row + 1] = values.left[row + 1] + values.platforms_width[row]
        values.top[row + 1] = values.platforms_height[row]
        values.shift[row + 1] = values.platforms_shift[row]
        lowest = min(lowest, values.platforms_height[row])
    values.left[values.platforms_rows + 1] = NEVER
    values.floor = lowest - PIT_DEPTH
    values.launch_speed, values.apex = _launch(values.jump_height, values.gravity)


@inlined
def _launch(height: int, gravity: int) -> tuple[int, int]:
    """The least upward speed that reaches `height`, and the height that it does reach."""
    slow, fast, apex = 0, height + 1, 0
    while slow < fast:
        speed = (slow + fast) // 2
        rising = speed // gravity + 1
        reached = rising * speed - gravity * rising * (rising - 1) // 2
        if reached < height:
            slow = speed + 1
        else:
            fast, apex = speed, reached
    return fast, apex
