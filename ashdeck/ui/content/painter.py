"""A picture to paint on with the mouse, a finger or the keyboard. It only reports strokes.

The browser numbers its strokes, and sends all that it has not yet seen answered, so none is lost
when a later one interrupts a run. A ledger sees to it that none is made twice.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from ashdeck.charts.canvases import Canvas
from ashdeck.charts.scene import scene_svg
from ashdeck.core.errors import AshdeckError
from ashdeck.ui import session, text

Point = tuple[float, float]
OnStroke = Callable[[str, Sequence[Point]], object]

_PARTS = {kind: Path(__file__).with_suffix(f".{kind}").read_text("utf-8") for kind in ("css", "js")}
_HTML = """
<div class="painter">
  <div class="painter-tools" role="radiogroup" aria-label="Tools"></div>
  <div class="painter-hint"></div>
  <div class="painter-canvas" role="application" tabindex="0">
    <div class="painter-picture" aria-hidden="true"></div>
    <svg class="painter-marks" aria-hidden="true"></svg>
  </div>
  <div class="painter-status" role="status"></div>
</div>
"""


@dataclass
class _Ledger:
    done: dict[str, int] = field(default_factory=dict)
    """By painter in the browser, the number of its last stroke that was dealt with."""
    refusals: list[str] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)
    """An interrupted run may still be at a stroke when the next begins."""


def painter(canvas: Canvas, *, key: str, on_stroke: OnStroke) -> None:
    """`on_stroke` is a callback that gets a tool's id, and points in the game's own units."""
    ledger: _Ledger = st.session_state.setdefault(f"{key}:ledger", _Ledger())

    def take_strokes() -> None:
        sent, desk = st.session_state[key].get("strokes") or {}, session.desk()
        with ledger.lock:
            for stroke in sent.get("strokes", ()):
                if stroke["id"] <= ledger.done.get(sent["painter"], 0):
                    continue
                before, is_done = desk.work, False
                try:
                    points = [(float(x), float(y)) for x, y in stroke["points"]]
                    on_stroke(str(stroke["tool"]), points)
                    is_done = True
                except AshdeckError as error:
                    ledger.refusals.append(str(error))
                    is_done = True
                finally:  # Streamlit may stop the run before the change, or after it
                    if is_done or desk.work is not before:
                        ledger.done[sent["painter"]] = stroke["id"]

    dark = st.context.theme.type == "dark"
    data: dict[str, Any] = vars(canvas) | {
        "scene": scene_svg(canvas.scene, dark=dark),
        "size": (canvas.scene.width, canvas.scene.height),
        "tools": [vars(tool) | {"icon": scene_svg(tool.icon, dark=dark)} for tool in canvas.tools],
        "done": dict(ledger.done),
    }
    # Declared at each run, since a declaration belongs to one server and this module may not.
    draw = st.components.v2.component(
        "painter", html=_HTML, css=_PARTS["css"], js=_PARTS["js"], isolate_styles=False
    )
    draw(key=key, data=data, on_strokes_change=take_strokes)
    while ledger.refusals:  # a message above the picture would move it from under the hand
        st.toast(text.escape(ledger.refusals.pop(0)), icon=":material/error:", duration="long")
