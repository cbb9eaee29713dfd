"""Phase map: the win rate, or another measure, over two parameters at once."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ashdeck.charts.phase_map import CELL_SELECTION, phase_chart
from ashdeck.exports.images import footer
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.map_result import PhaseMap
from ashdeck.studies.tuning.phase_map import map_axes, rough_map
from ashdeck.studies.tuning.simulation import SIMULATE, simulate
from ashdeck.studies.tuning.sizes import default_cell_games
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.bot_readying import prepare_axes
from ashdeck.ui.faults import show_notes
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import refined, running
from ashdeck.ui.shown_measure import expected_measure, retitle, retitle_early
from ashdeck.ui.sidebar import game_sidebar, set_values
from ashdeck.ui.slot import Slot
from ashdeck.workspace.commands import metric_option, of_study

METHOD = """\
Each cell is a sample of real games on the same seeds, with every other value as you have set it. \
The grid passes through your own values. The dark line runs between the cells that reach the \
threshold and those that do not. A grey cell has values that the game does not allow.

A mean or a percentile is coloured on its own scale. Its line is at its level where you are, or \
at a middling level if yours is near the top or the bottom. More has a box for a level of your own.

When the whole grid would take too many games, a seeded sample of its cells is played, and the \
line follows the nearest cell that was. Search is slow, so its map has only the few steps \
around your own values: click a cell at the edge to see further."""

featured = [session.setting(key) or "" for key in ("map.x", "map.y")]
game = game_sidebar(featured=featured, is_measured=True)
sentence = Slot(st.container())
tiles = [Slot(column) for column in st.columns(3)]

with st.container(horizontal=True, vertical_alignment="bottom"):
    x_path = fields.path("Across", "map.x", game, with_skill=True)
    y_path = fields.path("Up", "map.y", game, but=x_path, with_skill=True)
    with st.popover("More"):
        usual = default_cell_games(game, x_path, y_path)
        games = fields.games("Games a cell", "map.games", default=usual)
        threshold = fields.threshold(chosen_measure(game), blank="Where you are")
asked = {"metric": chosen_metric(game), "threshold": threshold}

title = f"{expected_measure(game, 'map').title} in each cell: click one to move both sliders there"
card, progress = cards.ChartCard(title, key="map"), st.empty()
x, y = map_axes(game, x_path, y_path)
prepare_axes(game, [x, y], progress)


def move_to_cell(chart_key: str, grid: PhaseMap) -> None:
    for cell in st.session_state[chart_key].selection[CELL_SELECTION]:
        # A click on a grey cell, the line or the marker is reported too.
        at_x, at_y = cell.get("x"), cell.get("y")
        if any(point.value == at_x for point in grid.rows.get(at_y, ())):
            set_values({x_path: at_x, y_path: at_y})


for grid in refined(
    lambda at_most, runner: rough_map(
        game, x, y, games=games, **asked, at_most=at_most, runner=runner
    ),
    game,
    axes=[x, y],
    games=games,
    slot=progress,
):
    chart, measure = phase_chart(grid), grid.shown.measure
    retitle_early(game, card.key, measure)
    # A key for each position, so that a cell can be clicked again after the sliders have moved.
    chart_key = f"map:{game.fingerprint}:{grid.seeds.count}"
    card.draw(chart, key=chart_key, on_select=partial(move_to_cell, chart_key, grid))
    with running(slot=progress) as runner:
        sample = simulate(game, games=grid.seeds, metric=measure.text, runner=runner)
    text.answer(grid, sentence)
    figures = tuple(headlines.of_map(sample, grid.shown))
    for tile, figure in zip(tiles, figures, strict=True):
        cards.figure(figure, tile)

retitle(game, card.key, measure)
card.offer_downloads(
    chart,
    subtitle=str(grid),
    footer=footer(game, grid.coverage),
    findings=replace(grid.findings(), figures=figures),
    command=lambda: (
        of_study(SWEEP, game, axis=[x, y], **asked, games=games)
        + of_study(SIMULATE, game, metric=metric_option(game, measure), games=games)
    ),
)
show_notes([grid.coverage, *grid.notes], key="map")
text.method(METHOD)
