"""Two variants of a game: A from a small editor, and B from the sidebar."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.round_numbers import exact, written
from ashdeck.core.wording import assignments
from ashdeck.exports.images import footer
from ashdeck.exports.prototype.sending import game_file
from ashdeck.exports.wasm.sending import can_be_sent
from ashdeck.studies.decisions.compare import COMPARE, what_differs
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.decision_findings import metrics_table
from ashdeck.studies.decisions.seat_changes import seat_changes_table
from ashdeck.studies.tuning.axis import main_paths, slider_range
from ashdeck.studies.tuning.notches import as_value, step_size
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.bot_readying import prepare_bots
from ashdeck.ui.compare.claim import amount_key, claim_fields
from ashdeck.ui.compare.row_games import of_metrics, of_seats
from ashdeck.ui.compare.seeds import offer_seeds
from ashdeck.ui.compare.verdicts import show_decision
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar, set_values
from ashdeck.ui.text import escape
from ashdeck.workspace import catalog
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.comparisons import open_variant, variant_text

_A, _B = "compare.a", "compare.b"
_OTHER_ROWS = (
    "A and B have different rows. To judge one change to B's, make B the baseline on My games, "
    "and then make the change."
)
_UNTIL_HELP = (
    "Doubles the games, and stops early only when the change is clearly larger or clearly "
    "smaller than Δ. A close call plays up to the cap, and gets the whole sample's verdict."
)


def show(controls: Any) -> None:
    tuned = game_sidebar(is_measured=True)
    b = _variant(_B, like=tuned) or tuned
    a = _variant_a(tuned)
    if b is not tuned:
        _say_b_is_apart()
    number = chosen_measure(b).metric
    claim = claim_fields(controls, amount=amount_key(number) if number else None)
    claim["metric"] = chosen_metric(b)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        row = st.container(
            horizontal=True, vertical_alignment="center", wrap=False, key="from-a-to-b"
        )
        with row:
            _edit_a(a, b)
            st.markdown(f"**From A to B:** {escape(what_differs(a, b))}", width="stretch")
            until = fields.toggle("Run until decided", "compare.until", help=_UNTIL_HELP)
        label = "At most (games)" if until else "Games each"
        usual = min(COMPARE.page_default("games", side) for side in (a, b))
        games = fields.games(label, "compare.games", default=usual, width=125)
    if a.fingerprint == b.fingerprint:
        _invite_a_change(b) if b is tuned else text.answer("These two rounds play the same.")
        return
    if any(a.spec.names(table.name) != b.spec.names(table.name) for table in b.info.tables):
        text.notes([_OTHER_ROWS])
    prepare_bots(a)
    with running() as runner:
        answer = COMPARE.ask(a, b, games=games, until_decided=until, runner=runner, **claim)
    decision = answer.result
    told = decision.fallback or decision
    played = told.counts.games if told.counts else games
    about = f"From A to B: {what_differs(a, b)} · B: {footer(b, played, each='each')}"
    with show_decision(decision, footer=about, command=partial(of_answer, answer)):
        _other_metrics(told, a, b, played)
        offer_seeds(told, a, b)
        _offer_prototypes(a, b)


def _offer_prototypes(a: Game, b: Game) -> None:
    if not can_be_sent(b):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        for name, game in ("A", a), ("B", b):
            file = f"{cards.file_stem(game.spec.id)}-{name}.html"
            style = {"key": f"send-{name}", "icon": ":material/download:"}
            cards.download(f"{name} as a prototype", partial(game_file, game), file, **style)
        st.caption("Send them to people, and drop the games that they save under Playtest.")


def on_screen() -> tuple[Game, ...]:
    """A and B as this page would show them, if the tab has a game that runs."""
    if (tuned := session.desk().work.game) is None:
        return ()
    return _variant_a(tuned), _variant(_B, like=tuned) or tuned


def use_variants(a: Game | None, b: Game) -> None:
    """A callback."""
    session.set_game(b, "From saved games")
    session.put(_B, None)
    session.put(_A, a and variant_text(a))


def _variant(key: str, *, like: Game) -> Game | None:
    if variant := session.opened(key, partial(open_variant, like=like)):
        session.show_in_link(key, session.setting(key))
    return variant


def _variant_a(tuned: Game) -> Game:
    baseline = starting_point(tuned, session.baseline())
    if session.desk().work.baseline:  # the link spells it out, for another machine
        spelled = variant_text(baseline)
        session.show_in_link(_A, spelled)
        if session.setting(_A) == spelled:
            session.put(_A, None)
    return _variant(_A, like=tuned) or baseline


def _say_b_is_apart() -> None:
    def use_the_sidebar() -> None:
        session.put(_A, None)
        session.put(_B, None)

    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown("A and B are two rounds of the journal. The sidebar is as you left it.")
        st.button("Compare the sidebar's game", key="b-sidebar", on_click=use_the_sidebar)


def _edit_a(a: Game, b: Game) -> None:
    def setting(change: Callable[[], Game]) -> Callable[[], None]:
        return lambda: session.guarded(lambda: session.put(_A, variant_text(change())))

    def from_preset() -> Game:
        chosen = catalog.open_game(catalog.id_of(a), st.session_state["a-preset"])
        return starting_point(a, chosen.with_bot(a.bot) if a.bot in chosen.all_bots else chosen)

    presets = {preset.name: preset.title for preset in catalog.presets_of(a)}
    start = "the baseline" if session.desk().work.baseline else "the preset"
    with st.popover("A: your choice" if session.setting(_A) else f"A: {start}", key="a-editor"):
        st.caption(
            f"B is the game as the sidebar has it. A is {start}, unless changed here. "
            "The same bots play both, unless A has another, or a value such as bot.mistakes=0. "
            "On My games, any version can be made the baseline."
        )
        st.selectbox(
            "A's preset",
            on_change=setting(from_preset),
            **fields.held_choice("a-preset", a.preset, presets),
        )
        choose_bot = setting(lambda: a.with_bot(st.session_state["a-bot"]))
        bots = fields.held_choice("a-bot", a.bot, {bot: bot for bot in a.all_bots})
        st.selectbox("A's bot", on_change=choose_bot, **bots)
        if paths := a.paths():
            with st.form("a-form", border=False, clear_on_submit=True):
                example = f"{paths[0]}={a.value(paths[0])}"
                label = "Values in A (PATH=VALUE; separate several with semicolons)"
                st.text_input(label, key="a-values", placeholder=example, max_chars=1000)
                typed = setting(lambda: a.with_values(_typed_values()))
                st.form_submit_button("Set in A", key="a-set", on_click=typed)
        if changes := a.changes():
            text.caption(f"A differs from its preset: {', '.join(map(str, changes[:12]))}")
        with st.container(horizontal=True):
            st.button("Copy B to A", key="a-copy", on_click=setting(lambda: b))
            st.button(f"Back to {start}", key="a-reset", on_click=session.put, args=(_A, None))


def _typed_values() -> dict[str, str]:
    return assignments(st.session_state["a-values"].strip("; ").split(";"), "A's value")


def _invite_a_change(b: Game) -> None:
    text.answer("A and B are the same so far. Change one, to see whether the change is real.")
    text.caption("Move a slider in the sidebar to change B, or give A another bot or preset above.")
    for path in main_paths(b)[:1]:
        param, now = b.param(path), exact(b.value(path))
        low, high = (exact(param.to_shown(end)) for end in slider_range(b, path))
        step = max(1, (high - low) // (10 * step_size(param))) * step_size(param)
        tried = as_value(param, now + step if now + step <= high else max(low, now - step))
        label = escape(f"Try {param.label} {written(b.value(path))} → {written(tried)}")
        st.button(label, key="try", type="primary", on_click=set_values, args=({path: tried},))


def _other_metrics(decision: Decision, a: Game, b: Game, games: int) -> None:
    if decision.seats:
        with st.card("Each seat, and the draws", key="seats"):
            table, behind = (
                seat_changes_table(decision.seats),
                of_seats(decision.seats, a, b, games),
            )
            cards.table(table, key="seats", name="Seats and draws", games=behind)
    if decision.metrics:
        with st.card("The other metrics, seed by seed", key="metrics"):
            table, behind = (
                metrics_table(decision.metrics),
                of_metrics(decision.metrics, a, b, games),
            )
            cards.table(table, key="metrics", name="Other metrics", games=behind)
