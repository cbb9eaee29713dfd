"""Checks: whether the games are sound, and whether anything has moved."""

from dataclasses import replace

import streamlit as st

from ashdeck.checks.baseline import read_baseline
from ashdeck.checks.gate_cache import cached_gate
from ashdeck.checks.reservations import reservations
from ashdeck.checks.standing import BaselineStanding
from ashdeck.checks.verification import is_shipped, verify_by
from ashdeck.exports.images import footer
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from ashdeck.ui import cards, fields, text
from ashdeck.ui.checks import regression
from ashdeck.ui.checks.checklist import show_checklist
from ashdeck.ui.checks.gate import show_gate, show_reservations, show_specs
from ashdeck.ui.checks.verdicts import check_list
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.commands import Command, attachment, command

VIEWS = {
    "gate": "Gate",
    "baseline": "Your baseline",
    "regression": "Regression",
    "specs": "Specs",
    "reservations": "Reservations",
    "contract": "Contract",
    "checklist": "Checklist",
}
METHOD = """\
The gate plays each game along its declared axis, usually 16 consecutive seeds, by the strategy in \
its spec (not the bot in the sidebar). It follows each case step by step, and plays it again. A \
digest is one line that records how a game ended.

Regression compares today's gate with a frozen one: the spec field by field, the digests key by \
key, and the five verdicts. Your game is held against the baseline that you opened or, if it began \
as a built-in base spec, against the one that ships with ashdeck. The contract is what outside \
scripts may rely on.

This page reuses a measurement until the spec or the code behind it changes. The checklist, and \
the command ashdeck verify, always run the gate afresh."""

game = game_sidebar()
progress = st.empty()
with (
    st.spinner("Checking every game. Later visits are quick."),
    running("Checking", progress, is_asked=True, is_even=False) as r,
):
    result = verify_by(cached_gate, runner=r)
    own = replace(cached_gate(game, runner=r), title=f"Your game ({game.info.title})")

gates, found = {gate.title: gate for gate in result.gates}, result.reservations
first = game.info.title
if game.source not in GENRES or game.spec != builtin(game.source).spec:
    gates, found, first = {own.title: own} | gates, reservations(game, own) + found, own.title

opened = regression.opened_baseline(game)
shipped = read_baseline() if is_shipped(game) else None
standing = BaselineStanding.of(game, own, opened.baseline if opened else shipped)


def again() -> Command:
    frozen = opened and attachment("baseline", ".json", opened.baseline.to_json())
    name, files = frozen or (None, None)
    return command("verify", game.with_bot(own.bot), files=files, baseline=name) + command("verify")


findings = result.findings_for(own, standing)
source = footer(game.with_bot(own.bot), f"{len(own.cases)} cases")
cards.verdict(findings, key="checks", footer=source, command=again)
cards.figures(findings.figures)
with st.container():  # always there, so that the views below keep their place and their uploads
    for failure in findings.warnings:
        text.warning(failure)
view = fields.choice("View", "checks.view", VIEWS, inline=True, label_visibility="collapsed")

if view == "gate":
    show_gate(gates, first=first, own={own.title: game})
elif view == "baseline":
    regression.show_own(game, own, standing)
elif view == "regression":
    regression.show_regression(game, standing, result)
elif view == "specs":
    show_specs(gates)
elif view == "reservations":
    show_reservations(found)
elif view == "contract":
    text.caption("What outside scripts may rely on. Each item was checked just now.")
    check_list(result.contract, "Item")
else:
    text.caption("The checklist is about the built-in games. Gate and Your baseline check yours.")
    show_checklist()
text.method(METHOD)
