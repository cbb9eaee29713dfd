"""What a designer can change in tower defense, and what it reports."""

from dataclasses import replace

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.genres.tower_defense.limits import (
    HITS,
    MAP_CELLS,
    MAX_CORNERS,
    MAX_ENEMY_KINDS,
    MAX_GROUP_SIZE,
    MAX_GROUPS,
    MAX_LEVEL,
    MAX_PIERCE,
    MAX_SLOTS,
    MAX_SPLITS,
    MAX_TOWER_KINDS,
    MAX_WAVE_SIZE,
    MAX_WAVES,
    NO_YES,
    PATH_NAMES,
    TARGETING,
)

MAX_POINTS = 1_000_000

# fmt: off
PARAMS = (
    Param("waveHpStep", "Enemy HP added each wave", 0, 100_000, slider=(0, 60), unit="HP",
          help="Every enemy has this much more HP than it would have had one wave earlier. "
               "Those that another leaves get none of it."),
    Param("waveCount", "Waves", 1, MAX_WAVES, slider=(1, 20), unit="waves",
          help="Survive this many to win. The waves start over if the tables hold fewer."),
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
          help="Slots spread out with the path. On a short one, their ranges overlap. "
               "A map has its own lengths, and does not use this."),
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
), max_rows=MAX_WAVES, min_rows=0,
   help="One row a wave, in order. The seed draws the enemies of each wave that has no groups.")

GROUPS = TableSchema("groups", "Wave groups", (
    Param("wave", "Wave", 1, MAX_WAVES, slider=(1, 20), help="The wave that it is part of."),
    Choice("enemy", "Enemy", table="enemies", help="All of a group are of one kind."),
    Param("count", "Enemies", 1, MAX_GROUP_SIZE, slider=(1, 60),
          help="They enter evenly spaced, from its start to its end."),
    Param("start", "Start", 0, 360_000, slider=(0, 3000), step=50, decimals=2, unit="s",
          default=0, help="When the first enters, from the start of the wave."),
    Param("end", "End", 0, 360_000, slider=(0, 3000), step=50, decimals=2, unit="s", default=0,
          help="When the last enters. If that is not after the start, all enter together."),
    Choice("path", "Path", options=PATH_NAMES, default="",
           help="The path of the map that they take. Left empty, they take the paths in turn."),
), max_rows=MAX_GROUPS, min_rows=0,
   help="Waves written out, such as 25 red and then 5 blue. A wave may have many groups.")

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
    Choice("flying", "Flying", options=NO_YES, default="no",
           help="Only towers that hit the air can hurt it."),
    Choice("hidden", "Hidden", options=NO_YES, default="no",
           help="Only towers that see hidden enemies can hurt it."),
), max_rows=MAX_ENEMY_KINDS, help="One row a kind of enemy, in the order they are met.")

SPLITS = TableSchema("splits", "What enemies leave", (
    Choice("enemy", "Enemy", table="enemies", help="The one that is killed."),
    Choice("leaves", "Leaves", table="enemies", help="What walks on from where it fell."),
    Param("count", "How many", 1, 100, slider=(1, 6), default=1, help="Of that kind."),
), max_rows=MAX_SPLITS, min_rows=0,
   help="One row for each kind that an enemy leaves when killed. Those may leave others in turn.")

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
    Param("pierce", "Pierce", 0, MAX_PIERCE, slider=(0, 10), unit="enemies", default=0,
          help="A shot also hits this many more in range, next in the order of its targeting."),
    Param("slow", "Slow", 0, 100, slider=(0, 90), step=5, unit="%", default=0,
          help="Share of its speed that an enemy loses when hit."),
    Param("slowTime", "Slow time", 1, 6000, slider=(25, 600), step=25, decimals=2, unit="s",
          default=200, help="How long the slow lasts."),
    Param("burn", "Burn", 0, MAX_POINTS, slider=(0, 40), unit="HP/s", default=0,
          help="An enemy that was hit loses this on every full second, whatever its armor."),
    Param("burnTime", "Burn time", 1, 60, slider=(1, 10), unit="s", default=3,
          help="How long the burn lasts."),
    Choice("hits", "Hits", options=HITS, default="ground",
           help="Whether it hits enemies that walk, those that fly, or both."),
    Choice("seesHidden", "Sees hidden", options=NO_YES, default="no",
           help="Whether it hits hidden enemies too."),
), max_rows=MAX_TOWER_KINDS, removable=True, help="One row a kind of tower.")

