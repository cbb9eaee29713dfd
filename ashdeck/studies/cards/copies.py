"""What "one more copy" means for a table, and the game that has it."""

from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.cards import sheet_copies
from ashdeck.studies.cards.sheet_roles import Roles

_COUNTS = ("count", "copies")
_GIFTS = {
    "towers": "a free tower, standing from the start in the slot where it reaches most of the path",
    "units": "a free unit, held from the start. The shop's pool stays as it is",
}


@dataclass(frozen=True)
class Copies:
    game: Game
    """It plays as the designer's game does. For a sheet it may have one more column."""
    table: str
    meaning: str
    """To follow "One more copy is"."""
    column: str | None
    """The cell to raise. None if the genre's kernel hands the copy out."""
    is_free: bool = False
    """True if a copy spares its price. A card in a deck is still paid for when it is played."""
    count_column: str | None = None
    """The designer's own column of starting copies."""

    @classmethod
    def of(cls, game: Game, table: str | None = None) -> "Copies":
        if reason := why_no_copies(game, table):
            raise InputError(reason)
        table = table or next(iter(copyable_tables(game)))
        if book := rulebook_of(game):
            return _of_sheet(game, Roles(book, table), table)
        if table == getattr(game.simulator, "gift_table", ""):
            return cls(game, table, _GIFTS[table], None, is_free=True)
        column = _count_column(game, table)
        meaning = f"{column} raised by 1" + (", in the starting deck" if table == "cards" else "")
        if game.info.name == "deckbuilder":
            meaning = "one more in the starting deck. How often it is offered stays as it is"
        return cls(game, table, meaning, column, count_column=column)

    @property
    def names(self) -> list[str]:
        return self.game.spec.names(self.table)

    def given(self, *names: str) -> Game:
        """With one more copy for each mention of a row."""
        game = self.game
        if self.column is None:
            simulator: Any = game.simulator
            rows = tuple(sorted(map(self.names.index, names)))
            return replace(game, simulator=simulator.with_gifts(game.spec, rows))
        paths = [f"{self.table}.{name}.{self.column}" for name in names]
        return game.with_values({path: game.value(path) + paths.count(path) for path in paths})

    def tuned(self, path: str, value: float) -> "Copies":
        return replace(self, game=self.game.with_values({path: value}))


def copyable_tables(game: Game) -> dict[str, str]:
    """The name and label of each table of whose rows the player can be given a copy."""
    tables = (schema for schema in game.info.tables if game.spec.rows(schema.name))
    return {schema.name: schema.label for schema in tables if _can_copy(game, schema.name)}


def why_no_copies(game: Game, table: str | None = None) -> str | None:
    tables = copyable_tables(game)
    if tables if table is None else game.schema(table).name in tables:
        return None
    what = f"a row of {table}" if table else f"anything in {game.info.title}"
    if tables:
        remedy = f"Choose {' or '.join(tables)}, or use the sensitivity study for its cells."
    elif rulebook_of(game) and game.info.tables:
        whose = "each seat a pile of its own (player.deck)" if game.info.seats > 1 else "it a pile"
        remedy = f"Give {whose} with a start such as self.copies, or use the sensitivity study."
    else:
        remedy = "Use the sensitivity study to see which of its numbers matter."
    who = "The first seat" if game.info.seats > 1 else "The player"
    return f"{who} has no deck, team or board to hold one more copy of {what}. {remedy}"


def _can_copy(game: Game, table: str) -> bool:
    if book := rulebook_of(game):
        roles = Roles(book, table)
        return roles.starting_pile is not None or bool(_purchases(roles))
    is_gift = table == getattr(game.simulator, "gift_table", "")
    return is_gift or (game.info.seats == 1 and _count_column(game, table) is not None)


def _count_column(game: Game, table: str) -> str | None:
    schema = game.schema(table)
    return next((name for name in _COUNTS if schema.removable and name in schema.numbers), None)


def _purchases(roles: Roles) -> list[Any]:
    return [buy for buy in roles.buys if len(roles.program.actions[buy.action].sources) == 1]


def _of_sheet(game: Game, roles: Roles, table: str) -> Copies:
    whose = "the first seat's" if game.info.seats > 1 else "the"
    pile = roles.starting_pile
    if pile is not None:
        name, column = (
            roles.pile_names[pile].rpartition(".")[2],
            sheet_copies.copies_column(roles, pile),
        )
        meaning = f"one more in {whose} pile “{name}” at the start, whether or not it had any"
        if sheet_copies.is_column_enough(roles, pile):
            return Copies(game, table, meaning, column, count_column=column)
    try:
        if pile is not None:
            extended = sheet_copies.with_starting_copies(game, roles, pile)
            return Copies(extended, table, meaning, sheet_copies.EXTRA, count_column=column)
        buy = _purchases(roles)[0]
        extended = sheet_copies.with_free_purchases(game, roles, buy)
    except InputError as error:
        raise InputError(
            f"No copy of a row of {table} can be added to this sheet's start, so use the audit by "
            f"removal or the sensitivity study. With one added: {error}"
        ) from None
    seat = " by the first seat" if game.info.seats > 1 else ""
    action = roles.book.actions[buy.action]
    meaning = (
        f"one free “{action}” of it{seat}, before the first move. Later offers stay as they are"
    )
    return Copies(extended, table, meaning, sheet_copies.EXTRA, is_free=True)
