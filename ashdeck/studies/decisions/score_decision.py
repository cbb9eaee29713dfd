"""Two variants of a game that has only a score, judged by the paired difference of its mean."""

from dataclasses import dataclass
from typing import Any

from ashdeck.core.findings import Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted, short_percent
from ashdeck.stats.means import Mean, MeanDifference
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.mean_scores import (
    change_figure,
    is_clear,
    mean_figure,
    mean_text,
    range_text,
)
from ashdeck.studies.measure_names import capitalised

_METHOD = """\
This game is neither won nor lost, so the two are compared by their mean score. Both play the same \
seeds, and B's score minus A's is taken seed by seed, which cancels much of the luck.

An interval is the range in which the true value very probably lies; these are Student's t \
intervals. The change is real if its interval leaves out zero. That says nothing on whether it is \
large enough to matter, or good. A score with rare jackpots needs many games before its interval \
can be trusted.

The other metrics have paired t intervals, each taken alone: among many, expect one to look \
changed by luck."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoreDecision(Decision):
    """It has no `contrasts`, which are about rates, and the hypothesis's Δ plays no part."""

    metric: str
    scores: tuple[Mean, Mean]
    """A's mean, and B's."""
    change: MeanDifference

    @property
    def difference(self) -> MeanDifference:  # type: ignore[override]
        """B minus A, in the score's units."""
        return self.change

    @property
    def verdict(self) -> str:
        """Pass for a real change in the direction asked; fail for the opposite one, or for none."""
        if not is_clear(self.change):
            return "fail" if self._is_unchanged else "insufficient"
        unwanted = "down" if self.change.estimate > 0 else "up"
        return "fail" if self.hypothesis.direction == unwanted else "pass"

    @property
    def _is_unchanged(self) -> bool:
        return self.change.low == self.change.high == 0

    def __str__(self) -> str:
        gap, name = self.change, self.hypothesis.metric
        if self._is_unchanged:
            seeds = counted(self.scores[0].games, "seed")
            return f"No change: A and B score the same on each of {seeds}."
        if gap.low is None:
            return "Too early to tell whether B differs from A: one game shows no spread."
        if not is_clear(gap):
            return (
                f"No clear change from A to B: the difference in {name} could be anything from "
                f"{range_text(gap, signed=True)}. More games would narrow that."
            )
        side, other = ("higher", "fall") if gap.estimate > 0 else ("lower", "rise")
        but = f", but it is no {other}" if self.verdict == "fail" else ""
        size = mean_text(gap, abs(gap.estimate))
        return f"The change is real{but}: {name} is {size} {side} in B than in A."

    def to_frame(self) -> DataFrame:
        """One row for A, one for B, and one for B minus A."""
        games = self.scores[0].games
        rows = [(name, games, m.estimate, m.low, m.high) for name, m in self._estimates.items()]
        return DataFrame(rows, columns=["name", "games", "mean", "low", "high"])

    def to_document(self) -> dict[str, Any]:
        gap = self.change
        comparison = {"a": "A", "b": "B", "difference": gap.estimate}
        comparison |= {key: getattr(gap, key) for key in ("low", "high", "confidence", "p_value")}
        return {
            "sentence": str(self),
            "metric": self.metric,
            "direction": self.hypothesis.direction,
            "arms": self.to_frame()[:2],
            "comparisons": [comparison | {"interval_rule": self.verdict}],
        } | {k: getattr(self, k) for k in ("confidence", "warnings", "notes", "metrics", "errors")}

    def findings(self, arm: str | None = None) -> Findings:
        name, (a, b), frame = self.hypothesis.metric, self.scores, self.to_frame()
        drawn = frame.rename(columns={"name": "y", "mean": "x"}).drop(columns="games")
        drawn, rows = drawn.astype({"low": float, "high": float}), Scale("", "text")
        each = f"Each variant, with its {short_percent(self.confidence)} interval"
        table = [
            (row, f"{a.games:,}", mean_text(m, signed=is_gap), range_text(m, signed=is_gap))
            for row, m in self._estimates.items()
            for is_gap in [m is self.change]
        ]
        return Findings(
            sentence=str(self),
            figures=(
                mean_figure(f"A: {name}", a),
                mean_figure(f"B: {name}", b),
                change_figure("B minus A", self.change),
            ),
            plots=(
                Plot("interval", each, drawn[:2], x=Scale(capitalised(name)), y=rows),
                Plot(
                    "interval",
                    "The difference, against 0",
                    drawn[2:].assign(y="B"),
                    x=Scale(f"{capitalised(name)} above A"),
                    y=rows,
                    markers=(Marker("x", 0, "0"),),
                ),
            ),
            table=DataFrame(table, columns=["Variant", "Games", capitalised(name), "Interval"]),
            warnings=self.warnings,
            notes=self.remarks,
            method=_METHOD,
            games=a.games + b.games,
        )

    @property
    def _estimates(self) -> dict[str, Mean | MeanDifference]:
        return {"A": self.scores[0], "B": self.scores[1], "B minus A": self.change}
