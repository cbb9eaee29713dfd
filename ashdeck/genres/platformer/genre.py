"""Joins the platformer's declaration to its kernel."""

from bisect import bisect_left
from math import isqrt
from typing import Any

from ashdeck.core.simulator import GateCase, Span
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.genre import Genre
from ashdeck.genres.platformer import bots, info, invariants, kernel, scene
from ashdeck.genres.platformer.kernel import JUMP, NEVER, State, Values
from ashdeck.genres.platformer.plan import plan_jumps, planned_presses
from ashdeck.genres.platformer.terms import METRIC_TERMS, TERMS
from ashdeck.genres.platformer.timings import timing_cases
from ashdeck.machine.buffers import new_buffer

ACTIONS = ("run", "jump")
PIT_DEPTH = 2 * info.CELL
"""How far below the lowest platform a fall ends the run."""


def launch(spec: Spec) -> tuple[int, int]:
    """The least upward speed that reaches jumpHeight, and the height that it does reach."""
    height, gravity = spec.params["jumpHeight"], spec.params["gravity"]

    def apex(speed: int) -> int:
        rising = speed // gravity + 1
        return rising * speed - gravity * rising * (rising - 1) // 2

    speed = bisect_left(range(height + 1), height, key=apex)
    return speed, apex(speed)


def _tops(spec: Spec) -> list[int]:
    return [0, *(row["height"] for row in spec.rows("platforms"))]


def _edges(spec: Spec) -> tuple[list[int], list[int]]:
    left, right = [0], [spec.params["runway"]]
    for row in spec.rows("platforms"):
        left.append(right[-1] + row["gap"])
        right.append(left[-1] + row["width"])
    return left, right


class Platformer(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms, metric_terms = TERMS, METRIC_TERMS
    conservation = "pressesConserved"
    action_effort = 2

    def derive(self, values: Values, spec: Spec) -> None:
        (left, right), tops = _edges(spec), _tops(spec)
        count = len(tops)
        values.left[: count + 1] = [*left, NEVER]
        values.right[:count] = right
        values.top[:count] = tops
        values.shift[1:count] = [row.get("shift", 0) for row in spec.rows("platforms")]
        values.floor = min(tops) - PIT_DEPTH
        values.launch_speed, values.apex = launch(spec)
        plan_jumps(new_buffer(State), values)

    def warnings(self, spec: Spec) -> list[str]:
        values = self.pack(spec)
        for target in planned_presses(values):
            if not values.window[target]:
                return [
                    f"No clean jump reaches the platform {spec.names('platforms')[target - 1]}. "
                    "Change its gap, width or height, or the jump."
                ]
        needed = -(-int(values.left[values.platforms_rows]) // int(values.run_speed))
        if needed > values.frame_limit:
            return [
                f"The last platform is {counted(needed, 'frame')} away, but frameLimit is "
                f"{values.frame_limit:,}. Raise frameLimit or runSpeed."
            ]
        return []

    def gate_cases(self, spec: Spec, size: int | None = None) -> list[GateCase]:
        if spec.strategy == "random":  # it aims at nothing, so only its seed can vary it
            return super().gate_cases(spec, size)
        return timing_cases(spec, list(planned_presses(self.pack(spec))), size)

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return ACTIONS

    def step_limit(self, spec: Spec) -> int:
        return spec.params["frameLimit"]

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        if action == JUMP:
            if state.grounded or state.coyote:
                return "Jump" if state.grounded else "Jump, in coyote time"
            if values.buffer_frames:
                return f"Press in the air: it waits {counted(int(values.buffer_frames), 'frame')}"
            return "Press in the air: nothing happens"
        if state.buffer and (state.grounded or state.coyote):
            return "Jump, from the buffered press"
        if state.knock:
            return "Reel back from the wall"
        if state.grounded:
            return "Run"
        return "Rise" if state.rise > 0 else "Fall"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, tops = spec.params, _tops(spec)
        frames, gravity, platforms = params["frameLimit"], params["gravity"], len(tops) - 1
        speed, apex = launch(spec)
        low, high = min(tops) - PIT_DEPTH, max(tops) + apex
        left, right = _edges(spec)
        return {
            "frame": Span(0, frames),
            "x": Span(0, frames * params["runSpeed"]),
            "y": Span(low, high),
            "riseSpeed": Span(-isqrt(2 * gravity * (high - low)) - 3 * gravity, speed),
            "knockSpeed": Span(0, params["knockback"]),
            "grounded": Span(0, 1),
            "blocked": Span(0, 1),
            "platform": Span(0, platforms),
            "distanceLeft": Span(0, left[-1]),
            "coyote": Span(0, params["coyoteFrames"]),
            "buffer": Span(0, params["bufferFrames"]),
            "presses": Span(0, frames),
            "dealt": Span(0, frames),
            "dropped": Span(0, frames),
            "bumps": Span(0, frames),
            "landings": Span(0, right[-1], platforms),
            "cuesShown": Span(0, frames),
            "shake": Span(0, params["shakeFrames"]),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        return {
            "riseSpeed": int(state.rise),
            "knockSpeed": int(state.knock),
            "distanceLeft": max(0, int(values.left[values.platforms_rows] - state.x)),
            "dealt": int(state.jumps),
            "landings": [x for x in state.landings.tolist() if x],
        }


GENRE = Platformer()
