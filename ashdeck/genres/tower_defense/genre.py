"""Joins tower defense's declaration to its two kernels."""

from typing import Any, ClassVar

from ashdeck.core.errors import InputError
from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Extra, Genre
from ashdeck.genres.tower_defense import bots, derived, info, invariants, kernel, scene
from ashdeck.genres.tower_defense.full import bots as full_bots
from ashdeck.genres.tower_defense.full import derived as full_derived
from ashdeck.genres.tower_defense.full import invariants as full_invariants
from ashdeck.genres.tower_defense.full import kernel as full_kernel
from ashdeck.genres.tower_defense.full.layout import Field
from ashdeck.genres.tower_defense.full.watching import Frame, watch
from ashdeck.genres.tower_defense.idle_values import idle_paths
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.genres.tower_defense.limits import MAX_ALIVE, MAX_WORK
from ashdeck.genres.tower_defense.maps import is_mapped, slot_names
from ashdeck.genres.tower_defense.review import (
    is_quick,
    list_warnings,
    most_in_waves,
    refuse_faults,
)
from ashdeck.genres.tower_defense.rosters import rosters, tower_levels
from ashdeck.genres.tower_defense.rules import NEXT_WAVE, kind_of, price_of, slot_and_option
from ashdeck.genres.tower_defense.terms import TERMS
from ashdeck.genres.tower_defense.words import gained_traits, listed_enemies


class TowerDefense(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    warnings = staticmethod(list_warnings)
    idle_paths = staticmethod(idle_paths)
    derivation: ClassVar[Any] = staticmethod(derived.derive)
    conservation = "damageConserved"
    action_effort = 600
    gift_table = "towers"

    def fullest(self) -> "TowerDefense":
        return FULL

    def suited_to(self, spec: Spec) -> "TowerDefense":
        suited = GENRE if is_quick(spec) else FULL
        if type(self) is type(suited):
            return self
        return suited.with_gifts(spec, self.gifts) if self.gifts else suited

    def derive(self, values: Values, spec: Spec) -> None:
        """Each gift takes the empty slot from which it reaches most of the path."""
        super().derive(values, spec)
        empty = list(range(values.slot_count))
        for kind in self.gifts:
            if not empty:
                raise InputError(
                    f"There is no slot for {len(self.gifts)} free towers. "
                    f"Add one to {'spots' if is_mapped(spec) else 'slots'}."
                )
            empty.remove(slot := empty[values.coverage[empty, kind].argmax()])
            values.gift_kind[slot], values.gift_level[slot] = kind, 1

    def check(self, spec: Spec) -> None:
        super().check(spec)
        refuse_faults(spec)

    def actions(self, spec: Spec) -> list[str]:
        names = ["wave"]
        for slot in range(len(slot_names(spec))):
            names += [*(f"build {slot} {kind}" for kind in spec.names("towers")), f"upgrade {slot}"]
        return names

    def step_limit(self, spec: Spec) -> int:
        waves, script = spec.params["waveCount"], spec.script
        scripted = -(-waves // script.count("wave")) * len(script) if script else 0
        return max(scripted, waves + len(slot_names(spec)) * spec.params["maxLevel"])

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        if action == NEXT_WAVE:
            waves = rosters(spec)
            return f"Start wave {state.wave + 1} ({listed_enemies(waves[state.wave % len(waves)])})"
        slot, option = slot_and_option(values, action)
        place, level = slot_names(spec)[slot], state.tower_level[slot]
        tower = spec.names("towers")[kind_of(state, values, slot, option)]
        levels = tower_levels(spec)[tower]
        is_upgrade = option == values.towers_rows
        if is_upgrade != bool(level):
            return f"Nothing: {place} {'has no tower' if is_upgrade else 'is taken'}"
        if level == len(levels):
            return f"Nothing: {tower} at {place} is at the highest level"
        price = price_of(state, values, slot, option)
        if price > state.gold:
            return f"Nothing: {'the upgrade' if is_upgrade else tower} costs {price:,} gold"
        deal = f"for {price:,} gold{gained_traits(levels, level + 1)}"
        if is_upgrade:
            return f"Upgrade {tower} at {place} to level {level + 1} {deal}"
        return f"Build {tower} at {place} {deal}"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, slots = spec.params, len(slot_names(spec))
        counts, bounties = most_in_waves(spec), sum(most_in_waves(spec, "bounty"))
        steps = sum(n * wave.size for n, wave in enumerate(rosters(spec)))
        hp = sum(most_in_waves(spec, "hp")) + steps * params["waveHpStep"]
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
        names, levels = spec.names("towers"), state.tower_level[: values.slot_count].tolist()
        return {
            "towers": [names[state.tower_kind[slot]] for slot, n in enumerate(levels) if n],
            "levels": levels,
        }


class FullTowerDefense(TowerDefense, parts=(full_bots, info, full_invariants, full_kernel, scene)):
    """It plays any spec, and those that the quick kernel can play exactly as that does."""

    derivation = staticmethod(full_derived.derive)
    extras: ClassVar = {"watch": Extra(watch, scratch=(Field, Frame))}
    default_games = 1000
    action_effort = 10_000
    hopeless_after = 8
    """A game past a limit of play can take seconds to fail, so `simulate` tries these first."""

    def derive(self, values: Values, spec: Spec) -> None:
        values.is_mapped = is_mapped(spec)
        super().derive(values, spec)

    def explain_error(self, state: Any, values: Any, spec: Spec) -> str:
        if state.work > MAX_WORK:
            return (
                f"By wave {state.wave + 1} the game had taken {MAX_WORK:,} steps, which is the "
                "limit. Use fewer or faster enemies, or towers that hit harder and less often."
            )
        return (
            f"Wave {state.wave + 1} had more than {MAX_ALIVE:,} enemies on the map at once, which "
            "is the limit. Spread its groups out, or lower their counts or those in splits."
        )


GENRE, FULL = TowerDefense(), FullTowerDefense()
