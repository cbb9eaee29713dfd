"""The merge game's studies, as the Lab page and `ashdeck lab` list them."""

from ashdeck.labs.merge.jam import jam
from ashdeck.labs.merge.progress import progress
from ashdeck.studies.insight.strategy_study import Defaults, strategies_study

STUDIES = (
    progress,
    jam,
    # The main slider is the target, which changes no score.
    strategies_study(Defaults(rivals=("skilled", "casual"), axis="slots")),
)
