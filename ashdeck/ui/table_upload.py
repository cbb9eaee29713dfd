"""The upload box for table files, with the reader's options.

Streamlit forgets a widget's file when the viewer leaves the page, so the file is kept beside the
widget. It is read once for each set of options.
"""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.wording import listed
from ashdeck.replays.returns.parcel import Parcel, holds_games, is_zip
from ashdeck.tables.limits import MAX_BYTES, MAX_ROWS, MEGABYTE
from ashdeck.tables.reader import SUFFIXES, read_table
from ashdeck.tables.table import Table
from ashdeck.ui import session, text
from ashdeck.ui.fields import told

_AUTOMATIC = "Automatic"
_GAMES = "saved-games.zip"
_ENCODINGS = ("utf-8", "utf-16", "gbk", "big5", "shift_jis", "euc_kr", "cp1252", "cp1251")


@dataclass(eq=False)
class KeptFile:
    name: str
    content: bytes = field(repr=False)
    options: dict[str, Any] = field(default_factory=dict)
    """The arguments of `read_table` that the viewer set."""
    sheets: tuple[str, ...] = ()
    table: Table | None = None
    problem: str | None = None
    """Why there is no table. Both are None until the file is read."""

    @property
    def file(self) -> tuple[str, bytes]:
        return self.name, self.content


def table_upload(
    label: str, *, key: str, takes_games: bool = False, megabytes: int = MAX_BYTES // MEGABYTE
) -> Table | None:
    """The uploaded table: the same object on every run, until the file or an option changes.

    It is None without a file, or if the file cannot be read, which is then explained here.
    The caller shows `table.notes`. With `takes_games`, any number of saved games may be dropped
    in its place, which `kept_games` gives.
    """
    kept = file_upload(label, key=key, takes_games=takes_games, megabytes=megabytes)
    if kept is None or (takes_games and kept_games(key)):
        return None
    if kept.table is None and kept.problem is None:
        _read(kept)
    problem_area = st.empty()
    if kept.problem:
        text.error(kept.problem, problem_area)
    _options(kept, key)
    return kept.table


def file_upload(
    label: str, *, key: str, takes_games: bool = False, megabytes: int = MAX_BYTES // MEGABYTE
) -> KeptFile | None:
    """The box alone, for a page that reads the file in its own way."""
    box = f"{key}:box{st.session_state.get(f'{key}:boxes', '')}"
    st.file_uploader(
        label,
        type=[*SUFFIXES, "zip"] if takes_games else list(SUFFIXES),
        accept_multiple_files=takes_games,
        key=box,
        max_upload_size=megabytes,
        on_change=session.guarded,
        args=(_take_several if takes_games else _take_upload, key, box),
    )
    kept = kept_file(key)
    if kept is None:
        return None
    games = kept_games(key) if takes_games else None
    if not st.session_state.get(box):
        with st.container(horizontal=True, vertical_alignment="center"):
            names = listed([name for name, _ in games.files]) if games else kept.name
            text.caption(f"Using {names}")
            st.button("Remove", key=f"{key}:remove", type="tertiary", on_click=forget, args=(key,))
    return kept


def kept_file(key: str) -> KeptFile | None:
    """The file behind the box, for a page that reads it another way, such as sheet by sheet."""
    return st.session_state.get(f"{key}:kept")


def kept_games(key: str) -> Parcel | None:
    """The saved games behind the box. They are kept as one zip."""
    kept = kept_file(key)
    if kept is None or not is_zip(kept.name):
        return None
    try:
        return session.kept(f"{key}:games", kept, lambda: Parcel.of(kept.name, [kept.file]))
    except InputError:  # the box then says that it is no table either
        return None


def keep(key: str, name: str, content: bytes, options: dict[str, Any] | None = None) -> None:
    """A callback that puts a file, such as an example, in place of an upload."""
    forget(key)
    st.session_state[f"{key}:kept"] = KeptFile(name, content, options or {})


def forget(key: str) -> None:
    """A callback that drops the file, and empties the box by giving it a new key."""
    st.session_state.pop(f"{key}:kept", None)
    st.session_state[f"{key}:boxes"] = st.session_state.get(f"{key}:boxes", 0) + 1


def _take_upload(key: str, box: str) -> None:
    upload = st.session_state.get(box)
    st.session_state[f"{key}:kept"] = upload and KeptFile(upload.name, upload.getvalue())


def _take_several(key: str, box: str) -> None:
    """Saved games join those that came before, and a table replaces whatever did."""
    files = [(upload.name, upload.getvalue()) for upload in st.session_state.get(box) or ()]
    st.session_state[f"{key}:boxes"] = st.session_state.get(f"{key}:boxes", 0) + 1
    if any(holds_games(*file) for file in files):
        earlier = kept_games(key)
        parcel = Parcel.of(_GAMES, [*(earlier.files if earlier else ()), *files])
        keep(key, _GAMES, parcel.zipped())
    elif files[1:]:
        raise InputError(f"These are {len(files)} tables, and one is read at a time. Drop one.")
    elif files:
        keep(key, *files[0])


def _read(kept: KeptFile) -> None:
    try:
        with st.spinner("Reading the file"):
            kept.table = read_table(kept.content, name=kept.name, **kept.options)
            kept.sheets = kept.table.sheets
    except InputError as error:
        kept.problem = str(error)


def _options(kept: KeptFile, key: str) -> None:
    def bound(option: str) -> dict[str, Any]:
        def store(value: Any) -> None:
            kept.options[option] = value
            kept.table = kept.problem = None

        return told(f"{key}:{option}", kept.options.get(option), store) | {
            "placeholder": _AUTOMATIC
        }

    def pick(label: str, option: str, known: tuple[str, ...], *, free: bool = True) -> None:
        typed = filter(None, [kept.options.get(option)])
        offered = list(dict.fromkeys([*known, *typed]))
        st.selectbox(label, offered, index=None, accept_new_options=free, **bound(option))

    if len(kept.sheets) > 1:
        pick("Sheet or table to read", "sheet", kept.sheets, free=False)
    with st.expander("Reading options", icon=":material/settings:", expanded=bool(kept.problem)):
        # A workbook whose first sheet cannot be read has not yet told us its sheets' names.
        if not kept.sheets and (kept.problem or kept.options.get("sheet")):
            pick("Sheet", "sheet", ())
        header_help = "The row of column names, counting from 1; 0 if there is none."
        st.number_input("Header row", 0, MAX_ROWS, None, help=header_help, **bound("header_row"))
        st.number_input("First row of data", 1, MAX_ROWS, None, **bound("first_row"))
        pick("Decimal mark", "decimal", ("point", "comma"), free=False)
        pick("Delimiter", "delimiter", ("comma", "semicolon", "tab"))
        pick("Encoding", "encoding", _ENCODINGS)
