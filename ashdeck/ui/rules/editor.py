"""Every worksheet of a rule sheet in a grid, cell for cell, with lint's findings beneath."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ashdeck.core.errors import shown
from ashdeck.core.headings import headed
from ashdeck.core.wording import counted
from ashdeck.sheets.findings import Finding, Lint
from ashdeck.sheets.limits import MAX_COLUMNS
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.headings import COLUMNS, LEADING, holds_formulas
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.tables.addresses import column_letter
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.grid import ROW_HINT, SPARE_ROWS, GridColumn, editable_grid
from ashdeck.ui.guarded import action_button
from ashdeck.ui.rules import draft
from ashdeck.ui.rules.formula_bar import formula_bar

TAB = "rules.tab"
_GRID = "rules-grid"
_LISTED_FINDINGS = 6
_SPARE_COLUMNS, _FEWEST_COLUMNS = 2, 6
_NARROW, _HEADING_LETTER, _TOOLBAR_WIDTH = 100, 4, 130
_WIDTHS = {"trigger": 100, "condition": 170, "effect": 350, "note": 100}
_WIDEST = {"trigger": 170, "condition": 220}  # or the effects would be out of sight
_BETWEEN_HEADINGS = re.compile(r"[,，](?![^(（]*[)）])")  # not the comma of effect(a, b)
_PURPOSES = {
    "params": "Numbers that become sliders, such as 40, 1.15 or 15%. Give a name and a value.",
    "state": (
        "What changes during a game: gold, a list such as board[9], or a field of each thing of a "
        "table, such as enemies.hp. The start is a number or a formula. Type no under show to keep "
        "a variable out of the results, or yes under track to follow it over time."
    ),
    "piles": (
        "Optional: decks, hands and groups of things. Under of goes the table that they come from, "
        "and under start the copies of each row. Seen is all, owner or none. Refill is the pile "
        "that is shuffled in when a deal finds this one empty."
    ),
    "formulas": "Optional: formulas to use by name, such as total(pile) for sum(pile, value).",
    "rules": "Rows run from the top, and each sees what the earlier ones did.",
    "invariant": "Optional: what must always be true. A game that breaks one is reported.",
    "bots": (
        "Optional: a bot takes its first action that is legal and whose condition holds. Of that "
        "action's moves, it takes the one that scores highest under prefer."
    ),
    "about": "Optional: id, title, summary, kind, seed, strategy, score, players, clock, length, "
    "and the bot's values, such as bot.playouts.",
}
_OTHER_PURPOSE = (
    "Your own notes, or a table of numbers and text: look it up as {}.column[row], from row 0, or "
    "make a pile of it. A column headed like effect(target) holds rules. To add a column, type its "
    "heading in an empty one."
)


@dataclass
class _SheetEdits:
    """A click that ends a cell's edit calls back twice, and the second must build on the first."""

    sheet: RuleSheet

    def apply(self, change: Callable[..., RuleSheet], *arguments: object) -> None:
        self.sheet = change(self.sheet, *arguments)
        draft.change(self.sheet)

    def show(self, title: str) -> None:
        ids = {name: key for key, name in editing.titles(self.sheet).items()}
        session.put(TAB, ids.get(title))


def sheet_editor(sheet: RuleSheet, *, menus: DeltaGenerator) -> None:
    titles, edits = editing.titles(sheet), _SheetEdits(sheet)
    with st.container(horizontal=True, wrap=False, key="sheet-tabs"):
        with st.container():
            key = fields.choice(
                "Sheet", TAB, titles, default="rules", inline=True, label_visibility="collapsed"
            )
        st.space(_TOOLBAR_WIDTH)  # the grid's own buttons appear here, over whatever there is
    title = titles[key]
    with menus:
        _add_menu(edits)
        _sheet_menu(edits, title)
    columns, rows = _columns(sheet, key, title), editing.cells_of(sheet, title)
    with st.container(key=_GRID, gap="xsmall"):
        editable_grid(
            [[*row, *[""] * (len(columns) - len(row))] for row in rows],
            columns,
            key=f"rules:grid:{title}",
            name=f"The {title} sheet",
            on_edit=partial(edits.apply, editing.with_worksheet, title),
            spare_rows=True,
        )
        # Above the grid, it would move the cells between the halves of a double click as it grows.
        formula_bar(
            rows,
            size=(len(rows) + SPARE_ROWS, len(columns)),
            grid=_GRID,
            key=f"rules:bar:{title.encode().hex()}",  # Streamlit refuses a key with __ in it
            on_edit=partial(edits.apply, editing.with_cell, title),
        )
    if comments := [f"{c.address}: {c.text}" for c in sheet.comments if c.sheet == title]:
        with st.expander(
            f"{counted(len(comments), 'comment')} on cells", icon=":material/comment:"
        ):
            text.caption("\n".join(comments))
    if key in COLUMNS and sheet.tabs[key].header_row is None and sheet.tabs[key].rows:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.caption("This sheet has no row of headings, so its columns are read in order.")
            action_button(
                "Add headings", edits.apply, editing.with_headings, title, key="add-headings"
            )


