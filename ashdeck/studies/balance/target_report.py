"""A game judged against its targets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.errors import prefixed
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import z_value
from ashdeck.studies.balance.goal_games import of_targets
from ashdeck.studies.balance.goals import Goal, Goals, Kept
from ashdeck.studies.balance.standing import WORDS, Standing
from ashdeck.studies.balance.targets import Target, Targets
from ashdeck.studies.flags import CONFIDENCE
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.allowed import nothing_allowed
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice

_MOST_PLOTS = 4
_REMEDIES = {
    "fail": "Retune the game (ashdeck balance finds a patch), or change the band.",
    "insufficient": "Raise games in the targets file, or widen the band.",
}
_METHOD = """\
A target passes when the whole interval of its measure lies inside the band, and fails when the \
whole interval lies outside. Anything between is insufficient: more games would settle it. The \
intervals are widened for the number of targets, so that all of them hold together."""


@dataclass(frozen=True)
class TargetReport:
    game: Game
    judged: tuple[tuple[Target, Standing], ...]
    """A target on every class has an entry for each."""
    failed_games: tuple[str, ...]
    """A notice for each target in which some games failed to run."""
    counts: Counts = field(default_factory=Counts, repr=False)

    @classmethod
    def of(
        cls, game: Game, goals: Goals, kept: Sequence[Kept], confidence: float
    ) -> "TargetReport":
        judged, notices = [], []
        for goal, (part, whole) in zip(goals.goals, goals.by_goal(kept), strict=True):
            if not whole.counts.games:
                raise NoGameFinished(whole.counts)
            with prefixed(f"Target {goal.row}:"):
                judged.append((goal.target, Standing.of(goal, part, confidence, len(goals.goals))))
            if notice := failure_notice(whole.counts):
                notices.append(f"{goal.title}: {notice}")
        return cls(game, tuple(judged), tuple(notices), sum((k.counts for k in kept), Counts()))

    @property
    def games(self) -> int:
        return self.counts.games

    @property
    def standings(self) -> list[Standing]:
        return [standing for _, standing in self.judged]

    @property
    def played_by(self) -> str:
        """Empty unless every target is on classes, and so no result is just the first seat's."""
        are_classes = all(standing.goal.class_share for standing in self.standings)
        return "classes against each other" if are_classes else ""

    @property
    def outcomes(self) -> list[str]:
        return [standing.verdict.outcome for standing in self.standings]

    @property
    def is_sure(self) -> bool:
        """True if every target passes in the games that ran."""
        return set(self.outcomes) == {"pass"}

    @property
    def passed(self) -> bool:
        return self.is_sure and not self.failed_games

    @property
    def failures(self) -> list[str]:
        """A sentence, with its remedy, for each reason why it did not pass."""
        missed = [
            f"Target {found.goal.title}: {found.verdict.outcome}. {found.verdict.sentence} "
            + _REMEDIES[found.verdict.outcome]
            for found in self.standings
            if found.verdict.outcome != "pass"
        ]
        return missed + [f"{told} Mend the error named." for told in self.failed_games]

    def to_document(self) -> dict[str, Any]:
        return {"passed": self.passed, "bands": self.standings}

    def __str__(self) -> str:
        met = f"{self.outcomes.count('pass')} of {counted(len(self.judged), 'target')} met."
        for outcome in "fail", "insufficient":
            if outcome in self.outcomes:
                found = self.standings[self.outcomes.index(outcome)]
                place = found.position if outcome == "fail" else "too near the edge of"
                verb = "wins" if found.goal.measure.is_win_rate else "is"
                told = f"{verb} {found.measured.text}, {place} {found.goal.edges}"
                return f"{met} {WORDS[outcome][2:]}: {found.goal.title} {told}."
        return met

    def to_frame(self) -> DataFrame:
        """One row a target."""
        return DataFrame(standing.to_document() for standing in self.standings)

    def findings(self) -> Findings:
        drawn, rows = [], []
        for index, found in enumerate(self.standings, 1):
            goal, word = found.goal, WORDS[found.verdict.outcome]
            drawn.append((f"{index}. {goal.title}: {word}", goal, {"Measured": found.measured}))
            rows.append((goal.title, goal.band, found.measured.text, word, found.verdict.sentence))
        are_wins = all(found.goal.measure.is_win_rate for found in self.standings)
        heading = "Win rate" if are_wins else "Measured"
        doubts = (found.measured.warning for found in self.standings)
        return Findings(
            sentence=str(self),
            figures=tuple(Figure(word, str(self.outcomes.count(o))) for o, word in WORDS.items()),
            plots=band_plots(drawn),
            table=DataFrame(rows, columns=["Target", "Band", heading, "Verdict", "Why"]),
            table_games=of_targets(self.game, self.standings),
            warnings=self.failed_games,
            notes=tuple(dict.fromkeys(filter(None, doubts))),
            method=_METHOD,
            games=self.games,
        )


