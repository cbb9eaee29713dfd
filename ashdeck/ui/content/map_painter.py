"""A tower defense map to draw on, with what one kind of tower would cover from each slot."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ashdeck.charts.canvases import map_canvas
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, short_number
from ashdeck.genres.tower_defense.maps import is_mapped, length_of
from ashdeck.ui import fields, session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.painter import Point, painter
from ashdeck.ui.guarded import action_button
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.map_strokes import Drawing, with_stroke, without_map
from ashdeck.workspace.content.rows import table_rows


def map_painter(game: Game) -> Any:
    """Returns the place beside the map that is kept for the win rate."""
    drawing, (area, beside) = Drawing.of(game), st.columns([5, 2])
    rate = beside.container()
    ranges = {row["name"]: row["range"] for row in table_rows(game, "towers")}
    with beside:
        titles = {name: f"{name} ({reach:g} cells)" for name, reach in ranges.items()}
        tower = fields.choice("Show the range of", "content.tower", titles)
        action_button(
            "Start from a blank map",
            lambda: _commit(Drawing.blank().applied_to(session.game())),
            icon=":material/ink_eraser:",
            key="blank-map",
        )
        action_button(
            "Remove the map",
            lambda: _commit(without_map(session.game())),
            type="tertiary",
            key="no-map",
            disabled=not (game.spec.rows("paths") or game.spec.rows("spots")),
        )
    with area:
        painter(map_canvas(drawing, ranges[tower]), key="map-painter", on_stroke=_draw)
    lengths = [f"{at} is {short_number(length_of(path))}" for at, path in drawing.lines.items()]
    text.caption(
        f"Path {and_list(lengths)} cells long. Blue marks the path within range of a slot. A "
        f"slot's number is the cells of path that {tower} covers there, over all paths."
    )
    if not is_mapped(game.spec):
        text.caption("The game is not played on this map yet. Your first stroke makes it so.")
    for warning in game.warnings():
        text.warning(warning)
    text.notes(changes.latest_notes())
    return rate


def _draw(tool: str, points: Sequence[Point]) -> None:
    if edited := with_stroke(session.game(), tool, points):
        _commit(edited)


def _commit(edited: Edited) -> None:
    changes.commit(edited, settles=("paths", "spots"))
