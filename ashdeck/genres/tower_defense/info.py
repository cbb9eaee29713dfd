"""What a designer can change in tower defense, and what it reports."""

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.genres.tower_defense.layout import (
    MAX_ENEMY_KINDS,
    MAX_LEVEL,
    MAX_SLOTS,
    MAX_TOWER_KINDS,
    MAX_WAVE_SIZE,
    MAX_WAVES,
    TARGETING,
)

MAX_POINTS = 1_000_000

# fmt: off
PARAMS = (
    Param("waveHpStep", "Enemy HP added each wave", 0, 100_000, slider=(0, 60), unit="HP",
          help="Every enemy has this much more HP than it would have had one wave earlier."),
    Param("waveCount", "Waves", 1, MAX_WAVES, slider=(1, 20), unit="waves",
          help="Survive this many to win. The waves table starts over if it is shorter."),
    Param("startGold", "Starting gold", 0, MAX_POINTS, slider=(0, 500), step=10, unit="gold",
          help="To spend before the first wave."),
    Param("startLives", "Lives", 1, MAX_POINTS, slider=(1, 40), unit="lives",
          help="Enemies that reach the end of the path take lives. The player loses at 0."),
    Param("waveReward", "Gold for surviving a wave", 0, MAX_POINTS, slider=(0, 100), step=2,
          unit="gold", help="Paid after each wave, however many enemies leaked."),
    Param("bountyPercent", "Gold from kills", 0, 10_000, slider=(0, 300), step=5, unit="%",
          help="Scales every bounty in the enemies table."),
    Param("maxLevel", "Highest tower level", 1, MAX_LEVEL, slider=(1, 6),
          help="A new tower is level 1, so 1 turns upgrades off."),
    Param("pathLength", "Path length", 1, 1000, slider=(5, 60), unit="cells",
          help="Slots spread out with the path. On a short one, their ranges overlap."),
    Param("jitterPermille", "Damage spread", 0, 1000, slider=(0, 1000), step=25, unit="‰",
          help="How far a hit can fall either side of its damage: 250 is ±25%."),
    Param("spawnJitterPermille", "Spawn timing spread", 0, 1000, slider=(0, 1000), step=25,
          unit="‰", help="How far the time between spawns varies: 500 is ±50%."),
)

WAVES = TableSchema("waves", "Waves", (
    Param("count", "Enemies", 1, MAX_WAVE_SIZE, slider=(1, 30), help="Its leader included."),
    Param("gap", "Time between spawns", 0, 6000, slider=(0, 300), step=5, decimals=2, unit="s",
          default=100, help="On average. Tight packs swamp towers, but suffer from splash."),
    Param("kinds", "Kinds of enemy", 1, MAX_ENEMY_KINDS, slider=(1, 10), default=MAX_ENEMY_KINDS,
          help="The wave draws from this many rows, counted from the top of the enemies table."),
    Choice("leader", "Leader", table="enemies", default="",
           help="An enemy, such as a boss, that always comes first. Leave it empty for none."),
), max_rows=MAX_WAVES, help="One row a wave, in order. The seed draws each wave's enemies.")

ENEMIES = TableSchema("enemies", "Enemies", (
    Param("hp", "HP", 1, MAX_POINTS, slider=(5, 300), step=5, unit="HP",
          help="In the first wave, before waveHpStep adds to it."),
    Param("speed", "Speed", 1, 10_000, slider=(50, 600), step=10, decimals=2, unit="cells/s",
          default=200, help="Fast enemies spend less time in range."),
    Param("armor", "Armor", 0, MAX_POINTS, slider=(0, 30), default=0,
          help="Taken off every hit, which still deals at least 1."),
    Param("bounty", "Bounty", 0, MAX_POINTS, slider=(0, 40), unit="gold", default=5,
          help="Gold for killing it."),
    Param("damage", "Lives taken", 0, 10_000, slider=(0, 10), unit="lives", default=1,
          help="Lives lost if it reaches the end of the path."),
    Param("weight", "Spawn weight", 0, 10_000, slider=(0, 10), default=1,
          help="How often it is drawn, relative to the others. At 0 it comes only as a leader."),
), max_rows=MAX_ENEMY_KINDS, help="One row a kind of enemy, in the order they are met.")

