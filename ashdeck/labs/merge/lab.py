"""The merge game's studies, as the Lab page and `ashdeck lab` list them."""

from ashdeck.labs.merge.jam import jam
from ashdeck.labs.merge.progress import progress, steps_option
from ashdeck.studies.insight.strategy_study import Defaults, strategies_study
from ashdeck.studies.study import Study

STUDIES: tuple[Study, ...] = (
    Study(
        "progress",
        "Progress",
        "How do gold, the highest tier and the free slots move as a game goes on?",
        progress,
        lambda game: (steps_option(game),),
    ),
    Study("jam", "Jam", "When does the board fill up with nothing left to merge?", jam),
    # The main slider is the target, which changes no score.
    strategies_study(Defaults(rivals=("skilled", "casual"), axis="slots")),
)
