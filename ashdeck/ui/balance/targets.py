"""Edits the game's targets, and judges the tuned game against them."""

import json
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from ashdeck.core.documents import MAX_BYTES, parse_json
from ashdeck.core.errors import InputError, prefixed
from ashdeck.core.game import Game, typed_value
from ashdeck.core.wording import assignments
from ashdeck.studies.balance.target_report import TARGETS
from ashdeck.studies.balance.targets import Target, Targets, targets_from
from ashdeck.studies.only_score import require_wins
from ashdeck.ui import cards, session, text
from ashdeck.ui.balance.answers import show
from ashdeck.ui.grid import Cells, GridColumn, editable_grid
from ashdeck.ui.guarded import upload_box
from ashdeck.ui.running import running
from ashdeck.workspace.my_games import addresses

_VALUES_HELP = "Values to set for this target alone, as enemyHp=80; energyMax=4"
_UNFIT = "targets:unfit"


@dataclass(frozen=True)
class _Unfit:
    """What was typed over valid targets, and stays in the grid until it is mended."""

    key: str
    over: Cells
    cells: Cells
    problem: str


def show_targets(game: Game) -> None:
    require_wins(game, "A target")
    own = session.desk().work.targets
    targets = own or TARGETS.page_default("targets", game)
    if own:  # for a machine whose workspace lacks the game
        session.show_in_link(
            addresses.TARGETS, json.dumps(own.to_document(), separators=(",", ":"))
        )
    st.caption(
        "A target is the band in which a bot's win rate should stay. Type in a cell to change "
        "one, or click under the last row to add one. They are kept with the game."
    )
    _editor(game, targets)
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
    with running() as runner:
        answer = TARGETS.ask(game, targets=targets, runner=runner)
    show(answer)


def _editor(game: Game, targets: Targets) -> None:
    rows = [
        [t.name, t.bot or game.bot, _percent(t.low), _percent(t.high), _typed(t) or None]
        for t in targets.targets
    ]
    bots = tuple(dict.fromkeys([*game.all_bots, *(str(row[1]) for row in rows)]))
    key = f"targets:{game.source}:{session.desk().merges}"
    typed = st.session_state.get(_UNFIT)
    if typed and (typed.key, typed.over) != (key, rows):
        typed = st.session_state[_UNFIT] = None

    def on_edit(cells: Cells) -> None:
        try:
            _keep(_from_cells(cells, rows, targets))
            st.session_state[_UNFIT] = None
        except InputError as error:
            st.session_state[_UNFIT] = _Unfit(key, rows, cells, str(error))

    editable_grid(
        typed.cells if typed else rows,
        [
            GridColumn("Name", width=140),
            GridColumn("Bot", options=bots, default=game.bot),
            GridColumn("Wins from (%)", numeric=True, default=40),
            GridColumn("To (%)", numeric=True, default=60),
            GridColumn("With these values", width=240, help=_VALUES_HELP),
        ],
        key=key,
        name="Targets",
        on_edit=on_edit,
    )
    if typed:
        text.error(f"{typed.problem} Until then, the earlier targets are judged.")


def _percent(share: float) -> float:
    """Unrounded, the grid would show 0.57 as 56.99999999999999."""
    return round(100 * share, 8)


def _typed(target: Target) -> str:
    return "; ".join(f"{path}={value}" for path, value in target.values.items())


def _from_cells(cells: Cells, shown: Cells, targets: Targets) -> Targets | None:
    def entry(number: int, row: list[Any]) -> dict[str, Any]:
        if row in shown:  # as it was, so that a file's own spelling stays
            return vars(targets.targets[shown.index(row)])
        name, bot, low, high, typed = row
        parts = [part for part in (typed or "").split(";") if part.strip()]
        values = assignments(parts, f"A value of target {number}")
        with prefixed(f"Target {number}:"):
            tuned = session.game().with_values(values)
        band = {"low": f"{low or 0}%", "high": f"{100 if high is None else high}%"}
        return band | {
            "name": name,
            "bot": bot,
            "values": {p: typed_value(tuned, p) for p in values},
        }

    entries = [entry(number, row) for number, row in enumerate(cells, 1)]
    return targets_from(targets.to_document() | {"targets": entries}) if entries else None


def _open(content: bytes, name: str) -> None:
    _keep(targets_from(parse_json(content, name)))


def _keep(targets: Targets | None) -> None:
    session.change(replace(session.desk().work, targets=targets))
