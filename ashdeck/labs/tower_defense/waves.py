"""Leaks and lives, wave by wave."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import Between, SuchGame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import leaders, rate_figure
from ashdeck.labs.tower_defense import drivers
from ashdeck.replays.occasions import Moves
from ashdeck.stats.rates import Rate, wilson

_KINDS_PLOTTED = 6


@dataclass(frozen=True)
class WaveRow:
    """One wave. A value that is None has no games behind it, since none got this far."""

    wave: int
    fought: int
    """The games that reached it."""
    lost: int
    """The games that ended in it."""
    standing: Rate
    """The share of all games with a life left after it."""
    lives_left: float
    """The mean over all games; one already lost counts as 0."""
    lives_lost: float | None
    leaks: float | None
    leak_chance: float | None
    gold_unspent: float | None
    """These four are over the games that reached it."""
    leaks_by_enemy: tuple[int, ...]
    """Totals, in the order of the enemies table."""


@dataclass(frozen=True)
class WaveByWave:
    bot: str
    games: int
    start_lives: int
    enemies: tuple[str, ...]
    waves: tuple[WaveRow, ...]

    def to_frame(self) -> DataFrame:
        """One row a wave."""
        rows = [vars(row) | {"standing": row.standing.rate} for row in self.waves]
        return DataFrame(rows).drop(columns="leaks_by_enemy")

    def findings(self) -> Findings:
        won = self.waves[-1].standing
        figures = [rate_figure(f"Won, of {won.games:,}", won)]
        sentence = f"No wave takes a life from the {self.bot} bot in {counted(self.games, 'game')}."
        costliest, share = leaders({r.wave: self._cost(r) for r in self.waves}, "all lives lost")
        if costliest:
            verb = "cost" if costliest[1:] else "costs"
            sentence = f"{_named(costliest)} {verb} the {self.bot} bot most: {share}."
            figures.append(Figure("Costliest wave", and_list(costliest), share))
        deadliest, share = leaders({row.wave: row.lost for row in self.waves}, "lost games")
        if deadliest:
            figures.append(Figure("Ends the most games", _named(deadliest), share))
        if deadliest and deadliest != costliest:
            verb = "end" if deadliest[1:] else "ends"
            sentence += f" But {_named(deadliest).lower()} {verb} the most games: {share}."
        names, share = leaders(dict(self._leaks_by_enemy()), "the leaks")
        if names:
            subject = "enemies that leak most are" if names[1:] else "enemy that leaks most is"
            sentence += f" The {subject} {and_list(names)}, with {share}."
            figures.append(Figure("Leaks most", and_list(names), share))
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=self._plots(),
            table=self._table(),
            table_games=self._games(self.waves),
            method=(
                "The bot plays each seed to its end, and every wave is noted. Leaks, lives lost "
                "and lives left are means over all games, so a game already lost counts as 0. The "
                "chance of a leak and unspent gold are over the games that reach the wave. A leak "
                "takes its enemy's damage in lives, but no more than are left, so the wave with "
                "the most leaks need not cost most. The band is a 95% Wilson interval."
            ),
            games=self.games,
        )

    def _cost(self, row: WaveRow) -> float:
        """The lives that a wave takes, as a mean over all games."""
        return (row.lives_lost or 0) * row.fought / self.games

    def _leaks_by_enemy(self) -> list[tuple[str, int]]:
        """Each enemy that ever leaked, the most frequent first."""
        totals = np.sum([row.leaks_by_enemy for row in self.waves], axis=0).tolist()
        leaked = [pair for pair in zip(self.enemies, totals, strict=True) if pair[1]]
        return sorted(leaked, key=lambda pair: -pair[1])

    def _plots(self) -> tuple[Plot, ...]:
        leaked = [name for name, _ in self._leaks_by_enemy()] or [self.enemies[0]]
        groups = {name: [name] for name in leaked[:_KINDS_PLOTTED]}
        if rest := leaked[_KINDS_PLOTTED:]:
            groups[counted(len(rest), "other kind")] = rest
        leaks = [
            (row.wave, sum(row.leaks_by_enemy[i] for i in kinds) / self.games, label)
            for label, names in groups.items()
            for kinds in [[self.enemies.index(name) for name in names]]
            for row in self.waves
            if row.fought
        ]
        lives = [(0, self.start_lives), *((row.wave, row.lives_left) for row in self.waves)]
        alive = [(r.wave, r.standing.rate, r.standing.low, r.standing.high) for r in self.waves]
        costs = [(row.wave, self._cost(row)) for row in self.waves]
        left = Scale("Mean lives left", domain=(0, self.start_lives))
        share = Scale("Share of games", "percent", (0, 1))
        lost = _by_wave("bar", "Lives lost in each wave", costs, Scale("Lives lost a game"))
        leaky = _by_wave("bar", "Leaks in each wave", leaks, Scale("Leaks a game"), "series")
        return (
            replace(lost, games=self._games(self.waves)),
            replace(leaky, games=self._games(self.waves[wave - 1] for wave, *_ in leaks)),
            _by_wave("line", "Lives left after each wave", lives, left),
            _by_wave("line", "Games still standing after each wave", alive, share, "low", "high"),
        )

    def _games(self, waves: Iterable[WaveRow]) -> tuple[SuchGame, ...]:
        games = []
        for row, each in enumerate(waves):
            wave = each.wave
            if each.leaks:
                leak = Moves(f"wave {wave} leaks", field="leaks", leaving=(("wave", wave),))
                games.append(SuchGame(f"A leak in wave {wave}", leak, self.games, row=row))
            if each.lost:
                lost = Between("waves", wave, wave, Result.LOSS)
                games.append(SuchGame(f"Lost in wave {wave}", lost, self.games, row=row))
        return tuple(games)

    def _table(self) -> DataFrame:
        return DataFrame(
            {
                "Wave": row.wave,
                "Games reaching it": row.fought,
                "Games lost in it": row.lost,
                "Chance of a leak": percent(row.leak_chance or 0),
                "Leaks": round(sum(row.leaks_by_enemy) / self.games, 2),
                "Lives lost": round(self._cost(row), 2),
                "Lives left": round(row.lives_left, 2),
                "Gold unspent": round(row.gold_unspent or 0),
            }
            for row in self.waves
            if row.fought
        )


@lab_study("waves", "Wave by wave", "In which waves are lives lost, and which enemies get through?")
def wave_by_wave(game: Game, sample: Sample) -> WaveByWave:
    """Play with the game's bot, and note what each wave costs."""
    spec, seeds, kinds = game.spec, sample.seeds, len(game.spec.rows("enemies"))
    notes = drivers.Driver(game).notes(sample).tolist()
    rows = (
        _row(wave, totals, totals[drivers.LEAKS : drivers.LEAKS + kinds], seeds.count)
        for wave, totals in enumerate(notes, 1)
    )
    return WaveByWave(
        game.bot, seeds.count, spec.params["startLives"], tuple(spec.names("enemies")), tuple(rows)
    )


def _by_wave(kind: Literal["bar", "line"], title: str, rows: list, y: Scale, *more: str) -> Plot:
    """Each row is a wave, its y, and the plot's `more` columns."""
    return Plot(kind, title, DataFrame(rows, columns=["x", "y", *more]), x=Scale("Wave"), y=y)


def _named(waves: list[int]) -> str:
    return f"{'Waves' if waves[1:] else 'Wave'} {and_list(waves)}"


def _row(wave: int, totals: list[int], leaks: list[int], games: int) -> WaveRow:
    fought, lost = totals[drivers.FOUGHT], totals[drivers.LOST]

    def mean(total: int) -> float | None:
        return total / fought if fought else None

    return WaveRow(
        wave=wave,
        fought=fought,
        lost=lost,
        standing=wilson(fought - lost, games),
        lives_left=totals[drivers.LIVES_LEFT] / games,
        lives_lost=mean(totals[drivers.LIVES_LOST]),
        leaks=mean(sum(leaks)),
        leak_chance=mean(totals[drivers.LEAKY]),
        gold_unspent=mean(totals[drivers.GOLD_UNSPENT]),
        leaks_by_enemy=tuple(leaks),
    )
