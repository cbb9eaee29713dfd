"""The grid in which a designer lists targets. They are kept with the game."""

import json
import math
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from ashdeck.core.documents import MAX_BYTES, parse_json
from ashdeck.core.errors import InputError, prefixed
from ashdeck.core.game import Game, typed_value
from ashdeck.core.wording import assignments
from ashdeck.studies.balance.target_measures import is_share, measure_titles, usual_targets
from ashdeck.studies.balance.targets import TARGETS_VERSION, Target, Targets, targets_from
from ashdeck.studies.measures.measure import WIN_RATE
from ashdeck.ui import cards, session, text
from ashdeck.ui.grid import Cells, GridColumn, editable_grid
from ashdeck.ui.guarded import upload_box
from ashdeck.ui.measure_chooser import chosen_measure
from ashdeck.ui.running import running
from ashdeck.workspace.my_games import addresses

_BAND_HELP = "In percent for a win rate or a share, and otherwise in the measure's own units."
_VALUES_HELP = "Values to set for this target alone, as enemyHp=80; energyMax=4"
_UNFIT = "targets:unfit"


@dataclass(frozen=True)
class _Unfit:
    """What was typed over valid targets, and stays in the grid until it is mended."""

    key: str
    over: Cells
    cells: Cells
    problem: str


def current_targets(game: Game) -> Targets:
    """The game's own; until it has some, one band on the sidebar's measure."""
    if own := session.desk().work.targets:  # in the link, for a workspace that lacks the game
        document = json.dumps(own.to_document(), separators=(",", ":"))
        session.show_in_link(addresses.TARGETS, document)
        return own
    with running() as runner:
        return usual_targets(session.baseline(), chosen_measure(game), runner)


def edit_targets(game: Game, targets: Targets) -> None:
    st.caption(
        "A target is the band in which a number should stay, for one bot. Type in a cell to "
        "change one, or click under the last row to add one. They are kept with the game."
    )
    _grid(game, targets)
    with st.container(horizontal=True, gap="xsmall"):
        cards.download(
            "Save a targets file",
            targets.to_json,
            "targets.json",
            icon=":material/download:",
            help="To check every build: `ashdeck verify GAME --targets targets.json`",
        )
        with st.popover("Open a targets file", icon=":material/upload:"):
            upload_box("Targets file", _open, key="targets-file", max_bytes=MAX_BYTES, type="json")


def _grid(game: Game, targets: Targets) -> None:
    chosen = chosen_measure(game).text
    titles = measure_titles(game, [chosen, *(t.metric or WIN_RATE for t in targets.targets)])
    rows = [
        [
            t.name,
            t.bot or game.bot,
            titles[t.metric or WIN_RATE],
            *_band(game, t),
            _typed(t) or None,
        ]
        for t in targets.targets
    ]
    bots = tuple(dict.fromkeys([*game.all_bots, *(str(row[1]) for row in rows)]))
    key = f"targets:{game.source}:{session.desk().merges}"
    typed = st.session_state.get(_UNFIT)
    if typed and (typed.key, typed.over) != (key, rows):
        typed = st.session_state[_UNFIT] = None

    def on_edit(cells: Cells) -> None:
        try:
            _keep(_from_cells(cells, rows, targets, {title: m for m, title in titles.items()}))
            st.session_state[_UNFIT] = None
        except InputError as error:
            st.session_state[_UNFIT] = _Unfit(key, rows, cells, str(error))

    low, high = (40, 60) if is_share(game, chosen) else (None, None)
    editable_grid(
        typed.cells if typed else rows,
        [
            GridColumn("Name", width=80),
            GridColumn("Bot", options=bots, default=game.bot),
            GridColumn("Measure", options=(*titles.values(),), default=titles[chosen], width=112),
            GridColumn("From", numeric=True, default=low, width=70, help=_BAND_HELP),
            GridColumn("To", numeric=True, default=high, width=70, help=_BAND_HELP),
            GridColumn("With these values", width=140, help=_VALUES_HELP),
        ],
        key=key,
        name="Targets",
        on_edit=on_edit,
    )
    if typed:
        text.error(f"{typed.problem} Until then, the earlier targets count.")


def _band(game: Game, target: Target) -> list[float | None]:
    """Unrounded, the grid would show 0.57 as 56.99999999999999."""
    ends = [end if math.isfinite(end) else None for end in (target.low, target.high)]
    if not is_share(game, target.metric or WIN_RATE):
        return ends
    return [None if end is None else round(100 * end, 8) for end in ends]


def _typed(target: Target) -> str:
    return "; ".join(f"{path}={value}" for path, value in target.values.items())


def _from_cells(
    cells: Cells, shown: Cells, targets: Targets, metrics: dict[str, str]
) -> Targets | None:
    game = session.game()

    def entry(number: int, row: list[Any]) -> dict[str, Any]:
        if row in shown:  # as it was, so that a file's own spelling stays
            return targets.targets[shown.index(row)].to_document()
        name, bot, title, low, high, typed = row
        parts = [part for part in (typed or "").split(";") if part.strip()]
        values = assignments(parts, f"A value of target {number}")
        with prefixed(f"Target {number}:"):
            tuned = game.with_values(values)
        metric, band = metrics.get(title, WIN_RATE), {"low": low, "high": high}
        if is_share(game, metric):
            band = {"low": f"{low or 0:.12g}%", "high": f"{100 if high is None else high:.12g}%"}
        return band | {
            "name": name,
            "bot": bot,
            "metric": None if metric == WIN_RATE else metric,
            "values": {path: typed_value(tuned, path) for path in values},
        }

    if not (entries := [entry(number, row) for number, row in enumerate(cells, 1)]):
        return None
    document = targets.to_document() | {"targets_version": TARGETS_VERSION, "targets": entries}
    return targets_from(document)


def _open(content: bytes, name: str) -> None:
    _keep(targets_from(parse_json(content, name)))


def _keep(targets: Targets | None) -> None:
    session.change(replace(session.desk().work, targets=targets))
