"""What each card, tower or unit is worth: the change in a measure when it is taken away."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import Any, Literal

from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Figure, Findings, Marker, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.seats import PLAYERS
from ashdeck.core.such_games import SuchGame
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.rates import Rate
from ashdeck.studies.cards.power import CardPower, card_power
from ashdeck.studies.flags import CONFIDENCE, GAME, METRIC, Flag
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.levels import skill_levels
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.variant_games import variant_games
from ashdeck.studies.variants import (
    Played,
    Standing,
    affordable_games,
    against_base,
    left_out,
    variant_counts,
)

Conclusion = Literal["helps", "hurts", "raises", "lowers", "no clear effect"]
"""What the row does. It raises or lowers a measure of which more is neither good nor bad."""
BY = Flag(
    "by", "word", "Take each row away, or add one more copy of it.", default="removal",
    metavar="removal|copy",
)  # fmt: skip
_BY_COPY = (
    Flag("pairs", "switch", "By copy: find pairs that are worth more together.", default=False),
    Flag("fix", "switch", "By copy: find the least change that tames an outlier.", default=False),
    Flag("row", "text", "The row to pair or to fix.", metavar="NAME"),
)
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
        measure, (up, down) = self.standing.measure, _directions(self.standing)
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
        measure, (up, down) = self.standing.measure, _directions(self.standing)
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
            row[f"{removal.bot} bot"] = f"{change}, {removal.conclusion}"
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
            (f"Without {each.name}", partial(_without, self.table, each.name), each.change)
            for each in removals
        ]
        return variant_games(rows, self.standing.measure, self.standing.measured.games)


def _without(table: str, name: str, game: Game) -> Game:
    return game.with_tables({table: [row for row in game.spec.rows(table) if row["name"] != name]})


def auditable_tables(game: Game) -> dict[str, str]:
    """The name and label of each table whose rows are the player's options, or lie in piles."""
    piled = _piled_tables(game) - {*_indexed_tables(game)}
    tables = [schema for schema in game.info.tables if schema.removable or schema.name in piled]
    return {schema.name: schema.label for schema in tables if game.spec.rows(schema.name)}


def why_no_audit(game: Game, table: str | None = None) -> str | None:
    """Why no row can be taken from `table`, or from any table, if none can."""
    indexed = _indexed_tables(game)
    if table == PLAYERS and game.info.seat_params:
        return f"The rows of {PLAYERS} are not removed: seats choose them. Compare two choices."
    if table in indexed or (table is None and indexed and not auditable_tables(game)):
        return (
            f"The rows of {table or ' and '.join(indexed)} are not removed: formulas look them up "
            "by number, so with one gone, those numbers would mean other rows or none. "
            "Use the sensitivity study to see which of their cells matter."
        )
    if table is None and not auditable_tables(game):
        return (
            f"{game.info.title} has no table of cards, towers or units to take rows from. "
            "Use the sensitivity study to see which of its numbers matter."
        )
    return None


def audit(
    game: Game,
    table: str | None = None,
    *,
    by: str = BY.default,
    pairs: bool = False,
    fix: bool = False,
    row: str | None = None,
    metric: str | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    all_bots: bool = True,
    runner: Runner | None = None,
) -> Audit | CardPower:
    """Rank what each row of a table is worth, by removing it or by adding one more copy.

    Args:
        game: The game, as tuned.
        table: By default, the game's cards, towers or units; a sheet's first table with a pile.
        by: "removal", or "copy", which also counts how each row is used and names outliers.
        pairs: By copy, also find the pairs that are worth more together than apart.
        fix: By copy, also find the smallest change that brings an outlier into line.
        row: The one to pair or to fix. By default all are paired, and the furthest out is fixed.
        metric: What to measure in place of the win rate: "turns", "turns:p90" or "ending:timeout".
        games: A number of games for each row, or `Seeds`.
        confidence: The level at which all the intervals hold together.
        all_bots: By removal, repeat the audit for the other skill levels.
        runner: How the games are played.

    >>> import ashdeck
    >>> ashdeck.audit(ashdeck.load("deckbuilder", preset="boss"), games=500).ranking[0].name
    'guard'
    """
    if by not in ("removal", "copy"):
        raise InputError(f"by is {shown(by)}. Write removal or copy.")
    if by == "removal" and (pairs or fix or row is not None):
        raise InputError("pairs, fix and row belong to the audit by copy. Add --by copy.")
    if row is not None and not (pairs or fix):
        raise InputError(f"row is {shown(row)}, with nothing to do for it. Add --pairs or --fix.")
    if by == "copy":
        return card_power(
            game, table, pairs=pairs, fix=fix, row=row, metric=metric, games=games,
            confidence=confidence, runner=runner or Runner(),
        )  # fmt: skip
    return _by_removal(game, table, metric, games, confidence, all_bots, runner)


