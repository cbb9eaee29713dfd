"""A model of how many players reach each level, if every failure may be their last attempt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import and_list, counted, percent, short_percent
from ashdeck.stats.rates import wilson
from ashdeck.studies.campaigns.players.results import Results

Source = Literal["players", "predicted", "bot"]

FEWEST_QUITS = 10
_WATCHED = 0.75
"""The share of a log's time after which a player who is gone may only be away."""
_SOURCES = {"players": "the players' own", "predicted": "predicted", "bot": "the bot's"}
METHOD = """\
This is a model, and no count of players. Everyone starts at the first level, and tries each level \
until they pass it or quit. After every failure they quit with the same chance, and never after a \
pass. So of those who reach a level with pass rate p, the share p / (p + (1 − p) × chance) gets \
past it.

Real players differ: the weakest leave first, and some leave while they are winning. Use the \
funnel to compare levels and campaigns, and not to forecast retention.

Fitted from a log, the chance is the number of players who never passed the furthest level that \
they tried, over the number of failed attempts. If the log has dates, only its first three \
quarters are counted, and a player who is seen again in the last quarter has not quit."""


@dataclass(frozen=True)
class Quitting:
    """The chance of quitting after a failure. If it was fitted, with its counts and interval."""

    chance: float
    quits: int | None = None
    failures: int | None = None
    low: float | None = None
    high: float | None = None
    is_dated: bool = False


@dataclass(frozen=True)
class Step:
    name: str
    rate: float
    source: Source
    reach: float
    """The share of all players who get to the level."""
    lost: float
    """The share of all players who quit on it."""


@dataclass(frozen=True)
class Funnel:
    quitting: Quitting
    steps: tuple[Step, ...]

    @property
    def finish(self) -> float:
        return self.steps[-1].reach - self.steps[-1].lost

    @property
    def worst(self) -> Step:
        return max(self.steps, key=lambda step: step.lost)

    def __str__(self) -> str:
        told = (
            f"In a model where {short_percent(self.quitting.chance)} of players quit after each "
            f"failure, {percent(self.finish, 0)} finish the campaign."
        )
        worst = self.worst
        most = f" The biggest loss is on “{worst.name}”: {percent(worst.lost, 0)} of all who start."
        return told + most if worst.lost and len(self.steps) > 1 else told

    def to_document(self) -> dict[str, Any]:
        steps = [vars(step) for step in self.steps]
        return {"is_model": True, **vars(self.quitting), "finish": self.finish, "levels": steps}

    def findings(self) -> Findings:
        rows = [(place, step.reach) for place, step in enumerate(self.steps, 1)]
        plot = Plot(
            "bar" if len(rows) <= 60 else "step",
            "Players who reach each level (a model)",
            DataFrame(rows, columns=["x", "y"]),
            x=Scale("Level's place in the campaign"),
            y=Scale("Share of those who start", "percent", (0, 1)),
        )
        table = DataFrame(
            [
                (s.name, percent(s.rate), _SOURCES[s.source], percent(s.reach), percent(s.lost))
                for s in self.steps
            ],
            columns=[
                "Level",
                "Pass rate",
                "That rate is",
                "Reach it (model)",
                "Quit on it (model)",
            ],
        )
        return Findings(
            sentence=str(self),
            figures=(
                Figure("Finish the campaign", percent(self.finish, 0), "in the model"),
                Figure("Reach the last level", percent(self.steps[-1].reach, 0), "in the model"),
                self._chance(),
            ),
            plots=(plot,),
            table=table,
            warnings=self.warnings,
            notes=(self._rates_note(),),
            method=METHOD,
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        found = []
        if of_bot := sum(step.source == "bot" for step in self.steps):
            found.append(
                f"On {counted(of_bot, 'level')} the funnel uses the bot's pass rate, which may be "
                "far from the players'."
            )
        if self.quitting.quits is not None and not self.quitting.is_dated:
            found.append(
                "The log has no dates like 2026-01-31, so players who are still trying count as "
                "having quit, and the fitted chance of quitting is too high."
            )
        return tuple(found)

    def _chance(self) -> Figure:
        found, detail = self.quitting, "as typed"
        if found.low is not None and found.high is not None:
            span = f"{short_percent(found.low)} to {short_percent(found.high)}"
            detail = f"{span}; {found.quits:,} quits in {found.failures:,} failures"
        return Figure("Quit after a failure", short_percent(found.chance), detail)

    def _rates_note(self) -> str:
        counts = {told: sum(s.source == key for s in self.steps) for key, told in _SOURCES.items()}
        parts = [f"{told} on {counted(count, 'level')}" for told, count in counts.items() if count]
        return f"The funnel's pass rates are {and_list(parts)}."


def funnel(rates: Sequence[tuple[str, float, Source]], quitting: Quitting) -> Funnel:
    """`rates` has each level's name and pass rate, in the order of play."""
    steps, reach = [], 1.0
    for name, rate, source in rates:
        onward = rate / (rate + (1 - rate) * quitting.chance) if rate else 0.0
        steps.append(Step(name, rate, source, reach, reach * (1 - onward)))
        reach *= onward
    return Funnel(quitting, tuple(steps))


def fitted_quitting(results: Results) -> Quitting | None:
    """None unless the log says who played, and enough of them quit."""
    if (visits := results.log.visits) is None:
        return None
    places, players = np.array(results.places)[visits.levels], visits.players
    count, is_tried = int(players.max()) + 1, (visits.attempts > 0) | (visits.passes > 0)
    furthest = np.full(count, -1)
    np.maximum.at(furthest, players[is_tried], places[is_tried])
    is_there = (places >= 0) & (places == furthest[players])
    is_stuck = (furthest >= 0) & (np.bincount(players, visits.passes * is_there, count) == 0)
    is_watched = np.ones(len(players), bool)
    if (times := visits.times) is not None:
        is_watched = times <= times.min() + _WATCHED * (times.max() - times.min())
        is_stuck &= np.bincount(players, ~is_watched, count) == 0
    # Where a level that the campaign lacks comes in the order is unknown, and so is who quit.
    is_known = np.bincount(players, places < 0, count) == 0
    counted_rows = is_watched & is_known[players]
    failures = int((visits.attempts - visits.passes)[counted_rows].sum())
    quits = int(np.count_nonzero(is_stuck & is_known))
    if not FEWEST_QUITS <= quits <= failures:
        return None
    rate = wilson(quits, failures)
    return Quitting(rate.rate, quits, failures, rate.low, rate.high, times is not None)
