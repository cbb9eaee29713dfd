"""What a designer can change in the merge game, and what it reports."""

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param
from ashdeck.genres.merge.kernel import MAX_SLOTS, MAX_STEPS, MAX_TIER

# MAX_STEPS merges at this price stay below 2^53, so that JavaScript counts gold exactly too.
MAX_PAYOUT = 10**11

# fmt: off
PARAMS = (
    Param("targetGold", "Gold to win", 0, 10**15, slider=(100, 220), step=2, unit="gold",
          help="The game is won if it ends with at least this much. Play goes on past it."),
    Param("steps", "Steps in a game", 1, MAX_STEPS, slider=(10, 70), unit="steps",
          help="Each spawn and each merge takes one step, and so does a refused action."),
    Param("slots", "Slots on the board", 1, MAX_SLOTS, slider=(2, 25), unit="slots",
          help="The game jams when every slot is full and no two items can merge."),
    Param("maxSpawnTier", "Highest tier that spawns", 1, 12, slider=(1, 8),
          help="A new item has a tier from 1 up to this one. At 2, 4 or 8 the tiers repeat in "
               "strict rotation."),
    Param("maxTier", "Top tier", 2, MAX_TIER, slider=(3, 12),
          help="Items of this tier merge no further, and keep their slots."),
    Param("goldBase", "Gold at tier 1", 0, 1_000_000, slider=(1, 10), unit="gold",
          help="The start of the payout curve. The first merge makes tier 2, which pays more."),
    Param("goldNum", "Gold growth, numerator", 1, 10_000, slider=(100, 250), step=5,
          help="Each tier pays goldNum / goldDen times the tier below: 145 / 100 is 45% more."),
    Param("goldDen", "Gold growth, denominator", 1, 10_000, slider=(70, 150), step=5,
          help="Divides goldNum. The payout is rounded down once, at the end."),
    Param("columns", "Columns on the board", 1, 12, slider=(2, 8), cosmetic=True,
          help="How the slots are laid out in pictures. Any two slots can merge."),
)

MECHANICS = (
    Mechanic("Spawn", "A new item of a random tier fills the first empty slot.",
             fields=("maxSpawnTier",), invariant="worthConserved", random=True),
    Mechanic("Merge", "Two items of one tier become one item of the next.",
             fields=("maxTier",), invariant="tiersInRange"),
    Mechanic("Payout", "A merge pays gold, which grows with the tier that it makes.",
             fields=("goldBase", "goldNum", "goldDen"), invariant="goldConserved"),
    Mechanic("Board space", "A full board with no pair is jammed, which ends the game.",
             fields=("slots",), invariant="itemsConserved"),
    Mechanic("Step budget", "When the steps run out, the gold is held against the target.",
             fields=("steps", "targetGold"), invariant="stepsAccounted"),
)
# fmt: on

INFO = GameInfo(
    name="merge",
    title="Merge",
    summary="Spawn items, merge equal ones for gold, and end the game above the target.",
    version="1",
    params=PARAMS,
    bots={
        "random": "Tosses a coin between spawning and merging any pair.",
        "casual": "Overlooks its pairs one step in three, but sees a merge that wins.",
        "skilled": "Merges its highest pair at once, and plans its last four steps.",
        "expert": "Plans its last 24 steps, and weighs the odds of one more spawn.",
        "auto": "Auto-play: merges the first pair from slot 0, and spawns when there is none.",
    },
    metrics=(
        Metric("gold", "Gold earned"),
        Metric("margin", "Gold margin", "Gold earned minus the target."),
        Metric("steps", "Steps played"),
        Metric("merges", "Merges"),
        Metric("spawns", "Spawns"),
        Metric("highestTier", "Highest tier"),
        Metric("freeSlots", "Free slots at the end"),
        Metric("jammed", "Jammed", "1 if the game ended on a full board with no pair."),
    ),
    score="gold",
    length="steps",
    margin="margin",
    axes=("targetGold", "steps"),
    endings={
        Result.WIN: "Target reached",
        Result.LOSS: "Jammed short of the target",
        Result.TIMEOUT: "Out of steps",
    },
    mechanics=MECHANICS,
    invariants={
        "itemsConserved": "The items on the board are the spawns minus the merges.",
        "worthConserved": "Counted in items of tier 1, the board holds all that was spawned.",
        "goldConserved": "The gold is the sum of the payouts of the merges made.",
        "tiersInRange": "The highest tier is on the board, and no merge went past maxTier.",
        "stepsAccounted": "Each step was a spawn, a merge or a refusal, within the limit.",
    },
    playable=True,
)
