"""Runs a sheet's kernels on buffers between forbidden pages, so that a stray access kills."""

import ctypes
import mmap

import numpy as np

from ashdeck.machine.driver import ERROR, PLAYING
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Layout
from ashdeck.sheets.compiler.kernel import kernel_for
from ashdeck.sheets.compiler.packing import packed
from ashdeck.sheets.limits import MAX_MOVES

_MARGIN = 2**26
_GAMES, _STEPS = 4, 30


def guarded(content, *, at_end, may_write=True):
    """A copy whose end, or else whose start, lies right against such a page."""
    inner = -(-content.nbytes // mmap.PAGESIZE) * mmap.PAGESIZE
    pages = np.frombuffer(mmap.mmap(-1, inner + 2 * _MARGIN), np.uint8)
    start = _MARGIN + (inner - content.nbytes) * at_end
    array = pages[start : start + content.nbytes].view(content.dtype).reshape(content.shape)
    array[...] = content
    parts = [(0, _MARGIN, 0), (_MARGIN + inner, _MARGIN, 0)]
    for first, size, access in parts + ([] if may_write else [(_MARGIN, inner, mmap.PROT_READ)]):
        address = ctypes.c_void_p(pages.ctypes.data + first)
        assert ctypes.CDLL(None).mprotect(address, ctypes.c_size_t(size), access) == 0
    return array


def exercise(game, rng):
    """Both kernels must agree, and no move number or resampling may break a pile."""
    book, at_end = game.simulator.book, rng.random() < 0.5
    values = guarded(packed(book, game.spec), at_end=at_end, may_write=False)

    def zeros(*shape, dtype=np.int64):
        return guarded(np.zeros(shape, dtype), at_end=at_end)

    rows = len(game.simulator.measured) + 2 * (not book.program.is_classic)
    seeds = np.arange(1, _GAMES + 1)
    for style in range(len(game.bots)):
        found = []
        for traced in False, True:
            layout = Layout(book.program, traced=traced)
            state, memory = zeros(layout.size), zeros(layout.memory_size)
            results = zeros(_GAMES, dtype=np.int8)
            table = zeros(rows + traced * len(book.rules), _GAMES)
            buffers = state.ctypes, values.ctypes, memory.ctypes
            sizes, arrays = (
                (style, _GAMES, len(table)),
                (seeds.ctypes, results.ctypes, table.ctypes),
            )
            kernel_for(book.program, traced=traced)._play(*buffers, *sizes, *arrays)
            sound = [*results, ERROR].index(ERROR)  # a batch may stop at its first fault
            found.append((results[:sound].tolist(), table[:rows, :sound].tolist()))
        assert found[0] == found[1]
    _step_at_random(game, rng, state, values, memory, zeros(MAX_MOVES))


def _step_at_random(game, rng, state, values, memory, moves):
    program = game.simulator.book.program
    code, both = kernel_for(program, traced=True).code, (state.ctypes, values.ctypes)
    position, seed = game.simulator.position(state, game.spec), rng.getrandbits(31)
    code.reset_memory(memory.ctypes, values.ctypes, seed)
    code.reset(*both, seed)
    for _ in range(_STEPS):
        legal = moves[: code.legal(*both, moves.ctypes)].tolist() if _goes_on(state) else []
        if not _goes_on(state):
            break
        position.move_names(legal)
        move = rng.choice(legal)
        for wrong in move ^ 1 << rng.randrange(63), rng.getrandbits(64) - 2**63, -1, len(legal):
            if wrong not in legal and program.actions:
                before = state[: position.layout.scratch].copy()
                code.step(*both, wrong)
                assert (state[: len(before)] == before).all(), wrong
        code.choose(*both, rng.randint(-1, len(game.bots)), memory.ctypes)
        code.step(*both, move)
        if _goes_on(state):
            code.resample(*both, rng.choice([code.seat(*both), -1, 99]), rng.getrandbits(31))
            _check_piles(position)
            position.view()
    code.step(*both, rng.getrandbits(20))


def _goes_on(state):
    return state[slots.RESULT] == PLAYING


def _check_piles(position):
    """The guard pages cannot tell when one part of the state runs into the next."""
    for pile in position.piles.values():
        things = position.things(pile)
        assert len({*things}) == len(things)
        assert all(position.pile_of(thing) == pile for thing in things)
        assert all(position.table_of(thing) == pile.table for thing in things)
