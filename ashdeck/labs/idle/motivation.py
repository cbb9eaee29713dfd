"""Three proxies for what keeps a player going, across rates of cost growth."""

from dataclasses import asdict, dataclass, replace
from functools import partial

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.spec import FrozenDict
from ashdeck.core.such_games import variant_game, with_values
from ashdeck.core.wording import counted, percent
from ashdeck.engine.tallies import Counts
from ashdeck.genres.idle.genre import GENRE
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.idle.drivers import sum_pacing
from ashdeck.labs.showing import plotted
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.simulation import NoGameFinished

_PATH = "costGrowthPermille"
_MOST_GAMES, _POINTS = 20_000, 21
_PROXIES = {
    "autonomy": "Upgrades open to choose from",
    "competence": "Ticks of play between upgrades",
    "relatedness": "Ticks between milestones",
}


@dataclass(frozen=True)
class Proxies:
    """Pooled over the games at one rate. A time is None if nothing was ever bought, or reached."""

    growth_permille: int
    games: int
    wins: int
    autonomy: float
    competence: float | None
    relatedness: float | None


@dataclass(frozen=True)
class Motivation:
    now: Proxies
    curve: tuple[Proxies, ...]
    notes: tuple[str, ...]

    def to_frame(self) -> DataFrame:
        """One row a rate of growth."""
        return DataFrame([asdict(row) for row in self.curve])

    def findings(self) -> Findings:
        first, last, frame = self.curve[0], self.curve[-1], self.to_frame()
        choices, upgrades, milestones = (
            f"{_shown(first, proxy)} to {_shown(last, proxy)}" for proxy in _PROXIES
        )
        plots = tuple(
            Plot(
                "line",
                f"{label} (a proxy for {proxy})",
                plotted(frame, x="growth_permille", y=proxy).dropna(),
                x=Scale(f"Cost growth per level · {_PATH}"),
                y=Scale(label),
                markers=(Marker("x", self.now.growth_permille, "you"),),
            )
            for proxy, label in _PROXIES.items()
            if frame[proxy].notna().any()
        )
        return Findings(
            sentence=f"As cost growth rises from {_rate(first)} to {_rate(last)} a level, the "
            f"choice of upgrades goes from {choices}, the ticks between upgrades from {upgrades}, "
            f"and those between milestones from {milestones}.",
            figures=tuple(
                Figure(label, _shown(self.now, proxy), f"at {_rate(self.now)}; a proxy for {proxy}")
                for proxy, label in _PROXIES.items()
            ),
            plots=plots,
            table=DataFrame(
                {"Cost growth": _rate(row)}
                | {label: _shown(row, proxy) for proxy, label in _PROXIES.items()}
                | {"Reach the goal": percent(row.wins / row.games), "Games": row.games}
                for row in self.curve
            ),
            table_games=tuple(
                variant_game(
                    f"Cost growth of {_rate(each)}",
                    with_values({_PATH: each.growth_permille}),
                    each.games,
                    row=row,
                )
                for row, each in enumerate(self.curve)
            ),
            notes=(
                "These are proxies measured on a bot. Only players can say how the game feels.",
                *self.notes,
            ),
            method="Autonomy is the mean number of generators affordable as a tick of play begins. "
            "Competence is all ticks of play divided by all upgrades bought. Relatedness is all "
            "ticks, time away included, divided by all milestones reached, so a wait that never "
            "ends still counts. Every rate plays the same seeds.",
            games=sum(row.games for row in self.curve),
        )


@lab_study(
    "motivation",
    "Motivation proxies",
    "What does steeper cost growth do to choice, and to the rhythm of rewards?",
    default_games=1000,
    runs=_POINTS,
)
def motivation_proxies(game: Game, sample: Sample) -> Motivation:
    """Play the game's bot along the slider of cost growth, and at the current rate."""
    sample = sample.at_most(_MOST_GAMES)
    seeds, notes = sample.seeds, sample.notes
    current, axis = game.stored(_PATH), Axis.over_slider(game, _PATH, points=_POINTS)
    rates = sorted({current, *map(int, axis.values(game))})
    pacer, curve = sample.pacer(game, len(rates)), {}
    for rate in rates:
        # Unchecked, since a rate at which income overflows is left out below.
        spec = replace(game.spec, params=FrozenDict({**game.spec.params, _PATH: rate}))
        totals = np.zeros(7, np.int64)
        add = partial(sum_pacing, *GENRE.buffers(spec), totals=totals)
        pacer.follow(replace(game, spec=spec), seeds, add)
        finished, wins, ticks, played, choices, upgrades, milestones = totals.tolist()
        if finished:
            competence = played / upgrades if upgrades else None
            relatedness = ticks / milestones if milestones else None
            curve[rate] = Proxies(rate, finished, wins, choices / played, competence, relatedness)
    if current not in curve:
        raise NoGameFinished(Counts.of(GENRE.play(game.spec, game.bot, seeds.array(0, 1))))
    if failed := seeds.count * len(rates) - sum(row.games for row in curve.values()):
        notes += (f"Left out: {counted(failed, 'game')} whose income overflowed.",)
    return Motivation(curve[current], tuple(curve.values()), notes)


def _rate(row: Proxies) -> str:
    return f"{(row.growth_permille - 1000) / 10:g}%"


def _shown(row: Proxies, proxy: str) -> str:
    value = getattr(row, proxy)
    return "never" if value is None else f"{value:,.{2 if value < 10 else 1}f}"
