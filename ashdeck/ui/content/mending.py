"""The faulty cells of an import, each with a box to mend it and a tick to skip its row."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from ashdeck.core.errors import shown
from ashdeck.core.wording import counted
from ashdeck.tables.table import Table
from ashdeck.ui import fields, session, text
from ashdeck.workspace.content.importing import Imported
from ashdeck.workspace.content.mending import FaultyCell

_KEPT = "content:mends"
_OPEN_CELLS = 10
_WIDTHS = [9, 3, 3]


@dataclass(eq=False)
class Mends:
    """What the viewer has settled in one file. It is kept beside the widgets, as the file is."""

    texts: dict[str, str] = field(default_factory=dict)
    skipped: set[int] = field(default_factory=set)
    listed: dict[str, FaultyCell] = field(default_factory=dict)
    """The cells on the page. A settled one stays, so that the list does not move under a click."""


def mends_of(file: Table) -> Mends:
    return session.kept(_KEPT, file, Mends)


def forget_mends() -> None:
    st.session_state.pop(_KEPT, None)


def mend_cells(imported: Imported, mends: Mends, skip_faulty: Callable[[], Imported]) -> None:
    """`skip_faulty` gives the same import without its faulty rows."""
    faults = {_key(faulty): faulty for faulty in imported.faulty_cells}
    settled = {
        key: faulty
        for key, faulty in mends.listed.items()
        if faulty.cell in mends.texts or faulty.row in mends.skipped
    }
    mends.listed = dict(list(faults.items())[:_OPEN_CELLS]) | settled
    if not mends.listed and not mends.skipped:
        return

    def skip_all() -> None:
        mends.skipped.update(skip_faulty().skipped)

    with st.card("Mend or skip"), st.container(gap="xsmall"):
        text.caption("Type the right value, or skip the row. Your file is not changed.")
        for key, faulty in sorted(mends.listed.items(), key=lambda item: (item[1].row, item[0])):
            _cell_row(key, faulty, faults.get(key), mends)
        if unlisted := len(faults.keys() - mends.listed.keys()):
            text.caption(f"And {counted(unlisted, 'more cell')}, listed as you settle these.")
        with st.container(horizontal=True):
            st.button(
                "Skip every faulty row", key="skip-all", disabled=not faults, on_click=skip_all
            )
            st.button(
                "Back to the file's own cells",
                key="unmend",
                type="tertiary",
                disabled=not (mends.texts or mends.skipped),
                on_click=forget_mends,
            )


def _key(faulty: FaultyCell) -> str:
    return faulty.cell or f"{faulty.column} in row {faulty.row}"


def _cell_row(key: str, first: FaultyCell, still: FaultyCell | None, mends: Mends) -> None:
    """`first` is the fault as it was found, and `still` what is wrong with the cell now."""
    cell, is_skipped = first.cell, first.row in mends.skipped
    said, value, skip = st.columns(_WIDTHS, gap="xsmall", vertical_alignment="center")
    if still:
        icon, state = ":red[:material/error:]", still.message
    elif is_skipped:
        icon, state = ":gray[:material/block:]", "The row is skipped."
    else:
        icon, state = ":green[:material/check_circle:]", f"Changed from {shown(first.text)}."
    place = ", ".join(filter(None, [cell, first.column, first.name]))
    said.markdown(f"{icon} **{text.escape(place)}** · {text.escape(state)}")

    def store_text() -> None:
        mends.texts[key] = st.session_state[box]
        if mends.texts[key].strip() == first.text and first.text:
            del mends.texts[key]

    def store_skip(is_ticked: bool) -> None:
        if is_ticked:
            mends.skipped.add(first.row)
        else:
            mends.skipped.discard(first.row)

    if cell:
        box = f"content:mend:{cell}"
        value.text_input(
            f"Value of {cell}",
            on_change=store_text,
            disabled=is_skipped,
            label_visibility="collapsed",
            **fields.held(box, mends.texts.get(cell, first.text)),
        )
    tick = fields.told(f"content:skip:{key}", is_skipped, store_skip)
    skip.checkbox(f"Skip row {first.row}", **tick)
