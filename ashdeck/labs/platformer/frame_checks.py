"""Three promises of good controls, checked frame by frame from what the runner is seen to do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.wording import counted, number
from ashdeck.genres.platformer.info import MAX_WINDOW
from ashdeck.genres.platformer.kernel import JUMP, MAX_FRAMES, RUN, State, Values, stand, step
from ashdeck.genres.platformer.trace import trace
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.platformer.runs import milliseconds, sample_scripts, values_of
from ashdeck.machine.buffers import Array, new_buffer
from ashdeck.machine.jit import compiled

LIMIT = Param(
    "limit", "Longest feedback delay", 0, 2000, slider=(0, 250), step=10, default=100, unit="ms",
    help="A jump, landing or bump must show its cue within this time.",
)  # fmt: skip


@dataclass(frozen=True)
class FrameCheck:
    name: str
    promise: str
    cases: int
    failures: int

    @property
    def holds(self) -> bool | None:
        """None if nothing put it to the test."""
        return not self.failures if self.cases else None

    @property
    def verdict(self) -> str:
        return {True: "✓ Holds", False: "✗ Broken", None: "– Not tested"}[self.holds]


@dataclass(frozen=True)
class FrameChecks:
    feedback: FrameCheck
    buffer: FrameCheck
    coyote: FrameCheck
    cue_delays: dict[int, int]
    press_waits: dict[int, int]
    """How many cues, and how many answered presses, waited each number of frames."""
    late_jumps: tuple[int, ...]
    """For each coyote window from 0 up, the presses after an edge that jumped."""
    scripts: int
    frame_rate: int
    notes: tuple[str, ...]

    @property
    def checks(self) -> tuple[FrameCheck, ...]:
        return self.feedback, self.buffer, self.coyote

    def to_frame(self) -> DataFrame:
        """One row a promise."""
        rows = [(c.name, c.promise, c.cases, c.failures, c.holds) for c in self.checks]
        return DataFrame(rows, columns=["check", "promise", "cases", "failures", "holds"])

    def findings(self) -> Findings:
        waits = [(*row, "Press to jump") for row in self.press_waits.items()]
        waits += [(*row, "Event to its cue") for row in self.cue_delays.items()]
        delays = Plot(
            "bar",
            "How long the player waits",
            DataFrame(waits, columns=["x", "y", "series"]),
            x=Scale(f"Frames ({number(milliseconds(1, self.frame_rate))} ms each)"),
            y=Scale("Times"),
        )
        coyote = Plot(
            "step",
            "A longer coyote time must never allow fewer jumps",
            DataFrame(enumerate(self.late_jumps), columns=["x", "y"]),
            x=Scale("Coyote time (frames)"),
            y=Scale("Presses after an edge that jump"),
        )
        return Findings(
            sentence=self._sentence(),
            figures=tuple(
                Figure(c.name, c.verdict, f"{c.failures:,} of {counted(c.cases, 'case')} failed")
                for c in self.checks
            ),
            plots=(delays, coyote) if waits else (coyote,),
            table=DataFrame(
                [(c.promise, c.verdict, c.cases, c.failures) for c in self.checks],
                columns=["Promise", "Verdict", "Cases", "Failures"],
            ),
            notes=self.notes,
            method=(
                f"The first two are read from every frame of {counted(self.scripts, 'script')} of "
                "mistimed and stray presses on the level. For the third, the runner leaves each "
                f"edge and presses 1 to {MAX_WINDOW + 1} frames later, under every coyote window "
                f"from 0 to {MAX_WINDOW}; each jump allowed is a case for the next longer window."
            ),
            games=self.scripts,
        )

    def _sentence(self) -> str:
        broken = [
            f"{c.name} is broken in {c.failures:,} of {counted(c.cases, 'case')}."
            for c in self.checks
            if c.failures
        ]
        untested = [f"{c.name} had no case to test." for c in self.checks if not c.cases]
        held, tested = (
            sum(c.holds is True for c in self.checks),
            sum(c.cases > 0 for c in self.checks),
        )
        promises = f"the {counted(tested, 'promise')} tested" if untested else "their 3 promises"
        return " ".join([f"The controls keep {held} of {promises}.", *broken, *untested])


@lab_study(
    "frame-checks",
    "Frame checks",
    "Do the controls keep their promises on every frame?",
    lambda game: (LIMIT,),
    default_games=500,
    runs=0,
)
def frame_checks(game: Game, sample: Sample, limit: int) -> FrameChecks:
    """Check a script for each seed. `limit` is the longest acceptable feedback delay, in ms."""
    values, frame_rate = values_of(game), game.stored("frameRate")
    scripts, notes = sample_scripts(values, sample.seeds)
    bound = limit * frame_rate // 1000
    delays: Counter[int | None] = Counter()
    waits: Counter[int | None] = Counter()
    for done, script in enumerate(scripts, 1):
        rows = trace(values, script)
        delays.update(cue_delays(rows, bound))
        waits.update(press_waits(rows, script, int(values.buffer_frames)))
        if done % 100 == 0 or done == len(scripts):
            sample.runner.report(done, len(scripts))
    late_cues = sum(count for delay, count in delays.items() if delay is None or delay > bound)
    allowed = late_jumps(game)
    return FrameChecks(
        FrameCheck(
            "Prompt feedback",
            f"Every jump, landing and bump shows its cue within {limit:,} ms",
            delays.total(),
            late_cues,
        ),
        FrameCheck(
            "Buffered presses",
            "A press jumps as soon as the runner can, if that is within the buffer",
            waits.total() - waits[0],
            waits[None],
        ),
        coyote_check(allowed),
        dict(sorted((delay, count) for delay, count in delays.items() if delay is not None)),
        dict(sorted((wait, count) for wait, count in waits.items() if wait is not None)),
        tuple(allowed.sum(axis=(1, 2)).tolist()),
        len(scripts),
        frame_rate,
        notes,
    )


def cue_delays(rows: Any, bound: int) -> list[int | None]:
    """The frames from each event of a trace to its cue; None if it is overdue when the run ends."""
    landed = (rows.grounded[1:] == 1) & ((rows.grounded[:-1] == 0) | (np.diff(rows.y) != 0))
    events = np.flatnonzero(landed | (np.diff(rows.jumps + rows.bumps) > 0))
    cues = np.flatnonzero(np.diff(rows.cues))[: len(events)]
    overdue = np.count_nonzero(events[len(cues) :] + bound < len(rows) - 1)
    return (cues - events[: len(cues)]).tolist() + [None] * int(overdue)


def press_waits(rows: Any, script: Sequence[int], buffer: int) -> list[int | None]:
    """For each press that was owed a jump, the frames that it waited; None if it was lost."""
    can_jump = ((rows.grounded + rows.coyote)[:-1] > 0).tolist()
    jumped = np.diff(rows.jumps).tolist()
    waits = []
    for press, following in zip(script, [*script[1:], len(jumped)], strict=False):
        window = can_jump[press : min(press + buffer + 1, following)]
        if True in window:
            wait = window.index(True)
            waits.append(wait if jumped[press + wait] else None)
    return waits


def late_jumps(game: Game) -> Array:
    """Whether a press jumps, by coyote window, platform left, and frames after its edge less 1."""
    values = values_of(game, frameLimit=MAX_FRAMES)
    allowed = np.zeros((MAX_WINDOW + 1, values.platforms_rows, MAX_WINDOW + 1), bool)
    for window in range(MAX_WINDOW + 1):
        values.coyote_frames = window
        _press_after_edges(new_buffer(State), values, allowed[window])
    return allowed


def coyote_check(allowed: Array) -> FrameCheck:
    return FrameCheck(
        "Coyote time",
        "A longer coyote window never refuses a jump that a shorter one allowed",
        int(allowed[:-1].sum()),
        int((allowed[:-1] & ~allowed[1:]).sum()),
    )


@compiled
def _press_after_edges(state: State, values: Values, jumped: Array) -> None:
    for platform in range(jumped.shape[0]):
        last_place = (values.right[platform] - 1) // values.run_speed * values.run_speed
        for late in range(1, jumped.shape[1] + 1):
            stand(state, values, platform, last_place)
            for frame in range(late + 1):
                step(state, values, JUMP if frame == late else RUN)
            jumped[platform, late - 1] = state.jumps > 0
