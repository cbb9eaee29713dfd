"""A playtest: an uploaded table, or the totals that a link holds."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.wording import counted, listed
from ashdeck.studies.decisions.counts import judge
from ashdeck.studies.decisions.playtest import COOKIE_CATS, COOKIE_CATS_CREDIT
from ashdeck.studies.decisions.totals import Totals, parse_split
from ashdeck.tables.playtest_roles import MAX_ANSWERS, Question
from ashdeck.tables.playtest_sheets import with_other_sheets
from ashdeck.tables.table import Table
from ashdeck.ui import fields, session, text
from ashdeck.ui.compare import returned
from ashdeck.ui.compare.claim import AMOUNT, claim_fields, planned_share, reset_claim, target_fields
from ashdeck.ui.compare.columns import Choices, column_fields
from ashdeck.ui.compare.verdicts import show_decision
from ashdeck.ui.table_upload import KeptFile, forget, keep, kept_file, kept_games, table_upload
from ashdeck.workspace.answer_commands import of_playtest
from ashdeck.workspace.comparisons import open_totals, totals_text

_UPLOAD, _CHOICES, _EARLIER = "playtest-file", "playtest-choices", "playtest-earlier"
_NUMBER = "playtest-number"
_TOTALS, _CONTROL = "compare.playtest", "compare.control"
_ABOUT_ONE_FILE = ("playtest", "control", "against", "target", "target_mean", "split", "arm")
_EXAMPLE_NAME = "Cookie Cats (Tactile Entertainment, via DataCamp)"
_MOST_ARMS_FOR_A_CONTROL = 6
_PREVIEW_ROWS = 8
_TOGETHER_HELP = "Widens the intervals, so that the confidence holds for all arms at once."
_SPLIT_HELP = "One share an arm, such as 90:10, in this order: "


def show(controls: Any) -> None:
    planned = planned_share()
    with st.sidebar:
        upload = table_upload("A playtest's table, or saved games", key=_UPLOAD, takes_games=True)
    awaits_number = bool(planned and session.setting(AMOUNT))
    choices = _choices(upload, awaits_number)
    if games := kept_games(_UPLOAD):
        session.kept("playtest-games", games, _forget_settings)
        totals = returned.totals_of(games, session.setting(_CONTROL))
    else:
        totals = _from_link(planned) if choices is None else _from_table(choices)
    if totals is None:
        # They are best set before the result is seen.
        is_number = choices.form == "metric" or choices.named.metric if choices else awaits_number
        claim_fields(controls, amount=AMOUNT if is_number else None)
        return
    with st.sidebar:
        totals, against_target = _what_to_judge_by(totals, has_table=bool(choices or games))
        amount = AMOUNT if totals.column else None
        if against_target:
            with fields.unseen():
                claim_fields(controls, amount=amount)  # so that the link keeps Δ
            claim = target_fields(controls, default=totals.round_target, is_number=bool(amount))
            claim["together"] = fields.toggle(
                "Judge the arms together", "compare.together", help=_TOGETHER_HELP
            )
        else:
            claim = claim_fields(controls, amount=amount)
        has_split = not against_target or len(totals.played) == 1
        split = _split(totals, planned) if has_split else ""
    try:
        session.show_in_link(_TOTALS, totals_text(totals))
    except InputError as error:
        text.warning(f"The link does not hold this playtest. {error}")
    claim["split"] = parse_split(split)
    try:
        decision = judge(totals, **claim)
    except Question as question:
        _ask(question, choices)
        return
    if totals.title == _EXAMPLE_NAME:
        text.caption(COOKIE_CATS_CREDIT)
    source = totals.title + (" · intervals allow for repeat players" if totals.by_player else "")
    command = partial(of_playtest, totals, **claim)
    footer = " · ".join(
        filter(None, [source, counted(totals.games, totals.unit), decision.reading])
    )
    with show_decision(decision, footer=footer, command=command):
        if choices is not None:
            _preview(choices.table)


def await_results() -> None:
    """Ready the page for a new playtest. An earlier one is set aside: it is not the result."""
    if earlier := kept_file(_UPLOAD):
        st.session_state[_EARLIER] = earlier
    forget(_UPLOAD)
    st.session_state.pop(_NUMBER, None)
    _forget_settings()
    session.put("compare.source", "playtest")


def _forget_settings() -> None:
    for name in _ABOUT_ONE_FILE:
        session.put(f"compare.{name}", None)


def _choices(upload: Table | None, awaits_number: bool) -> Choices | None:
    kept, choices = kept_file(_UPLOAD), st.session_state.get(_CHOICES)
    if upload is None or kept is None:
        choices = None
    elif choices is None or choices.upload is not upload:
        layout = {"name": kept.name, **kept.options}
        choices = Choices(upload, with_other_sheets(upload, kept.content, layout))
        if awaits_number:
            choices.choose_form("metric")
        st.session_state.pop(_EARLIER, None)
        _forget_settings()
    st.session_state[_CHOICES] = choices
    return choices


def _from_table(choices: Choices) -> Totals | None:
    with st.sidebar:
        column_fields(choices)
    if (number := choices.columns.metric) and number != st.session_state.get(_NUMBER, number):
        for key in AMOUNT, "compare.target_mean":  # they were in another column's units
            session.put(key, None)
    if number:
        st.session_state[_NUMBER] = number
    try:
        return choices.totals(session.setting(_CONTROL))
    except Question as question:
        _ask(question, choices)
    except InputError as error:
        text.error(error)
        text.notes(choices.table.notes)
        _preview(choices.table, expanded=True)
    return None


def _ask(question: Question, choices: Choices | None) -> None:
    def answer(options: Mapping[str, str]) -> None:
        if "control" in options:
            session.put(_CONTROL, options["control"])
        elif choices:
            choices.name(**options)

    text.answer(question.text)
    text.caption("There is no verdict until you choose, here or in the sidebar.")
    with st.container(horizontal=True):
        for label, options in list(question.answers.items())[:MAX_ANSWERS]:
            # With the options in its key, a double click cannot answer the next question too.
            key = "answer:" + ",".join(f"{name}={value}" for name, value in options.items())
            st.button(text.escape(label), key=key, on_click=answer, args=(options,))
    if choices:
        text.notes(choices.table.notes)
        _preview(choices.table, expanded=True)


def _from_link(planned: float | None) -> Totals | None:
    if kept_file(_UPLOAD):
        text.answer("This file could not be read as a table.")
        text.caption("The sidebar says why. Set its reading options there, or upload another file.")
        return None
    if totals := session.opened(_TOTALS, open_totals):
        told = f"This link holds the totals of {totals.title}. Upload it to change its columns."
        text.caption(told, st.sidebar)
        return totals
    text.answer("Upload a playtest in the sidebar, to see whether its versions really differ.")
    text.caption(
        "An arm is a version, a level or any other group. Give one row a player or match, with its "
        "arm and its outcome or a number such as revenue; or rows of successes and trials. The "
        "columns are guessed, and you can correct them. Or drop the files that players saved from "
        "your prototypes: each tuning among them is an arm."
    )
    if planned:
        text.notes([f"It will be judged as set above, with {planned:g}% of players planned for B."])
    with st.container(horizontal=True):
        label = "Try a real one: Cookie Cats"
        st.button(label, key="cookie-cats", type="primary", on_click=_example)
        if earlier := st.session_state.get(_EARLIER):
            label = text.escape(f"Use the earlier upload, {earlier.name}")
            st.button(label, key="earlier-upload", on_click=_use_again, args=(earlier,))
    return None


def _what_to_judge_by(totals: Totals, *, has_table: bool) -> tuple[Totals, bool]:
    """The totals under the chosen control, and whether a target is wanted instead."""
    arms = totals.played
    if len(arms) == 1:
        return totals, True
    options = {
        "control": "A control arm",
        "target": "A target" if totals.column else "A target rate",
    }
    usual = "control" if len(arms) <= _MOST_ARMS_FOR_A_CONTROL else "target"
    if fields.choice("Judge against", "compare.against", options, default=usual) == "target":
        return totals, True
    # Another control needs its overlap with each arm's players, which only the file can give.
    offered = arms if has_table or not totals.by_player else [totals.control]
    if totals.control_assumed and session.setting(_CONTROL) not in offered:
        bound = fields.told("playtest:control", None, partial(session.put, _CONTROL))
        st.selectbox("Control (A)", offered, index=None, placeholder="Not chosen", **bound)
        if not has_table and (chosen := session.setting(_CONTROL)):
            text.caption(f"To make {chosen} the control, upload the file again.")
        return totals, False
    control = fields.choice("Control (A)", _CONTROL, offered, default=totals.control)
    return totals.with_control(control), False


def _split(totals: Totals, planned: float | None) -> str:
    """Unless one is typed it is the Plan page's, so that an uneven plan raises no false alarm."""
    usual = totals.planned_split(planned) if planned else ""
    typed = fields.line(
        "Planned split",
        "compare.split",
        placeholder=f"As planned, {usual}" if usual else "Equal",
        help=text.escape(_SPLIT_HELP + listed([arm.name for arm in totals.arms], most=6)),
    )
    return typed.strip() or usual


def _preview(table: Table, *, expanded: bool = False) -> None:
    with st.expander("The first rows, as they were read", expanded=expanded):
        rows = table.rows(limit=_PREVIEW_ROWS)
        cells = {name: [row[at] for row in rows] for at, name in enumerate(table.columns)}
        st.dataframe(cells, hide_index=True, alt="The first rows")


def _use_again(earlier: KeptFile) -> None:
    keep(_UPLOAD, earlier.name, earlier.content)
    if kept := kept_file(_UPLOAD):
        kept.options = earlier.options


def _example() -> None:
    keep(_UPLOAD, _EXAMPLE_NAME, COOKIE_CATS.read_bytes())
    reset_claim(delta_points=1)
