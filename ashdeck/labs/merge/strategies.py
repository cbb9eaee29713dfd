"""What the merge game's strategies study opens on."""

from ashdeck.studies.insight.strategy_study import Defaults, strategies_study

# The main slider is the target, which changes no score.
STRATEGIES = strategies_study(Defaults(rivals=("skilled", "casual"), axis="slots"))
