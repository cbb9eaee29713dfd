"""The sheet on Rules: the open game's, or an example while the tab has none of its own."""

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.sheets.conversion import Conversion, convert
from ashdeck.sheets.examples import example
from ashdeck.sheets.findings import Lint
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import sheet_from_upload
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.ui import session
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet
from ashdeck.workspace.my_games.work import Work

FIRST_EXAMPLE = "boss-fight"
_CHECKED = "rules:checked"


def current() -> RuleSheet | None:
    """None for a designer's game whose rules are not a sheet."""
    desk = session.desk()
    if sheet := sheet_of(desk.work):
        return sheet
    return example(FIRST_EXAMPLE).sheet() if desk.work.is_stock and not desk.history else None


def is_only_an_example() -> bool:
    return not sheet_of(session.desk().work)


def change(sheet: RuleSheet) -> None:
    if sheet == current():
        return
    _take_up_the_example()
    before = session.desk().work
    session.change(with_sheet(before, sheet))
    tell_of_leaving_file(before)


def tell_of_leaving_file(before: Work) -> None:
    if before.game and catalog.is_local_file(before.game):
        file = catalog.id_of(before.game).removeprefix(catalog.FILE)
        session.desk().notices.append(
            f"These rules are now kept in the workspace, and no longer follow {file}, which is "
            "unchanged. Undo goes back to the file."
        )


def start(sheet: RuleSheet) -> None:
    session.use_desk(Desk.start(with_sheet(Work(None), sheet)))


def take_upload(content: bytes, file: str) -> None:
    """The open game's next version if it has the same title, as when it comes back from Excel."""
    work, sheet = session.desk().work, sheet_from_upload(content, name=file)
    if sheet_of(work) and Work(None, sheet).title == work.title:
        session.change(with_sheet(work, sheet), f"From {file}")
    else:
        session.use_desk(Desk.start(with_sheet(Work(None), sheet), f"Uploaded from {file}"))


def checked(sheet: RuleSheet) -> tuple[Lint, Conversion | None]:
    """What lint finds, and the game unless an error keeps the sheet from compiling."""
    if st.session_state.get(_CHECKED, [None])[0] != sheet:
        with st.spinner("Compiling the sheet. The first time takes a few seconds."):
            found, conversion = lint_sheet(sheet), None
            try:
                conversion = convert(sheet)
            except InputError:
                if found.passed:
                    raise
        st.session_state[_CHECKED] = sheet, found, conversion
    return st.session_state[_CHECKED][1:]


def take_up(*, bot: str) -> None:
    """Make the sheet on show the game of the other pages."""
    _take_up_the_example()
    session.set_game(session.game().with_bot(bot))


def played_by(bot: str) -> Game:
    """The sheet on show, for Replay. The sidebar keeps its bot."""
    _take_up_the_example()
    return session.game().with_bot(bot)


def go_to_tune(*, bot: str) -> None:
    take_up(bot=bot)
    st.switch_page("pages/tune.py")


def _take_up_the_example() -> None:
    if sheet_of(session.desk().work) is None:
        view = {key: session.setting(key) for key in ("rules.tab", "rules.view")}
        start(example(FIRST_EXAMPLE).sheet())
        for key, value in view.items():
            session.put(key, value)
