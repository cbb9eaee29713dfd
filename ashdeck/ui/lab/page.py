"""The layout of the Lab and Bots pages: choose a study, set its options, read its answer."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.exports.images import footer
from ashdeck.exports.study_numbers import study_numbers
from ashdeck.studies.study import Study
from ashdeck.ui import cards, fields, text
from ashdeck.ui.faults import offer_its_step
from ashdeck.ui.lab.evidence import show_evidence
from ashdeck.ui.lab.options import sample_size, study_options
from ashdeck.ui.running import running
from ashdeck.workspace.answer_commands import of_answer


def show_studies(game: Game, studies: Mapping[str, Study], *, key: str, waiting: str) -> None:
    """`key` is the chosen study's in links, and `waiting` is shown while it runs."""
    refusals = {name: study.refusal(game) for name, study in studies.items()}
    titles = {name: study.title for name, study in studies.items() if not refusals[name]}
    reasons = [*dict.fromkeys(filter(None, refusals.values()))]
    if not titles:
        text.answer(f"This page has no study for {game.info.title}.")
        text.notes(reasons)
        return
    chosen = fields.choice("Study", key, titles, inline=True, label_visibility="collapsed")
    _show_study(game, studies[chosen], waiting)
    text.notes(reasons)


def _show_study(game: Game, study: Study, waiting: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text.caption(study.question)
        games = sample_size(study)
    sentence, tiles = st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        options = study_options(game, study)

    evidence = st.container()
    with st.spinner(waiting), running() as runner:  # below the last answer, which stays in place
        answer = study.ask_in_lab(game, options, games, runner)
        findings = answer.result.findings()
    cards.figures(findings.figures, tiles)
    for index, warning in enumerate(findings.warnings):
        text.warning(warning, tiles)
        offer_its_step(warning, tiles, key=f"lab-warning-{index}")
    played = footer(game, findings.games, played_by=getattr(answer.result, "played_by", ""))
    source = " · ".join([played, *_settings(game, study, options)])
    again = partial(of_answer, answer)
    cards.verdict(
        findings, key="lab", title=study.title, footer=source, command=again, area=sentence
    )
    data = study_numbers(study.name, answer.result.to_frame(), game)
    with evidence:
        show_evidence(findings, data=data, name=study.title, footer=source, command=again)


def _settings(game: Game, study: Study, options: Mapping[str, Any]) -> Iterator[str]:
    ranges = study.range_options(game, options["along"]) if options.get("along") else ()
    labels = {option.name: option.label for option in (*study.options(game), *ranges)}
    for name, value in options.items():
        if value not in (None, []):
            label = labels.get(name) or name.replace("_", " ").capitalize()
            yield f"{label}: {listed(value, most=6) if isinstance(value, list) else value}"
