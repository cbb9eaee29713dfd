"""The clear rate over every timing within ±n frames."""

from dataclasses import dataclass

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.wording import counted, number, percent
from ashdeck.genres.platformer.info import ERROR_PARAMS
from ashdeck.genres.platformer.plan import planned_presses
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.counting import (
    DEFAULT_SAMPLE,
    Clearance,
    clearance,
    sampling_notes,
    tolerances,
)
from ashdeck.labs.platformer.runs import milliseconds, values_with_jumps
from ashdeck.labs.showing import plotted

REACH = Param(
    "reach", "Largest error", 1, 60, slider=(4, 30), default=15, unit="frames",
    help="The curve runs from no error up to this many frames early or late.",
)  # fmt: skip


@dataclass(frozen=True)
class SkillCurve:
    points: tuple[Clearance, ...]
    always: int | None
    half: int | None
    """The largest errors that clear always and half the time; None if a flawless run does not."""
    windows: dict[str, int]
    """For each platform jumped at, the frames in a row on which a press works."""
    errors: dict[str, int]
    """Each skill level's timing error."""
    frame_rate: int

    def to_frame(self) -> DataFrame:
        """One row an error."""
        rows = [(p.error, p.timings, p.tried, p.cleared, p.rate, p.exact) for p in self.points]
        return DataFrame(rows, columns=["error", "timings", "tried", "cleared", "rate", "exact"])

    def findings(self) -> Findings:
        reach, tightest = self.points[-1].error, min(self.windows, key=self.windows.__getitem__)
        table = [
            (f"±{p.error}", milliseconds(p.error, self.frame_rate), f"{p.timings:,}",
             f"{p.cleared:,}" if p.exact else f"{p.cleared:,} of {p.tried:,} sampled",
             percent(p.rate))
            for p in self.points
        ]  # fmt: skip
        return Findings(
            sentence=self._sentence(),
            figures=(
                self._figure("Always clears within", self.always),
                self._figure("Half clear within", self.half),
                Figure("Tightest jump", counted(self.windows[tightest], "frame"), f"to {tightest}"),
            ),
            plots=(
                Plot(
                    "line",
                    "Clear rate as presses get less exact",
                    plotted(self.to_frame(), x="error", y="rate"),
                    x=Scale("Timing error (± frames)"),
                    y=Scale("Timings that clear", "percent", (0, 1)),
                    markers=tuple(
                        Marker("x", error, bot)
                        for bot, error in self.errors.items()
                        if error <= reach
                    ),
                ),
                bars_plot(
                    "The window for each jump, in an otherwise flawless run",
                    [(frames, platform) for platform, frames in self.windows.items()],
                    Scale("Frames on which a press works"),
                    Scale("Jump to", "text"),
                ),
            ),
            table=DataFrame(
                table, columns=["Error (frames)", "Error (ms)", "Timings", "Cleared", "Clear rate"]
            ),
            notes=sampling_notes(self.points),
            method=(
                f"A flawless run has {counted(len(self.windows), 'press', 'presses')}. Each is "
                "moved by every amount from -n to +n frames, in every combination, and the result "
                "is played with no second try. Runs that reach the same state are merged and "
                "counted together, so the rates are exact unless a note says otherwise."
            ),
        )

    def _sentence(self) -> str:
        if self.always is None or self.half is None:
            return "The level is not cleared even with no timing error, so it has no tolerance."
        reach = self.points[-1].error
        if self.always == reach:
            return f"Every timing within ±{counted(reach, 'frame')}, the most tried, clears."
        return (
            f"Every timing within ±{counted(self.always, 'frame')} clears the level, and at least "
            f"half do up to ±{self.half}{', the most tried' if self.half == reach else ''}."
        )

    def _figure(self, label: str, error: int | None) -> Figure:
        if error is None:
            return Figure(label, "never")
        more = " or more" if error == self.points[-1].error else ""
        time = number(milliseconds(error, self.frame_rate))
        return Figure(
            label,
            f"±{counted(error, 'frame')}{more}",
            f"±{time} ms at {self.frame_rate} frames a second",
        )


@lab_study(
    "skill-curve",
    "Skill curve",
    "How exact must the presses be to clear the level?",
    lambda game: (REACH,),
    default_games=DEFAULT_SAMPLE,
    runs=0,
)
def skill_curve(game: Game, sample: Sample, reach: int) -> SkillCurve:
    """The clear rate for each error up to `reach`. Only those too many to count are sampled."""
    values, points = values_with_jumps(game), []
    for error in range(reach + 1):
        points.append(clearance(values, error, sample.seeds))
        sample.runner.report(error + 1, reach + 1)
    names = game.spec.names("platforms")
    return SkillCurve(
        tuple(points),
        *tolerances(points),
        {names[target - 1]: int(values.window[target]) for target in planned_presses(values)},
        {bot: game.stored(name) for bot, name in ERROR_PARAMS.items()},
        game.stored("frameRate"),
    )
