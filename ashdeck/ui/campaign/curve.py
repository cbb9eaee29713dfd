"""The difficulty curve's card, and what a click on it does."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.charts.campaign import HANDLES, campaign_chart
from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import AnyGame, Ended, SuchGame, Wanted
from ashdeck.genres.typed_tables import has_levels
from ashdeck.studies.campaigns.editing import with_targets
from ashdeck.studies.campaigns.measured import LevelResult
from ashdeck.studies.campaigns.result import Campaign
from ashdeck.studies.campaigns.shapes import SHAPES, shaped
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.campaign.level_table import keep
from ashdeck.ui.campaign.visits import open_on_tune, open_to_paint
from ashdeck.ui.guarded import action_button, action_menu
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.to_replay.offers import ask_for

_CLICKS = {
    "tune": "Opens Tune",
    "paint": "Opens the painter",
    "replay": "Opens Replay",
    "draw": "Draws the target",
}
_VIEWS = {"rate": "Pass rate", "attempts": "Attempts per pass"}
_CLICKED, _PEN = "clicked", "campaign:pen"
_DRAWING = (
    "Click where the target should be. Each further click draws a straight line from the last."
)


def show_curve(found: Campaign, findings: Findings, footer: str, command: MakeCommand) -> None:
    with fields.unseen():
        click, view = _controls(found.game)
    is_drawing = click == "draw"
    if not is_drawing:
        st.session_state.pop(_PEN, None)
    chart = campaign_chart(found, attempts=view == "attempts" and not is_drawing)
    drawn = campaign_chart(found, drawing=True) if is_drawing else chart
    told = ["place", "y"] if is_drawing else ["place"]
    select = {"type": "point", "fields": told, "toggle": False, "clear": False}
    params = [{"name": _CLICKED, "select": select, "views": [HANDLES]}]
    key = f"campaign-chart-{click}"

    def on_select() -> None:
        for point in st.session_state[key]["selection"].get(_CLICKED) or ():
            if point.get("place") in range(len(found.levels)):
                session.guarded(_clicked, found, click, int(point["place"]), point.get("y"))

    card = cards.ChartCard(chart.title, key="campaign")
    card.draw(replace(drawn, spec=drawn.spec | {"params": params}), key=key, on_select=on_select)
    with card.card:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _controls(found.game)
            if is_drawing:
                _shape_chooser(found)
            else:
                _level_menu(found, click)
        if is_drawing:
            text.caption(_DRAWING)
    card.offer_downloads(
        chart,
        subtitle=findings.sentence,
        footer=footer,
        command=command,
        findings=findings,
        summary=True,
    )


def _controls(game: Game) -> tuple[str, str]:
    clicks = {key: title for key, title in _CLICKS.items() if key != "paint" or has_levels(game)}
    click = fields.choice("A click on the chart", "campaign.click", clicks, inline=True, wrap=True)
    if game.info.has_only_score or click == "draw":
        return click, "rate"
    return click, fields.choice("Show", "campaign.show", _VIEWS, inline=True)


def _level_menu(found: Campaign, click: str) -> None:
    action_menu(
        "Open a level",
        {str(place): row.name for place, row in enumerate(found.levels)},
        lambda place: _clicked(found, click, int(place), None),
        key="campaign-open",
        placeholder="Or choose a level",
        label_visibility="collapsed",
        width=180,
    )


def _clicked(found: Campaign, click: str, place: int, height: Any) -> None:
    row = found.levels[place]
    if click == "tune":
        open_on_tune(row.name, row.game)
    elif click == "paint":
        open_to_paint(row.name, row.game)
    elif click == "replay":
        ask_for(SuchGame(row.name, _usual(row), found.seeds, vary=lambda _: row.game))
    elif height is not None:
        _draw(found, place, float(height))


def _usual(row: LevelResult) -> Wanted:
    """A failure, if there is one, says most about why a level is hard."""
    counts = row.played.counts
    is_failed = not row.game.info.has_only_score and counts.wins < counts.games
    return Ended(Result.WIN, is_other=True) if is_failed else AnyGame()


def _draw(found: Campaign, place: int, height: float) -> None:
    """The pen is lifted by any other change, such as Undo."""
    file, *last = st.session_state.get(_PEN) or (None,)
    is_down = file == found.source.file and last[0] != place
    (first, start), (final, end) = sorted(
        [tuple(last) if is_down else (place, height), (place, height)]
    )
    _aim(found, first, shaped("ramp", final - first + 1, start, end), "Drawn")
    st.session_state[_PEN] = session.desk().work.levels, place, height


def _aim(found: Campaign, first: int, targets: list[float], cause: str) -> None:
    rows = (row.level.row for row in found.levels[first:])
    keep(with_targets(found.game, found.source, dict(zip(rows, targets, strict=False))), cause)


def _shape_chooser(found: Campaign) -> None:
    with st.popover("Or pick a shape", icon=":material/show_chart:"):
        titles = {name: name.capitalize() for name in SHAPES}
        shape = fields.choice("Shape", "campaign.shape", titles, inline=True)
        if found.game.info.has_only_score:
            scores = [float(f"{r.height.estimate:.2g}") for r in found.levels if r.height]
            first = fields.any_number("First level", "campaign.first_score", default=scores[0])
            last = fields.any_number("Last level", "campaign.last_score", default=scores[-1])
        else:
            first = fields.percentage("First level (%)", "campaign.first", default=0.9)
            last = fields.percentage("Last level (%)", "campaign.last", default=0.4)
        targets = shaped(shape, len(found.levels), first, last)
        action_button(
            "Set the targets", _aim, found, 0, targets, titles[shape], type="primary", key="shape"
        )