def _by_removal(
    game: Game,
    table: str | None,
    metric: str | None,
    games: int | Seeds | None,
    confidence: float,
    all_bots: bool,
    runner: Runner | None,
) -> Audit:
    if reason := why_no_audit(game, table):
        raise InputError(reason)
    table = game.schema(table or next(iter(auditable_tables(game)))).name
    without, kept, rows = {}, [], game.spec.rows(table)
    for row in rows:
        try:
            without[row["name"]] = _without(table, row["name"], game)
        except InputError as error:
            kept.append(f"{row['name']} cannot be removed. {error}")
    if not without:
        raise InputError(kept[0] if kept else f"The {table} table is empty. Add rows to it first.")
    seeds = Seeds.of(games, affordable_games(game, game.default_games, len(without)))
    standing = Standing.of(game, metric, seeds, confidence, runner)
    level = shared_confidence(confidence, len(without))
    others = [bot for bot in skill_levels(game) if bot != "random"] if all_bots else []
    bots = list(dict.fromkeys([game.bot, *others]))
    played: list[Played] = [[] for _ in standing.measures]
    for bot in bots:
        base, variants = game.with_bot(bot), [variant.with_bot(bot) for variant in without.values()]
        tallies, errors = against_base(base, variants, standing.measures, seeds, runner)
        for found, more in zip(played, tallies, strict=True):
            found += more
        kept += [reason for reason in left_out(base, variants, errors) if reason not in kept]

    def ranked(standing: Standing, played: Played) -> Audit:
        changes, (up, down) = {}, _directions(standing)
        for (bot, name), sample in zip(product(bots, without), played, strict=True):
            if sample and sample.games:
                found = sample.change(level)
                does = up if found.high < 0 else down if found.low > 0 else "no clear effect"
                changes[Removal(name, bot, found.estimate, found.low, found.high, does)] = found
        ranking = sorted((r for r in changes if r.bot == game.bot), key=lambda r: r.change)
        rest, counts = tuple(r for r in changes if r.bot != game.bot), variant_counts(played)
        if not ranking:
            raise InputError(kept[-1]) if kept and not counts.errors else NoGameFinished(counts)
        return Audit(
            game, table, standing.win_rate, (*ranking,), rest, (*kept,), counts, standing, changes
        )

    result = ranked(standing, played[0])
    if standing.score and not any(result.changes[row].is_clear for row in result.ranking):
        return replace(result, fallback=ranked(standing.by_score(), played[1]))
    return result


def _directions(standing: Standing) -> tuple[Conclusion, Conclusion]:
    """What a row does if the measure is higher with it, and if it is lower."""
    return ("helps", "hurts") if standing.is_more_better else ("raises", "lowers")


def _indexed_tables(game: Game) -> list[str]:
    """The tables of a rule sheet whose rows any formula takes by their number."""
    if not (book := rulebook_of(game)):
        return []
    columns = sorted({node.value for node in book.program.nodes.get("lookup", ())})
    rows = [book.table_names[node.value] for node in book.program.nodes.get("row", ())]
    return list(dict.fromkeys([*(book.columns[column].table for column in columns), *rows]))


def _piled_tables(game: Game) -> set[str]:
    if not (book := rulebook_of(game)):
        return set()
    tables = {pile.table for pile in book.program.piles} - {book.program.seat_table}
    return {book.table_names[table] for table in tables}


AUDIT = Study(
    "audit",
    "Audit: what each is worth",
    "What is each card, tower or unit worth?",
    audit,
    about=GAME,
    flags=(
        Flag("table", "text", "Default: cards, towers or units.", positional=True),
        BY,
        *_BY_COPY,
        METRIC,
    ),
    on_page={"games": default_curve_games, "all_bots": True},
)
