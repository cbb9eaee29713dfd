"""The upload box for table files, with the reader's options.

Streamlit forgets a widget's file when the viewer leaves the page, so the file is kept beside the
widget. It is read once for each set of options.
"""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.tables.limits import MAX_BYTES, MAX_ROWS, MEGABYTE
from ashdeck.tables.reader import SUFFIXES, read_table
from ashdeck.tables.table import Table
from ashdeck.ui import text
from ashdeck.ui.fields import told

_AUTOMATIC = "Automatic"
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


def table_upload(label: str, *, key: str) -> Table | None:
    """The uploaded table: the same object on every run, until the file or an option changes.

    It is None without a file, or if the file cannot be read, which is then explained here.
    The caller shows `table.notes`.
    """
    box = f"{key}:box{st.session_state.get(f'{key}:boxes', '')}"
    st.file_uploader(
        label,
        type=list(SUFFIXES),
        key=box,
        max_upload_size=MAX_BYTES // MEGABYTE,
        on_change=_take_upload,
        args=(key, box),
    )
    kept = kept_file(key)
    if kept is None:
        return None
    if st.session_state.get(box) is None:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.caption(f"Using {kept.name}")
            st.button("Remove", key=f"{key}:remove", type="tertiary", on_click=forget, args=(key,))
    if kept.table is None and kept.problem is None:
        _read(kept)
    problem_area = st.empty()
    if kept.problem:
        text.error(kept.problem, problem_area)
    _options(kept, key)
    return kept.table


def kept_file(key: str) -> KeptFile | None:
    """The file behind the box, for a page that reads it another way, such as sheet by sheet."""
    return st.session_state.get(f"{key}:kept")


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
