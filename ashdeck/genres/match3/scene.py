"""Draws the board and the swaps that would match, with the goals and the last move beside them."""

from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.scene import Box, Disc, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.match3.codes import COLUMNS
from ashdeck.genres.match3.grid import Grid, Swap, grid_of, swaps
from ashdeck.genres.match3.kernel import WAIT, Counters, State, Values, legal
from ashdeck.genres.match3.sprites import cell_shapes, placed
from ashdeck.machine.buffers import BaseValues
from ashdeck.machine.driver import LOSS, WIN

_SIDE, _MARGIN, _PANEL, _PANEL_WIDTH, _ICON = 316, 30, 376, 244, 30


class Goal(NamedTuple):
    label: str
    done: int
    need: int
    sprites: tuple[str, ...] = ()


def draw(state: State, values: Values, spec: Spec) -> Scene:
    return picture(state, values, grid_of(state, values), offered(legal, state, values), [])


def offered(legal: Any, state: Any, values: Any) -> list[Swap]:
    every = swaps(int(values.width), int(values.height))
    moves = np.empty(len(every) + 1, np.int64)
    actions = moves[: 0 if state.result else legal(state, values, moves)]
    return [every[action - 1] for action in actions if action != WAIT]


def picture(
    state: Counters, values: BaseValues, grid: Grid, offers: list[Swap], goals: list[Goal]
) -> Scene:
    """For the state of either kernel."""
    shapes, y = _board(grid, offers), 24
    for goal in goals or [Goal("Score", state.score, values.target_score)]:
        indent = _ICON + 8 if goal.sprites else 0
        shapes += [shape for name in goal.sprites for shape in placed(name, _PANEL, y, _ICON)]
        shapes += gauge(
            _PANEL + indent, y, _PANEL_WIDTH - indent,
            label=goal.label, value=goal.done, full=goal.need, colour="green",
        )  # fmt: skip
        y += 44 if len(goals) < 4 else 35
    shapes += gauge(
        _PANEL, y, _PANEL_WIDTH,
        label="Moves", value=state.move, full=values.move_count, colour="blue",
    )  # fmt: skip
    shapes += [
        Box(_PANEL, y + 42, _PANEL_WIDTH, 72, radius=8),
        Text(_PANEL + 14, y + 57, "Last move", size=13, colour="muted", anchor="start"),
        Text(_PANEL + 14, y + 78, f"+{state.last_points:,}", size=22, anchor="start", bold=True),
        Text(_PANEL + 14, y + 100, _last_move(state), size=13, anchor="start"),
        Text(_PANEL, 334, _status(state, values, offers, goals), 13, anchor="start", bold=True),
    ]
    totals = {
        **({"Score": state.score} if goals else {}),
        "Gems cleared": state.cleared,
        "Longest cascade": state.longest_chain,
        "Reshuffles": state.reshuffles,
    }
    for row, (label, total) in zip(range(y + 136, 316, 24), totals.items(), strict=False):
        shapes.append(Text(_PANEL, row, label, size=13, colour="muted", anchor="start"))
        shapes.append(Text(_PANEL + _PANEL_WIDTH, row, f"{total:,}", size=13, anchor="end"))
    return Scene(tuple(shapes))


def _board(grid: Grid, offers: list[Swap]) -> list[Shape]:
    width, height = len(grid[0]), len(grid)
    pitch = min(_SIDE / max(width, height), 64)
    left, top = _MARGIN + (_SIDE - width * pitch) / 2, _MARGIN + (_SIDE - height * pitch) / 2

    def centre(row: float, column: float) -> tuple[float, float]:
        return left + (column + 0.5) * pitch, top + (row + 0.5) * pitch

    shapes: list[Shape] = [
        Text(centre(0, column)[0], top - 12, letter.lower(), size=12, colour="muted")
        for column, letter in enumerate(COLUMNS[:width])
    ]
    for row, cells in enumerate(grid):
        shapes.append(Text(left - 12, centre(row, 0)[1], str(row + 1), size=12, colour="muted"))
        for column, cell in enumerate(cells):
            shapes += cell_shapes(cell, left + column * pitch, top + row * pitch, pitch)
    for (a, b), (c, d) in offers:
        shapes.append(Disc(*centre((a + c) / 2, (b + d) / 2), pitch * 0.08, fill="text"))
    return shapes


def _last_move(state: Counters) -> str:
    if not state.last_chain:
        return "Wasted" if state.move else "None yet"
    return f"{counted(int(state.last_cells), 'gem')} in {counted(int(state.last_chain), 'clear')}"


def _status(state: Counters, values: BaseValues, offers: list[Swap], goals: list[Goal]) -> str:
    if goals and state.result == WIN:
        return f"Won with {counted(int(values.move_count - state.move), 'move')} to spare"
    if goals and state.result:
        return f"{'Deadlocked' if state.result == LOSS else 'Out of moves'}: goals missed"
    if state.result:
        ending = "Deadlocked" if state.move < values.move_count else "Out of moves"
        return f"{ending}: target {'reached' if state.score >= values.target_score else 'missed'}"
    if offers:
        return "Dots mark the swaps on offer"
    wait = int(values.pity_after - state.stuck) if values.pity else 0
    return f"No swap: pity in {counted(wait, 'move')}" if wait > 0 else "No swap"
