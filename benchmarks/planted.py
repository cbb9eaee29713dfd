"""Balancing problems that have an answer: numbers are moved, and the results become the targets.

Which numbers, and how far, is drawn from a seed, so that nobody chose problems to suit a solver.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import ashdeck
from ashdeck import Axis, Game, Seeds, Target, Targets
from ashdeck.studies.balance.goals import Goals
from ashdeck.studies.balance.standing import Standing
from ashdeck.studies.balance.target_report import TargetReport, tallies_of

TRUTH = Seeds.sample(40_000, stream=9)
"""No search plays these seeds."""
_GLANCE = TRUTH.head(300)
_POINTS, _SHARE, _MARGINS = 0.03, 0.03, 4
"""A band reaches so far each way: for a share; and for an amount as a part of it, or as a multiple
of its margin of error on TRUTH if that is more, so that a usual sample can tell a fit."""
_UNSATURATED = 0.05, 0.95


@dataclass(frozen=True)
class Family:
    game: str
    axes: str
    """The problem of n numbers has the first n."""
    wanted: str
    """Each is BOT or BOT/MEASURE. Larger problems have more of them."""
    preset: str | None = None


FAMILIES = (
    Family(
        "deckbuilder",
        "enemyHp=70:140 enemyAttack=6:20 playerHp=30:90 turnLimit=4:10 cards.strike.damage=3:10 "
        "cards.heavy.damage=8:24 cards.guard.block=2:10 energyMax=2:5 handSize=3:7 "
        "cards.jab.damage=1:8 cards.junk.count=0:6 punishHp=0:15",
        "casual skilled expert skilled/turns expert/played",
        "boss",
    ),
    Family(
        "autobattler",
        "enemyStep=15:40 playerHp=20:90 income=5:12 lossDamage=2:14 interestCap=0:8 rerollCost=1:5 "
        "rounds=10:18 luckPermille=50:400:10 startGold=0:16 levelCost=2:14 "
        "starPermille=1800:3400:50 enemyPower=0:30",
        "skilled expert saver skilled/rounds skilled/gold",
    ),
    Family(
        "match3",
        "moveCount=14:36 targetScore=1000:3000:25 cascadeBonus=0:150:5 pointsPerCell=5:20 "
        "bigClearBonus=0:40 colours=5:7 width=6:8 height=6:8",
        "casual skilled skilled/moves random skilled/score",
    ),
    Family(
        "merge",
        "targetGold=100:220 steps=25:60 slots=6:25 goldNum=120:180 maxSpawnTier=2:5 goldBase=2:5 "
        "maxTier=5:10",
        "casual skilled skilled/steps expert skilled/merges",
    ),
    Family(
        "boss-fight",
        "heroHp=30:120 heal=5:60 attack=4:16 potions=0:6 critChance=0:60:5 boss.calm.hp=20:80 "
        "boss.angry.hp=20:80 boss.frenzied.hp=10:70 boss.frenzied.strongest=10:22 "
        "boss.angry.strongest=8:18 boss.calm.strongest=5:14 boss.calm.weakest=1:5",
        "careful lastMoment careful/turns careful/hp reckless/turns",
    ),
    Family(
        "tower-defense",
        "waveHpStep=5:25 startGold=100:260:5 startLives=3:25 waveReward=10:60:2 "
        "bountyPercent=60:160:5 towers.archer.damage=3:12 towers.cannon.cost=40:120:5",
        "casual skilled expert skilled/gold skilled/kills",
    ),
)
SIZES = (3, 3, 2), (7, 4, 3), (12, 5, 5)
"""The numbers that may move, the targets, and the numbers that were moved."""


@dataclass(frozen=True)
class Problem:
    game: Game
    axes: tuple[str, ...]
    planted: Mapping[str, float]
    targets: Targets

    def is_solved(self, values: Mapping[str, float]) -> bool:
        found = standings(self.game.with_values(values), self.targets, TRUTH)
        return all(standing.is_inside for standing in found)


def standings(game: Game, targets: Targets, seeds: Seeds) -> list[Standing]:
    goals = Goals.of(game, targets, seeds)
    kept = tallies_of(goals, ashdeck.Runner().run(goals.tasks(game, lambda seeds: seeds)))
    return TargetReport.of(game, goals, kept, 0.95).standings


def problems(seed: int, sizes: tuple[tuple[int, int, int], ...] = SIZES) -> Iterator[Problem]:
    for family in FAMILIES:
        for size in sizes:
            yield _planted(family, *size, random.Random(f"{seed} {family.game} {size}"))


def _planted(family: Family, numbers: int, wanted: int, moved: int, luck: random.Random) -> Problem:
    game, axes = ashdeck.load(family.game, preset=family.preset), family.axes.split()[:numbers]
    ranges = [Axis.of(game, axis) for axis in axes]
    named = [each.partition("/") for each in family.wanted.split()[:wanted]]
    loose = Targets(tuple(Target(0, 0.5, bot, metric=metric or None) for bot, _, metric in named))
    while True:
        planted = {axis.path: luck.choice(axis.values(game)) for axis in luck.sample(ranges, moved)}
        try:
            tuned = game.with_values(planted)
            shares = [s.rate.rate for s in standings(tuned, loose, _GLANCE) if s.rate]
        except ashdeck.InputError:
            continue
        if all(_UNSATURATED[0] < share < _UNSATURATED[1] for share in shares):
            targets = Targets(tuple(map(_target_around, standings(tuned, loose, TRUTH))))
            if not (problem := Problem(game, tuple(axes), planted, targets)).is_solved({}):
                return problem


def _target_around(found: Standing) -> Target:
    value, target = found.measured.estimate, found.goal.target
    margin = (found.measured.high - found.measured.low) / 2
    reach = _POINTS if found.rate else max(_SHARE * abs(value), _MARGINS * margin)
    low, high = round(value - reach, 3), round(value + reach, 3)
    low, high = (max(low, 0), min(high, 1)) if found.rate else (low, high)
    return Target(low, high, target.bot, metric=target.metric)
