"""The defense that an amount of gold buys against one wave, and how it then fares."""

from collections import Counter
from typing import NamedTuple

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.genres.tower_defense.genre import FULL, TowerDefense
from ashdeck.genres.tower_defense.rules import NEXT_WAVE
from ashdeck.labs.tower_defense.spending import spend_on_wave
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR


class Bought(NamedTuple):
    kinds: list[int]
    levels: list[int]
    """Both by slot."""
    spent: int
    damage: float
    unreachable_hp: float
    """The HP of the enemies that none of these towers can hit."""


class Shopper:
    def __init__(self, game: Game) -> None:
        assert isinstance(game.simulator, TowerDefense)
        self._spec, self._genre = game.spec, game.simulator
        self._planning, self._playing = FULL.buffers(game.spec), self._genre.buffers(game.spec)

    def buy(self, wave: int, gold: int) -> Bought:
        """`wave` counts from 0."""
        state, values, memory = self._planning
        spend_on_wave(state, values, memory, wave, gold)
        hp, damage, slots = memory.hp[0], memory.damage[0], slice(values.slot_count)
        towers = state.tower_kind[slots].tolist(), state.tower_level[slots].tolist()
        return Bought(
            *towers, gold - int(state.gold), sum(damage.tolist()), sum(hp[damage == 0].tolist())
        )

    def play(self, wave: int, bought: Bought, seeds: Array) -> Counter[str]:
        """Totals over the seeds: the `hp` that came, that `dealt`, and the `leaky` waves."""
        (state, values, _), kernel, totals = self._playing, self._genre.kernel, Counter[str]()
        slots = len(bought.kinds)
        for seed in seeds.tolist():
            kernel.reset(state, values, seed)
            state["wave"] = wave
            state["tower_kind"][:slots], state["tower_level"][:slots] = bought.kinds, bought.levels
            kernel.step(state, values, NEXT_WAVE)
            if state["result"] == ERROR:
                why = self._genre.explain_error(state, values, self._spec)
                raise InputError(f"Seed {seed}: {why}")
            hp, dealt, leaks = (int(state[field]) for field in ("spawned_hp", "dealt", "leaks"))
            totals.update(hp=hp, dealt=dealt, leaky=int(leaks > 0))
        return totals
