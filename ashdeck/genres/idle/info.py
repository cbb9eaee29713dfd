"""What a designer can change in the idle game, and what it reports."""

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param, TableSchema
from ashdeck.genres.idle.kernel import MAX_BUYS, MAX_GENERATORS, MAX_MILESTONES

MAX_TICKS = 20_000
MAX_AMOUNT = 10**15

# fmt: off
PARAMS = (
    Param("costGrowthPermille", "Cost growth per level", 1000, 10_000, slider=(1020, 1100), step=2,
          unit="‰", help="Each level costs this much of the last, rounded down; 1070 adds 7%."),
    Param("ticks", "Time limit", 1, MAX_TICKS, slider=(10, 600), step=10, unit="ticks",
          help="Time to reach the goal, time away included."),
    Param("baseIncome", "Income without generators", 1, MAX_AMOUNT, slider=(5, 300), step=5,
          unit="gold", help="Gold a tick from tapping, which gets each run started."),
    Param("buysPerTick", "Upgrades per tick", 1, MAX_BUYS,
          help="The most levels that a player can buy before the tick passes."),
    Param("sessionTicks", "Length of a session", 1, MAX_TICKS, slider=(1, 60), unit="ticks",
          help="The player plays this long, then leaves."),
    Param("awayTicks", "Time away", 0, MAX_TICKS, slider=(0, 240), step=5, unit="ticks",
          help="Between sessions nothing is bought, and no bonus appears."),
    Param("offlineCap", "Offline cap", 0, MAX_TICKS, slider=(0, 120), step=2, unit="ticks",
          help="Only this much of each absence earns anything."),
    Param("offlinePermille", "Offline rate", 0, 10_000, slider=(0, 1000), step=25, unit="‰",
          help="The share of income earned while away; 500 is half."),
    Param("bonusChancePermille", "Chance of a bonus", 0, 1000, slider=(0, 300), step=5, unit="‰",
          help="The chance on each tick of play; 50 is 5%."),
    Param("bonusTicks", "Size of a bonus", 0, 1000, slider=(0, 60), unit="ticks",
          help="A bonus pays this many ticks of income at once."),
    Param("prestigeGold", "Gold for the first prestige point", 1, MAX_AMOUNT,
          slider=(200, 12_000), step=200, unit="gold",
          help="Holding n points takes n × n times this much, earned over the whole game."),
    Param("prestigePermille", "Income per prestige point", 0, 10_000, slider=(0, 500), step=10,
          unit="‰", help="Each point adds this to income; 100 is 10%."),
)

GENERATORS = TableSchema("generators", "Generators", (
    Param("cost", "First cost", 1, MAX_AMOUNT, slider=(50, 3000), step=50, unit="gold",
          help="The price of its first level."),
    Param("output", "Output", 1, MAX_AMOUNT, slider=(1, 60), unit="gold",
          help="Gold a tick for each level."),
), max_rows=MAX_GENERATORS, removable=True, help="What the player can buy, level by level.")

MILESTONES = TableSchema("milestones", "Milestones", (
    Param("amount", "Amount", 1, 9000, slider=(1, 60),
          help="Gold earned over the whole game, before its zeros are added."),
    Param("zeros", "Zeros", 0, 15, slider=(0, 12),
          help="Zeros after the amount: 25 with 6 zeros is 25 million."),
    Param("bonusPermille", "Income bonus", 0, 10_000, slider=(0, 1000), step=25, unit="‰",
          help="Added to income for good once it is reached; 250 is 25%."),
), max_rows=MAX_MILESTONES, help="Marks of progress, in any order. The highest is the goal.")

MECHANICS = (
    Mechanic("Generators", "Each level of a generator adds to the income of every tick.",
             fields=("baseIncome", "generators.output"), invariant="incomeAddsUp"),
    Mechanic("Rising costs", "Each level costs a fixed share more than the last.",
             fields=("costGrowthPermille", "generators.cost", "buysPerTick"),
             invariant="costsFollowGrowth"),
    Mechanic("Offline earnings", "Time away earns at a lower rate, up to a cap.",
             fields=("sessionTicks", "awayTicks", "offlineCap", "offlinePermille"),
             invariant="offlineCapped"),
    Mechanic("Bonuses", "Now and then a tick of play pays many ticks of income.",
             fields=("bonusChancePermille", "bonusTicks"), invariant="goldConserved", random=True),
    Mechanic("Milestones", "Lifetime earnings pass marks that raise income; the last one wins.",
             fields=("milestones.amount", "milestones.zeros", "milestones.bonusPermille"),
             invariant="milestonesInOrder"),
    Mechanic("Prestige", "Give up gold and generators for a lasting rise in income.",
             fields=("prestigeGold", "prestigePermille"), invariant="pointsEarned"),
    Mechanic("Time limit", "The goal must be reached in time.",
             fields=("ticks",), invariant="tickInRange"),
)
# fmt: on

INFO = GameInfo(
    name="idle",
    title="Idle",
    summary="Buy generators, earn while away, prestige, and reach the goal in time.",
    version="1",
    params=PARAMS,
    tables=(GENERATORS, MILESTONES),
    bots={
        "random": "Takes any legal action, a needless prestige included.",
        "casual": "Buys the best that it can afford now, never saves up, and often dawdles.",
        "skilled": "Saves up to four ticks for the most output for its price.",
        "expert": "Weighs the wait for each upgrade against the time it takes to pay for itself.",
    },
    metrics=(
        Metric("ticks", "Ticks taken"),
        Metric(
            "margin",
            "Margin",
            "Ticks to spare after a win; otherwise minus the percentage of the goal still missing.",
        ),
        Metric("earned", "Gold earned"),
        Metric("milestones", "Milestones reached"),
        Metric("upgrades", "Upgrades bought"),
        Metric("prestiges", "Prestiges"),
        Metric(
            "longestWait", "Longest wait", "The most ticks of play from one upgrade to the next."
        ),
        *(
            Metric(
                f"milestone{number}",
                f"Ticks to milestone {number}",
                "Counting from the lowest. One more than the time limit if it was not reached.",
            )
            for number in range(1, MAX_MILESTONES + 1)
        ),
    ),
    score="margin",
    length="ticks",
    margin="margin",
    axes=("costGrowthPermille", "prestigePermille"),
    endings={Result.WIN: "Goal reached", Result.TIMEOUT: "Out of time"},
    mechanics=MECHANICS,
    invariants={
        "goldConserved": "Gold held, spent and given up by prestige adds up to the gold earned.",
        "incomeAddsUp": "Income is the generators' output, raised by milestones and prestige.",
        "costsFollowGrowth": "Each price is its first cost grown once a level, and never wraps.",
        "offlineCapped": "Offline gold is within the cap of each absence, and part of all earned.",
        "milestonesInOrder": "Exactly the milestones earned are reached, the lower ones first.",
        "pointsEarned": "Prestige points never exceed what lifetime earnings allow.",
        "tickInRange": "The tick, the session and the upgrades left are within their limits.",
    },
)