def band_plots(drawn: Iterable[tuple[str, Goal, dict[str, Measured]]]) -> tuple[Plot, ...]:
    """Each label's named measurements beside its goal's band. Only like units share a plot."""
    by_unit: dict[str, list[tuple[str, str, float | None, float, float]]] = {}
    goals: dict[str, list[Goal]] = {}
    for label, goal, measurements in drawn:
        unit = goal.measure.metric
        goals.setdefault(unit, []).append(goal)
        ends = [goal.low, goal.high]
        ends += [end for m in measurements.values() for end in (m.low, m.estimate, m.high)]
        least, most = (pick(filter(math.isfinite, ends)) for pick in (min, max))
        # An open end is drawn a little past everything else.
        least, most = least - (most - least) / 4, most + (most - least) / 4
        dot = goal.low if goal.low == goal.high else None  # or such a band would not show
        by_unit.setdefault(unit, []).extend(
            [
                *(
                    (label, name, m.estimate, max(m.low, least), min(m.high, most))
                    for name, m in measurements.items()
                ),
                (label, "Target band", dot, max(goal.low, least), min(goal.high, most)),
            ]
        )
    plots = []
    for unit, ranges in list(by_unit.items())[:_MOST_PLOTS]:
        measures = [goal.measure for goal in goals[unit]]
        names = list(dict.fromkeys(measure.title for measure in measures))
        scale = Scale(" and ".join(names[:2]))
        if not unit:
            are_wins = all(measure.is_win_rate for measure in measures)
            scale = Scale("Win rate" if are_wins else "Share", "percent", (0, 1))
        title = f"{scale.title}, beside the band" if unit else f"{scale.title}s and their bands"
        data = DataFrame(ranges, columns=["y", "series", "x", "low", "high"])
        plots.append(Plot("interval", title, data, x=scale, y=Scale("", "text")))
    return tuple(plots)


def judge_targets(
    game: Game,
    targets: Targets,
    *,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> TargetReport:
    """Play each target's bot and values, and judge its measure against its band.

    Args:
        game: The game, as tuned.
        targets: From `read_targets`, or made of `Target`s.
        confidence: The level at which all the verdicts hold together.
        runner: How the games are played.

    >>> import ashdeck
    >>> wanted = ashdeck.Targets((ashdeck.Target(0.4, 0.7),), games=500)
    >>> ashdeck.judge_targets(ashdeck.load("deckbuilder", preset="boss"), wanted).passed
    True
    """
    z_value(confidence)
    goals = Goals.of(game, targets)
    attempts = (runner or Runner()).run(goals.tasks(game, lambda seeds: seeds))
    return TargetReport.of(game, goals, tallies_of(goals, attempts), confidence)


def tallies_of(goals: Goals, attempts: Sequence[Any]) -> list[Kept]:
    """A rule that stopped a game is an error here, in the name of its target."""
    for sitting, attempt in zip(goals.sittings, attempts, strict=True):
        if attempt.refusal:
            with prefixed(f"Target {sitting.first.row}:"):
                raise nothing_allowed({(): attempt.refusal})
    return [attempt.tally for attempt in attempts]


TARGETS = Study(
    "targets",
    "Targets: stay in a band",
    "Is each number inside its band?",
    judge_targets,
    samples=False,
)
