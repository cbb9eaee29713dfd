"""Lab: the tuned game's own studies, which say why its win rate is what it is."""

from functools import partial

import streamlit as st

from ashdeck.exports.images import footer
from ashdeck.studies.registry import studies_of
from ashdeck.ui import cards, fields, text
from ashdeck.ui.lab.evidence import show_evidence
from ashdeck.ui.lab.options import sample_size, study_options
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.commands import of_answer

game = game_sidebar()
studies = studies_of(game)
titles = {name: study.title for name, study in studies.items()}
study = studies[
    fields.choice("Study", "lab.study", titles, inline=True, label_visibility="collapsed")
]
with st.container(horizontal=True, vertical_alignment="center"):
    text.caption(study.question)
    games = sample_size(study)
sentence, tiles = st.empty(), st.container()
with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    options = study_options(game, study)

progress = st.empty()
with (
    sentence,
    st.spinner("Working it out. A study's first run takes a few seconds."),
    running(slot=progress) as runner,
):
    answer = study.ask_in_lab(game, options, games, runner)
    findings = answer.result.findings()
cards.figures(findings.figures, tiles)
settings = [f"{name}={value}" for name, value in options.items()]
source = " · ".join([footer(game, findings.games), *settings])
again = partial(of_answer, answer)
cards.verdict(findings, key="lab", title=study.title, footer=source, command=again, area=sentence)
data = answer.result.to_frame()
show_evidence(findings, data=data, name=study.title, footer=source, command=again)
