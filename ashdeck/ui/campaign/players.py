"""The Campaign page's real players: their file, the calibration and the funnel."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.calibration import calibration_chart
from ashdeck.core.documents import MAX_BYTES, parse_json
from ashdeck.core.errors import InputError
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.returns.sifting import Returns, read_returns
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.studies.campaigns.players.calibration import Calibration, calibration_from
from ashdeck.studies.campaigns.players.funnel import FEWEST_QUITS
from ashdeck.studies.campaigns.players.log import read_log
from ashdeck.studies.campaigns.players.report import calibration_findings, new_levels_table
from ashdeck.studies.campaigns.players.returned import as_played, check_has_passes
from ashdeck.studies.campaigns.result import Campaign
from ashdeck.tables.table import Table
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.campaign.level_table import EXAMPLE
from ashdeck.ui.guarded import action_button, upload_box
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.table_upload import KeptFile, forget, keep, kept_file, kept_games, table_upload
from ashdeck.workspace.level_files import open_players, save_players

_SIMULATED = EXAMPLE.with_name("match3-simulated-players.csv")
_USUAL_CHANCE = 0.02
_LINKED = "campaign.players"
_HOW = (
    "Upload what real players did on the live levels: totals (level, attempts, passes), or a log "
    "with a row for each attempt or each player's day. Or give the table of levels the columns "
    "attempts and passes. Or drop the files that players saved from the levels' prototypes."
)
_NO_FUNNEL = (
    f"The chance of quitting cannot be fitted: that takes at least {FEWEST_QUITS} players who stop "
    "on a level that they never passed. Turn the fitting off, and type a chance."
)
_NO_RATES = "The funnel needs pass rates. Add your players' results under Players."


def file_key() -> str:
    """Each game has its own players."""
    return f"players:{session.game().info.name}"


def upload() -> None:
    """Draw it before `arguments` is called."""
    if session.is_linked(_LINKED) and (linked := session.opened(_LINKED, open_players)):
        keep(file_key(), *linked)
        session.put(_LINKED, None)
    if kept_file(file_key()) is None:
        text.caption(_HOW)
        if _has_example_levels():
            st.button("Use the example's simulated players", on_click=_use_example, key="simulated")
    if (table := table_upload("Players' results", key=file_key(), takes_games=True)) is not None:
        try:
            read_log(table)
        except InputError as error:
            text.error(error)
        else:
            _show_in_link(kept_file(file_key()))
    elif games := kept_games(file_key()):
        try:
            with st.spinner("Playing the games again"):
                _check_games(games)
        except InputError as error:
            text.error(error)
        else:
            _show_in_link(kept_file(file_key()))


def _check_games(games: Parcel) -> Returns:
    check_has_passes(session.game())
    return read_returns(games)


def offer_values_played(levels: Levels) -> None:
    """Beside the warning that games were played on other values than the levels now have."""
    if not isinstance(games := _uploaded(), Parcel):
        return
    game = session.game()
    find = partial(as_played, read_returns(games), game, levels)
    if found := session.kept("campaign:as-played", (games, game, levels.file), find):
        work = replace(session.desk().work, game=found[0], levels=found[1])
        label, cause = "Use the values that they were played on", "From saved games"
        action_button(label, session.change, work, cause, key="as-played", icon=":material/tune:")


def _show_in_link(kept: KeptFile | None) -> None:
    """So that a reload finds the file again."""
    assert kept
    save = partial(save_players, kept.name, kept.content, kept.options)
    try:
        saved = session.kept("campaign:players", (kept, kept.table), save)
    except InputError as error:
        text.warning(f"After a reload, upload this file again. {error}")
        return
    if saved:
        session.show_in_link(_LINKED, saved)
    else:
        text.caption("This file is too large to keep. After a reload, upload it again.")


def _has_example_levels() -> bool:
    levels = session.desk().work.levels
    return bool(levels and levels.name == EXAMPLE.name and session.game().source == EXAMPLE.stem)


def _use_example() -> None:
    keep(file_key(), _SIMULATED.name, _SIMULATED.read_bytes())


def _uploaded() -> Table | Parcel | None:
    """Only a file that can be read: `upload` says what is wrong with another."""
    kept = kept_file(file_key())
    try:
        if games := kept_games(file_key()):
            return games if _check_games(games) else None
        return kept.table if kept and kept.table is not None and read_log(kept.table) else None
    except InputError:
        return None


def arguments() -> dict[str, Any]:
    """For `campaign`, but for the chance of quitting."""
    return {"players": _uploaded(), "calibration": session.desk().work.calibration}


def quit_chance() -> float | None:
    """Its fields. None asks for the log's."""
    table = _uploaded()
    has_log = isinstance(table, Table) and read_log(table).visits is not None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if has_log and fields.toggle("Fit it from the log", "campaign.fitted", default=True):
            return None
        return fields.percentage(
            "Quit after a failure (%)", "campaign.quit", default=_USUAL_CHANCE, step=0.5, width=200
        )


