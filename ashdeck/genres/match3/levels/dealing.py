"""All the luck of a level: the deal, the gems and items that fall in, shuffles and spreaders."""

from typing import Any

from ashdeck.genres.match3 import bitboard
from ashdeck.genres.match3.kernel import SHUFFLE_TRIES
from ashdeck.genres.match3.levels.buffers import (
    DOWN,
    FRESH,
    HIGH,
    HUES,
    ITEM_GOAL,
    ITEMS,
    LOW,
    MIDDLE,
    MOVING_SETS,
    RIGHT,
    SPREADERS,
    TOPS,
    State,
    Values,
)
from ashdeck.genres.match3.levels.lines import (
    beside,
    exchange,
    find_swaps,
    first_cell,
    gems_of,
    line_starts,
    nth_index,
    plain_gems,
)
from ashdeck.genres.match3.levels.wide import NONE, Cells, cell_at, count, halves, joined, sets_of
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import minstd, remainder, roll

DEAL_TRIES = 200
"""A board that has no swap after so many deals is left dead."""
PATIENCE = 100
"""Rounds of redrawing, after which a deal gives up its weights and its fixed colours."""


@subroutine
def _draw(state: State, values: Values, cells: Cells, is_weighted: bool) -> None:
    """Give each cell a new colour, in reading order."""
    board, words = sets_of(state), halves(cells)
    first = _drawn(state, values, words[0], is_weighted)
    second = _drawn(state, values, words[1], is_weighted)
    board[LOW] = board[LOW] & ~cells | joined(first[0], second[0])
    board[MIDDLE] = board[MIDDLE] & ~cells | joined(first[1], second[1])
    board[HIGH] = board[HIGH] & ~cells | joined(first[2], second[2])


@inlined
def _drawn(state: State, values: Values, word: Any, is_weighted: bool) -> bitboard.Planes:
    planes, rng = (bitboard.NONE, bitboard.NONE, bitboard.NONE), state.rng
    while word != bitboard.NONE:
        cell = bitboard.first_cell(word)
        word ^= cell
        rng = minstd(rng)
        if is_weighted:
            ticket, colour = remainder(rng, values.weight_sums[HUES - 1]), 0
            for earlier in range(HUES - 1):
                colour += ticket >= values.weight_sums[earlier]
        else:
            colour = remainder(rng, values.colours)
        planes = bitboard.painted(planes, cell, colour)
    state.rng = rng
    return planes


@inlined
def refill(state: State, values: Values) -> None:
    """Colour the fresh gems. One at the top is an item instead, if the goal still lacks one."""
    board = sets_of(state)
    fresh, items = board[FRESH], count(board[ITEMS])
    board[FRESH] = NONE
    state.refilled += count(fresh)
    tops = fresh & sets_of(values)[TOPS]
    if items < min(values.items_at_once, values.items_wanted - state.got[ITEM_GOAL]) and tops:
        item = cell_at(nth_index(tops, roll(state, count(tops))))
        board[ITEMS] |= item
        fresh ^= item
    _draw(state, values, fresh, values.is_weighted != 0)


@subroutine
def _line_breakers(state: State, loose: Cells) -> Cells:
    """Of every three in line, the first that is `loose`, or else the first."""
    across, downward = line_starts(gems_of(sets_of(state)))
    found = NONE
    for starts, reach in (across, RIGHT), (downward, DOWN):
        second = starts & ~loose & loose >> reach
        third = starts & ~loose & ~second & loose >> 2 * reach
        found |= starts & ~(second | third) | second << reach | third << 2 * reach
    return found


@subroutine
def deal(state: State, values: Values, loose: Cells) -> None:
    """Colour these gems, redraw one of every three in line, and start over if there is no swap."""
    is_strained = False
    for _ in range(DEAL_TRIES):
        redrawn, rounds = loose, 0
        while True:
            _draw(state, values, redrawn, values.is_weighted != 0 and not is_strained)
            rounds += 1
            is_strained |= rounds == PATIENCE
            redrawn = _line_breakers(state, NONE if rounds >= PATIENCE else loose)
            if not redrawn:
                break
        if find_swaps(sets_of(state)):
            return


@subroutine
def reshuffle(state: State, values: Values) -> None:
    """Shuffle the plain gems until they have a swap and no line; failing that, deal new ones."""
    state.reshuffles += 1
    state.stuck = 0
    board = sets_of(state)
    moved = loose = plain_gems(board)
    for _ in range(SHUFFLE_TRIES):
        while moved:
            here = first_cell(moved)
            moved ^= here
            there = cell_at(roll(state, values.height) * DOWN + roll(state, values.width) * RIGHT)
            if there & loose & ~here:
                exchange(board, here | there)
        moved = _line_breakers(state, loose)
        if not moved:
            if find_swaps(board):
                return
            moved = loose
    deal(state, values, loose)


@inlined
def spread(state: State) -> None:
    """A spreader takes one of the plain gems beside them."""
    board = sets_of(state)
    prey = beside(board[SPREADERS]) & plain_gems(board)
    if prey:
        cell = cell_at(nth_index(prey, roll(state, count(prey))))
        for index in range(MOVING_SETS):
            board[index] &= ~cell
        board[SPREADERS] |= cell
        state.grown += 1
