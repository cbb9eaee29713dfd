"""Many variants of one game, each set against it seed by seed."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.core.outcomes import KEPT_FAILURES, Outcomes
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Summed
from ashdeck.engine.tasks import Task
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.measures.fallback import fallback_notice, is_stuck, score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.measures.sampling import PairSampled, PairSampling, Sampling
from ashdeck.studies.tuning.simulation import NoGameFinished
from ashdeck.studies.tuning.skill_axes import is_searching

# The base game is played once for each group, not once for each variant.
_GROUP_SIZE = 16
_SEARCH_SAMPLES, _SEARCH_GAMES_STEP = 50, 10

Played = list[PairSampled | None]
"""For each variant, the base as A and the variant as B. None if it broke a rule."""


@dataclass(frozen=True)
class Standing:
    """The game as it is, in the measure that was asked for."""

    game: Game
    counts: Counts
    measured: Measured
    score: Measured | None = None
    """What to fall back on, if no measure was asked for and the win rate is stuck."""
    is_fallback: bool = False

    @classmethod
    def of(
        cls, game: Game, metric: str | None, seeds: Seeds, confidence: float, runner: Runner | None
    ) -> "Standing":
        def sample(measure: Measure) -> Any:
            tally: Any = Sampling(measure)
            return (runner or Runner()).run([Task((game,), seeds, tally)])[0]

        if not (found := sample(Measure.of(game, metric))).counts.games:
            raise NoGameFinished(found.counts)
        score = score_measure(game) if not metric and is_stuck(found.counts) else None
        scored = sample(score) if score else None
        spare = scored.measured(confidence) if scored and scored.games else None
        return cls(game, found.counts, found.measured(confidence), spare)

    @property
    def measure(self) -> Measure:
        return self.measured.measure

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (self.measure, self.score.measure) if self.score else (self.measure,)

    @property
    def win_rate(self) -> Rate:
        return wilson(self.counts.wins, self.counts.games, confidence=self.measured.confidence)

    @property
    def is_more_better(self) -> bool:
        """False for a measure such as turns, of which the game does not say."""
        info, measure = self.game.info, self.measure
        return measure.is_win_rate or measure.metric in {info.score, info.margin}

    def by_score(self) -> "Standing":
        return Standing(self.game, self.counts, self.score or self.measured, is_fallback=True)

    def told(self, sentence: str) -> str:
        notice = fallback_notice(self.counts, self.measure) if self.is_fallback else ""
        return f"{notice} {sentence}".strip()

    def noted(self, findings: Findings) -> Findings:
        """For an answer that goes by a stuck win rate, since something does move it."""
        if not self.score:
            return findings
        measure = self.score.measure
        note = (
            f"The win rate is stuck at {self.measured.text}, so it can move only one way. To tell "
            f"the rest apart, measure {measure.name}, in the sidebar or with --metric "
            f"{measure.text}."
        )
        return replace(findings, notes=(note, *findings.notes))

    def to_document(self) -> dict[str, Any]:
        return {"metric": self.measure.text, self.measure.key: self.measured.estimate}


@dataclass(frozen=True)
class _Pairs(Summed):
    pairs: tuple[PairSampled, ...]
    """By variant, then by measure."""


@dataclass(frozen=True)
class _AgainstBase:
    measures: tuple[Measure, ...]

    def of(self, base: Outcomes, *variants: Outcomes) -> _Pairs:
        return _Pairs(tuple(PairSampling(m).of(base, v) for v in variants for m in self.measures))


def affordable_games(game: Game, usual: int, variants: int) -> int:
    """Games a variant: `usual`, or with search, so few that all make up about 50 of its samples."""
    if not is_searching(game):
        return usual
    steps = _SEARCH_SAMPLES * game.default_games // max(variants, 1) // _SEARCH_GAMES_STEP
    return min(usual, max(steps, 2) * _SEARCH_GAMES_STEP)


def against_base(
    base: Game,
    variants: Sequence[Game],
    measures: tuple[Measure, ...],
    seeds: Seeds,
    runner: Runner | None,
) -> tuple[list[Played], dict[int, str]]:
    """For each measure, every variant against `base`; then, by its place, why one has no result.

    The designer did not ask for these values, so one that breaks a rule sheet stops nothing.
    """

    def play(chosen: Sequence[Game]) -> Played:
        groups = [chosen[at : at + _GROUP_SIZE] for at in range(0, len(chosen), _GROUP_SIZE)]
        tally: Any = _AgainstBase(measures)
        tasks = [Task((base, *group), seeds, tally) for group in groups]
        return [pairs for found in (runner or Runner()).run(tasks) for pairs in found.pairs]

    played: Played | None = None
    errors = {}
    with contextlib.suppress(InputError):
        played = play(variants)
    if played is None:
        played = []
        for place, variant in enumerate(variants):
            try:
                played += play([variant])
            except InputError as error:
                played += [None] * len(measures)
                errors[place] = str(error)
    return [played[at :: len(measures)] for at in range(len(measures))], errors


def reporting_part(runner: Runner, parts_done: float, parts: float) -> Runner:
    """A runner for one of several like parts of a study, whose progress is that of the whole."""

    def report(done: int, total: int) -> None:
        runner.report(round(parts_done * total) + done, round(parts * total))

    return replace(runner, progress=report)


def left_out(base: Game, variants: Sequence[Game], errors: dict[int, str]) -> list[str]:
    return [
        f"Left out {', '.join(map(str, variants[place].changes(base)))}. {error}"
        for place, error in errors.items()
    ]


def table_change(measure: Measure, change: float) -> float:
    """As a number that a table can sort: in points for a share, and else to four digits."""
    return round(100 * change, 1) if measure.is_share else float(f"{change:.4g}")


def variant_counts(played: Played) -> Counts:
    """The variants' games together, to count them and report those that failed."""
    every = [sample.pairs for sample in played if sample]
    wins = sum(sample.b.counts.wins for sample in played if sample)
    games = sum(pairs.games for pairs in every)
    failures = dict.fromkeys(failure for pairs in every for failure in pairs.failures)
    return Counts(
        wins=min(wins, games),
        losses=max(games - wins, 0),
        errors=sum(pairs.errors for pairs in every),
        failures=tuple(failures)[:KEPT_FAILURES],
    )
