"""Joins the match-3 declaration to its kernel."""

import functools
from typing import Any

import numpy as np

from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.genre import Genre
from ashdeck.genres.match3 import bots, info, invariants, kernel, scene
from ashdeck.genres.match3.bitboard import RIGHT, SIDE
from ashdeck.genres.match3.grid import cell_name, grid_of, lined_up, swaps
from ashdeck.genres.match3.kernel import MAX_CHAIN, WAIT, State, Values, is_dead, points
from ashdeck.genres.match3.terms import TERMS
from ashdeck.machine.buffers import Array


@functools.cache
def _action_names(width: int, height: int) -> tuple[str, ...]:
    return ("wait", *map(str, swaps(width, height)))


@functools.cache
def _swap_columns(width: int, height: int) -> tuple[Array, Array]:
    """Each swap's first cell and its reach."""
    firsts, seconds = np.array(swaps(width, height), np.uint64).T
    return firsts, seconds - firsts


class Match3(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    passes = (WAIT,)
    conservation = "cellsConserved"
    action_effort = 250

    def warnings(self, spec: Spec) -> list[str]:
        after, moves = spec.params["pityAfter"], spec.params["moveCount"]
        if not spec.params["pity"] or after == 0 or after < moves - 1:
            return []
        return [
            f"pityAfter is {after} and moveCount is {moves}, so no move is left once a dead "
            "board is reshuffled. Lower pityAfter."
        ]

    def derive(self, values: Values, spec: Spec) -> None:
        width, height = spec.params["width"], spec.params["height"]
        values.board = sum(((1 << width) - 1) << row * SIDE for row in range(height))
        cells, reaches = _swap_columns(width, height)
        actions, rightward = np.arange(1, len(cells) + 1), reaches == RIGHT
        values.swap_cell[actions] = np.uint64(1) << cells
        values.swap_reach[actions] = reaches
        values.action_right[cells[rightward]] = actions[rightward]
        values.action_down[cells[~rightward]] = actions[~rightward]

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return _action_names(spec.params["width"], spec.params["height"])

    def step_limit(self, spec: Spec) -> int:
        return spec.params["moveCount"]

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        if action == WAIT:
            return "Waste a move: the board has no swap" if is_dead(state) else "Waste a move"
        swap = swaps(spec.params["width"], spec.params["height"])[action - 1]
        (row, column), (other_row, other_column) = (divmod(cell, SIDE) for cell in swap)
        grid = grid_of(state, values)
        gem, other = grid[row][column], grid[other_row][other_column]
        grid[row][column], grid[other_row][other_column] = other, gem
        cells = len(lined_up(grid))
        outcome = f"{cells} gems line up" if cells else "no match, so the move is wasted"
        return f"Swap {cell_name(swap.first)} and {cell_name(swap.second)}: {outcome}"

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        params, values = spec.params, self.pack(spec)
        moves, gems = params["moveCount"], params["width"] * params["height"]
        best_move = sum(int(points(values, gems, clears)) for clears in range(MAX_CHAIN))
        cells = Span(0, moves * MAX_CHAIN * gems)
        return {
            "move": Span(0, moves),
            "movesLeft": Span(0, moves),
            "score": Span(0, moves * best_move),
            "scoreToGo": Span(0, params["targetScore"]),
            "dealt": cells,
            "refilled": cells,
            "matched": Span(0, moves),
            "lastChain": Span(0, MAX_CHAIN),
            "stuck": Span(0, params["pityAfter"]),
            "reshuffles": Span(0, moves),
            "openSwaps": Span(0, len(self.actions(spec)) - 1),
            "board": Span(1, params["colours"], gems),
        }

    def shown(self, state: State, values: Values, spec: Spec) -> dict[str, Any]:
        return {
            "movesLeft": int(values.move_count - state.move),
            "scoreToGo": int(max(0, values.target_score - state.score)),
            "dealt": int(state.cleared),
            "matched": int(state.move - state.wasted),
            "openSwaps": int(state.open_right).bit_count() + int(state.open_down).bit_count(),
            "board": [colour + 1 for row in grid_of(state, values) for colour in row],
        }


GENRE = Match3()
