"""Counts a sheet's things as they reach a hand or a shop, and as moves take them."""

import functools
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.game import Game
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING, Bot, next_action
from ashdeck.machine.jit import inlined, pasted, subroutine
from ashdeck.machine.native import KERNEL
from ashdeck.sheets.compiler.buffers import (
    COUNT,
    LOG_ENTRIES,
    LOG_WORDS,
    LOGGED,
    NEXT,
    PLAYER,
    RECORDS,
    ROW,
    Entry,
    Layout,
)
from ashdeck.sheets.language.program import THING_BITS
from ashdeck.sheets.limits import MAX_MOVES
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.studies.cards.counting import BUYING, PLAYING_CARDS, TAKING, Counted, Way
from ashdeck.studies.cards.sheet_roles import Move, Roles

_MOVED, _NO_WAY, _SUPPLY = Entry.MOVED.value, -1, 0


class _Job(NamedTuple):
    bot: Bot
    seeds: Array
    most_steps: int
    arena: int
    record_words: int
    log: int
    first_seat: int
    action_bits: int
    ways: Array
    """By action."""
    piles: Array
    """By way: the record of its pile, or _SUPPLY for the table's own rows."""
    counted: Counted
    moves: Array
    stamps: Array
    """By way and thing: the last step at which it was within reach, and its row then."""


class SheetCounter:
    def __init__(self, game: Game, table: str) -> None:
        self.game, self.simulator = game, rule_simulator(game)
        roles, self._moves = Roles(self.simulator.book, table), dict[Way, list[Move]]()
        if plays := roles.plays:
            is_hand = roles.is_hand(plays[0].pile)
            self._moves[PLAYING_CARDS if is_hand else Way("Came up", "Chosen", "Not chosen")] = (
                plays
            )
        if takes := [move for move in roles.takes if move.pile == roles.takes[0].pile]:
            way = BUYING if roles.buys else TAKING
            self._moves[way._replace(came="Chances") if takes[0].pile is None else way] = takes
        self.ways = tuple(self._moves)

    def count(self, bot: Bot, seeds: Array, counted: Counted) -> None:
        spec, layout = self.game.spec, Layout(self.simulator.book.program)
        ways, piles = np.full(2**layout.action_bits, _NO_WAY), []
        for way, moves in enumerate(self._moves.values()):
            ways[[move.action for move in moves]] = way
            piles.append(_SUPPLY if moves[0].pile is None else layout.piles[moves[0].pile])
        job = _Job(
            bot, seeds, self.simulator.step_limit(spec), layout.arena, layout.record_words,
            layout.log, layout.first_seat, layout.action_bits, ways, np.array(piles), counted,
            np.empty(MAX_MOVES, np.int64), np.zeros((len(piles), RECORDS), np.int64),
        )  # fmt: skip
        _compiled_loop()(*self.simulator.buffers(spec), job)


@inlined
def _link(job: _Job, state: Array, thing: int, part: int) -> int:
    word = state[job.arena + thing * job.record_words + part // 4]
    return word >> 16 * (part % 4) & 0xFFFF


@inlined
def _way_and_thing(job: _Job, move: int) -> tuple[int, int]:
    return job.ways[move & len(job.ways) - 1], move >> job.action_bits & 2**THING_BITS - 1


@subroutine
def _count_arrivals(job: _Job, state: Array, way: int, tick: int) -> None:
    """A thing is new if it was not there a step ago, or if the log has it leave and come back."""
    pile, stamps = job.piles[way], job.stamps[way]
    for entry in range(min(state[LOGGED], LOG_ENTRIES)):
        at = job.log + entry * LOG_WORDS
        if state[at] == _MOVED and state[at + 4] == pile and state[at + 3] != pile:
            stamps[state[at + 2]] = 0
    thing = pile
    for _ in range(_link(job, state, pile, COUNT)):
        thing = _link(job, state, thing, NEXT)
        row = _link(job, state, thing, ROW)
        job.counted.came[way, row] += stamps[thing] != (tick - 1 << 16) + row
        stamps[thing] = (tick << 16) + row


@subroutine
def _count_chances(job: _Job, state: Array, way: int, tick: int, legal: int) -> None:
    for move in job.moves[:legal]:
        its_way, thing = _way_and_thing(job, move)
        if its_way == way and job.stamps[way, thing] != tick:
            job.stamps[way, thing] = tick
            job.counted.came[way, _link(job, state, thing, ROW)] += 1


@pasted
def _count(kernel: Any, state: Any, values: Any, memory: Any, job: _Job) -> None:
    tick, used, first = 0, job.counted.used, job.counted.first
    for game in range(len(job.seeds)):
        kernel.reset(state, values, job.seeds[game])
        kernel.reset_memory(memory, values, job.seeds[game])
        steps, tick = 0, tick + 2
        while kernel.result(state, values) == PLAYING and steps < job.most_steps:
            tick += 1
            is_first_seat = state[PLAYER] <= job.first_seat
            for way in range(len(job.piles)):
                if job.piles[way] != _SUPPLY:
                    _count_arrivals(job, state, way, tick)
                elif is_first_seat:
                    _count_chances(job, state, way, tick, kernel.legal(state, values, job.moves))
            move = next_action(kernel.choose, state, values, job.bot, memory, steps)
            way, thing = _way_and_thing(job, move)
            steps += 1
            if is_first_seat and way != _NO_WAY and kernel.result(state, values) == PLAYING:
                row = _link(job, state, thing, ROW)
                used[game, way, row] += 1
                first[game, way, row] = first[game, way, row] or steps
            kernel.step(state, values, move)


@functools.cache
def _compiled_loop() -> Any:
    return KERNEL.bind(_count)
