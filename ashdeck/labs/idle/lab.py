"""The studies of the idle game's lab."""

from ashdeck.labs.idle.costs import cost_curves
from ashdeck.labs.idle.motivation import motivation_proxies
from ashdeck.labs.idle.pacing import milestone_pacing

STUDIES = (milestone_pacing, cost_curves, motivation_proxies)
