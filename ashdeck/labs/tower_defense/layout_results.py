"""What the search of tower layouts found."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.labs.showing import rates_plot
from ashdeck.stats.rates import Rate, interval_text
from ashdeck.studies.insight.strategy_results import variety_figure

_MAX_BARS = 40


@dataclass(frozen=True)
class Finalist:
    """One plan, measured on seeds that played no part in picking it."""

    towers: tuple[tuple[str, str, int], ...]
    """The slot, kind and level of each tower, once the plan is complete."""
    order: tuple[str, ...]
    actions: tuple[str, ...]
    """The same purchases, as a script names them."""
    cost: int
    win_rate: Rate
    margin: float

    @property
    def layout(self) -> str:
        return ", ".join(
            f"{kind}{f' L{level}' if level > 1 else ''} at {slot}"
            for slot, kind, level in self.towers
        )


@dataclass(frozen=True)
class Placement:
    """How the plans that put one kind of tower in one slot did in screening."""

    slot: str
    tower: str
    plans: int
    win_rate: float


@dataclass(frozen=True, kw_only=True)
class Layouts:
    bot: str
    """It plays on after each plan."""
    slots: tuple[str, ...]
    actions: int
    depth: int
    budget: int
    upper_bound: int
    affordable: int
    """Counted exactly. Like `upper_bound`, it includes the empty plan."""
    screened: int
    """Fewer than `affordable` for a sample. The figures below are over the plans screened."""
    seeds: int
    games: int
    choice_millibits: int
    """The logarithm of `affordable`."""
    outcome_millibits: int
    """The entropy of the lives margin, over all plans and seeds."""
    non_dominated: int
    one_dominates: bool
    """True if one plan, with any that tie it on every seed, dominates all the others."""
    margins: tuple[tuple[float, int], ...] = field(repr=False)
    """Each mean lives margin, and the plans that have it."""
    placements: tuple[Placement, ...] = field(repr=False)
    best: tuple[Finalist, ...] = field(repr=False)
    unplanned: Finalist = field(repr=False)
    """The bot by itself, on the finalists' seeds."""

    def to_frame(self) -> DataFrame:
        """One row a finalist, best first, and a last one for the bot without a plan."""
        return DataFrame(
            {
                "layout": one.layout,
                "order": ", ".join(one.order),
                "cost": one.cost,
                "rate": one.win_rate.rate,
                "low": one.win_rate.low,
                "high": one.win_rate.high,
                "games": one.win_rate.games,
                "margin": one.margin,
            }
            for one in (*self.best, self.unplanned)
        )

    def findings(self) -> Findings:
        notes = [f"Plans use {', '.join(self.slots)}; then the {self.bot} bot plays on, anywhere."]
        close = [
            label
            for label, one in self._labelled()[1:-1]
            if one.win_rate.high >= self.best[0].win_rate.low
        ]
        if close:
            notes.append(
                f"Plan 1 may lead by luck: its interval overlaps that of {and_list(close)}."
            )
        if self.screened < self.affordable:
            notes.append(
                f"A sample of {self.screened:,} of the {self.affordable:,} affordable plans was "
                "played, so a better one may exist."
            )
        return Findings(
            sentence=self._sentence(),
            figures=(
                Figure(
                    "Affordable plans",
                    f"{self.affordable:,}",
                    f"of {self.upper_bound:,}: {self.actions} actions to depth {self.depth}",
                ),
                Figure(
                    "Not dominated",
                    percent(self.non_dominated / self.screened),
                    f"{self.non_dominated:,} of {counted(self.screened, 'plan')}, "
                    f"on {counted(self.seeds, 'seed')}",
                ),
                variety_figure(self.outcome_millibits),
            ),
            plots=self._plots(),
            table=self._table(),
            notes=tuple(notes),
            method=(
                "An action builds one kind of tower in one slot, or upgrades that slot. The upper "
                "bound counts every sequence of actions; a plan is affordable if it is legal and "
                f"costs at most {self.budget:,} gold. Both counts include the empty plan. Each "
                "purchase is made as soon as the gold allows. All plans meet the same seeds, "
                "scored by lives margin, and one is dominated if another never scores lower and "
                "once scores higher; more seeds leave fewer dominated. Variety is how many "
                "equally likely scores would have the same Shannon entropy; the choice of plan "
                f"holds {self.choice_millibits / 1000:.2f} bits. The best order for each of the "
                "best layouts is then replayed on fresh seeds, so that luck in screening does not "
                "flatter its win rate."
            ),
            games=self.games,
        )

    def _sentence(self) -> str:
        if not self.best:
            return f"No tower can be bought with {self.budget:,} gold, so there is nothing to plan."
        top, own = self.best[0], self.unplanned.win_rate
        if len(self.margins) == 1:
            spread = "All the plans played do equally well on average."
        elif self.one_dominates:
            spread = "One plan, with those that tie it, dominates all the others played."
        else:
            spread = "No one plan dominates all the others."
        overlap = max(top.win_rate.low, own.low) <= min(top.win_rate.high, own.high)
        doubt = ", a gap that may be luck" if overlap and top.win_rate.rate != own.rate else ""
        return (
            f"The best opening found, Plan 1, is {top.layout}. It wins "
            f"{percent(top.win_rate.rate)} of {counted(own.games, 'game')}, against "
            f"{percent(own.rate)} for the {self.bot} bot by itself{doubt}. {spread}"
        )

    def _labelled(self) -> list[tuple[str, Finalist]]:
        ranked = [(f"Plan {rank}", one) for rank, one in enumerate(self.best, 1)]
        return [*ranked, ("Bot by itself", self.unplanned)]

    def _plots(self) -> tuple[Plot, ...]:
        rates = [(label, one.win_rate) for label, one in self._labelled()]
        win_rate = Scale("Win rate", "percent")
        best = rates_plot("interval", "The best layouts, on fresh seeds", rates, win_rate)
        if not self.best:
            return (best,)
        cells = [(p.slot, p.tower, p.win_rate, percent(p.win_rate, 0)) for p in self.placements]
        means, plans = np.array(self.margins).T
        width = int(np.ptp(means)) // _MAX_BARS + 1
        middles, bar = np.unique(np.round(means / width) * width, return_inverse=True)
        return (
            best,
            Plot(
                "heatmap",
                "Win rate of the plans with each tower in each slot",
                DataFrame(cells, columns=["x", "y", "value", "label"]),
                x=Scale("Slot", "text"),
                y=Scale("Tower", "text"),
                value=win_rate,
            ),
            Plot(
                "bar",
                "How the plans spread",
                DataFrame({"x": middles, "y": np.bincount(bar, plans)}),
                x=Scale("Mean lives margin"),
                y=Scale("Plans"),
                markers=(Marker("x", self.unplanned.margin, "bot by itself"),),
            ),
        )

    def _table(self) -> DataFrame:
        return DataFrame(
            {
                "Plan": label,
                "Win rate": percent(one.win_rate.rate),
                "95% interval": interval_text(one.win_rate),
                "Lives margin": round(one.margin, 2),
                "Gold": one.cost,
                "Order of purchases": " → ".join(one.order),
            }
            for label, one in self._labelled()
        )
