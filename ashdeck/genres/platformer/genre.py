"""Joins the platformer's declaration to its kernel."""

from math import isqrt
from typing import Any

from ashdeck.core.simulator import GateCase, Span
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.wording import counted
from ashdeck.genres.genre import Extra, Genre
from ashdeck.genres.platformer import bots, info, invariants, kernel, scene
from ashdeck.genres.platformer.derived import derive, lay_out
from ashdeck.genres.platformer.kernel import JUMP, State, Values
from ashdeck.genres.platformer.plan import planned_presses
from ashdeck.genres.platformer.terms import METRIC_TERMS, TERMS
from ashdeck.genres.platformer.timings import timing_cases

ACTIONS = ("run", "jump")


class Platformer(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms, metric_terms = TERMS, METRIC_TERMS
    derivation = staticmethod(derive)
    conservation = "pressesConserved"
    action_effort = 2
    extras = FrozenDict(shake_offset=Extra(kernel.shake_offset))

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
        params, values = spec.params, self.underived(spec)
        lay_out(values)  # the plan would have to be compiled first
        frames, gravity = params["frameLimit"], params["gravity"]
        platforms = int(values.platforms_rows)
        speed, low = int(values.launch_speed), int(values.floor)
        high = int(values.top.max() + values.apex)
        return {
            "frame": Span(0, frames),
            "x": Span(0, frames * params["runSpeed"]),
            "y": Span(low, high),
            "riseSpeed": Span(-isqrt(2 * gravity * (high - low)) - 3 * gravity, speed),
            "knockSpeed": Span(0, params["knockback"]),
            "grounded": Span(0, 1),
            "blocked": Span(0, 1),
            "platform": Span(0, platforms),
            "distanceLeft": Span(0, int(values.left[platforms])),
            "coyote": Span(0, params["coyoteFrames"]),
            "buffer": Span(0, params["bufferFrames"]),
            "presses": Span(0, frames),
            "dealt": Span(0, frames),
            "dropped": Span(0, frames),
            "bumps": Span(0, frames),
            "landings": Span(0, int(values.right[platforms]), platforms),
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
