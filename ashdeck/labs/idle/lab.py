"""The studies of the idle game's lab."""

from ashdeck.labs.idle.costs import cost_curves, cost_options
from ashdeck.labs.idle.motivation import motivation_proxies
from ashdeck.labs.idle.pacing import milestone_pacing
from ashdeck.studies.study import Study

STUDIES: tuple[Study, ...] = (
    Study(
        "milestones",
        "Time to each milestone",
        "When does a player reach each milestone, and where is the longest wait?",
        milestone_pacing,
    ),
    Study(
        "costs",
        "Cost curves",
        "How far do prices drift from the formula, and when do they outgrow the numbers?",
        cost_curves,
        cost_options,
        samples=False,
    ),
    Study(
        "motivation",
        "Motivation proxies",
        "What does steeper cost growth do to choice, and to the rhythm of rewards?",
        motivation_proxies,
    ),
)
