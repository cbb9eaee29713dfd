"""Compiled loops over tower defense's own kernel: one follows plans, and one notes every wave."""

from ashdeck.genres.tower_defense.bots import choose
from ashdeck.genres.tower_defense.kernel import (
    NEXT_WAVE,
    can_buy,
    lives_margin,
    reset,
    slot_and_option,
    step,
)
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING, Bot, next_action
from ashdeck.machine.jit import compiled
from ashdeck.machine.rng import BaseMemory

FOUGHT, LEAKY, LOST, LIVES_LOST, LIVES_LEFT, GOLD_UNSPENT = range(6)
WAVE_TOTALS = 6


@compiled
def play_plans(
    state: State,
    values: Values,
    memory: BaseMemory,
    bot: Bot,
    plans: Array,
    seeds: Array,
    margins: Array,
) -> None:
    """Write the lives margin of each plan on each seed; it is above 0 exactly for a win.

    A row of `plans` holds purchases and ends with NEXT_WAVE. Each is made as soon as the gold
    allows, and after the last the bot plays on.
    """
    for plan in range(len(plans)):
        for index in range(len(seeds)):
            reset(state, values, seeds[index])
            memory.rng = seeds[index]
            made = 0
            while state.result == PLAYING:
                action = plans[plan, made]
                slot, option = slot_and_option(values, action)
                if action == NEXT_WAVE:
                    action = choose(state, values, bot, memory)
                elif can_buy(state, values, slot, option):
                    made += 1
                else:
                    action = NEXT_WAVE
                step(state, values, action)
            margins[plan, index] = lives_margin(state, values)


@compiled
def tally_waves(
    state: State,
    values: Values,
    memory: BaseMemory,
    bot: Bot,
    seeds: Array,
    totals: Array,
    leaks: Array,
) -> None:
    """Add to `totals` (wave, WAVE_TOTALS) and to `leaks` (wave, kind of enemy)."""
    for seed in seeds:
        reset(state, values, seed)
        memory.rng = seed
        steps = 0
        while state.result == PLAYING:
            action = next_action(choose, state, values, bot, memory, steps)
            wave, lives, leaked, gold = state.wave, state.lives, state.leaks, state.gold
            step(state, values, action)
            steps += 1
            if action != NEXT_WAVE:
                continue
            totals[wave, FOUGHT] += 1
            totals[wave, LEAKY] += state.leaks > leaked
            totals[wave, LOST] += state.lives == 0
            totals[wave, LIVES_LOST] += lives - state.lives
            totals[wave, LIVES_LEFT] += state.lives
            totals[wave, GOLD_UNSPENT] += gold
            for enemy in range(state.wave_size):
                leaks[wave, state.enemy_kind[enemy]] += state.enemy_hp[enemy] > 0
