"""Regression: the viewer's game against its baseline, then the built-in games against theirs."""

import json
from dataclasses import dataclass
from functools import partial

import streamlit as st

from ashdeck.checks.baseline import MAX_BYTES, Baseline, parse_baseline
from ashdeck.checks.gate import Gate
from ashdeck.checks.regression import LAYERS, Regression
from ashdeck.checks.standing import BaselineStanding
from ashdeck.checks.verification import Verification, require_frozen
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.headings import headed
from ashdeck.ui import cards, session, text
from ashdeck.ui.checks.verdicts import badge, check_list, wrapped_table
from ashdeck.ui.text import escape
from ashdeck.workspace.store import json_bytes, open_document, save_document

_OPENED, _REFUSAL, _CLOSINGS = "checks.baselines", "checks.refusal", "checks.closings"
_LINKED, _FOLDER = "checks.baseline", "baselines"


@dataclass(frozen=True)
class Opened:
    name: str
    baseline: Baseline
    link: str | None
    """Where the workspace holds it, and its name."""


def opened_baseline(game: Game) -> Opened | None:
    """Kept apart from the uploader, which forgets its file once it is off the screen."""
    held = st.session_state.setdefault(_OPENED, {})
    if game.source not in held and (linked := session.opened(_LINKED, partial(_stored, game))):
        held[game.source] = linked
    if (opened := held.get(game.source)) and opened.link:
        session.show_in_link(_LINKED, opened.link)
    return opened


def _stored(game: Game, link: str) -> Opened:
    stored, _, name = link.partition(":")
    baseline = parse_baseline(json_bytes(open_document(_FOLDER, stored)), name)
    require_frozen([game], baseline)
    return Opened(name, baseline, link)


def _store(name: str, baseline: Baseline) -> Opened:
    try:
        stored = save_document(_FOLDER, json.loads(baseline.to_json()))
    except InputError:  # it still serves, until a reload
        return Opened(name, baseline, None)
    return Opened(name, baseline, f"{stored}:{name}")


def show_regression(game: Game, standing: BaselineStanding, shipped: Verification) -> None:
    _show_standing(game, standing)
    text.caption("The built-in base specs as they ship, with none of your changes.")
    wrapped_table([_layers(regression, regression.title) for regression in shipped.regressions])
    for regression in shipped.regressions:
        if not regression.passed:
            _moves(regression, key=f"moves-{regression.game}")
    check_list([shipped.control], "Can it fail?")


def show_own(game: Game, gate: Gate, standing: BaselineStanding) -> None:
    text.caption(
        f"Freeze {game.info.title} as it is tuned now. Later, open that baseline here, or give it "
        "to your CI, to see exactly what has moved."
    )
    stem = cards.file_stem(game.spec.id)
    left, right = st.columns(2)
    with left, st.container(horizontal=True):
        icon = ":material/download:"
        frozen, name = Baseline.of([gate]).to_json, f"{stem}.baseline.json"
        cards.download("Save a baseline", frozen, name, key="baseline", icon=icon, type="primary")
        cards.download("Save its spec", game.to_json, f"{stem}.json", key="frozen-spec", icon=icon)
    left.code(f"ashdeck verify {stem}.json --baseline {name}", "bash", wrap_lines=True)
    key = f"baseline-file:{game.source}:{st.session_state.get(_CLOSINGS, 0)}"
    upload = right.container(key="baseline-upload").file_uploader(
        "Open a baseline",
        type="json",
        key=key,
        max_upload_size=MAX_BYTES // 10**6,
        on_change=_open,
        args=(game, key),
    )
    if upload is not None and (refusal := st.session_state.get(_REFUSAL)):
        text.error(refusal)
    if opened_baseline(game):
        _show_standing(game, standing)


def _open(game: Game, key: str) -> None:
    st.session_state[_REFUSAL] = None
    if (upload := st.session_state[key]) is None:
        return
    try:
        baseline = parse_baseline(upload.getvalue(), upload.name)
        require_frozen([game], baseline)
    except InputError as error:
        st.session_state[_REFUSAL] = str(error)
    else:
        st.session_state.setdefault(_OPENED, {})[game.source] = _store(upload.name, baseline)


def _close(game: Game) -> None:
    st.session_state.get(_OPENED, {}).pop(game.source, None)
    session.put(_LINKED, None)
    st.session_state[_CLOSINGS] = st.session_state.get(_CLOSINGS, 0) + 1  # empties the uploader


def _show_standing(game: Game, standing: BaselineStanding) -> None:
    if standing.regression is None:
        text.notes(["Your game has no baseline yet. Save one under Your baseline, and open it."])
        return
    opened = opened_baseline(game)
    with st.container(horizontal=True, vertical_alignment="center"):
        against = opened.name if opened else "the baseline that ships with ashdeck"
        text.caption(f"Your game, against {against}.")
        if opened:
            label, icon = "Close this baseline", ":material/close:"
            st.button(label, icon=icon, type="tertiary", on_click=_close, args=(game,))
    wrapped_table([_layers(standing.regression, f"Your game ({standing.title})")])
    if standing.has_moved:
        _moves(standing.regression, key="own-moves")


def _layers(regression: Regression, title: str) -> dict[str, str]:
    moved = {layer: len(regression.layer(layer)) for layer in LAYERS}
    return {"Game": escape(title)} | {
        layer.capitalize(): badge(not count, f"{count:,} moved" if count else "unchanged")
        for layer, count in moved.items()
    }


def _moves(regression: Regression, *, key: str) -> None:
    frame = headed(regression.to_frame())
    cards.table(frame, key=key, name=f"What moved in {regression.title}")
