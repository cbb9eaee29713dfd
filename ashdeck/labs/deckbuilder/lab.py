"""The studies of the deckbuilder lab."""

from ashdeck.core.info import SKILL_LEVELS
from ashdeck.labs.deckbuilder.first_move import first_move
from ashdeck.labs.deckbuilder.junk import MOST, junk_dilution
from ashdeck.labs.deckbuilder.opening_hands import SPREAD, opening_hands
from ashdeck.labs.deckbuilder.play_orders import hand_options, play_orders
from ashdeck.labs.deckbuilder.run_ends import run_ends
from ashdeck.studies.insight.strategy_study import Defaults, strategies_study
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import Axis

_STRATEGIES = Defaults(
    groups={"skill levels": SKILL_LEVELS, "slots": tuple(f"slot{slot}" for slot in range(5))},
    rivals=("skilled", "casual"),
    axis=Axis("enemyAttack", 8, 48),
)
STUDIES: tuple[Study, ...] = (
    Study(
        "opening-hands",
        "Opening hands",
        "How much does the first hand vary, and does a steadier deck win more?",
        opening_hands,
        lambda game: (SPREAD,),
    ),
    Study(
        "play-orders",
        "Order of play",
        "How much damage rides on the order in which one hand is played?",
        play_orders,
        hand_options,
        samples=False,
    ),
    Study("first-move", "The first move", "What is moving first worth?", first_move),
    Study(
        "junk",
        "Junk in the deck",
        "How many useless cards can the deck carry before it stops winning?",
        junk_dilution,
        lambda game: (MOST,),
    ),
    Study("run-ends", "Where runs end", "Which fight of the run stops players?", run_ends),
    strategies_study(_STRATEGIES),
)
