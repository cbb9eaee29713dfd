"""The studies of the deckbuilder lab."""

from ashdeck.core.info import SKILL_LEVELS
from ashdeck.labs.deckbuilder.first_move import first_move
from ashdeck.labs.deckbuilder.junk import junk_dilution
from ashdeck.labs.deckbuilder.opening_hands import opening_hands
from ashdeck.labs.deckbuilder.play_orders import play_orders
from ashdeck.labs.deckbuilder.run_ends import run_ends
from ashdeck.studies.insight.strategy_study import Defaults, strategies_study
from ashdeck.studies.tuning.axis import Axis

_STRATEGIES = Defaults(
    groups={"skill levels": SKILL_LEVELS, "slots": tuple(f"slot{slot}" for slot in range(5))},
    rivals=("skilled", "casual"),
    axis=Axis("enemyAttack", 8, 48),
)
STUDIES = (
    opening_hands,
    play_orders,
    first_move,
    junk_dilution,
    run_ends,
    strategies_study(_STRATEGIES),
)
