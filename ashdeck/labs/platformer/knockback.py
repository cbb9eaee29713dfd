"""How a wall's knock-back dies away in integers, beside the smooth curve that it stands for."""

from dataclasses import dataclass

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, number, round_percent
from ashdeck.genres.platformer.info import CELL
from ashdeck.genres.platformer.kernel import MAX_SPEED
from ashdeck.genres.platformer.trace import trace
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.runs import course, milliseconds

_RUNWAY = 60 * CELL
"""Longer than the furthest knock-back that the limits allow."""


@dataclass(frozen=True)
class Knockback:
    speeds: tuple[int, ...]
    """How far the runner slid on each frame, in thousandths of a cell. The last is 0."""
    keep_permille: int
    run_speed: int
    frame_rate: int

    @property
    def frames(self) -> int:
        return len(self.speeds) - 1

    @property
    def distance(self) -> int:
        return sum(self.speeds)

    @property
    def smooth_distance(self) -> float:
        """Where the slide would end with no rounding, though it would never quite get there."""
        return 1000 * self.speeds[0] / (1000 - self.keep_permille)

    @property
    def frames_lost(self) -> int:
        """Sliding, then running back to the wall."""
        return self.frames + -(-self.distance // self.run_speed)

    def to_frame(self) -> DataFrame:
        """One row a frame, in thousandths of a cell."""
        frames = np.arange(len(self.speeds))
        return DataFrame(
            {
                "frame": frames + 1,
                "speed": self.speeds,
                "smooth_speed": self.speeds[0] * (self.keep_permille / 1000) ** frames,
                "distance": np.cumsum(self.speeds),
            }
        )

    def findings(self) -> Findings:
        from pandas import concat

        frame = self.to_frame()
        lines = concat(
            DataFrame({"x": frame["frame"], "y": frame[column] / CELL, "series": name})
            for column, name in (("speed", "In the game"), ("smooth_speed", "Without rounding"))
        )
        distance = counted(self.distance / CELL, "cell")
        return Findings(
            sentence=(
                f"A wall throws the runner back {distance}, and running resumes after "
                f"{counted(self.frames, 'frame')} ({self._time(self.frames)})."
                if self.frames
                else "Knock-back is 0, so a wall only stops the runner."
            ),
            figures=(
                Figure("Thrown back", distance, f"{self.smooth_distance / CELL:.3f} unrounded"),
                Figure("Slides for", counted(self.frames, "frame"), self._time(self.frames)),
                Figure(
                    "Back at the wall after",
                    counted(self.frames_lost, "frame"),
                    self._time(self.frames_lost),
                ),
            ),
            plots=(
                Plot(
                    "step",
                    "Knock-back speed, frame by frame",
                    lines,
                    x=Scale("Frames after the bump"),
                    y=Scale("Cells a frame"),
                ),
            ),
            table=DataFrame(
                {
                    "Frame": frame["frame"],
                    "Time (ms)": [milliseconds(n, self.frame_rate) for n in frame["frame"]],
                    "Speed (cells a frame)": frame["speed"] / CELL,
                    "Without rounding": (frame["smooth_speed"] / CELL).round(5),
                    "Distance (cells)": frame["distance"] / CELL,
                }
            ),
            method=(
                "The runner meets a wall on open ground, and its position is read on each frame. "
                f"A frame keeps {round_percent(self.keep_permille / 1000)} of the speed, rounded "
                "down to a thousandth of a cell, which is what brings it to a stop."
            ),
        )

    def _time(self, frames: int) -> str:
        time = number(milliseconds(frames, self.frame_rate))
        return f"{time} ms at {self.frame_rate} frames a second"


@lab_study(
    "knockback",
    "Knock-back",
    "How far, and for how long, does a wall throw the runner?",
    samples=False,
)
def knockback_decay(game: Game, sample: Sample) -> Knockback:
    """Measure one knock-back. It has no luck, so `sample` changes nothing."""
    # The speed of the approach has no bearing on the slide, and the top speed fits the frames.
    values = course(game, runway=_RUNWAY, gap=0, height=CELL, width=CELL, runSpeed=MAX_SPEED)
    rows = trace(values, [])
    after = rows[rows.bumps.astype(bool).argmax() :]
    slide = after.x[: (after.knock == 0).argmax() + 1]
    return Knockback(
        (*(-np.diff(slide)).tolist(), 0),
        game.stored("knockbackKeepPermille"),
        game.stored("runSpeed"),
        game.stored("frameRate"),
    )
