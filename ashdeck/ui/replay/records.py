"""Saves the game on show as a record, and checks an uploaded one against the simulation."""

import functools

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.headings import headed
from ashdeck.exports.record_files import RECORD_KINDS, record_bytes
from ashdeck.replays.record_check import RecordCheck, check_record
from ashdeck.replays.record_reading import is_record_document, read_record, record_from_table
from ashdeck.replays.records import MAX_RECORD_BYTES, Record, check_length
from ashdeck.replays.replay import Replay
from ashdeck.replays.saved_games import is_saved_games, read_saved_games
from ashdeck.ui import cards, session, text
from ashdeck.ui.guarded import action_button
from ashdeck.ui.table_upload import KeptFile, kept_file, table_upload
from ashdeck.ui.text import escape
from ashdeck.ui.to_replay.position import show_game
from ashdeck.workspace import catalog

_UPLOAD = "replay-record"


def offer_record(played: Replay) -> None:
    text.caption(
        "A record lists each action with the full state after it, hidden things included. The "
        "page's address holds this game too: copy it to share the replay."
    )
    try:
        check_length(played.steps)
    except InputError as error:
        text.warning(error)
    else:
        stem = f"{cards.file_stem(played.game.spec.id)}-{played.seed}-record"
        with st.container(horizontal=True, gap="xsmall"):
            for kind, label in RECORD_KINDS.items():
                make = functools.partial(record_bytes, played, kind=kind)
                key, icon = f"replay-save-{kind}", ":material/download:"
                cards.download(label, make, f"{stem}.{kind}", key=key, icon=icon)
    with st.expander("Digest of the last step"):
        st.code(played.digest, language=None, wrap_lines=True)


def check_upload(game: Game, *, seed: int) -> None:
    """`seed` is for a record that names none."""
    text.caption(
        "Does the model match your game? Upload a prototype's saved games, a record from your "
        "engine, or a table from a paper playtest: an action column, and any of the state's "
        "fields. A saved table makes a good template."
    )
    try:
        record = _uploaded()
        if record is None:
            return
        _offer_its_tuning(game, record)
        used = record.seed or seed
        result = session.kept(
            "replay:kept:check",
            (game.fingerprint, game.spec, record, used),
            lambda: check_record(game, record, seed=used),
        )
    except InputError as error:
        text.error(error)
        return
    _show_check(result)
    if record.seed is None:
        text.notes([f"The record names no seed, so the one above was used: {seed}."])


def _uploaded() -> Record | None:
    file = kept_file(_UPLOAD)
    is_many = file is not None and is_saved_games(file.content)
    is_unread = file is not None and (file.table, file.problem) == (None, None)
    if file and is_unread and (is_many or is_record_document(file.content)):
        file.problem = ""  # neither unread nor faulty, so the box does not read it as a table
    table = table_upload("Record", key=_UPLOAD, megabytes=MAX_RECORD_BYTES // 10**6)
    if table is not None:
        return session.kept("replay:kept:record", table, lambda: record_from_table(table))
    if file is None or file.problem:
        return None
    if is_many:
        return _chosen_game(file)
    return session.kept(
        "replay:kept:record", file, lambda: read_record(file.content, name=file.name)
    )


def _chosen_game(file: KeptFile) -> Record:
    games = session.kept(
        "replay:kept:games", file, lambda: read_saved_games(file.content, file.name)
    )
    if not games:
        raise InputError(f"{file.name} holds no game. Ask the player to play one, and save again.")
    titles = {at: f"{at + 1}. {saved.title}" for at, saved in enumerate(games)}
    at = st.selectbox(
        "Game in the file", titles, format_func=titles.__getitem__, key=f"replay-saved-{id(file)}"
    )
    return session.kept("replay:kept:record", (file, at), games[at].to_record)


def _offer_its_tuning(game: Game, record: Record) -> None:
    def adopt() -> None:
        session.set_game(catalog.adopt(dict(record.spec or {}), current=game))

    if record.tuning_changes(game):
        label, icon = "Use the record's own tuning", ":material/tune:"
        action_button(label, adopt, key="replay-adopt", icon=icon)


def _show_check(result: RecordCheck) -> None:
    if result.passed:
        st.success(escape(result), icon=":material/check_circle:")
    else:
        text.error(result)
    if len(result.differences) > 1:
        cards.table(headed(result.to_frame()), key="replay-check", name="Differences")
    text.notes(result.notes)
    st.button(
        "Watch this record" if result.passed else "Show that step above",
        key="replay-watch",
        icon=":material/play_circle:",
        on_click=show_game,
        args=(result.seed, result.actions, 0 if result.passed else None),
    )
