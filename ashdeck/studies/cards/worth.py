"""What one more copy of each row is worth, set against its peers."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ashdeck.core.findings import Figure, Findings, Marker, Plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import and_list, listed
from ashdeck.stats.arms import shared_confidence
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.cards.peers import Peers, spreads
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.variants import Played, Standing, table_change

_CHARTED_ROWS, _NAMED = 48, 3
_CRAMPED_FROM = 0.85
_KINDS = {None: "No outlier", "above": "Above its peers", "below": "Below its peers"}
_METHOD = """\
This is an experiment. The game is played with and without one more copy of a row, on the same \
seeds, so the copy causes the change. It is the worth in this bot's hands: a card that the bot \
plays badly looks weak. The intervals are widened for the number of rows, so that they all hold \
together.

A row's peers have the same cost and rarity, or failing that the same cost, the same rarity, or \
the nearest cost. "Peers" is their median. The spread is how far from their peers the \
table's rows usually lie. An outlier is two spreads from its peers, or one spread beyond the \
furthest of four or more, and its whole interval is at least one spread from them."""


@dataclass(frozen=True)
class Worth:
    name: str
    change: float
    """The measure with one more copy, minus the measure without it."""
    low: float
    high: float
    group: str
    """What its peers share, such as "cost 2"."""
    peers: float | None
    """Their median change. None if it has none."""
    spread: float
    """How far from their peers rows usually lie."""
    outlier: Literal["above", "below"] | None

    @property
    def gap(self) -> float:
        return 0 if self.peers is None else self.change - self.peers


@dataclass(frozen=True)
class Shortlist:
    names: tuple[str, ...]
    bot: str
    """The one that picked them."""
    of: int
    """The rows that it picked from."""


@dataclass(frozen=True)
class Ranking:
    table: str
    meaning: str
    standing: Standing
    rows: tuple[Worth, ...]
    """The one that raises the measure most comes first."""
    changes: dict[str, MeasuredChange] = field(hash=False)
    shortlist: Shortlist | None = None
    """If only some rows were played. They have no peers, and so none is an outlier."""

    @classmethod
    def of(
        cls,
        copies: Copies,
        standing: Standing,
        played: Played,
        by_score: Played | None = None,
        *,
        shortlist: Shortlist | None = None,
    ) -> "Ranking":
        """`by_score` orders the rows that the win rate cannot tell apart."""
        level = shared_confidence(standing.measured.confidence, len(played))
        names = shortlist.names if shortlist else copies.names
        changes, scores = (
            {
                name: sample.change(level)
                for name, sample in zip(names, samples, strict=False)
                if sample and sample.games
            }
            for samples in (played, by_score or ())
        )
        peers, worths = Peers(copies), {name: found.estimate for name, found in changes.items()}
        groups = {name: peers.of(name) for name in changes}
        rows = []
        for name, spread in spreads(groups, worths, standing.measured).items():
            found, usual = changes[name], groups[name].usual(worths, standing.measured)
            outlier = groups[name].side(found, spread, worths, standing.measured)
            if shortlist:
                usual = outlier = None
            ends = found.estimate, found.low, found.high
            rows.append(Worth(name, *ends, groups[name].label, usual, spread, outlier))

        def strength(row: Worth) -> tuple[float, float]:
            is_chance = standing.score and not changes[row.name].is_clear
            score = scores[row.name].estimate if row.name in scores else 0
            return 0 if is_chance else row.change, score

        rows.sort(key=strength, reverse=True)
        return cls(copies.table, copies.meaning, standing, tuple(rows), changes, shortlist)

    @property
    def outliers(self) -> list[Worth]:
        """The furthest from its peers first."""
        return sorted((row for row in self.rows if row.outlier), key=lambda row: -abs(row.gap))

    @property
    def is_moved(self) -> bool:
        return any(change.is_clear for change in self.changes.values())

    def __str__(self) -> str:
        top, name = self.rows[0], self.standing.measure.name
        change = self.changes[top.name]
        if self.shortlist:
            return self.standing.told(self._of_the_shortlist(self.shortlist))
        if not self.is_moved:
            lead = f"One more copy of any one of the {self.table} does not clearly move the {name}."
        elif change.low > 0 and self.standing.is_more_better:
            lead = f"{top.name} is worth most: one more copy changes the {name} by {change.text}."
        elif change.low > 0:
            lead = f"One more {top.name} raises the {name} most, by {change.text}."
        else:
            clear = (row for row in self.rows if self.changes[row.name].is_clear)
            other = max(clear, key=lambda row: abs(row.change))
            gains = any(row.low > 0 for row in self.rows) or not self.standing.is_more_better
            lead = (
                f"{'' if gains else 'No extra copy clearly helps. '}One more {other.name} changes "
                f"the {name} by {self.changes[other.name].text}."
            )
        sides = [
            f"{few(names)} {'stands' if len(names) == 1 else 'stand'} out {side} "
            f"{'its' if len(names) == 1 else 'their'} peers"
            for side in ("above", "below")
            if (names := [row.name for row in self.outliers if row.outlier == side])
        ]
        rest = f" {'; '.join(sides)}." if sides else " None stands out from its peers."
        return self.standing.told(lead + (rest if self.is_moved else ""))

    def _of_the_shortlist(self, picked: Shortlist) -> str:
        top, name = self.rows[0], self.standing.measure.name
        change = self.changes[top.name]
        doubt = "" if change.is_clear else " That may be luck: play more games."
        return (
            f"Of the {picked.bot} bot's top {len(self.rows)}, {top.name} comes first for the "
            f"{self.standing.game.bot} bot: one more copy changes the {name} by {change.text}."
            f"{doubt}"
        )

    def findings(self) -> Findings:
        from pandas import Categorical

        measure, top = self.standing.measure, self.rows[0]
        telling = sorted(self.rows, key=lambda row: (not row.outlier, -abs(row.change)))
        charted = [row for row in self.rows if row in telling[:_CHARTED_ROWS]]
        data = DataFrame(
            [(row.name, row.change, row.low, row.high, _KINDS[row.outlier]) for row in charted],
            columns=["y", "x", "low", "high", "series"],
        )
        data["series"] = Categorical(data["series"], list(_KINDS.values()))
        unit = " (points)" if measure.is_share else ""
        plot = Plot(
            "interval",
            f"One more copy of each of the {self.table} (experiment)",
            data,
            x=measure.change_scale,
            markers=(Marker("x", 0, "no change"),),
        )
        table = DataFrame(
            {
                "Name": row.name,
                f"One more copy{unit}, experiment": table_change(measure, row.change),
                "Interval": self.changes[row.name].range_text,
                "Peers": None if row.peers is None else table_change(measure, row.peers),
                "Peers are": row.group,
                "Outlier": row.outlier or "",
            }
            for row in self.rows
        )
        outliers = Figure("Outliers", str(len(self.outliers)), f"of {len(self.rows)} {self.table}")
        figures = self.changes[top.name].figure(f"One more {top.name} (experiment)"), outliers
        found = Findings(
            sentence=str(self),
            figures=(self.standing.measured.figure(), *figures),
            plots=(plot,),
            table=table,
            notes=(f"One more copy is {self.meaning}.", *self._close_behind(), *self._cramped()),
            method=_METHOD,
        )
        if picked := self.shortlist:
            note = (
                f"The {picked.bot} bot ranked all {picked.of} {self.table} afresh, on other seeds, "
                "so close ones may have changed places. One that is strong only in better hands "
                "may be missing here."
            )
            found = replace(
                found,
                figures=found.figures[:-1],
                plots=(replace(plot, data=data.drop(columns="series")),),
                table=table.iloc[:, :3],
                notes=(note, *found.notes),
                method=_METHOD.partition("\n\n")[0],
            )
        return self.standing.noted(found)

    def _cramped(self) -> list[str]:
        now = self.standing.measured
        if self.standing.score or not now.measure.is_win_rate or now.estimate < _CRAMPED_FROM:
            return []
        return [
            f"With {now.text} of games won already, strong rows have little room to differ. To "
            "rank them, make the game harder, or measure something such as the HP left."
        ]

    def _close_behind(self) -> list[str]:
        top, *others = self.rows
        close = [row.name for row in others if top.low <= row.change <= top.high]
        if not close or not self.changes[top.name].is_clear:
            return []
        return [f"First place is close: the interval of {top.name} also holds {few(close)}."]


def few(names: list[str]) -> str:
    """As in "a and b", or "a, b, c and 4 more"."""
    return listed(names) if len(names) > _NAMED else and_list(names)
