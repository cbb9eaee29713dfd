"""Balance: meet every target, solve for one value, see what matters, and weigh the content."""

from ashdeck.studies.registry import declared
from ashdeck.ui import fields, session
from ashdeck.ui.balance.card_power import show_card_power
from ashdeck.ui.balance.patches import show_patches
from ashdeck.ui.balance.solve import show_solve
from ashdeck.ui.balance.studies import show_audit, show_sensitivity
from ashdeck.ui.balance.targets import show_targets
from ashdeck.ui.sidebar import game_sidebar

VIEWS = {
    "balance": show_patches,
    "solve": show_solve,
    "sensitivity": show_sensitivity,
    "audit": show_audit,
    "cards": show_card_power,
    "targets": show_targets,
}

game = game_sidebar(featured=[session.setting("solve.axis") or ""], is_measured=True)
titles = {name: "Card power" if name == "cards" else declared(name).title for name in VIEWS}
# A link from when Solve came first may name its settings, and not the study.
first = "solve" if session.has_settings("solve.") else None
study = fields.choice(
    "Study", "balance", titles, default=first, inline=True, label_visibility="collapsed"
)
VIEWS[study](game)
