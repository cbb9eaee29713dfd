"""The studies of the auto-battler's lab."""

from ashdeck.labs.autobattler.lineups import emergence
from ashdeck.labs.autobattler.rerolls import free_rerolls
from ashdeck.labs.autobattler.spending import spending_styles
from ashdeck.labs.autobattler.takeover import takeover

STUDIES = (spending_styles, takeover, free_rerolls, emergence)
