"""The parts of the Report page."""

import streamlit as st

from ashdeck.core.wording import counted
from ashdeck.exports.pinning import chart_of, frame_of
from ashdeck.exports.standard_report import standard_report
from ashdeck.ui import cards, pins, session, text
from ashdeck.ui.guarded import action_button
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.ui.text import escape
from ashdeck.workspace.pins import DEFAULT_TITLE, Pin, Pinboard

_REMOVED = "removed-pin"


def offer_standard_report() -> None:
    game = game_sidebar(is_measured=True)
    measure = chosen_measure(game)
    curve = "where it tips over" if measure.is_share else "how that moves along a slider"
    text.answer("Nothing is pinned yet. Pin any chart or verdict, or start from a standard report.")
    text.caption(
        f"The standard report shows {game.info.title} as the sidebar has it: its {measure.name}, "
        f"how its games end and {curve}. You can add to it, reorder it and download it."
    )
    if st.button("Make the standard report", key="standard", type="primary"):
        with running("Making the report", is_asked=True, is_even=False) as runner:
            made = standard_report(
                game, metric=chosen_metric(game), baseline=session.own_baseline(), runner=runner
            )
        board = pins.own_board()
        for pin in made.pins:
            board.add(pin)
        if board.title == DEFAULT_TITLE:
            board.rename(made.title)
        st.rerun()


def reports_sidebar(current: Pinboard) -> None:
    """In place of the game's sliders, which would not change a pin."""
    with st.sidebar:
        st.button(
            "Start another report",
            icon=":material/add:",
            key="another",
            width="stretch",
            on_click=pins.use_board,
            args=(None,),
        )
        offer_earlier_reports(current)


def offer_earlier_reports(current: Pinboard | None = None) -> None:
    if boards := Pinboard.latest():
        with st.card("Reports in this workspace", key="earlier"):
            for board in boards:
                st.button(
                    escape(f"{board.title} · {counted(board.size, 'pin')}"),
                    icon=":material/description:",
                    type="tertiary",
                    key=f"open-{board.id}",
                    disabled=current is not None and board.id == current.id,
                    on_click=pins.use_board,
                    args=(board,),
                )


def offer_undo() -> None:
    if removed := st.session_state.get(_REMOVED):
        label = escape(f"Put back: {removed[1].title}")
        action_button(label, _put_back, icon=":material/undo:", type="tertiary", key="put-back")


def show_pin(
    board: Pinboard, name: str, pin: Pin, *, title: str, is_first: bool, is_last: bool
) -> None:
    card = st.card(escape(title), key=f"pinned-{name}")
    actions = (
        ("Up", "arrow_upward", is_first, (board.move, name, -1)),
        ("Down", "arrow_downward", is_last, (board.move, name, 1)),
        ("Remove", "delete", False, (_remove, board, name, pin)),
    )
    for label, icon, is_disabled, action in actions:
        card.header_extras.button(
            label,
            icon=f":material/{icon}:",
            type="tertiary",
            key=f"{label.lower()}-{name}",
            disabled=is_disabled,
            on_click=session.guarded,
            args=action,
        )
    with card:
        if pin.sentence:
            st.markdown(escape(pin.sentence))
        if chart := chart_of(pin):
            st.vega_lite_chart(chart.data, chart.spec, width="stretch", alt=chart.title)
        else:
            cards.figures(pin.figures)
        if pin.table:
            st.dataframe(frame_of(pin.table).astype("string"), hide_index=True, alt=pin.title)
        for warning in pin.warnings:
            text.warning(warning)
        text.caption(pin.source)
        with st.expander("Reproduce it", icon=":material/terminal:"):
            for file, content in pin.files.items():
                cards.download(escape(file), content, file, key=f"{name}-{file}")
            st.code("\n".join(pin.commands) or pin.link, language=None, wrap_lines=True)


def _remove(board: Pinboard, name: str, pin: Pin) -> None:
    board.remove(name)
    st.session_state[_REMOVED] = board, pin


def _put_back() -> None:
    if removed := st.session_state.pop(_REMOVED, None):
        removed[0].add(removed[1])
