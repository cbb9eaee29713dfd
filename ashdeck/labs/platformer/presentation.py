"""Which parameters change what happens on a frame, and which only how it is shown."""

import hashlib
from dataclasses import dataclass
from typing import Any

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, percent
from ashdeck.genres.platformer.info import ERROR_PARAMS
from ashdeck.genres.platformer.trace import trace
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.runs import sample_scripts, values_of

TIMING, PLAYER, PRESENTATION, NOTHING = KINDS = (
    "Timing", "The player only", "Presentation only", "Nothing on this level",
)  # fmt: skip


@dataclass(frozen=True)
class Effect:
    """The shares of runs that changed when one parameter went to either end of its slider."""

    name: str
    label: str
    motion: float
    """The same presses gave another position, on some frame, or another ending."""
    play: float
    """Some skill level's game had other metrics."""
    shown: float
    """The cues, the camera or the clock differed."""

    @property
    def kind(self) -> str:
        if self.motion:
            return TIMING
        return PLAYER if self.play else PRESENTATION if self.shown else NOTHING

    @property
    def share(self) -> float:
        """The share that decided its kind."""
        return self.motion or self.play or self.shown


@dataclass(frozen=True)
class TimingOrPresentation:
    effects: tuple[Effect, ...]
    scripts: int
    notes: tuple[str, ...]

    def names(self, kind: str) -> list[str]:
        return [effect.name for effect in self.effects if effect.kind == kind]

    def to_frame(self) -> DataFrame:
        """One row a parameter."""
        rows = [(e.name, e.kind, e.motion, e.play, e.shown) for e in self.effects]
        return DataFrame(rows, columns=["parameter", "kind", "motion", "play", "shown"])

    def findings(self) -> Findings:
        effects = sorted(self.effects, key=lambda e: (KINDS.index(e.kind), -e.share))
        safe = [effect.label.lower() for effect in effects if effect.kind == PRESENTATION]
        return Findings(
            sentence=(
                f"Of {len(effects)} parameters, {len(self.names(TIMING))} change what the same "
                f"presses do, and {len(safe)} only how it is shown"
                + (f": {', '.join(safe)}." if safe else ".")
            ),
            figures=tuple(
                Figure(kind, counted(len(self.names(kind)), "parameter"))
                for kind in KINDS
                if self.names(kind)
            ),
            plots=(
                Plot(
                    "bar",
                    "What each parameter changes",
                    DataFrame(
                        [(e.share, e.label, e.kind) for e in effects], columns=["x", "y", "series"]
                    ),
                    x=Scale("Runs changed in that way", "percent", (0, 1)),
                ),
            ),
            table=DataFrame(
                [
                    (f"{e.label} · {e.name}", e.kind, *map(percent, (e.motion, e.play, e.shown)))
                    for e in effects
                ],
                columns=["Parameter", "Changes", "Motion", "Bots' games", "Cues, camera or clock"],
            ),
            notes=(
                "Bots are blind to presentation. Real players may time their presses differently "
                "at another frame rate, or with later feedback.",
                *self.notes,
            ),
            method=(
                "Each parameter goes to both ends of its slider. The same "
                f"{counted(self.scripts, 'script')} of presses are then compared with the tuned "
                "game on every frame, and each skill level replays as many seeds."
            ),
        )


@lab_study(
    "presentation",
    "Timing or presentation",
    "Which parameters are safe to polish?",
    default_games=100,
    runs=0,
)
def timing_or_presentation(game: Game, sample: Sample) -> TimingOrPresentation:
    """Sort the parameters by what they are measured to change, over a script for each seed."""
    scripts, notes = sample_scripts(values_of(game), sample.seeds)
    seeds = sample.seeds.head(len(scripts)).array()
    tuned, effects = _observed(game, scripts, seeds), []
    for done, param in enumerate(game.info.params, 1):
        moved = [
            _observed(game.with_values({param.name: param.to_shown(end)}), scripts, seeds)
            for end in param.slider or (param.low, param.high)
        ]
        motion, play, shown = (
            sum(len(set(run)) > 1 for run in zip(*aspect, strict=True)) / len(scripts)
            for aspect in zip(tuned, *moved, strict=True)
        )
        effects.append(Effect(param.name, param.label, motion, play, shown))
        sample.runner.report(done, len(game.info.params))
    return TimingOrPresentation(tuple(effects), len(scripts), notes)


def _fingerprint(*columns: Any) -> bytes:
    return hashlib.blake2b(b"".join(column.tobytes() for column in columns)).digest()


def _observed(game: Game, scripts: list[list[int]], seeds: Any) -> tuple[list[Any], ...]:
    """For each run: its motion, the skill levels' metrics, and what is shown."""
    values, frame_rate = values_of(game), game.stored("frameRate")
    motion, shown = [], []
    for script in scripts:
        rows = trace(values, script)
        motion.append(_fingerprint(rows.x, rows.y, rows.result))
        shown.append((_fingerprint(rows.cues, rows.camera), frame_rate))
    metrics = [
        column.tolist()
        for bot in ERROR_PARAMS
        for column in game.simulator.play(game.spec, bot, seeds).metrics.values()
    ]
    return motion, list(zip(*metrics, strict=True)), shown
