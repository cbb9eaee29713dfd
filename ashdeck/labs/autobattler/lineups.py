"""Emergence: the line-ups that the rules allow, beside those strong enough to matter."""

from dataclasses import asdict, dataclass

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Param
from ashdeck.core.wording import counted, percent
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.autobattler.genre import GENRE
from ashdeck.genres.autobattler.kernel import enemy_range
from ashdeck.genres.autobattler.layout import Values
from ashdeck.labs.autobattler.lineup_space import level_spaces, most_gold
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import plotted
from ashdeck.machine.buffers import Array, copy_buffer
from ashdeck.stats.rates import wilson
from ashdeck.studies.tuning.axis import Axis

BUDGET = Param(
    "budget",
    "Line-ups to examine",
    100,
    2_000_000,
    default=200_000,
    step=100,
    help="With more line-ups than this, the winners are estimated from a sample.",
)


@dataclass(frozen=True)
class Winners:
    """The line-ups that beat every enemy. If all were examined, `low` and `high` equal `count`."""

    enemy_step: int
    strongest_enemy: int
    count: int
    low: int
    high: int


@dataclass(frozen=True)
class Emergence:
    by_level: dict[int, int]
    rules: int
    """The game's declared mechanics."""
    gold: int
    examined: int
    now: Winners
    curve: tuple[Winners, ...]

    @property
    def lineups(self) -> int:
        return sum(self.by_level.values())

    @property
    def per_rule(self) -> int:
        return self.lineups // self.rules

    @property
    def is_exact(self) -> bool:
        return self.examined == self.lineups

    def to_frame(self) -> DataFrame:
        """One row a value of enemyStep."""
        return DataFrame([asdict(row) for row in self.curve])

    def findings(self) -> Findings:
        now, frame = self.now, self.to_frame()
        winners = f"{now.count:,}"
        if not self.is_exact:
            rounded = min(int(float(f"{now.count:.3g}")), self.lineups)
            winners = f"about {rounded:,}" if now.count else "few or none"
        spread = "exact" if self.is_exact else f"95% interval {now.low:,} to {now.high:,}"
        curve = plotted(frame, x="enemy_step", y="count", low="low", high="high")
        levels = [(count, f"Level {n}") for n, count in self.by_level.items()]
        table = frame.iloc[:, : 3 if self.is_exact else 5]
        headings = ["Enemy power added a round", "Strongest enemy", "Winners", "Low", "High"]
        sampled = f"Winners are estimated from {self.examined:,} line-ups drawn at random."
        return Findings(
            sentence=f"{counted(self.rules, 'rule')} put {counted(self.lineups, 'line-up')} within "
            f"reach, {self.per_rule:,} a rule. Of these, {winners} "
            f"({percent(now.count / self.lineups)}) would win every round against today's enemies.",
            figures=(
                Figure("Line-ups within reach", f"{self.lineups:,}"),
                Figure("Line-ups per rule", f"{self.per_rule:,}", "a proxy for emergence"),
                Figure("Line-ups that win every round", winners, spread),
            ),
            plots=(
                Plot(
                    "line",
                    "Line-ups that still win every round",
                    curve,
                    x=Scale("Enemy power added a round · enemyStep"),
                    y=Scale("Line-ups"),
                    markers=(Marker("x", now.enemy_step, "you"),),
                ),
                bars_plot("Line-ups within reach at each level", levels, Scale("Line-ups")),
            ),
            table=table.set_axis(headings[: table.shape[1]], axis=1),
            notes=(
                *([] if self.is_exact else [sampled]),
                "Reach is an upper bound: it assumes perfect shops and the most gold possible.",
            ),
            method="A line-up is a full field of units and stars, in any order. It is within reach "
            "if its units are unlocked at that level, the pool holds their copies, and they and "
            f"the levels cost at most {self.gold:,} gold, all that a game could pay. These are "
            "counted exactly. One wins every round if, once complete, its power matches the last "
            "enemy's at its luckiest. The rules are the game's declared mechanics.",
        )


@lab_study(
    "lineups",
    "Line-ups",
    "How many armies do the rules allow, and how many still win as enemies grow?",
    lambda game: (BUDGET,),
    samples=False,
)
def emergence(game: Game, sample: Sample, budget: int) -> Emergence:
    """Examine every line-up, or `budget` of them at random. No games are played."""
    values = GENRE.pack(game.spec)
    spaces = level_spaces(values)
    total = sum(space.count for space in spaces)
    if not total:
        raise InputError(
            f"No line-up can fill the field at level {values.start_level} or above. Add copies to "
            "units, lower their cost or the level that unlocks them, or pay more gold."
        )
    indices = np.arange(total) if total <= budget else _drawn(budget, total)
    found, first = [], 0
    for space in spaces:
        own = indices[(first <= indices) & (indices < first + space.count)]
        found.append(space.powers(values, own - first))
        first += space.count
        sample.runner.report(sum(map(len, found)), len(indices))
    powers, current = np.sort(np.concatenate(found)), int(values.enemy_step)
    steps = sorted({current, *map(int, Axis.over_slider(game, "enemyStep").values(game))})
    curve = {step: _winners(values, step, powers, total) for step in steps}
    return Emergence(
        by_level={space.level: space.count for space in spaces},
        rules=len(game.info.mechanics),
        gold=most_gold(values),
        examined=len(indices),
        now=curve[current],
        curve=tuple(curve.values()),
    )


def _drawn(count: int, total: int) -> Array:
    """Random indices below `total`. Two seeds make 62 bits, far more than any space needs."""
    seeds = Seeds.sample(2 * count).array()
    return (seeds[::2] * MAX_SEED + seeds[1::2]) % total


def _winners(values: Values, enemy_step: int, powers: Array, total: int) -> Winners:
    values = copy_buffer(values)
    values.enemy_step = enemy_step
    enemy = int(enemy_range(values, values.rounds)[1])
    wins = len(powers) - int(np.searchsorted(powers, enemy))
    if len(powers) == total:
        return Winners(enemy_step, enemy, wins, wins, wins)
    rate = wilson(wins, len(powers))
    return Winners(enemy_step, enemy, *(round(total * s) for s in (rate.rate, rate.low, rate.high)))