TOWERS = TableSchema("towers", "Towers", (
    Param("cost", "Cost", 0, MAX_POINTS, slider=(10, 250), step=5, unit="gold",
          help="Gold to build it."),
    Param("damage", "Damage", 1, MAX_POINTS, slider=(2, 120), step=2, unit="HP",
          help="Of one hit at level 1."),
    Param("range", "Range", 0, 10_000, slider=(10, 100), step=2, decimals=1, unit="cells",
          default=30, help="A circle round its slot."),
    Param("reload", "Reload time", 1, 6000, slider=(20, 300), step=5, decimals=2, unit="s",
          default=100, help="From one shot to the next."),
    Param("splash", "Splash radius", 0, 1000, slider=(0, 40), decimals=1, unit="cells", default=0,
          help="Enemies this near the target are hit too."),
    Choice("targeting", "Targeting", options=TARGETING, default="first",
           help="Whom it shoots: the furthest along, the one with most HP left, or the closest."),
    Param("upgradeCost", "Upgrade cost", 0, 1000, slider=(0, 300), step=5, unit="%", default=80,
          help="Share of its cost for level 2. Level 3 costs twice that, level 4 three times."),
    Param("upgradeDamage", "Upgrade damage", 0, 1000, slider=(0, 200), step=5, unit="%",
          default=60, help="Share of its level 1 damage that each upgrade adds."),
), max_rows=MAX_TOWER_KINDS, removable=True, help="One row a kind of tower.")

SLOTS = TableSchema("slots", "Tower slots", (
    Param("position", "Place along the path", 0, 100, slider=(0, 100), step=2, unit="%",
          help="0 is where enemies spawn, and 100 is the base."),
    Param("offset", "Distance from the path", 0, 10_000, slider=(0, 60), decimals=1, unit="cells",
          default=10, help="The further away, the less of the path a tower can reach."),
), max_rows=MAX_SLOTS, removable=True, help="The places where one tower each can be built.")

MECHANICS = (
    Mechanic("Spawning", "The seed draws each wave's enemies and the gaps between them.",
             fields=("spawnJitterPermille", "waves.count", "waves.gap", "waves.kinds",
                     "waves.leader", "enemies.weight"),
             invariant="enemiesConserved", random=True),
    Mechanic("Rising waves", "Enemies gain HP with every wave, until the last is survived.",
             fields=("waveHpStep", "waveCount", "enemies.hp"), invariant="waveInRange"),
    Mechanic("Path and targeting", "Enemies walk the path, and each tower picks one in range.",
             fields=("pathLength", "enemies.speed", "slots.position", "slots.offset",
                     "towers.range", "towers.targeting"), invariant="killsInRange"),
    Mechanic("Damage", "A hit varies, loses the target's armor, and is capped at its HP.",
             fields=("jitterPermille", "towers.damage", "towers.reload", "towers.splash",
                     "enemies.armor"), invariant="damageConserved", random=True),
    Mechanic("Gold", "Kills and survived waves pay for towers.",
             fields=("startGold", "waveReward", "bountyPercent", "enemies.bounty", "towers.cost"),
             invariant="goldConserved"),
    Mechanic("Upgrades", "Each level adds damage, and costs more than the one before.",
             fields=("maxLevel", "towers.upgradeCost", "towers.upgradeDamage"),
             invariant="levelsInRange"),
    Mechanic("Leaks", "An enemy that reaches the base takes lives.",
             fields=("startLives", "enemies.damage"), invariant="livesMatchLeaks"),
)
# fmt: on

INFO = GameInfo(
    name="tower-defense",
    title="Tower defense",
    summary="Build and upgrade towers beside a path, and hold off waves of ever tougher enemies.",
    version="1",
    params=PARAMS,
    tables=(WAVES, ENEMIES, TOWERS, SLOTS),
    bots={
        "random": "Takes any legal action, starting the wave included.",
        "casual": "Spends all it can on any tower or upgrade that reaches the path.",
        "skilled": "Buys the most damage for its gold, going by damage, reload and range.",
        "expert": "Like skilled, but allows for armor, splash and overkill in the waves to come.",
        "builder": "Like skilled, but takes a new tower over any upgrade.",
        "upgrader": "Like skilled, but takes an upgrade over any new tower.",
    },
    metrics=(
        Metric("waves", "Waves fought"),
        Metric(
            "margin",
            "Lives margin",
            "Lives left after a win. After a loss, minus the lives overdrawn and the enemies "
            "still to come.",
        ),
        Metric("lives", "Lives left"),
        Metric("leaks", "Enemies leaked"),
        Metric("kills", "Enemies killed"),
        Metric("gold", "Gold earned"),
    ),
    score="margin",
    length="waves",
    margin="margin",
    axes=("waveHpStep", "startGold"),
    endings={Result.WIN: "Held every wave", Result.LOSS: "Out of lives"},
    mechanics=MECHANICS,
    invariants={
        "enemiesConserved": "Every enemy of the waves fought was killed or leaked.",
        "waveInRange": "The waves fought are between 0 and waveCount.",
        "killsInRange": "Every enemy of the latest wave died within reach of a tower, or leaked.",
        "damageConserved": "Damage dealt plus the HP that leaked is all the HP spawned.",
        "goldConserved": "Gold in hand plus the towers' cost is starting gold plus earnings.",
        "levelsInRange": "No tower is above maxLevel, and each level was one purchase.",
        "livesMatchLeaks": "Lives left are the starting lives less what leaks took, down to 0.",
    },
)