def is_just_begun(sheet: RuleSheet) -> bool:
    """Such a sheet cannot run, but has done nothing wrong."""
    return not sheet.tabs["rules"].rows and not sheet.tables and not sheet.notes


def show_findings(sheet: RuleSheet, found: Lint) -> None:
    if is_just_begun(sheet):
        return
    for severity, findings, show in (
        ("Error", found.errors, text.error),
        ("Warning", found.warnings, text.warning),
    ):
        if findings:
            show("\n".join(_told(severity, sheet, f) for f in findings[:_LISTED_FINDINGS]))
    if max(len(found.errors), len(found.warnings)) > _LISTED_FINDINGS:
        with st.expander(f"All {counted(len(found.findings), 'problem')}"):
            cards.table(headed(found.to_frame()), key="lint", name="Problems")


def show_hint() -> None:
    key = session.setting(TAB) or "rules"
    purpose = _PURPOSES.get(key) or _OTHER_PURPOSE.format(key.rstrip("+"))
    text.caption(f"{purpose} {ROW_HINT}")


def _told(severity: str, sheet: RuleSheet, finding: Finding) -> str:
    typed = editing.typed_in(sheet, finding)
    is_quoted = 0 < len(typed) <= 60 and typed not in finding.message
    is_about_sheet = finding.cell == "A1" and shown(finding.sheet) in finding.message
    quote = f" ({typed})" if is_quoted and not is_about_sheet else ""
    return (
        f"{severity} in {finding.sheet}!{finding.cell}{quote}: {finding.message} {finding.remedy}"
    )


def _columns(sheet: RuleSheet, key: str, title: str) -> list[GridColumn]:
    """Every column that holds anything, labelled with what it is read as, and room for more."""
    rows, tab = editing.cells_of(sheet, title), editing.tab_titled(sheet, title)
    width = max(map(len, rows), default=0)
    names = dict(zip(tab.positions, tab.columns, strict=True)) if tab else {}
    if key in COLUMNS and tab and tab.rows and tab.header_row is None:
        # Only a heading can name a further column.
        names = {at: name for at, name in names.items() if name in COLUMNS[key][: LEADING[key]]}
    count = max(width + _SPARE_COLUMNS, _FEWEST_COLUMNS)
    if key in COLUMNS:
        count = max(width, max(names) + 1) + 1
    columns = []
    for at in range(min(count, MAX_COLUMNS)):
        is_unread = key in COLUMNS and any(at < len(row) and row[at] for row in rows)
        name = names.get(at, "not read" if is_unread else "")
        pixels = _WIDTHS.get(name, _NARROW) if key == "rules" else None
        if not pixels and holds_formulas(name):
            pixels = _NARROW + _HEADING_LETTER * len(name)
        label = f"{column_letter(at)} · {name}" if name else column_letter(at)
        widest = _WIDEST.get(name) if key == "rules" else None
        columns.append(GridColumn(label, width=pixels, widest=widest))
    return columns


def _sheet_menu(edits: _SheetEdits, title: str) -> None:
    def rename() -> None:
        new = st.session_state[f"rules:title:{title}"]
        if title in edits.sheet.worksheets:  # it is gone by the second half of a double click
            edits.apply(editing.renamed, title, new)
            edits.show(new.strip())

    def remove() -> None:
        edits.apply(editing.removed, title)
        edits.show(title)

    # With a key for each sheet it closes afterwards, so a double click cannot remove the next.
    with st.popover(
        "Rename or remove",
        icon=":material/edit:",
        type="tertiary",
        key=f"rules:menu:{title}",
        disabled=title not in edits.sheet.worksheets,
    ):
        with st.form(f"rules:rename:{title}", border=False):
            st.text_input("Sheet name", title, key=f"rules:title:{title}")
            st.form_submit_button("Rename", on_click=session.guarded, args=(rename,))
        action_button(
            text.escape(f"Remove {title}"),
            remove,
            icon=":material/delete:",
            key=f"rules:remove:{title}",
        )


def _add_menu(edits: _SheetEdits) -> None:
    before = edits.sheet.worksheets
    count = len(before)  # in the keys, so that adding one closes and clears this

    def add() -> None:
        title, columns = (st.session_state[f"rules:new-{p}:{count}"] for p in ("name", "headings"))
        headings = [word for word in _BETWEEN_HEADINGS.split(columns) if word.strip()]
        if title.strip() not in edits.sheet.worksheets.keys() - before:  # not a double click
            edits.apply(editing.added, title, headings)
        edits.show(title.strip())

    with (
        st.popover("Add", icon=":material/add:", type="tertiary", key=f"rules:add:{count}"),
        st.form(f"rules:new:{count}", border=False),
    ):
        st.text_input("Its name", key=f"rules:new-name:{count}", placeholder="cards")
        st.text_input(
            "Its headings, between commas",
            key=f"rules:new-headings:{count}",
            placeholder="name, cost, effect(target)",
        )
        st.form_submit_button("Add the sheet", on_click=session.guarded, args=(add,))
