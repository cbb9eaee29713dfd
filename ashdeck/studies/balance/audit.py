"""What each card, tower or unit is worth: by taking it away, or by adding a copy."""

from dataclasses import replace
from itertools import product

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.seats import PLAYERS
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.arms import shared_confidence
from ashdeck.studies.balance.removals import Audit, Removal, directions, without_row
from ashdeck.studies.cards.power import CardPower, card_power
from ashdeck.studies.flags import CONFIDENCE, GAME, METRIC, Flag
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.levels import skill_levels
from ashdeck.studies.tuning.simulation import NoGameFinished
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.variants import (
    Played,
    Standing,
    affordable_games,
    against_base,
    left_out,
    variant_counts,
)

_MOST_TOP = 1000
BY = Flag(
    "by", "word", "Take each row away, or add one more copy of it.", default="removal",
    metavar="removal|copy",
)  # fmt: skip
_BY_COPY = (
    Flag("pairs", "switch", "By copy: find pairs that are worth more together.", default=False),
    Flag("fix", "switch", "By copy: find the least change that tames an outlier.", default=False),
    Flag("row", "text", "The row to pair or to fix.", metavar="NAME"),
    Flag(
        "top", "whole", "By copy: judge only the N rows that a quick bot ranks first.", metavar="N"
    ),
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
    by: str = BY.default,
    pairs: bool = False,
    fix: bool = False,
    row: str | None = None,
    top: int | None = None,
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
        top: By copy, judge only so many rows: those that the game's best own bot ranks first.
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
    if top is not None:
        top = Param("top", "", 1, _MOST_TOP).to_stored(top)
        if by != "copy" or pairs or fix:
            raise InputError(f"top is {top}. It needs --by copy, without --pairs or --fix.")
    if by == "copy":
        return card_power(
            game, table, pairs=pairs, fix=fix, row=row, top=top, metric=metric, games=games,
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
            without[row["name"]] = without_row(table, row["name"], game)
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
        changes, (up, down) = {}, directions(standing)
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
