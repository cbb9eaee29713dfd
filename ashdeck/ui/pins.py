"""The Pin button, and the viewer's report, whose id is in the link."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from ashdeck.charts.chart import Chart
from ashdeck.core.findings import Findings
from ashdeck.core.wording import counted
from ashdeck.exports.pinning import pin_of
from ashdeck.ui import session
from ashdeck.workspace.commands import Command
from ashdeck.workspace.pins import Pinboard

MakeCommand = Callable[[], Command | None]
"""Called on a click only, such as `partial(command, "simulate", game, games=games)`."""

_KEY = "pins"


def board() -> Pinboard | None:
    """The viewer's report, if they have one."""
    return session.opened(_KEY, Pinboard)


def use_board(chosen: Pinboard | None) -> None:
    session.put(_KEY, chosen and chosen.id)


def own_board() -> Pinboard:
    found = board() or Pinboard.new()
    use_board(found)
    return found


def pin_button(
    title: str,
    findings: Findings,
    *,
    key: str,
    footer: str = "",
    chart: Chart | None = None,
    command: MakeCommand | None = None,
    area: Any = st,
) -> None:
    """Nothing is built until the click, which pins what the viewer was looking at."""

    def pin() -> None:
        made = command() if command else None
        pinned = pin_of(title, findings, chart=chart, source=footer, command=made, link=_link())
        report = own_board()
        told = "Pinned" if report.add(pinned) else "Already pinned"
        st.toast(
            f"{told}. Share › Report has {counted(report.size, 'pin')}.", icon=":material/keep:"
        )

    area.button(
        "Pin",
        icon=":material/keep:",
        type="tertiary",
        key=f"pin-{key}",
        on_click=session.guarded,
        args=(pin,),
    )


def _link() -> str:
    fields = {key: value for key, value in st.query_params.items() if key != _KEY}
    return f"{st.context.url or ''}?{urlencode(fields)}"
