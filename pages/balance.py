"""Balance: solve for a value, see what matters, audit the content, and hold the game to targets."""

from ashdeck.studies.registry import declared
from ashdeck.ui import fields, session
from ashdeck.ui.balance.solve import show_solve
from ashdeck.ui.balance.studies import show_audit, show_sensitivity
from ashdeck.ui.balance.targets import show_targets
from ashdeck.ui.sidebar import game_sidebar

VIEWS = {
    "solve": show_solve,
    "sensitivity": show_sensitivity,
    "audit": show_audit,
    "targets": show_targets,
}

game = game_sidebar(featured=[session.setting("solve.axis") or ""], is_measured=True)
titles = {name: declared(name).title for name in VIEWS}
study = fields.choice("Study", "balance", titles, inline=True, label_visibility="collapsed")
VIEWS[study](game)
