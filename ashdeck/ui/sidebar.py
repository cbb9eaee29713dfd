"""The sidebar that every page about a game shares: which game, which bot, and its sliders."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from ashdeck.core.documents import MAX_BYTES, parse_json
from ashdeck.core.game import Game, typed_value
from ashdeck.core.round_numbers import written
from ashdeck.core.wording import assignments
from ashdeck.studies.tuning.axis import live_paths
from ashdeck.ui import session, text
from ashdeck.ui.bot_controls import bot_controls
from ashdeck.ui.bot_readying import prepare_bots
from ashdeck.ui.cards import download, file_stem
from ashdeck.ui.fields import held_choice
from ashdeck.ui.guarded import upload_box
from ashdeck.ui.measure_chooser import measure_chooser
from ashdeck.ui.my_games.chooser import game_chooser
from ashdeck.ui.running import prepare
from ashdeck.ui.sliders import value_widget
from ashdeck.ui.text import escape
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games import tuning

_MAX_CELL_SLIDERS = 6
_MAX_UNDO_BUTTONS = 30
_CELLS_ICON = "table_rows"
_BEHIND = "Your latest rules have an error, so this is the last version that ran. Mend it on Rules."


def game_sidebar(
    *, featured: Sequence[str] = (), area: Any = st, is_measured: bool = False, warns: bool = True
) -> Game:
    """Draw the sidebar, and return the tuned game ready to play.

    `featured` paths come first. Messages about the game go in `area`. A page that answers in
    `chosen_measure` `is_measured`. Unless it `warns`, the page shows the game's warnings itself.
    """
    game = session.game()
    with st.sidebar:
        game_chooser()
        _choosers(game)
        bot_controls(game, set_values)
        if is_measured:
            measure_chooser(game)
        _sliders(game, featured)
        _typed_value(game)
        _spec_file(game)
    prepare(game, area)
    prepare_bots(game, area)
    warnings = area.container()
    if not session.desk().work.sheet_runs:
        text.warning(_BEHIND, warnings)
    for warning in game.warnings() if warns else ():
        text.warning(warning, warnings)
    return game


def send_to_rules(error: session.CannotRunYet) -> None:
    """In place of a page that needs a game to play."""
    with st.sidebar:
        game_chooser()
    text.answer(error)
    if st.button("Go to Rules", icon=":material/rule:", type="primary", key="to-rules"):
        st.switch_page("pages/rules.py")


def set_values(values: Mapping[str, object], cause: str = "") -> None:
    """A callback that moves sliders. Bad values leave a notice and change nothing."""
    session.guarded(lambda: session.set_game(session.game().with_values(values), cause))


def _choosers(game: Game) -> None:
    game_id = catalog.id_of(game)
    presets = {preset.name: preset for preset in catalog.presets_of(game)}
    bot_key = f"bot:{game_id}"
    bots = game.all_bots if game.bot_paths() or game.lineup.ready_made else game.bots
    left, right = st.columns([5, 4], gap="xsmall")
    left.selectbox(
        "Preset",
        on_change=session.guarded,
        args=(_choose_preset, game_id),
        help=_glossary({preset.title: preset.help for preset in presets.values()}),
        **held_choice(f"preset:{game_id}", game.preset, {n: p.title for n, p in presets.items()}),
    )
    right.selectbox(
        "Seat 1's bot" if game.info.seats > 1 and game.bot_paths() else "Bot",
        on_change=session.guarded,
        args=(lambda: session.set_game(session.game().with_bot(st.session_state[bot_key])),),
        help=_glossary(bots),
        **held_choice(bot_key, game.bot, {bot: bot for bot in bots}),
    )


def _glossary(meanings: dict[str, str]) -> str:
    return "\n".join(f"- **{escape(name)}**: {escape(told)}" for name, told in meanings.items())


def _choose_preset(game_id: str) -> None:
    work, dropped = tuning.with_preset(session.desk(), st.session_state[f"preset:{game_id}"])
    session.change(work)
    session.desk().notices += [f"{why} It comes back with the other preset." for why in dropped]


def _sliders(game: Game, featured: Sequence[str]) -> None:
    paths, baseline = set(live_paths(game)), session.desk().work.baseline
    before = tuning.moved_values(game, session.baseline())
    if baseline:
        text.caption(f"Baseline: {baseline.name}")
    start = "baseline" if baseline else "preset"
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button(
            f"Reset all ({len(before)})" if before else f"Reset to the {start}",
            icon=":material/restart_alt:",
            disabled=not before,
            on_click=set_values,
            args=(before, "Reset all"),
            width="stretch",
            key="reset",
        )
        if before:
            with st.popover("Reset one"):
                _undo_buttons(game, before)
    params = [param.name for param in game.info.params if param.name in paths]
    rows = _cells_by_row(game, paths)
    row = _row_in_view(game, rows)
    in_view = rows[row] if row else []
    cells = [path for path in before if path in paths and path not in params][:_MAX_CELL_SLIDERS]
    first = [path for path in (*game.info.seat_params, *featured, *game.info.axes) if path in paths]
    # Optional parameters that the preset leaves at their defaults are folded away.
    folded = [path for path in params if path not in (*game.origin.params, *first)]
    listed = dict.fromkeys([*first, *params, *cells])
    _widgets(game, [path for path in listed if path not in (*folded, *in_view)], before)
    if folded and (more := _fold("More parameters", "tune")).open:
        with more:
            _widgets(game, folded, before)
    if rows and (tables := _fold("Table cells", _CELLS_ICON)).open and row:
        with tables:
            _row_chooser(game, row, rows)
            _widgets(game, in_view, before)


def _undo_buttons(game: Game, before: Mapping[str, object]) -> None:
    for path, value in list(before.items())[:_MAX_UNDO_BUTTONS]:
        label = escape(f"{path}: from {written(typed_value(game, path))} back to {written(value)}")
        st.button(
            label, f"undo:{path}", type="tertiary", on_click=set_values, args=({path: value},)
        )


def _widgets(game: Game, paths: Iterable[str], moved: Container[str]) -> None:
    with st.container(gap="xxsmall"):
        for path in paths:
            value_widget(game, path, is_changed=path in moved, on_change=set_values)


def _cells_by_row(game: Game, live: Container[str]) -> dict[str, list[str]]:
    """The paths of each row's numbers, under the row's title."""
    return {
        f"{row} · {table.name}": paths
        for table in game.info.tables
        for row in game.spec.names(table.name)
        for cells in [[f"{table.name}.{row}.{column}" for column in table.numbers]]
        if (paths := [path for path in cells if path in live])
    }


def _row_in_view(game: Game, rows: Mapping[str, list[str]]) -> str | None:
    """The row whose sliders the viewer has unfolded."""
    if not rows or not st.session_state.get(f"fold:{_CELLS_ICON}"):
        return None
    chosen = st.session_state.get(f"chosen-row:{game.source}")
    return chosen if chosen in rows else next(iter(rows))


def _row_chooser(game: Game, row: str, rows: Iterable[str]) -> None:
    key = f"row:{game.source}"
    st.selectbox(
        "Row",
        on_change=lambda: st.session_state.update({f"chosen-{key}": st.session_state[key]}),
        **held_choice(key, row, {title: title for title in rows}),
    )


def _fold(label: str, icon: str) -> Any:
    """An expander to fill only while it is open: the browser redraws every widget at each run."""
    return st.expander(label, icon=f":material/{icon}:", key=f"fold:{icon}", on_change="rerun")


def _typed_value(game: Game) -> None:
    if not game.paths() or not (fold := _fold("Type an exact value", "edit")).open:
        return
    with fold, st.form("typed", border=False):
        example = f"{game.paths()[-1]}={written(game.value(game.paths()[-1]))}"
        st.text_input(
            "Path and value",
            key="typed-value",
            placeholder=example,
            max_chars=300,
            help="Any parameter or table cell, also beyond the end of its slider.",
        )
        st.form_submit_button("Set", on_click=session.guarded, args=(_set_typed,))


def _set_typed() -> None:
    set_values(assignments([st.session_state["typed-value"]], "The typed value"))


def _spec_file(game: Game) -> None:
    if not (fold := _fold("Save or open a spec", "description")).open:
        return
    with fold:
        name = f"{file_stem(game.spec.id)}.json"
        download("Save the tuned spec", game.to_json, name, icon=":material/download:", key="spec")
        upload_box("Open a spec", _open_spec, key="spec-upload", max_bytes=MAX_BYTES, type="json")


def _open_spec(content: bytes, name: str) -> None:
    current = session.game()
    opened = catalog.adopt(parse_json(content, name), current=current)
    tuned = opened.with_bot(current.bot) if current.bot in opened.all_bots else opened
    session.set_game(tuned, f"From {name}")
