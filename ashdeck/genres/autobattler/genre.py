"""Joins the auto-battler's declaration to its kernel."""

from typing import Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.simulator import Span
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.genres.autobattler import bots, info, invariants, kernel, scene
from ashdeck.genres.autobattler.derived import derive
from ashdeck.genres.autobattler.kernel import enemy_range, is_legal, level_price, wages
from ashdeck.genres.autobattler.layout import (
    BENCH,
    BUY,
    COPIES,
    FIELD,
    FIGHT,
    LEVEL,
    MAX_BENCH,
    MAX_COPIES,
    MAX_FIELD,
    MAX_GIFTS,
    MAX_KINDS,
    MAX_SHOP,
    REROLL,
    SELL,
    STARS,
    State,
    Values,
)
from ashdeck.genres.autobattler.readouts import enemy_bound, interest
from ashdeck.genres.autobattler.terms import TERMS
from ashdeck.genres.genre import Extra, Genre

ACTIONS = (
    "fight",
    "reroll",
    "level",
    *(f"buy {slot}" for slot in range(MAX_SHOP)),
    *(f"field {slot}" for slot in range(MAX_BENCH)),
    *(f"bench {slot}" for slot in range(MAX_FIELD)),
    *(f"sell {slot}" for slot in range(MAX_BENCH)),
)
_ATTEMPTS = {
    "fight": "a fight",
    "reroll": "a reroll",
    "level": "buying a level",
    "buy": "buying the shop's unit",
    "field": "fielding the bench's unit",
    "bench": "benching the field's unit",
    "sell": "selling the bench's unit",
}


class AutoBattler(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    passes = (FIGHT, *range(FIELD, BENCH))  # a piece may take the place of its twin
    derivation = staticmethod(derive)
    derives_uncompiled = True
    conservation = "goldConserved"
    action_effort = 100
    hidden_piles = ("pool",)
    gift_table = "units"
    extras = FrozenDict(
        enemy_bound=Extra(enemy_bound), interest=Extra(interest), level_price=Extra(level_price)
    )

    def warnings(self, spec: Spec) -> list[str]:
        units, top = spec.rows("units"), _top_level(spec)
        found = [
            f"{unit['name']} unlocks at level {unit['level']}, but the highest level is {top}, "
            "so the shop never offers it."
            for unit in units
            if unit["level"] > top
        ]
        for trait in spec.rows("traits"):
            members = sum(unit["trait"] == trait["name"] and unit["copies"] > 0 for unit in units)
            if trait["size"] > min(members, top):
                found.append(
                    f"The trait {trait['name']} needs {trait['size']} different units, but at most "
                    f"{min(members, top)} can take the field, so its bonus never applies."
                )
        return found

    def derive(self, values: Values, spec: Spec) -> None:
        super().derive(values, spec)
        if gifts := len(self.gifts):
            room = min(MAX_GIFTS, values.start_level + values.bench_size)
            if gifts > min(room, MAX_KINDS * MAX_COPIES - values.units_copies.sum()):
                raise InputError(
                    "There is no room for free units. Raise benchSize, or lower a unit's copies."
                )
            values.gifts, values.gift_kind[:gifts] = gifts, self.gifts

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return ACTIONS

    def step_limit(self, spec: Spec) -> int:
        return spec.params["rounds"] * spec.params["actionLimit"]

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        if not is_legal(state, values, action):
            verb, _, slot = ACTIONS[action].partition(" ")
            return f"Nothing: {_ATTEMPTS[verb]}{slot and f' {int(slot) + 1}'} is not possible now"
        if action == FIGHT:
            least, most = enemy_range(values, state.round_number)
            return f"Fight with power {state.power:,} against {least:,} to {most:,}"
        if action == REROLL:
            return f"Reroll the shop for {values.reroll_cost} gold"
        if action == LEVEL:
            return f"Buy level {state.level + 1} for {level_price(state, values)} gold"
        if action < FIELD:
            kind = state.shop[action - BUY]
            star = ", making a star" if state.owned[kind] % 3 == 2 else ""
            return f"Buy {spec.names('units')[kind]} for {values.units_cost[kind]} gold{star}"
        if action < BENCH:
            text = f"Field {scene.piece_name(spec, state.bench[action - FIELD])}"
            if state.in_field == state.level:
                text += f" in place of {scene.piece_name(spec, state.field[state.weakest])}"
            return text
        if action < SELL:
            return f"Bench {scene.piece_name(spec, state.field[action - BENCH])}"
        piece = state.bench[action - SELL]
        price = values.units_cost[piece // STARS] * COPIES[piece % STARS]
        return f"Sell {scene.piece_name(spec, piece)} for {price} gold"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, values = spec.params, self.pack(spec)
        rounds, top, kinds = params["rounds"], _top_level(spec), len(spec.rows("units"))
        copies = values.units_copies.tolist()
        pay = max(wages(values, rounds), wages(values, -rounds))
        gold = int(params["startGold"] + (rounds - 1) * (pay + params["interestCap"]))
        return {
            "round": Span(1, rounds),
            "actionsLeft": Span(0, params["actionLimit"]),
            "hp": Span(0, params["playerHp"]),
            "gold": Span(0, gold),
            "dealt": Span(0, gold),
            "spent": Span(0, gold),
            "level": Span(params["startLevel"], top),
            "streak": Span(-rounds, rounds),
            "roundsWon": Span(0, rounds),
            "power": Span(0, top * int(values.piece_power.max())),
            "lastEnemy": Span(0, int(enemy_range(values, rounds)[1])),
            "bought": Span(0, self.step_limit(spec)),
            "unitCount": Span(0, sum(copies)),
            "shop": Span(0, kinds - 1, params["shopSize"]),
            "field": Span(0, kinds - 1, top),
            "fieldStars": Span(1, STARS, top),
            "bench": Span(0, kinds - 1, params["benchSize"]),
            "benchStars": Span(1, STARS, params["benchSize"]),
            "pool": Span(0, max(copies), kinds),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        names = spec.names("units")
        field, bench = state.field[: state.in_field], state.bench[: state.in_bench]
        return {
            "round": int(state.round_number),
            "dealt": int(state.earned),
            "unitCount": sum(COPIES[piece % STARS] for piece in invariants.held_pieces(state)),
            "shop": [names[kind] for kind in state.shop[: state.in_shop]],
            "field": [names[kind] for kind in field // STARS],
            "fieldStars": (field % STARS + 1).tolist(),
            "bench": [names[kind] for kind in bench // STARS],
            "benchStars": (bench % STARS + 1).tolist(),
            "pool": np.bincount(state.pool[: state.in_pool], minlength=len(names)).tolist(),
        }


def _top_level(spec: Spec) -> int:
    return max(spec.params["startLevel"], spec.params["maxLevel"])


GENRE = AutoBattler()
