"""One compiled loop over either kernel, which follows plans and notes every wave."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.genres.tower_defense.genre import FULL, GENRE, TowerDefense
from ashdeck.genres.tower_defense.limits import BINS, MAX_ENEMY_KINDS
from ashdeck.genres.tower_defense.review import MAX_EFFORT, most_effort, most_in_waves
from ashdeck.genres.tower_defense.rules import NEXT_WAVE, can_buy, lives_margin, slot_and_option
from ashdeck.labs.declaring import Pacer, Sample
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, PLAYING, Bot, next_action
from ashdeck.machine.jit import inlined, pasted

FOUGHT, LEAKY, LOST, LIVES_LOST, LIVES_LEFT, GOLD_UNSPENT, LEAKS = range(7)
FELL = LEAKS + MAX_ENEMY_KINDS
"""A wave's notes are these totals, then the leaks of each kind, then the kills in each bin."""
_FAILED = np.iinfo(np.int64).min
_EFFORT_A_BODY = 100


class _Job(NamedTuple):
    bot: Bot
    plans: Array
    """A row holds purchases and ends with NEXT_WAVE. Each is made as soon as the gold allows."""
    seeds: Array
    margins: Array
    """Written: the lives margin of each plan on each seed, which is above 0 exactly for a win."""
    notes: Array
    """Added to: a row a wave, if it has any rows."""


@pasted
def _follow(kernel: Any, state: Any, values: Any, memory: Any, job: _Job) -> None:
    bot, plans, seeds, margins, notes = job
    for game in range(margins.size):
        plan, index = divmod(game, len(seeds))
        kernel.reset(state, values, seeds[index])
        memory.rng = seeds[index]
        made = steps = 0
        while state.result == PLAYING:
            action = plans[plan, made]
            slot, option = slot_and_option(values, action)
            if action == NEXT_WAVE:
                action = next_action(kernel.choose, state, values, bot, memory, steps)
            elif can_buy(state, values, slot, option):
                made += 1
            else:
                action = NEXT_WAVE
            wave, lives, leaked, gold = state.wave, state.lives, state.leaks, state.gold
            kernel.step(state, values, action)
            steps += 1
            if action == NEXT_WAVE and len(notes):
                notes[wave, FOUGHT] += 1
                notes[wave, LEAKY] += state.leaks > leaked
                notes[wave, LOST] += state.lives == 0
                notes[wave, LIVES_LOST] += lives - state.lives
                notes[wave, LIVES_LEFT] += state.lives
                notes[wave, GOLD_UNSPENT] += gold
                kernel.measure(state, values, notes, wave)
        margins[plan, index] = _FAILED if state.result == ERROR else lives_margin(state, values)


@inlined
def _note_quick(state: Any, values: Any, notes: Array, wave: int) -> None:
    for enemy in range(state.wave_size):
        leak, kill = LEAKS + state.enemy_kind[enemy], state.enemy_fell[enemy] // values.bin_size
        notes[wave, leak if state.enemy_hp[enemy] else FELL + kill] += 1


@inlined
def _note_full(state: Any, values: Any, notes: Array, wave: int) -> None:
    for kind in range(values.enemies_rows):
        notes[wave, LEAKS + kind] += state.kind_leaks[kind]
    for place in range(BINS):
        notes[wave, FELL + place] += state.fell[place]


@functools.cache
def _loop(is_full: bool) -> Callable[..., None]:
    genre, note = (FULL, _note_full) if is_full else (GENRE, _note_quick)
    return replace(genre.kernel, measure=note).bind(_follow)


class Driver:
    """Plays one game's plans, or notes its waves."""

    def __init__(self, game: Game) -> None:
        assert isinstance(game.simulator, TowerDefense)
        self.game, self.genre, is_full = (
            game,
            game.simulator,
            isinstance(game.simulator, type(FULL)),
        )
        self._buffers, self._loop = self.genre.buffers(game.spec), _loop(is_full)
        self.values = self._buffers[1]
        spec = game.spec
        self.effort = (
            1 + _EFFORT_A_BODY * sum(most_in_waves(spec)) if is_full else most_effort(spec)
        )
        """About one game's cost, in the units of `MAX_EFFORT`."""

    def pacer(self, sample: Sample, games: int) -> Pacer:
        return Pacer(sample.runner, games, MAX_EFFORT // self.effort)

    def margins(self, bot: Bot, plans: Sequence[tuple[int, ...]], seeds: Array) -> Array:
        """By plan and seed. After a plan's last purchase the bot plays on."""
        return self._play(bot, plans, seeds, np.zeros((0, 0), np.int64))

    def notes(self, sample: Sample) -> Array:
        """A row for each wave, added up over the sample as the game's bot plays it."""
        notes = np.zeros((self.values.wave_count, FELL + BINS), np.int64)
        pacer = self.pacer(sample, sample.seeds.count)
        pacer.follow(self.game, sample.seeds, lambda bot, some: self._play(bot, [()], some, notes))
        return notes

    def _play(self, bot: Bot, plans: Sequence[Any], seeds: Array, notes: Array) -> Array:
        width = 1 + max(map(len, plans))
        padded = np.array([plan + (NEXT_WAVE,) * (width - len(plan)) for plan in plans], np.int64)
        margins = np.empty((len(plans), len(seeds)), np.int64)
        for plan, index in self._failures(_Job(bot, padded, seeds, margins, notes)):
            self._failures(_Job(bot, padded[[plan]], seeds[[index]], margins[:1, :1].copy(), notes))
            why = self.genre.explain_error(*self._buffers[:2], self.game.spec)
            raise InputError(f"Seed {seeds[index]}: {why}")
        return margins

    def _failures(self, job: _Job) -> Array:
        self._loop(*self._buffers, job)
        return np.argwhere(job.margins == _FAILED)
