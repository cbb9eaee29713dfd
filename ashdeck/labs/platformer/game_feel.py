"""One input script with and without coyote time and the input buffer, frame by frame."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param
from ashdeck.core.such_games import variant_game, with_values
from ashdeck.core.wording import counted, number, percent
from ashdeck.genres.platformer.info import MAX_LENGTH, MAX_WINDOW
from ashdeck.genres.platformer.kernel import MAX_SPEED
from ashdeck.genres.platformer.trace import trace
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.runs import course, milliseconds
from ashdeck.stats.rates import Rate, rate_text
from ashdeck.studies.tuning.simulation import simulate

GROUND, IGNORED, ANSWERED, COYOTE = _DRAWN = (
    "On the ground", "Press, ignored", "Press, answered", "Coyote time",
)  # fmt: skip
AIR = "In the air"
STAND_IN_WINDOW = 6
"""Tried in place of a window that is tuned to 0."""
_RUN_UP = 10


class Stretch(NamedTuple):
    start: int
    stop: int
    phase: str


@dataclass(frozen=True)
class Setting:
    name: str
    coyote: int
    buffer: int
    timeline: tuple[Stretch, ...]
    waits: tuple[int | None, ...]
    """For each press of the script, the frames until its jump; None if it gave none."""
    crossed: bool
    """Whether the script got over the practice course's gap."""
    level_answered: float | None
    """The share of the bot's presses answered on the level itself; None if it made none."""
    level_win_rate: Rate

    @property
    def answered(self) -> int:
        return sum(wait is not None for wait in self.waits)


@dataclass(frozen=True)
class GameFeel:
    script: tuple[int, ...]
    """The frames of its presses: one on time, one early and one late."""
    early: int
    late: int
    settings: tuple[Setting, ...]
    """Neither, coyote time only, buffer only, both."""
    airtime: int
    frame_rate: int
    bot: str
    notes: tuple[str, ...]

    def to_frame(self) -> DataFrame:
        """One row for each stretch of each timeline, from frame `start` up to `stop`."""
        rows = [
            (setting.name, *stretch, milliseconds(stretch.stop - stretch.start, self.frame_rate))
            for setting in self.settings
            for stretch in setting.timeline
        ]
        return DataFrame(rows, columns=["setting", "start", "stop", "phase", "milliseconds"])

    def findings(self) -> Findings:
        neither, *_, both = self.settings
        blocks = [
            (f"{setting.name}: {'crosses' if setting.crossed else 'falls'}", *stretch)
            for phase in _DRAWN
            for setting in self.settings
            for stretch in setting.timeline
            if stretch.phase == phase
        ]
        games = both.level_win_rate.games
        return Findings(
            sentence=(
                f"Of the script's {len(self.script)} presses, the game answers {both.answered} "
                f"with coyote time and the input buffer, and {neither.answered} with neither."
            ),
            figures=(
                self._time("Coyote time", both.coyote),
                self._time("Input buffer", both.buffer),
                self._time("One jump", self.airtime),
                Figure(
                    "Presses answered on the level",
                    _share(both.level_answered),
                    f"{_share(neither.level_answered)} with neither",
                ),
            ),
            plots=(
                Plot(
                    "timeline",
                    "The same three presses under four settings (blank is in the air)",
                    DataFrame(blocks, columns=["y", "x", "x2", "series"]),
                    x=Scale(f"Frame ({self.frame_rate} a second)"),
                ),
            ),
            table=DataFrame(map(self._row, self.settings)),
            table_games=tuple(
                variant_game(
                    f"{each.name}, on the level",
                    with_values({"coyoteFrames": each.coyote, "bufferFrames": each.buffer}),
                    each.level_win_rate.games,
                    row=row,
                )
                for row, each in enumerate(self.settings)
            ),
            notes=self.notes,
            method=(
                "The script runs on a flat practice course with the tuned physics. It hops, "
                f"presses again {counted(self.early, 'frame')} before it can jump, and presses "
                f"{counted(self.late, 'frame')} after running off the edge. The figures for the "
                f"level are from {counted(games, 'game')} a setting by the {self.bot} bot, on the "
                "same seeds; a bot that aims plans its jumps for each setting."
            ),
            games=games * len(self.settings),
        )

    def _time(self, label: str, frames: int) -> Figure:
        return Figure(
            label,
            f"{number(milliseconds(frames, self.frame_rate))} ms",
            f"{counted(frames, 'frame')} at {self.frame_rate} a second",
        )

    def _row(self, setting: Setting) -> dict[str, object]:
        _, early, late = (
            "ignored" if wait is None
            else f"jumps after {number(milliseconds(wait, self.frame_rate))} ms" if wait
            else "jumps at once"
            for wait in setting.waits
        )  # fmt: skip
        return {
            "Setting": setting.name,
            "Coyote (frames)": setting.coyote,
            "Buffer (frames)": setting.buffer,
            "Early press": early,
            "Late press": late,
            "Script answered": percent(setting.answered / len(self.script), 0),
            "Gap": "crossed" if setting.crossed else "missed",
            "Level: presses answered": _share(setting.level_answered),
            "Level: cleared": rate_text(setting.level_win_rate),
        }


