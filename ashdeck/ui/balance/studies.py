"""The controls and answers of Sensitivity and Audit."""

from functools import partial

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.studies.balance.audit import AUDIT, auditable_tables, why_no_audit
from ashdeck.studies.balance.removals import Audit
from ashdeck.studies.balance.sensitivity import SENSITIVITY
from ashdeck.ui import fields
from ashdeck.ui.balance.answers import show
from ashdeck.ui.balance.trial import offer_trial
from ashdeck.ui.measure_chooser import chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.text import escape

_ALL_BOTS = "A row may be strong only in skilled hands. Checking takes several times as long."


def show_sensitivity(game: Game) -> None:
    usual = partial(SENSITIVITY.page_default, game=game)
    with st.container(horizontal=True):
        label = "Nudge each by (%)"
        share = fields.percentage(label, "nudge", default=usual("share"), low=0.001, width=160)
        games = fields.games("Games a nudge", default=usual("games"), width=160)
    with running("Nudging") as runner:
        answer = SENSITIVITY.ask(
            game, share=share, metric=chosen_metric(game), games=games, runner=runner
        )
    show(answer)


def show_audit(game: Game) -> None:
    if reason := why_no_audit(game):
        st.info(escape(reason))
        return
    tables, usual = auditable_tables(game), partial(AUDIT.page_default, game=game)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = fields.choice("Remove each of the", "audit.table", tables, width=200)
        games = fields.games("Games a removal", default=usual("games"), width=160)
        bots = fields.toggle(
            "Other bots too", "audit.bots", default=usual("all_bots"), help=_ALL_BOTS
        )
    with running("Removing") as runner:
        answer = AUDIT.ask(
            game, table=table, metric=chosen_metric(game), games=games, all_bots=bots, runner=runner
        )
    assert isinstance(answer.result, Audit)
    show(answer, action=partial(offer_trial, answer.result))
