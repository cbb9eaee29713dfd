"""The studies of the auto-battler's lab."""

from ashdeck.labs.autobattler.lineups import emergence, emergence_options
from ashdeck.labs.autobattler.rerolls import free_rerolls
from ashdeck.labs.autobattler.spending import spending_styles
from ashdeck.labs.autobattler.takeover import takeover, takeover_options
from ashdeck.studies.study import Study

STUDIES: tuple[Study, ...] = (
    Study(
        "spending",
        "Save, reroll or level",
        "Which way of spending gold wins most?",
        spending_styles,
    ),
    Study(
        "takeover",
        "Where one takes over",
        "At which values of a parameter does another way of spending become the best?",
        takeover,
        takeover_options,
    ),
    Study(
        "rerolls",
        "Rerolls and interest",
        "With how much gold does a reroll cost no interest?",
        free_rerolls,
        samples=False,
    ),
    Study(
        "lineups",
        "Line-ups",
        "How many armies do the rules allow, and how many still win as enemies grow?",
        emergence,
        emergence_options,
        samples=False,
    ),
)
