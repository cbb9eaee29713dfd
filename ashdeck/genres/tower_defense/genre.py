"""Joins tower defense's declaration to its kernel."""

from typing import Any

from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Genre
from ashdeck.genres.tower_defense import bots, info, invariants, kernel, scene
from ashdeck.genres.tower_defense.derived import derive_values, full_rows, place_gifts
from ashdeck.genres.tower_defense.kernel import NEXT_WAVE, kind_of, price_of, slot_and_option
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.genres.tower_defense.review import list_warnings, refuse_faults, waves_fought
from ashdeck.genres.tower_defense.terms import TERMS


class TowerDefense(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    warnings = staticmethod(list_warnings)
    conservation = "damageConserved"
    action_effort = 600
    gift_table = "towers"

    def derive(self, values: Values, spec: Spec) -> None:
        derive_values(values, spec)
        place_gifts(values, self.gifts)

    def check(self, spec: Spec) -> None:
        super().check(spec)
        refuse_faults(spec)

    def actions(self, spec: Spec) -> list[str]:
        names = ["wave"]
        for slot in range(len(spec.rows("slots"))):
            names += [*(f"build {slot} {kind}" for kind in spec.names("towers")), f"upgrade {slot}"]
        return names

    def step_limit(self, spec: Spec) -> int:
        waves, script = spec.params["waveCount"], spec.script
        scripted = -(-waves // script.count("wave")) * len(script) if script else 0
        return max(scripted, waves + len(spec.rows("slots")) * spec.params["maxLevel"])

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        if action == NEXT_WAVE:
            count = values.waves_count[state.wave % values.waves_rows]
            return f"Start wave {state.wave + 1} ({count} {'enemy' if count == 1 else 'enemies'})"
        slot, option = slot_and_option(values, action)
        place, level = spec.names("slots")[slot], state.tower_level[slot]
        tower = spec.names("towers")[kind_of(state, values, slot, option)]
        is_upgrade = option == values.towers_rows
        if is_upgrade != bool(level):
            return f"Nothing: {place} {'has no tower' if is_upgrade else 'is taken'}"
        if level == values.max_level:
            return f"Nothing: {tower} at {place} is at the highest level"
        price = price_of(state, values, slot, option)
        if price > state.gold:
            return f"Nothing: {'the upgrade' if is_upgrade else tower} costs {price:,} gold"
        if is_upgrade:
            return f"Upgrade {tower} at {place} to level {level + 1} for {price:,} gold"
        return f"Build {tower} at {place} for {price:,} gold"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, enemies, slots = spec.params, full_rows(spec, info.ENEMIES), len(spec.rows("slots"))
        counts = [wave["count"] for wave in waves_fought(spec)]
        toughest = max(enemy["hp"] for enemy in enemies)
        hp = sum(count * (toughest + n * params["waveHpStep"]) for n, count in enumerate(counts))
        bounties = sum(counts) * max(enemy["bounty"] for enemy in enemies)
        income = bounties * params["bountyPercent"] // 100 + len(counts) * params["waveReward"]
        return {
            "wave": Span(0, len(counts)),
            "lives": Span(0, params["startLives"]),
            "gold": Span(0, params["startGold"] + income),
            "earned": Span(0, income),
            "purchases": Span(0, slots * params["maxLevel"]),
            "spawned": Span(0, sum(counts)),
            "kills": Span(0, sum(counts)),
            "leaks": Span(0, sum(counts)),
            "dealt": Span(0, hp),
            "leakedHp": Span(0, hp),
            "towers": Span(0, len(spec.rows("towers")) - 1, slots),
            "levels": Span(0, params["maxLevel"], slots),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        names, levels = spec.names("towers"), state.tower_level[: values.slots_rows].tolist()
        return {
            "towers": [names[state.tower_kind[slot]] for slot, n in enumerate(levels) if n],
            "levels": levels,
        }


GENRE = TowerDefense()
