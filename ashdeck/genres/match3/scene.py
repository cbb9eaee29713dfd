"""Draws the gems and the swaps that would match, with the score and the last move beside them."""

import math

import numpy as np

from ashdeck.core.scene import Box, Colour, Disc, Line, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.match3.bitboard import SIDE
from ashdeck.genres.match3.grid import COLUMN_LETTERS, grid_of, swaps
from ashdeck.genres.match3.kernel import MAX_ACTIONS, State, Values, is_dead, legal

COLOURS: tuple[Colour, ...] = (
    "red", "blue", "yellow", "green", "purple", "orange", "sky", "brown",
)  # fmt: skip
_SIDE, _MARGIN, _PANEL, _PANEL_WIDTH = 316, 30, 376, 244


def draw(state: State, values: Values, spec: Spec) -> Scene:
    shapes = [
        *_board(state, values),
        *gauge(
            _PANEL, 24, _PANEL_WIDTH,
            label="Score", value=state.score, full=values.target_score, colour="green",
        ),
        *gauge(
            _PANEL, 68, _PANEL_WIDTH,
            label="Moves", value=state.move, full=values.move_count, colour="blue",
        ),
        Box(_PANEL, 120, _PANEL_WIDTH, 88, radius=8),
        Text(_PANEL + 14, 139, "Last move", size=13, colour="muted", anchor="start"),
        Text(_PANEL + 14, 164, f"+{state.last_points:,}", size=22, anchor="start", bold=True),
        Text(_PANEL + 14, 190, _last_move(state), size=13, anchor="start"),
        Text(_PANEL, 328, _status(state, values), size=13, anchor="start", bold=True),
    ]  # fmt: skip
    totals = {
        "Gems cleared": state.cleared,
        "Longest cascade": state.longest_chain,
        "Reshuffles": state.reshuffles,
    }
    for place, (label, total) in enumerate(totals.items()):
        y = 234 + 24 * place
        shapes.append(Text(_PANEL, y, label, size=13, colour="muted", anchor="start"))
        shapes.append(Text(_PANEL + _PANEL_WIDTH, y, f"{total:,}", size=13, anchor="end"))
    return Scene(tuple(shapes))


def _board(state: State, values: Values) -> list[Shape]:
    width, height = int(values.width), int(values.height)
    pitch = min(_SIDE / max(width, height), 64)
    left, top = _MARGIN + (_SIDE - width * pitch) / 2, _MARGIN + (_SIDE - height * pitch) / 2

    def centre(row: float, column: float) -> tuple[float, float]:
        return left + (column + 0.5) * pitch, top + (row + 0.5) * pitch

    shapes: list[Shape] = [Box(left, top, width * pitch, height * pitch, radius=10)]
    for column in range(width):
        x = centre(0, column)[0]
        shapes.append(Text(x, top - 12, COLUMN_LETTERS[column], size=12, colour="muted"))
    for row, gems in enumerate(grid_of(state, values)):
        shapes.append(Text(left - 12, centre(row, 0)[1], str(row + 1), size=12, colour="muted"))
        for column, colour in enumerate(gems):
            shapes += _gem(*centre(row, column), pitch * 0.35, colour)
    moves = np.empty(MAX_ACTIONS, np.int64)
    for action in moves[: 0 if state.result or is_dead(state) else legal(state, values, moves)]:
        ends = [divmod(cell, SIDE) for cell in swaps(width, height)[action - 1]]
        between = centre((ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2)
        shapes.append(Disc(*between, pitch * 0.08, fill="text"))
    return shapes


def _gem(x: float, y: float, radius: float, kind: int) -> list[Shape]:
    """Each kind has its own shape, so that colour is never the only cue."""
    colour = COLOURS[kind]

    def outline(corners: int, turn: float, size: float = 1) -> list[tuple[float, float]]:
        angles = [math.tau * (corner / corners + turn) for corner in range(corners)]
        reach = radius * size
        return [(x + reach * math.sin(a), y - reach * math.cos(a)) for a in angles]

    def solid(corners: int, turn: float) -> list[Shape]:
        # A scene has no polygon, but a thick enough outline fills itself.
        points = outline(corners, turn, 0.66)
        return [Line((*points, *points[:2]), colour, radius * 0.68), Disc(x, y, radius / 2, colour)]

    def spokes(turn: float) -> list[Shape]:
        ends = outline(4, turn, 0.72)
        return [Line((ends[end], ends[end + 2]), colour, radius * 0.6) for end in (0, 1)]

    side = radius * 1.7
    disc, square = Disc(x, y, radius, colour), Box(x - side / 2, y - side / 2, side, side, colour)
    kinds: tuple[list[Shape], ...] = (
        [disc],
        [square],
        solid(3, 0),
        solid(4, 0),
        spokes(0),
        [disc, Disc(x, y, radius * 0.42, "panel")],
        spokes(1 / 8),
        [Box(x - radius, y - radius / 2, 2 * radius, radius, colour, radius=radius / 2)],
    )
    return kinds[kind]


def _last_move(state: State) -> str:
    if not state.last_chain:
        return "Wasted" if state.move else "None yet"
    return f"{counted(int(state.last_cells), 'gem')} in {counted(int(state.last_chain), 'clear')}"


def _status(state: State, values: Values) -> str:
    if state.result:
        ending = "Deadlocked" if state.move < values.move_count else "Out of moves"
        return f"{ending}: target {'reached' if state.score >= values.target_score else 'missed'}"
    if is_dead(state):
        return f"No swap: pity in {counted(int(values.pity_after - state.stuck), 'move')}"
    return "A dot marks each swap that matches"
