"""The timing error that the level forgives, against each skill level's, as one platform widens."""

from dataclasses import dataclass
from itertools import groupby

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param
from ashdeck.core.wording import and_list, counted, number, percent
from ashdeck.genres.platformer.info import CELL, ERROR_PARAMS, MAX_LENGTH
from ashdeck.genres.platformer.kernel import MAX_SPEED
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.counting import (
    DEFAULT_SAMPLE,
    Clearance,
    clearance,
    sampling_notes,
    tolerances,
)
from ashdeck.labs.platformer.runs import values_of, values_with_jumps

TOO_HARD, IN_FLOW, TOO_EASY = "too hard", "in flow", "too easy"
MAX_TOLERANCE = 30
_STEPS = 14
_WIDEST = Param(
    "widest", "Greatest width", CELL, MAX_LENGTH, slider=(CELL, 10 * CELL), step=500, decimals=3,
    default=4 * CELL, unit="cells", help="Widths run from about half a cell up to this.",
)  # fmt: skip


@dataclass(frozen=True)
class WidthPoint:
    width: float
    """In cells."""
    always: int | None
    half: int | None
    """The largest errors that clear always and half the time; None if a flawless run does not."""
    skills: dict[str, Clearance]

    def zone(self, bot: str) -> str:
        found = self.skills[bot]
        return TOO_EASY if found.always else IN_FLOW if found.half else TOO_HARD


@dataclass(frozen=True)
class FlowBand:
    platform: str
    current: WidthPoint
    points: tuple[WidthPoint, ...]
    notes: tuple[str, ...]

    def widths_in_flow(self, bot: str) -> tuple[tuple[float, float], ...]:
        """The first and last width of each stretch in which that skill level is in flow."""
        zones = groupby(self.points, lambda point: point.zone(bot))
        stretches = [list(points) for zone, points in zones if zone == IN_FLOW]
        return tuple((points[0].width, points[-1].width) for points in stretches)

    def to_frame(self) -> DataFrame:
        """One row for each width and skill level."""
        rows = [
            (point.width, point.always, point.half, bot, found.error, found.rate, point.zone(bot))
            for point in self.points
            for bot, found in point.skills.items()
        ]
        columns = ["width", "always", "half", "skill", "error", "rate", "zone"]
        return DataFrame(rows, columns=columns).astype({"always": "Int64", "half": "Int64"})

    def findings(self) -> Findings:
        now = self.current
        zones = [f"{now.zone(bot)} for {bot} players" for bot in now.skills]
        table = [
            {
                "Width (cells)": point.width,
                "Always clears": _within(point.always),
                "Half clear": _within(point.half),
            }
            | {
                bot.title(): f"{percent(found.rate)}, {point.zone(bot)}"
                for bot, found in point.skills.items()
            }
            for point in self.points
        ]
        return Findings(
            sentence=(
                f"With {self.platform} {counted(now.width, 'cell')} wide, the level is "
                f"{and_list(zones)}."
            ),
            figures=tuple(self._figure(bot) for bot in now.skills),
            plots=self._plots(),
            table=DataFrame(table),
            notes=("Flow is a proxy here: it is read from clear rates, not felt.", *self.notes),
            method=(
                "At each width the jumps are planned afresh, and every timing within ±n frames is "
                f"counted, up to ±{MAX_TOLERANCE}. A skill level is in flow if its error clears at "
                "least half the time but not always. Widths step by whole frames of running. "
                "Gaps keep their size, so later platforms move."
            ),
        )

    def _figure(self, bot: str) -> Figure:
        stretches = [
            number(low) if low == high else f"{number(low)} to {number(high)}"
            for low, high in self.widths_in_flow(bot)
        ]
        return Figure(
            f"{bot.title()}, ±{counted(self.current.skills[bot].error, 'frame')}",
            self.current.zone(bot).capitalize(),
            f"in flow at {', '.join(stretches)} cells"
            if stretches
            else "in flow at no width tried",
        )

    def _plots(self) -> tuple[Plot, ...]:
        width = Scale(f"Width of {self.platform} (cells)")
        edges = [(p.width, p.half, "Half clear") for p in self.points]
        edges += [(p.width, p.always, "Always clears") for p in self.points]
        band = DataFrame([row for row in edges if row[1] is not None], columns=["x", "y", "series"])
        cells = [
            (number(point.width), bot, found.rate, percent(found.rate, 0))
            for point in self.points
            for bot, found in point.skills.items()
        ]
        skills = [Marker("y", found.error, bot) for bot, found in self.current.skills.items()]
        tolerance = Plot(
            "line",
            "The flow band lies between the two lines",
            band,
            x=width,
            y=Scale("Timing error forgiven (± frames)"),
            markers=(*skills, Marker("x", self.current.width, "you")),
        )
        rates = Plot(
            "heatmap",
            "Clear rate of each skill level",
            DataFrame(cells, columns=["x", "y", "value", "label"]),
            x=width,
            y=Scale("Skill level", "text"),
            value=Scale("Clear rate", "percent"),
        )
        return (tolerance, rates) if len(band) else (rates,)


def flow_options(game: Game) -> tuple[Choice, Param]:
    narrowest = min(game.spec.rows("platforms"), key=lambda row: row["width"])["name"]
    names = tuple(game.spec.names("platforms"))
    help = "The platform whose width changes."
    return Choice("platform", "Platform", options=names, default=narrowest, help=help), _WIDEST


@lab_study(
    "flow-band",
    "Flow band",
    "How wide should a platform be for each skill level?",
    flow_options,
    default_games=DEFAULT_SAMPLE,
    runs=0,
)
def flow_band(game: Game, sample: Sample, platform: str, widest: int) -> FlowBand:
    """Vary the width of `platform` up to `widest`."""
    values_with_jumps(game)
    path = f"platforms.{platform}.width"
    tuned = game.stored(path)
    widths = _widths(tuned, widest, game.stored("runSpeed"))
    errors = {bot: game.stored(name) for bot, name in ERROR_PARAMS.items()}
    seeds, points = sample.seeds, []
    counted_points: list[Clearance] = []
    for done, width in enumerate(widths):
        values = values_of(game, **{path: width})
        curve: dict[int, Clearance] = {}
        for error in range(MAX_TOLERANCE + 1):
            sample.runner.report(done, len(widths))
            curve[error] = clearance(values, error, seeds)
            if not curve[error].half:
                break
        always, half = tolerances(list(curve.values()))
        curve |= {n: clearance(values, n, seeds) for n in errors.values() if n not in curve}
        points.append(
            WidthPoint(width / CELL, always, half, {b: curve[n] for b, n in errors.items()})
        )
        counted_points += curve.values()
    sample.runner.report(len(widths), len(widths))
    return FlowBand(
        platform, points[widths.index(tuned)], tuple(points), sampling_notes(counted_points)
    )


def _widths(tuned: int, widest: int, run_speed: int) -> list[int]:
    """Steps of whole frames of running, so that later platforms still meet the frames alike."""
    stride = run_speed * -(-(widest - MAX_SPEED) // (_STEPS * run_speed))
    narrowest = MAX_SPEED + (tuned - MAX_SPEED) % stride
    return sorted({tuned, *range(narrowest, widest + 1, stride)})


def _within(error: int | None) -> str:
    if error is None:
        return "never"
    return f"±{error}{' or more' if error == MAX_TOLERANCE else ''}"
