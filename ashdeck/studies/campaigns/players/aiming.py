"""Solving for the players: what a target is measured with, and what the answers may overlook."""

from collections.abc import Iterator, Mapping, Sequence

from ashdeck.core.errors import shown
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, listed
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.heights import Gauge, Height
from ashdeck.studies.campaigns.players.audience import Audience
from ashdeck.studies.campaigns.players.calibration import Calibration

_NAMED = 5


def players_gauge(calibration: Calibration) -> Gauge:
    def gauge(games: Sequence[Game], seeds: Seeds, runner: Runner) -> list[Height | None]:
        made = calibration.forecast(games, seeds, runner)
        return [Height(each.rate, each.low, each.high) if each else None for each in made]

    return gauge


def outdated_warning(names: Sequence[str]) -> str:
    named = listed([shown(name) for name in names], most=_NAMED)
    return (
        f"Solving changes {counted(len(names), 'live level')}: {named}. Your players' results "
        "there are for the old values, so do not fit them to the new ones."
    )


def solving_warnings(
    audience: Audience, solved: Mapping[int, Game], seeds: Seeds, runner: Runner
) -> Iterator[str]:
    """`solved` has each solved level by its position."""
    assert audience.calibration
    made = audience.calibration.forecast(list(solved.values()), seeds, runner)
    names = [
        shown(audience.names[at]) for at, f in zip(solved, made, strict=True) if f and f.outside
    ]
    if names:
        yield (
            f"Once solved, {counted(len(names), 'level')} will be outside what was fitted, so "
            f"players may miss the interval: {listed(names, most=_NAMED)}."
        )
    odd = [
        shown(audience.names[at])
        for at, actual in audience.actual.items()
        if at in solved and (said := audience.forecasts.get(at)) and not said.holds(actual.rate)
    ]
    if odd:
        yield (
            f"The bots misjudge {counted(len(odd), 'live level')}, so solving will too: "
            f"{listed(odd, most=_NAMED)}. Go by your players' own results there."
        )
