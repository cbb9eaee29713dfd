"""The players' predicted pass rate along one number, for Tune."""

from collections.abc import Sequence
from dataclasses import dataclass

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.studies.campaigns.players.calibration import Calibration, Forecast

_POINTS = 21


@dataclass(frozen=True)
class PlayersCurve:
    points: tuple[tuple[Number, Forecast], ...]
    here: Forecast | None
    """For the game as it is tuned."""
    warnings: tuple[str, ...]
    note: str

    def rows(self) -> list[dict[str, Number]]:
        return [{"value": v, "rate": f.rate, "low": f.low, "high": f.high} for v, f in self.points]


def players_curve(
    calibration: Calibration,
    game: Game,
    path: str | None = None,
    values: Sequence[Number] = (),
    runner: Runner | None = None,
) -> PlayersCurve:
    """At about twenty of `values`, and the game's own. Raises `InputError` for a missing bot."""
    warnings = calibration.cautions(game)
    tunings: dict[Number, Game] = {}
    for value in _chosen(values, game.value(path), calibration, path) if path and values else ():
        try:
            tunings[value] = game.with_values({path or "": value})
        except InputError:
            continue
    here, *made = calibration.forecast([game, *tunings.values()], runner=runner)
    points = tuple((value, each) for value, each in zip(tunings, made, strict=True) if each)
    if here and here.outside:
        more = f"; and {len(here.outside) - 3:,} more" if here.outside[3:] else ""
        warnings.append(
            "This tuning lies outside what was fitted to your players, so they may miss the "
            f"interval: {'; '.join(here.outside[:3])}{more}."
        )
    note = f"Your players are predicted to pass {here} of their attempts. " if here else ""
    note += (
        f"That comes from {calibration}, fitted on {calibration.levels:,} live levels, with a 95% "
        "prediction interval."
    )
    if any(each.outside for _, each in points):
        note += " The band is paler where the game is unlike any of those levels."
    return PlayersCurve(points, here, tuple(warnings), note if here else "")


def _chosen(
    values: Sequence[Number], own: Number, calibration: Calibration, path: str
) -> list[Number]:
    """Evenly spread, with the ends of the fitted range, so that the band changes where it ends."""
    last = len(values) - 1
    spread = {values[round(last * step / (_POINTS - 1))] for step in range(_POINTS)}
    marks = (own, *calibration.scope.values.get(path, ()))
    return sorted(spread | {mark for mark in marks if values[0] <= mark <= values[-1]})
