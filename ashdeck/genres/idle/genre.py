"""Joins the idle game's declaration to its kernel."""

from math import isqrt
from typing import Any

from ashdeck.core.simulator import Span
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.wording import counted
from ashdeck.genres.genre import Extra, Genre
from ashdeck.genres.idle import bots, info, invariants, kernel, scene
from ashdeck.genres.idle.derived import derive
from ashdeck.genres.idle.kernel import (
    BUY,
    CEILING,
    MAX_GENERATORS,
    PRESTIGE,
    WAIT,
    State,
    Values,
    can_buy,
    may_prestige,
    points_on_offer,
)
from ashdeck.genres.idle.milestones import milestones_of
from ashdeck.genres.idle.terms import TERMS

ACTIONS = ("wait", "prestige", *(f"buy {index}" for index in range(MAX_GENERATORS)))
_GENTLE_GROWTH = 1015
"""Below this, the bots of the base spec win less as prices get lower."""


class Idle(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    passes = (WAIT,)
    derivation = staticmethod(derive)
    conservation = "goldConserved"
    action_effort = 25
    extras = FrozenDict(points_on_offer=Extra(points_on_offer))

    def warnings(self, spec: Spec) -> list[str]:
        growth = spec.params["costGrowthPermille"]
        found = [
            f"The price of {row['name']} never rises: {row['cost']} × {growth / 1000} rounds down "
            f"to {row['cost']} again. Give it a cost of {-(-1000 // (growth - 1000))} or more."
            for row in spec.rows("generators")
            if growth > 1000 and row["cost"] * growth // 1000 == row["cost"]
        ]
        if growth < _GENTLE_GROWTH and len(spec.rows("generators")) > 1:
            found.append(
                f"costGrowthPermille is {growth}, so prices barely rise. The bots can then use up "
                "buysPerTick on cheap generators, and lose games that a player would win. Trust "
                f"their win rate from {_GENTLE_GROWTH} up."
            )
        return found

    def actions(self, spec: Spec) -> tuple[str, ...]:
        # A script outlives the removal of a generator: buying a missing one wastes the tick.
        return ACTIONS if spec.script else ACTIONS[: BUY + len(spec.rows("generators"))]

    def step_limit(self, spec: Spec) -> int:
        session = spec.params["sessionTicks"]
        cycles, rest = divmod(spec.params["ticks"], session + spec.params["awayTicks"])
        return (cycles * session + min(rest, session)) * spec.params["buysPerTick"]

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        prestiges = action == PRESTIGE and may_prestige(state, values)
        if not (action == WAIT or prestiges or can_buy(state, values, action - BUY)):
            named = spec.names("generators")[action - BUY :][:1] or ["a missing generator"]
            what = "prestige" if action == PRESTIGE else f"buying {named[0]}"
            return f"Wait: {what} is not possible now"
        if action == WAIT:
            leaves = state.session_left == 1 and values.away_ticks and state.tick + 1 < values.ticks
            return "Wait a tick, then leave" if leaves else "Wait a tick"
        if action == PRESTIGE:
            gained = int(points_on_offer(state, values) - state.points)
            return f"Prestige for {counted(gained, 'point')}"
        index = action - BUY
        name, level = spec.names("generators")[index], state.levels[index] + 1
        return f"Buy {name} level {level:,} for {scene.compact(state.costs[index])} gold"

    def explain_error(self, state: State, values: Values, spec: Spec) -> str:
        return (
            f"Income overflowed after tick {state.tick:,}: the gold earned would pass "
            f"{CEILING:,}, the most that 64 bits can hold. Lower the generators' output, the "
            "bonuses or the goal."
        )

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, generators = spec.params, len(spec.rows("generators"))
        steps, milestones = self.step_limit(spec), milestones_of(spec)
        return {
            "tick": Span(0, params["ticks"]),
            "sessionLeft": Span(0, params["sessionTicks"]),
            "buysLeft": Span(1, params["buysPerTick"]),
            "gold": Span(0, CEILING),
            "dealt": Span(0, CEILING),
            "spent": Span(0, milestones[-1].gold),
            "forfeited": Span(0, milestones[-1].gold),
            "toGoal": Span(0, milestones[-1].gold),
            "income": Span(1, CEILING),
            "points": Span(0, isqrt(milestones[-1].gold // params["prestigeGold"])),
            "milestones": Span(0, len(milestones)),
            "upgrades": Span(0, steps),
            "bonuses": Span(0, params["ticks"]),
            "levels": Span(0, steps, generators),
            "costs": Span(1, CEILING, generators),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        return {
            "dealt": int(state.earned),
            "toGoal": int(max(0, values.goal - state.earned)),
            "milestones": int(state.reached),
            "levels": state.levels[: values.generators_rows].tolist(),
            "costs": state.costs[: values.generators_rows].tolist(),
        }


GENRE = Idle()
