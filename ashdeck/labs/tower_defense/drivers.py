"""Compiled loops over tower defense's own kernel: one follows plans, and one notes every wave."""

from ashdeck.genres.tower_defense.bots import choose
from ashdeck.genres.tower_defense.kernel import (
    NEXT_WAVE,
    can_buy,
    measure,
    reset,
    slot_and_option,
    step,
)
from ashdeck.genres.tower_defense.layout import Rules, State
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.jit import compiled

FOUGHT, LEAKY, LOST, LIVES_LOST, LIVES_LEFT, GOLD_UNSPENT = range(6)
WAVE_TOTALS = 6


@compiled
def play_plans(
    state: State, rules: Rules, bot: int, plans: Array, seeds: Array, margins: Array
) -> None:
    """Write the lives margin of each plan on each seed; it is above 0 exactly for a win.

    A row of `plans` holds purchases and ends with NEXT_WAVE. Each is made as soon as the gold
    allows, and after the last the bot plays on.
    """
    for plan in range(len(plans)):
        for index in range(len(seeds)):
            reset(state, rules, seeds[index])
            made = 0
            while state.result == PLAYING:
                action = plans[plan, made]
                slot, option = slot_and_option(rules, action)
                if action == NEXT_WAVE:
                    action = choose(state, rules, bot)
                elif can_buy(state, rules, slot, option):
                    made += 1
                else:
                    action = NEXT_WAVE
                step(state, rules, action)
            margins[plan, index] = measure(state, rules)[1]


@compiled
def tally_waves(
    state: State, rules: Rules, bot: int, script: Array, seeds: Array, totals: Array, leaks: Array
) -> None:
    """Add to `totals` (wave, WAVE_TOTALS) and to `leaks` (wave, kind of enemy)."""
    for seed in seeds:
        reset(state, rules, seed)
        steps = 0
        while state.result == PLAYING:
            action = script[steps % len(script)] if len(script) else choose(state, rules, bot)
            wave, lives, leaked, gold = state.wave, state.lives, state.leaks, state.gold
            step(state, rules, action)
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
