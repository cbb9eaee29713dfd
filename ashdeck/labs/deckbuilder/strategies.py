"""What the deckbuilder's strategies study opens on."""

from ashdeck.core.info import SKILL_LEVELS
from ashdeck.studies.insight.strategy_study import Defaults, strategies_study
from ashdeck.studies.tuning.axis import Axis

_DEFAULTS = Defaults(
    groups={"skill levels": SKILL_LEVELS, "slots": tuple(f"slot{slot}" for slot in range(5))},
    rivals=("skilled", "casual"),
    axis=Axis("enemyAttack", 8, 48),
)
STRATEGIES = strategies_study(_DEFAULTS)