UPGRADED = ("damage", "range", "reload", "splash", "pierce", "slow", "slowTime", "burn", "burnTime")
UPGRADES = TableSchema("upgrades", "Upgrade levels", (
    Choice("tower", "Tower", table="towers",
           help="Its first row here is its level 2, its second level 3, and so on."),
    Param("cost", "Cost", 0, MAX_POINTS, slider=(10, 400), step=5, unit="gold",
          help="Gold to reach this level from the one before."),
    *(replace(TOWERS.numbers[name], low=0, default=0,
              help="At this level. 0 keeps that of the level before.") for name in UPGRADED),
    Choice("hits", "Hits", options=HITS, default="",
           help="At this level. Empty keeps that of the level before."),
    Choice("seesHidden", "Sees hidden", options=NO_YES, default="",
           help="At this level. Empty keeps that of the level before."),
), max_rows=MAX_TOWER_KINDS * (MAX_LEVEL - 1), min_rows=0,
   help="One row a level. A tower with no row here rises by its upgradeCost and upgradeDamage.")

SLOTS = TableSchema("slots", "Tower slots", (
    Param("position", "Place along the path", 0, 100, slider=(0, 100), step=2, unit="%",
          help="0 is where enemies spawn, and 100 is the base."),
    Param("offset", "Distance from the path", 0, 10_000, slider=(0, 60), decimals=1, unit="cells",
          default=10, help="The further away, the less of the path a tower can reach."),
), max_rows=MAX_SLOTS, min_rows=0, removable=True,
   help="The places where one tower each can be built, in a game without a map.")

_ON_THE_MAP = (
    Param("x", "Across", 0, 10 * MAP_CELLS, slider=(0, 300), step=5, decimals=1, unit="cells",
          help="From the map's left edge."),
    Param("y", "Down", 0, 10 * MAP_CELLS, slider=(0, 300), step=5, decimals=1, unit="cells",
          help="From the map's top edge."),
)

PATHS = TableSchema("paths", "Map: path corners", (
    Choice("path", "Path", options=PATH_NAMES, default="A", help="The path that turns here."),
    *_ON_THE_MAP,
), max_rows=MAX_CORNERS, min_rows=0,
   help="One row a corner, from where enemies enter to the base. They walk straight between them.")

SPOTS = TableSchema("spots", "Map: tower slots", _ON_THE_MAP, max_rows=MAX_SLOTS, min_rows=0,
                    removable=True, help="The places on the map where one tower each can be built.")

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
             fields=("maxLevel", "towers.upgradeCost", "towers.upgradeDamage", "upgrades.tower",
                     "upgrades.cost", *(f"upgrades.{name}" for name in UPGRADED)),
             invariant="levelsInRange"),
    Mechanic("Leaks", "An enemy that reaches the base takes lives.",
             fields=("startLives", "enemies.damage"), invariant="livesMatchLeaks"),
    Mechanic("Groups", "A wave may list its enemies, each group with a start and an end.",
             fields=("groups.wave", "groups.enemy", "groups.count", "groups.start", "groups.end"),
             invariant="enemiesConserved"),
    Mechanic("Splitting", "An enemy may leave others where it is killed.",
             fields=("splits.enemy", "splits.leaves", "splits.count"),
             invariant="damageConserved"),
    Mechanic("Flying and hidden", "Some enemies can be hit only by some towers.",
             fields=("enemies.flying", "enemies.hidden", "towers.hits", "towers.seesHidden"),
             invariant="killsInRange"),
    Mechanic("Pierce, slow and burn", "A shot may hit more enemies, slow them or go on hurting.",
             fields=("towers.pierce", "towers.slow", "towers.slowTime", "towers.burn",
                     "towers.burnTime"), invariant="damageConserved"),
    Mechanic("Map", "Paths turn at corners, and range is measured across the map.",
             fields=("paths.path", "paths.x", "paths.y", "spots.x", "spots.y", "groups.path"),
             invariant="killsInRange"),
)
# fmt: on

INFO = GameInfo(
    name="tower-defense",
    title="Tower defense",
    summary="Build and upgrade towers beside a path, and hold off waves of ever tougher enemies.",
    version="1",
    params=PARAMS,
    tables=(WAVES, ENEMIES, TOWERS, SLOTS, GROUPS, SPLITS, UPGRADES, PATHS, SPOTS),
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
