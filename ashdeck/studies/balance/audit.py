"""What each card, tower or unit is worth: the change in win rate when it is taken away."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.seats import PLAYERS
from ashdeck.core.wording import points
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.rates import Rate
from ashdeck.studies.balance.variants import affordable_games, against_base, variant_counts
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.measure_names import measure_title
from ashdeck.studies.only_score import require_wins
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.levels import skill_levels
from ashdeck.studies.tuning.simulation import (
    NoGameFinished,
    failure_notice,
    paired_evidence,
    simulate,
    win_rate_figure,
)
from ashdeck.studies.tuning.sizes import default_curve_games

Conclusion = Literal["helps", "hurts", "no clear effect"]
_NAMED_DISAGREEMENTS = 3
_CHARTED_ROWS = 40
_SCRIPTED = (
    "The script is repeated as it is, so an action that names a row or a card by its place may "
    "mean another one once a row is gone. Choose another bot to be sure."
)
_METHOD = """\
Each row is removed in turn, and the game is played on the same seeds as with it. A row helps if \
the win rate clearly falls without it, and hurts if it clearly rises.

Each interval is widened for the number of rows, so that they all hold together at \
the stated confidence. The other skill levels repeat the audit, since a row may be strong only in \
the hands of a bot that knows how to use it."""


@dataclass(frozen=True)
class Removal:
    name: str
    bot: str
    change: float
    """The win rate without the row, minus the win rate with it."""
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
        best, worst, who = self.ranking[0], self.ranking[-1], self._who
        most = f"most by {who}" if self.game.info.seats > 1 else "most"
        parts = []
        if best.conclusion == "helps":
            parts.append(f"{best.name} is missed {most}: {points(best.change)} points without it.")
        if worst.conclusion == "hurts":
            parts.append(f"{worst.name} holds {who} back: {points(worst.change)} without it.")
        return " ".join(parts) or f"Removing any one of the {self.table} makes no clear difference."

    def to_frame(self) -> DataFrame:
        """One row for each removal and bot."""
        return DataFrame(map(vars, (*self.ranking, *self.other_bots)))

    def to_document(self) -> dict[str, Any]:
        keys = "table", "ranking", "other_bots", "warning", "kept"
        return {"rate": self.win_rate.rate} | {key: getattr(self, key) for key in keys}

    def findings(self) -> Findings:
        largest = sorted(self.ranking, key=lambda removal: -abs(removal.change))[:_CHARTED_ROWS]
        charted = [removal for removal in self.ranking if removal in largest]
        plot = intervals_plot(
            f"{measure_title(self.game.info)} without each of the {self.table}",
            [(removal.name, removal.change, removal.low, removal.high) for removal in charted],
            Scale("Change in win rate when removed (points)", "points"),
            Marker("x", 0, "no change"),
        )
        table = {removal.name: {"Removed": removal.name} for removal in self.ranking}
        for removal in *self.ranking, *self.other_bots:
            row = table.setdefault(removal.name, {"Removed": removal.name})
            row[f"{removal.bot} bot"] = f"{points(removal.change)}, {removal.conclusion}"
        conclusions = [removal.conclusion for removal in self.ranking]
        among = f"of {len(conclusions)} {self.table}"
        scripted = _SCRIPTED if self.game.bot == SCRIPT_BOT else None
        return Findings(
            sentence=str(self),
            figures=(
                win_rate_figure(self.win_rate, measure_title(self.game.info)),
                Figure(f"Help {self._who}", str(conclusions.count("helps")), among),
                Figure(f"Hurt {self._who}", str(conclusions.count("hurts")), among),
            ),
            plots=(plot,),
            table=DataFrame(table.values()),
            warnings=(*filter(None, [self.warning, scripted, failure_notice(self.counts)]),),
            notes=self.kept,
            method=_METHOD,
            games=self.counts.games,
        )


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
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    all_bots: bool = True,
    runner: Runner | None = None,
) -> Audit:
    """Remove each row of a table in turn, and rank what it is worth.

    Args:
        game: The game, as tuned.
        table: By default, the game's cards, towers or units; a sheet's first table with a pile.
        games: A number of games for each removal, or `Seeds`.
        confidence: The level at which all the intervals hold together.
        all_bots: Repeat the audit for the other skill levels.
        runner: How the games are played.

    >>> import ashdeck
    >>> ashdeck.audit(ashdeck.load("deckbuilder", preset="boss"), games=500).ranking[0].name
    'guard'
    """
    require_wins(game, "An audit")
    if reason := why_no_audit(game, table):
        raise InputError(reason)
    table = game.schema(table or next(iter(auditable_tables(game)))).name
    without, kept, rows = {}, [], game.spec.rows(table)
    for row in rows:
        try:
            without[row["name"]] = game.with_tables({table: [r for r in rows if r is not row]})
        except InputError as error:
            kept.append(f"{row['name']} cannot be removed. {error}")
    if not without:
        raise InputError(kept[0] if kept else f"The {table} table is empty. Add rows to it first.")
    seeds = Seeds.of(games, affordable_games(game, game.default_games, len(without)))
    base = simulate(game, games=seeds, confidence=confidence, runner=runner)
    level = shared_confidence(confidence, len(without))
    others = [bot for bot in skill_levels(game) if bot != "random"] if all_bots else []
    removals, played = [], []
    for bot in dict.fromkeys([game.bot, *others]):
        variants = [variant.with_bot(bot) for variant in without.values()]
        tallies, stopped = against_base(game.with_bot(bot), variants, seeds, runner)
        played += tallies
        kept += [reason for reason in stopped if reason not in kept]
        for name, pairs in zip(without, tallies, strict=True):
            if pairs.games:
                found = paired_evidence(pairs).difference(level)
                conclusion = _conclusion(found.low, found.high)
                removals.append(
                    Removal(name, bot, found.estimate, found.low, found.high, conclusion)
                )
    ranking = sorted((r for r in removals if r.bot == game.bot), key=lambda r: r.change)
    if not ranking:
        raise NoGameFinished(played[0]) if played[0].errors else InputError(kept[-1])
    rest = tuple(removal for removal in removals if removal.bot != game.bot)
    return Audit(game, table, base.win_rate, (*ranking,), rest, (*kept,), variant_counts(played))


def _conclusion(low: float, high: float) -> Conclusion:
    return "helps" if high < 0 else "hurts" if low > 0 else "no clear effect"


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
    flags=(Flag("table", "text", "Default: cards, towers or units.", positional=True),),
    on_page={"games": default_curve_games, "all_bots": True},
)