def show_calibration(found: Campaign, *, footer: str, command: MakeCommand | None) -> None:
    audience, findings = found.audience, calibration_findings(found.audience)
    if findings.sentence:
        cards.verdict(findings, key="calibration", footer=footer, command=command)
    cards.figures(findings.figures)
    _saving(audience.fit.calibration if audience.fit else None)
    if chart := calibration_chart(audience):
        told: dict[str, Any] = {"subtitle": findings.sentence, "findings": findings}
        cards.chart_card(chart, key="calibration", footer=footer, command=command, **told)
    text.notes(findings.notes)
    if (new := new_levels_table(audience)) is not None:
        st.subheader("New levels", anchor=False)
        cards.table(new, key="predictions", name="Predictions for new levels")
    if findings.table is not None:
        st.subheader("Where people and bots disagree most", anchor=False)
        cards.table(findings.table, key="disagreements", name="Where people and bots disagree")
    if findings.sentence:
        text.method(findings.method)


def show_funnel(found: Campaign, *, footer: str, command: MakeCommand | None) -> None:
    if funnel := found.audience.funnel:
        cards.show_findings(funnel.findings(), key="funnel", footer=footer, command=command)
    else:
        text.notes([_NO_FUNNEL if any(row.actual for row in found.levels) else _NO_RATES])


def _saving(fitted: Calibration | None) -> None:
    saved = session.desk().work.calibration
    with st.container(horizontal=True, vertical_alignment="center"):
        if fitted and fitted != saved:
            label = "Replace the saved calibration" if saved else "Save the calibration"
            hint = "Keeps it with your game, and puts your players' curve on Tune."
            action_button(label, _keep, fitted, key="calibration-save", type="primary", help=hint)
        elif saved:
            text.caption("A calibration is saved with this game. Tune shows your players' curve.")
        if saved:
            action_button("Remove it", _keep, None, key="calibration-remove", type="tertiary")
        if offered := fitted or saved:
            cards.download(
                "Download (JSON)",
                offered.to_json,
                "calibration.json",
                key="calibration-file",
                icon=":material/download:",
                type="tertiary",
            )
        with st.popover("Open a calibration", type="tertiary"):
            upload_box(
                "A calibration's file",
                _open,
                key="calibration-open",
                max_bytes=MAX_BYTES,
                type="json",
            )


def retire_results(found: Campaign) -> None:
    """Before live levels change: a new fit would pair their old results with the new values."""
    told = []
    fitted = found.audience.fit and found.audience.fit.calibration
    if fitted and fitted != session.desk().work.calibration:
        _keep(fitted)
        told.append("The calibration is now saved with your game.")
    if kept_file(file_key()):
        forget(file_key())
        told.append("The players' file is set aside, since its results are for the old values.")
    if any(level.attempts for level in found.source.levels):
        told.append("Under Levels, clear the attempts and passes of the levels that changed.")
    if told:
        session.desk().notices.append(" ".join(told))


def _keep(calibration: Calibration | None) -> None:
    session.change(replace(session.desk().work, calibration=calibration))


def _open(content: bytes, name: str) -> None:
    calibration = calibration_from(parse_json(content, name))
    calibration.cautions(session.game())
    _keep(calibration)