def feel_options(game: Game) -> tuple[Param, Param]:
    coyote, buffer = _windows(game)
    return (
        Param("early", "Early press", 1, MAX_WINDOW, default=min(3, buffer), unit="frames",
              help="How long before the runner can jump again the second press comes."),
        Param("late", "Late press", 1, MAX_WINDOW, default=min(3, coyote), unit="frames",
              help="How long after the edge the third press comes."),
    )  # fmt: skip


@lab_study(
    "game-feel",
    "Game feel",
    "What do coyote time and the input buffer forgive?",
    feel_options,
    runs=4,
)
def game_feel(game: Game, sample: Sample, early: int, late: int) -> GameFeel:
    """Play one script, and the level on each seed, under four settings of the two windows."""
    coyote, buffer = _windows(game)
    notes = [
        f"{name} is 0 as tuned, so {STAND_IN_WINDOW} frames stand in where it is on."
        for name in ("coyoteFrames", "bufferFrames")
        if not game.stored(name)
    ]
    hop = trace(course(game, runway=MAX_LENGTH, gap=0, height=0, width=MAX_SPEED), [0])
    airtime, speed = 1 + int(hop.grounded[1:].argmax()), game.stored("runSpeed")
    if early >= airtime:
        early = airtime - 1
        notes.append(f"A jump lasts only {airtime} frames, so the early press is {early} early.")
    edge = max(2 * airtime + _RUN_UP, MAX_SPEED // speed + 1)
    script = (0, airtime - early, edge - 1 + late)
    layout = {"runway": edge * speed, "gap": (late + airtime // 2) * speed, "width": MAX_LENGTH}
    settings = []
    for name, windows in {
        "Neither": {"coyoteFrames": 0, "bufferFrames": 0},
        "Coyote time only": {"coyoteFrames": coyote, "bufferFrames": 0},
        "Buffer only": {"coyoteFrames": 0, "bufferFrames": buffer},
        "Both": {"coyoteFrames": coyote, "bufferFrames": buffer},
    }.items():
        rows = trace(course(game, height=0, **layout, **windows), script)
        waits = _waits(rows, script)
        level = simulate(game.with_values(windows), games=sample.seeds, runner=sample.runner)
        presses, jumps = level.metrics["presses"].mean, level.metrics["jumps"].mean
        settings.append(
            Setting(
                name,
                windows["coyoteFrames"],
                windows["bufferFrames"],
                _timeline(rows, dict(zip(script, waits, strict=True))),
                waits,
                bool(rows.result[-1] == Result.WIN),
                (jumps or 0) / presses if presses else None,
                level.win_rate,
            )
        )
    return GameFeel(
        script, early, late, (*settings,), airtime, game.stored("frameRate"), game.bot, (*notes,)
    )


def _windows(game: Game) -> tuple[int, int]:
    coyote, buffer = game.stored("coyoteFrames"), game.stored("bufferFrames")
    return coyote or STAND_IN_WINDOW, buffer or STAND_IN_WINDOW


def _waits(rows: Any, script: tuple[int, ...]) -> tuple[int | None, ...]:
    """A jump answers the latest press before it."""
    waits: list[int | None] = [None] * len(script)
    for frame in np.flatnonzero(np.diff(rows.jumps)).tolist():
        press = bisect_right(script, frame) - 1
        waits[press] = frame - script[press]
    return tuple(waits)


def _timeline(rows: Any, waits: dict[int, int | None]) -> tuple[Stretch, ...]:
    def phase(frame: int) -> str:
        if frame in waits:
            return IGNORED if waits[frame] is None else ANSWERED
        return GROUND if rows.grounded[frame] else COYOTE if rows.coyote[frame] else AIR

    stretches = [(name, list(frames)) for name, frames in groupby(range(len(rows) - 1), phase)]
    return tuple(Stretch(frames[0], frames[-1] + 1, name) for name, frames in stretches)


def _share(share: float | None) -> str:
    return "no presses" if share is None else percent(share)
