"""What balancing found, and how it is told."""

from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.findings import Figure, Findings, Marker, Plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, counted, number
from ashdeck.engine.tallies import Counts
from ashdeck.studies.balance.goal_games import of_patches
from ashdeck.studies.balance.standing import WORDS, Standing
from ashdeck.studies.balance.target_report import TargetReport, band_plots
from ashdeck.studies.patches.patch import Conflict, Patch
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.simulation import failure_notice

_NAMED_CHANGES, _NAMED_CONFLICTS = 3, 2
_METHOD = """\
The search plays many tunings on a small share of the seeds, always the same ones. From these it \
guesses which one number, which two, and so on would meet every target, plays those guesses, and \
corrects them. Likely patches then play the whole sample. It prefers few changed numbers, then \
small changes, then round values, and aims inside each band rather than at its edge.

The best of many tries is flattered, so every figure here, before and after, comes from fresh \
seeds that the search never saw. ✓ means that the whole interval lies inside the band, ✗ that all \
of it lies outside, and ? that it is too near an edge to tell. A patch fits if every measured \
value lies inside its band.

A search is no proof. A smaller patch may exist, and so may a tuning that meets targets which are \
said to conflict, above all outside the ranges given."""


@dataclass(frozen=True)
class Balance:
    game: Game
    patches: tuple[Patch, ...]
    """Up to three that fit, the smallest first; or else the nearest one."""
    conflicts: tuple[Conflict, ...]
    before: TargetReport = field(repr=False)
    axes: tuple[Axis, ...] = field(repr=False)
    games: int
    """All that were played, the fresh ones included."""
    stopped_at: int | None = None
    """If the search was cut short, the `budget` that gives this result again."""
    notes: tuple[str, ...] = field(default=(), repr=False)
    tried: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    """Each target's rough estimate, for each tuning tried."""

    @property
    def fits(self) -> bool:
        return bool(self.patches) and self.patches[0].fits

    @property
    def counts(self) -> Counts:
        """Of the fresh games that the figures come from, before and with each patch."""
        return sum((patch.after.counts for patch in self.named.values()), self.before.counts)

    @property
    def played_by(self) -> str:
        return self.before.played_by

    def __str__(self) -> str:
        told = self._finding()
        return f"Stopped early. {told}" if self.stopped_at is not None else told

    def _finding(self) -> str:
        count = len(self.before.judged)
        every = {1: "the target", 2: "both targets"}.get(count, f"all {count} targets")
        if not self.patches:
            return "No tuning had been played yet."
        best = self.patches[0]
        if self.fits and not best.values:
            sure = "meets" if best.after.is_sure else "probably meets"
            return f"Nothing needs to change: the game {sure} {every}."
        if self.fits:
            changes = counted(len(best.values), "change")
            verb = "meet" + "s" * (len(best.values) == 1)
            sure = verb if best.after.is_sure else f"probably {verb}"
            return f"{changes} {sure} {every}{self._changes(best)}."
        nearest = f"The nearest meets {_met(best.after)} of {count}." if count > 1 else ""
        if self.conflicts:
            why = "; ".join(conflict.headline for conflict in self.conflicts[:_NAMED_CONFLICTS])
            why += "; and there is more in the way" * (len(self.conflicts) > _NAMED_CONFLICTS)
            return f"No patch found meets {every}: {why}. {nearest}".strip()
        if "fail" not in best.after.outcomes:
            return f"No patch is shown to meet {every}, but the nearest may. Play more games."
        return f"No patch found meets {every}. {nearest}".strip()

    def _changes(self, patch: Patch) -> str:
        if len(patch.values) > _NAMED_CHANGES:
            return ""
        return ": " + and_list(
            f"{path} {number(self.game.value(path))} → {number(value)}"
            for path, value in patch.values.items()
        )

    @property
    def named(self) -> dict[str, Patch]:
        """The patches that change something, as pages and tables call them."""
        changing = [patch for patch in self.patches if patch.values]
        return {f"Patch {n}" if p.fits else "Nearest patch": p for n, p in enumerate(changing, 1)}

    def to_frame(self) -> DataFrame:
        """One row for each patch and target. Patch 0 is the game as it is."""
        reports = [self.before, *(patch.after for patch in self.named.values())]
        return DataFrame(
            {"patch": place} | standing.to_document()
            for place, report in enumerate(reports)
            for standing in report.standings
        )

    def to_document(self) -> dict[str, Any]:
        keys = "fits", "games", "patches", "conflicts", "axes", "stopped_at", "notes"
        told = {"sentence": str(self), "before": self.before.standings}
        return {key: getattr(self, key) for key in keys} | told

    def findings(self) -> Findings:
        # Once a patch is applied, the game as it was is no longer "now".
        reports = {"Before" if self.named else "Now": self.before}
        reports |= {name: patch.after for name, patch in self.named.items()}
        drawn, rows = [], []
        for place, standing in enumerate(self.before.standings):
            goal, own = standing.goal, {n: r.standings[place] for n, r in reports.items()}
            shown = {name: found.measured for name, found in own.items()}
            drawn.append((f"{place + 1}. {goal.title}", goal, shown))
            rows.append({"Target": goal.title, "Band": goal.band} | {
                name: marked(found) for name, found in own.items()
            })  # fmt: skip
        count = len(self.before.judged)
        figures = [Figure("In band now", f"{_met(self.before)} of {count}", "targets")]
        for name, patch in list(self.named.items())[:1]:
            label = name[0].lower() + name[1:] if patch.fits else "the nearest patch"
            figures += [
                Figure(f"With {label}", f"{_met(patch.after)} of {count}", "on fresh seeds"),
                Figure("Numbers changed", str(len(patch.values)), f"of {len(self.axes)} that may"),
            ]
        return Findings(
            sentence=str(self),
            figures=tuple(figures),
            plots=(*self._trade_plots(), *band_plots(drawn)),
            table=DataFrame(rows),
            table_games=of_patches(
                self.before.standings, {name: patch.values for name, patch in self.named.items()}
            ),
            warnings=(*map(str, self.conflicts), *filter(None, [failure_notice(self.counts)])),
            notes=(*(f"{name}. {patch}." for name, patch in self.named.items()), *self.notes),
            method=_METHOD,
            games=self.games,
        )

    def _trade_plots(self) -> list[Plot]:
        """For two targets in conflict: no tuning lies where their lines cross."""
        plots = []
        for conflict in self.conflicts:
            if len(conflict.places) != 2:
                continue
            goals = [self.before.standings[place].goal for place in conflict.places]
            points = dict.fromkeys(tuple(row[at] for at in conflict.places) for row in self.tried)
            x, y = (goal.scale for goal in goals)
            markers = (
                Marker("x", goals[0].middle, f"target {goals[0].band}"),
                Marker("y", goals[1].middle, f"target {goals[1].band}"),
            )
            data = DataFrame(points, columns=["x", "y"])
            title = "The trade-off: each dot is a tuning tried, on a rough sample"
            plots.append(Plot("scatter", title, data, x=x, y=y, markers=markers))
        return plots


def marked(standing: Standing) -> str:
    """Such as "✓ 35.2% (34.0% to 36.4%)"."""
    return f"{WORDS[standing.verdict.outcome][0]} {standing.measured}"


def _met(report: TargetReport) -> int:
    return sum(standing.is_inside for standing in report.standings)
