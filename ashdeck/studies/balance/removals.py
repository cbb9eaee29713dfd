"""What an audit by removal found, and how it is told."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from ashdeck.core.findings import Figure, Findings, Marker, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.params import Choice
from ashdeck.core.such_games import SuchGame
from ashdeck.engine.tallies import Counts
from ashdeck.genres.genre import Genre
from ashdeck.stats.rates import Rate
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.tuning.simulation import failure_notice
from ashdeck.studies.variant_games import variant_games
from ashdeck.studies.variants import (
    Standing,
)

Conclusion = Literal["helps", "hurts", "raises", "lowers", "no clear effect"]
"""What the row does. It raises or lowers a measure of which more is neither good nor bad."""
_NAMED_DISAGREEMENTS = 3
_CHARTED_ROWS = 40
_SCRIPTED = (
    "The script is repeated as it is, so an action that names a row or a card by its place may "
    "mean another one once a row is gone. Choose another bot to be sure."
)
_METHOD = """\
Each row is removed in turn, and the game is played on the same seeds as with it. A row {up} if \
the {measure} clearly falls without it, and {down} if it clearly rises.

Each interval is widened for the number of rows, so that they all hold together at \
the stated confidence. The other skill levels repeat the audit, since a row may be strong only in \
the hands of a bot that knows how to use it."""


@dataclass(frozen=True)
class Removal:
    name: str
    bot: str
    change: float
    """The measure without the row, minus the measure with it."""
    low: float
    high: float
    conclusion: Conclusion


@dataclass(frozen=True)
class Audit:
    game: Game
    table: str
    win_rate: Rate
    ranking: tuple[Removal, ...]
    """For the game's own bot, with the most missed row first."""
    other_bots: tuple[Removal, ...] = field(repr=False)
    kept: tuple[str, ...]
    """Why each row that could not be removed had to stay."""
    counts: Counts = field(repr=False)
    standing: Standing = field(repr=False)
    changes: dict[Removal, MeasuredChange] = field(repr=False, hash=False)
    fallback: "Audit | None" = None
    """The same by the score, if the win rate is stuck and no removal clearly moves it."""

    @property
    def disagreements(self) -> list[tuple[Removal, Removal]]:
        """Where another bot concludes otherwise and the intervals part, reversals first."""
        own = {removal.name: removal for removal in self.ranking}
        pairs = [(own[other.name], other) for other in self.other_bots if other.name in own]
        differing = [
            (a, b)
            for a, b in pairs
            if a.conclusion != b.conclusion and (a.high < b.low or b.high < a.low)
        ]
        return sorted(differing, key=lambda pair: any("clear" in r.conclusion for r in pair))

    @property
    def warning(self) -> str | None:
        if not (found := self.disagreements):
            return None
        cases = [
            f"{own.name}: {own.conclusion} for {own.bot}, {other.conclusion} for {other.bot}"
            for own, other in found[:_NAMED_DISAGREEMENTS]
        ]
        more = "; more in the table" if len(found) > len(cases) else ""
        return f"The conclusion changes with the bot. {'; '.join(cases)}{more}."

    @property
    def _who(self) -> str:
        return "the first seat" if self.game.info.seats > 1 else "the player"

    def __str__(self) -> str:
        if self.fallback:
            return str(self.fallback)
        best, worst, who = self.ranking[0], self.ranking[-1], self._who
        measure, (up, down) = self.standing.measure, directions(self.standing)
        if self.standing.is_more_better:
            most = f"most by {who}" if self.game.info.seats > 1 else "most"
            gain, loss = f"is missed {most}", f"holds {who} back"
            unit = "" if measure.is_win_rate else f" in {measure.name}"
        else:
            gain, loss, unit = (
                f"raises the {measure.name} most",
                f"lowers the {measure.name} most",
                "",
            )
        parts = [
            f"{row.name} {does}: {self.changes[row].text}{unit} without it."
            for row, does, wanted in ((best, gain, up), (worst, loss, down))
            if row.conclusion == wanted
        ]
        if not parts and (clear := [r for r in self.ranking if r.conclusion in (up, down)]):
            change = self.changes[clear[0]].text
            parts = [f"Without {clear[0].name}, the {measure.name} changes by {change}."]
        to = "" if measure.is_win_rate else f" to the {measure.name}"
        nothing = f"Removing any one of the {self.table} makes no clear difference{to}."
        return self.standing.told(" ".join(parts) or nothing)

    def to_frame(self) -> DataFrame:
        """One row for each removal and bot."""
        return DataFrame(map(vars, (*self.ranking, *self.other_bots)))

    def to_document(self) -> dict[str, Any]:
        keys = "table", "ranking", "other_bots", "warning", "kept"
        found = self.standing.to_document() | {key: getattr(self, key) for key in keys}
        return found | ({"fallback": self.fallback.to_document()} if self.fallback else {})

    def findings(self) -> Findings:
        if self.fallback:
            return self.fallback.findings()
        measure, (up, down) = self.standing.measure, directions(self.standing)
        largest = sorted(self.ranking, key=lambda removal: -abs(removal.change))[:_CHARTED_ROWS]
        charted = [removal for removal in self.ranking if removal in largest]
        unit = " (points)" if measure.is_share else ""
        plot = intervals_plot(
            f"{measure.title} without each of the {self.table}",
            [(removal.name, removal.change, removal.low, removal.high) for removal in charted],
            replace(measure.change_scale, title=f"Change in {measure.name} when removed{unit}"),
            Marker("x", 0, "no change"),
        )
        table = {removal.name: {"Removed": removal.name} for removal in self.ranking}
        for removal in *self.ranking, *self.other_bots:
            row = table.setdefault(removal.name, {"Removed": removal.name})
            change = self.changes[removal].written(removal.change)
            is_neutral = removal.conclusion in ("raises", "lowers")
            does = f"so having it {removal.conclusion} this" if is_neutral else removal.conclusion
            row[f"{removal.bot} bot"] = f"{change}, {does}"
        conclusions = [removal.conclusion for removal in self.ranking]
        among = f"of {len(conclusions)} {self.table}"
        scripted = _SCRIPTED if self.game.bot == SCRIPT_BOT else None
        whom = self._who if self.standing.is_more_better else f"the {measure.name}"
        it = "" if self.standing.is_more_better else " it"
        found = Findings(
            sentence=str(self),
            figures=(
                self.standing.measured.figure(),
                *(
                    Figure(f"{does[:-1].capitalize()} {whom}", str(conclusions.count(does)), among)
                    for does in (up, down)
                ),
            ),
            plots=(replace(plot, games=self._games(charted)),),
            table=DataFrame(table.values()),
            table_games=self._games(self.ranking),
            warnings=(*filter(None, [self.warning, scripted, failure_notice(self.counts)]),),
            notes=self.kept,
            method=_METHOD.format(measure=measure.name, up=up + it, down=down + it),
            games=self.counts.games,
        )
        return self.standing.noted(found)

    def _games(self, removals: Sequence[Removal]) -> tuple[SuchGame, ...]:
        rows = [
            (f"Without {each.name}", partial(without_row, self.table, each.name), each.change)
            for each in removals
        ]
        return variant_games(rows, self.standing.measure, self.standing.measured.games)


def without_row(table: str, name: str, game: Game) -> Game:
    """In a genre, the rows that only add to it, such as a tower's upgrades, go with it."""
    naming = {table: "name"}
    for schema in game.info.tables if isinstance(game.simulator, Genre) else ():
        owner = schema.columns[0]
        if isinstance(owner, Choice) and owner.table == table and not schema.min_rows:
            naming[schema.name] = owner.name
    return game.with_tables(
        {
            each: [row for row in game.spec.rows(each) if row[column] != name]
            for each, column in naming.items()
        }
    )


def directions(standing: Standing) -> tuple[Conclusion, Conclusion]:
    """What a row does if the measure is higher with it, and if it is lower."""
    return ("helps", "hurts") if standing.is_more_better else ("raises", "lowers")
