"""Balance: meet every target, solve for one value, see what matters, and weigh the content."""

import streamlit as st

from ashdeck.studies.registry import declared
from ashdeck.ui import fields, session, text
from ashdeck.ui.balance.card_power import show_card_power
from ashdeck.ui.balance.patches import show_patches
from ashdeck.ui.balance.solve import show_solve
from ashdeck.ui.balance.studies import show_audit, show_sensitivity
from ashdeck.ui.balance.targets import show_targets
from ashdeck.ui.sidebar import game_sidebar

VIEWS = {
    "balance": ("Balance", show_patches),
    "solve": ("Solve", show_solve),
    "sensitivity": ("Sensitivity", show_sensitivity),
    "audit": ("Audit", show_audit),
    "cards": ("Card power", show_card_power),
    "targets": ("Targets", show_targets),
}
CARDS_QUESTION = "What is one more copy of each card worth?"

game = game_sidebar(featured=[session.setting("solve.axis") or ""], is_measured=True)
titles = {name: title for name, (title, _) in VIEWS.items()}
# A link from when Solve came first may name its settings, and not the study.
first = "solve" if session.has_settings("solve.") else None
with st.container(horizontal=True, vertical_alignment="center"):
    study = fields.choice(
        "Study",
        "balance",
        titles,
        default=first,
        inline=True,
        wrap=True,
        label_visibility="collapsed",
    )
    text.caption(CARDS_QUESTION if study == "cards" else declared(study).question)
VIEWS[study][1](game)
