"""Joins the merge game's declaration to its kernel."""

import functools
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.simulator import Span
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.genres.genre import Genre
from ashdeck.genres.merge import bots, info, invariants, kernel, scene
from ashdeck.genres.merge.derived import derive
from ashdeck.genres.merge.kernel import FULL, SPAWN, State, Values
from ashdeck.genres.merge.terms import TERMS

ROTATING_SPAWN_TIERS = (2, 4, 8)


def payouts(spec: Spec) -> list[int]:
    """The gold for making each tier from 1 to `maxTier`, even where the game could not count it."""
    base, top, bottom = (spec.params[name] for name in ("goldBase", "goldNum", "goldDen"))
    return [base * top**power // bottom**power for power in range(spec.params["maxTier"])]


@functools.cache
def _action_names(slots: int) -> tuple[str, ...]:
    pairs = (f"merge {source} {target}" for source in range(slots) for target in range(slots))
    return ("spawn", *pairs)


def _refused(refusal: int) -> str:
    return f"Refused: {scene.REFUSAL_REASONS[refusal]}"


class Merge(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    derivation = staticmethod(derive)
    derives_uncompiled = True
    conservation = "goldConserved"
    action_effort = 5
    rng = FrozenDict(
        name="lcg32",
        multiplier=kernel.LCG_MULTIPLIER,
        increment=kernel.LCG_INCREMENT,
        modulus=kernel.LCG_MODULUS,
    )

    def check(self, spec: Spec) -> None:
        super().check(spec)
        params = spec.params
        for tier, gold in enumerate(payouts(spec), 1):
            if gold > info.MAX_PAYOUT:
                raise InputError(
                    f"With goldBase {params['goldBase']:,}, goldNum {params['goldNum']:,} and "
                    f"goldDen {params['goldDen']:,}, tier {tier} would pay {gold:,} gold, above "
                    f"the limit of {info.MAX_PAYOUT:,}. Lower goldBase, goldNum or maxTier."
                )

    def warnings(self, spec: Spec) -> list[str]:
        spawned, top = spec.params["maxSpawnTier"], spec.params["maxTier"]
        found = []
        if spawned in ROTATING_SPAWN_TIERS:
            found.append(
                f"maxSpawnTier is {spawned}, so the spawns are not random: this game's generator "
                f"repeats the {spawned} tiers in strict rotation, and all seeds together give "
                f"only {spawned} orders of spawns. Use an odd value for real variety."
            )
        if spawned > top:
            found.append(
                f"maxSpawnTier is {spawned}, above maxTier {top}, so some items spawn past the "
                "top tier and can never merge. Lower maxSpawnTier, or raise maxTier."
            )
        return found

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return _action_names(spec.params["slots"])

    def step_limit(self, spec: Spec) -> int:
        return spec.params["steps"]

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        board = invariants.tiers(state, values)
        if action == SPAWN:
            return f"Spawn an item in slot {board.index(0)}" if 0 in board else _refused(FULL)
        source, target = kernel.merge_slots(values, action)
        if refusal := kernel.merge_refusal(state, values, source, target):
            return _refused(refusal)
        tier = board[target] + 1
        return f"Merge slot {source} into slot {target}: tier {tier}, {values.payouts[tier]:,} gold"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params = spec.params
        steps, slots = params["steps"], params["slots"]
        top = max(params["maxTier"], params["maxSpawnTier"])
        gold = Span(0, steps // 2 * max(payouts(spec)))  # each merge uses up one spawn
        return {
            "step": Span(0, steps),
            "stepsLeft": Span(0, steps),
            "gold": gold,
            "dealt": gold,
            "goldToGo": Span(0, params["targetGold"]),
            "merges": Span(0, steps // 2),
            "spawns": Span(0, steps),
            "refused": Span(0, steps),
            "highestTier": Span(0, top),
            "items": Span(0, slots),
            "freeSlots": Span(0, slots),
            "board": Span(0, top, slots),
            "rng": Span(0, kernel.LCG_MODULUS - 1),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        board = invariants.tiers(state, values)
        return {
            "stepsLeft": int(values.steps - state.step),
            "dealt": int(state.gold),
            "goldToGo": int(max(0, values.target_gold - state.gold)),
            "items": len(board) - board.count(0),
            "freeSlots": board.count(0),
            "board": board,
        }

    def seen(self, state: State, values: Values, spec: Spec, seat: int) -> dict[str, Any]:
        return self.view(state, values, spec) | {"rng": None}


GENRE = Merge()
