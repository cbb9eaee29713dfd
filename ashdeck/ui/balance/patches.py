"""List targets, tick numbers, and get patches that apply in one click.

A search repeats exactly, and its games are cached. So Stop only sets a budget of the games played
so far, and the next run gets there again at once.
"""

import hashlib
import json
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.core.documents import parse_json
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.exports.images import footer
from ashdeck.studies.patches.patch import Patch
from ashdeck.studies.patches.result import Balance
from ashdeck.studies.patches.study import BALANCE, BUDGET
from ashdeck.studies.study import Answer
from ashdeck.ui import cards, fields, journal, session, text
from ashdeck.ui.balance.range_editor import chosen_ranges, edit_ranges, range_problem
from ashdeck.ui.balance.target_editor import current_targets, edit_targets
from ashdeck.ui.faults import show_error
from ashdeck.ui.guarded import action_button
from ashdeck.ui.running import running
from ashdeck.ui.text import escape
from ashdeck.workspace.answer_commands import of_answer

_ASKED, _BUDGET, _BEFORE = "balance.asked", "balance.budget", "balance.before"
_ANSWER, _PLAYED, _SET_UP = "balance:answer", "balance:played", "balance:set-up"
_INVITATION = "List your targets, tick what may change, and get the smallest patch that meets them."
_STALE = "The game, the targets or the ranges have changed since these patches were found."
_GAMES_HELP = "Each patch is judged on so many fresh games. More can meet narrower bands."
_APPLY_HELP = "Sets these values, and saves a round in the journal. Undo is in the sidebar."


def show_patches(game: Game) -> None:
    top, targets, axes = st.container(), current_targets(game), chosen_ranges(game)
    st.session_state.setdefault(_SET_UP, not session.setting(_ASKED))
    label = "Targets, and the numbers that may move"
    with st.expander(label, icon=":material/edit:", key=_SET_UP, on_change="rerun"):
        edit_targets(game, targets)
        edit_ranges(game, axes)
        usual = targets.games or game.default_games
        games = fields.games(key="balance.games", default=usual, width=140, help=_GAMES_HELP)
    arguments = {"targets": targets, "axis": axes, "games": None if games == usual else games}
    question, progress = _question(game, arguments), top.empty()
    journal.save_if_asked(st.empty())
    before = session.opened(_BEFORE, partial(_before_the_patch, game))
    if session.setting(_ASKED) == question:
        _search(game, question, arguments, progress)
    elif before and session.setting(_ASKED) == (earlier := _question(before, arguments)):
        session.show_in_link(_BEFORE, session.setting(_BEFORE))
        _search(before, earlier, arguments, progress)
    answer = _kept_answer(game)
    is_stale = bool(answer and not _still_holds(answer, game, arguments))
    if not answer or is_stale or answer.result.stopped_at is not None:
        with top.container(horizontal=True, vertical_alignment="center", wrap=False):
            if is_stale:
                text.warning(_STALE)
            elif not answer:
                text.answer(_INVITATION)
            st.button(
                "Search to the end" if answer and not is_stale else "Find patches",
                icon=":material/search:",
                type="primary",
                key="find-patches",
                disabled=bool(range_problem()),
                on_click=_ask,
                args=(question,),
            )
    if answer:
        _show(answer, game, is_stale=is_stale)


def _question(game: Game, arguments: dict[str, Any]) -> str:
    """A link that holds it runs the search again, but only for the very same question."""
    parts = game.fingerprint, arguments["targets"].to_json(), arguments["axis"], arguments["games"]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]


def _before_the_patch(game: Game, values: str) -> Game:
    """The tuning that was searched, so that a reload after Apply still lists its patches."""
    return game.with_values(parse_json(values, _BEFORE))


def _ask(question: str) -> None:
    session.put(_BEFORE, None)
    session.put(_ASKED, question)
    session.put(_BUDGET, None)
    st.session_state[_SET_UP], st.session_state[_PLAYED] = False, 0


