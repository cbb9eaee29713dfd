"""Two variants on the same seeds: playing them, and what every verdict on them says besides."""

from dataclasses import dataclass
from typing import Any

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.stats.means import SMALL_SAMPLE
from ashdeck.studies.decisions.contrasts import MetricChange
from ashdeck.studies.decisions.seat_changes import seat_changes
from ashdeck.studies.decisions.variant_tally import Compared, Comparing
from ashdeck.studies.measures.sampling import mean_of_spread
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice

_SAME = "A and B are the same tuning, played by the same bot, so they cannot differ."


@dataclass(frozen=True)
class Variants:
    a: Game
    b: Game
    seeds: Seeds
    tally: Comparing
    runner: Runner

    @property
    def are_same(self) -> bool:
        return self.a.fingerprint == self.b.fingerprint

    def play(self, count: int) -> Compared:
        """The first so many seeds. The cache spares those that were played before."""
        tally: Any = self.tally
        [played] = self.runner.run([Task((self.a, self.b), self.seeds.head(count), tally)])
        if not played.summary.counts.games:
            raise NoGameFinished(played.summary.counts)
        return played

    def besides(
        self,
        played: Compared,
        confidence: float,
        *,
        notes: tuple[str | None, ...],
        doubts: tuple[str | None, ...] = (),
        but: str = "",
    ) -> dict[str, Any]:
        """A decision's fields on the seats, the failures and every metric `but` the judged one."""
        summary, changes = played.summary, []
        for name, found in summary.differences.items():
            in_a, in_b = summary.a[name].mean, summary.b[name].mean
            if in_a is not None and in_b is not None and name != but:
                label, gap = self.b.info.metric_label(name), mean_of_spread(found, confidence)
                changes.append(MetricChange(name, label, found.count, in_a, in_b, gap))
        doubts = (failure_notice(summary.counts), *doubts)
        notes = (_SAME if self.are_same else None, *notes, *doubts)
        if any(1 < found.count < SMALL_SAMPLE for found in summary.differences.values()):
            notes += (f"With under {SMALL_SAMPLE} games, a metric's interval may be too narrow.",)
        return {
            "notes": tuple(filter(None, notes)),
            "doubts": tuple(filter(None, doubts)),
            "metrics": tuple(changes),
            "seats": seat_changes(played.endings, confidence),
            "counts": summary.counts,
        }