def _stop() -> None:
    session.put(_BUDGET, st.session_state.get(_PLAYED, 0))


def _search(game: Game, question: str, arguments: dict[str, Any], area: Any) -> None:
    budget = session.opened(_BUDGET, replace(BUDGET, name=_BUDGET).to_stored)
    session.show_in_link(_ASKED, question)
    if budget is not None:
        session.show_in_link(_BUDGET, budget)
    if st.session_state.get(_ANSWER, [None])[0] == (question, budget):
        return
    with area.container(horizontal=True, vertical_alignment="center", wrap=False):
        bar = st.container().empty()
        label = "Searching" if budget is None else "Checking the best so far"
        bar.progress(0.0, label)
        if budget is None:
            st.button("Stop, and show the best so far", key="stop-search", on_click=_stop)
    try:
        with running(label, bar, is_asked=True, has_end=False) as runner:

            def note(done: int, total: int) -> None:
                st.session_state[_PLAYED] = done
                runner.report(done, total)

            noting = replace(runner, progress=note)
            answer = BALANCE.ask(game, **arguments, budget=budget, runner=noting)
    except AshdeckError as error:
        session.put(_ASKED, None)
        show_error(error, area, key="balance")
        return
    st.session_state[_ANSWER] = (question, budget), answer
    area.empty()


def _kept_answer(game: Game) -> "Answer[Balance] | None":
    """The last one, for as long as the same game is on the desk."""
    _, answer = st.session_state.get(_ANSWER, (None, None))
    return answer if answer and answer.result.game.source == game.source else None


def _still_holds(answer: "Answer[Balance]", game: Game, arguments: dict[str, Any]) -> bool:
    """With one of its patches applied, the others can still be tried."""
    found = answer.result
    tunings = [found.game, *(patch.game for patch in found.patches)]
    is_same = all(answer.arguments[name] == value for name, value in arguments.items())
    return is_same and any(game.fingerprint == tuning.fingerprint for tuning in tunings)


def _show(answer: "Answer[Balance]", game: Game, *, is_stale: bool) -> None:
    found, findings = answer.result, answer.result.findings()
    shared: dict[str, Any] = {
        "footer": footer(found.game, f"{found.games:,} games in all", played_by=found.played_by),
        "command": partial(of_answer, answer),
    }
    cards.verdict(findings, key="balance", title="Patches", **shared)
    for warning in findings.warnings:
        text.warning(warning)
    columns = st.columns(max(len(found.named), 2)) if found.named else []
    for (name, patch), column in zip(found.named.items(), columns, strict=False):
        with column:
            _patch_card(name, patch, game, is_stale=is_stale)
    cards.findings_table(findings, key="balance", name="patches", game=lambda: found.game)
    text.notes(found.notes)
    for index, plot in enumerate(findings.plots):
        chart, key = plot_chart(plot), f"balance-{index}"
        cards.chart_card(chart, key=key, subtitle=str(found), findings=findings, **shared)
    text.method(findings.method)


def _patch_card(name: str, patch: Patch, game: Game, *, is_stale: bool) -> None:
    key, is_applied = cards.file_stem(name), game.fingerprint == patch.game.fingerprint
    with st.card(name, key=key, height="stretch"):
        st.markdown("\n".join(f"- {escape(note)}" for note in patch.notes))
        action_button(
            "Applied" if is_applied else "Apply",
            _apply,
            name,
            patch,
            icon=":material/check:",
            type="primary" if patch.fits else "secondary",
            disabled=is_applied or is_stale,
            help=_APPLY_HELP,
            key=f"apply-{key}",
        )


def _apply(name: str, patch: Patch) -> None:
    if session.game().fingerprint != patch.game.fingerprint:  # or it is a second click
        session.set_game(patch.game, f"Balance, {name.lower()}")
        before = {path: patch.before.game.value(path) for path in patch.values}
        session.put(_BEFORE, json.dumps(before, separators=(",", ":")))
        journal.ask_to_save_change(patch.before.game, f"Balance: {patch}")
