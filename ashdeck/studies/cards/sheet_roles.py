"""Reads from a sheet's rules how the things of one table are dealt, bought and played."""

import re
from typing import NamedTuple

from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.rulebook import Rulebook

_BUYS = re.compile(r"buy|purchase|recruit|hire|build|买|招募|建造", re.IGNORECASE)
_TAKES = re.compile(r"take|draft|pick|gain|reward|选|拿", re.IGNORECASE)
_HAND = re.compile(r"hand|手", re.IGNORECASE)


class Move(NamedTuple):
    """An action or a choice whose first argument is a thing of the table."""

    action: int
    pile: int | None
    """Where the thing comes from. None for the table's own rows, as in a supply."""


class Roles:
    """Names say what an action is for, since buying a card and playing it move it alike."""

    def __init__(self, book: Rulebook, table: str) -> None:
        self.book, self.program = book, book.program
        self.table = book.table_names.index(table)
        self.pile_names = list(book.piles)
        moves = list(filter(None, map(self._move, range(len(book.actions)))))
        self.buys = [move for move in moves if _BUYS.search(book.actions[move.action])]
        self.takes = self.buys or [m for m in moves if _TAKES.search(book.actions[m.action])]
        plays = [m for m in moves if m not in self.takes and self._is_played(m)]
        plays.sort(key=lambda move: not self.is_hand(move.pile))
        self.plays = [move for move in plays if move.pile == plays[0].pile]

    def is_hand(self, pile: int | None) -> bool:
        return pile is not None and bool(_HAND.search(self.pile_names[pile]))

    @property
    def starting_pile(self) -> int | None:
        """The player's own pile that is filled at the start, or else a deck that rules fill."""
        shops = {move.pile for move in self.takes}
        deals = [node.args[:2] for node in self.program.nodes.get("deal", ())]
        dealt = [(a.value, b.value) for a, b in deals if a.op == b.op == "pile"]
        stock = shops | {source for source, to in dealt if to in shops}
        own = {
            index: pile
            for index, pile in enumerate(self.program.piles[: len(self.pile_names)])
            if pile.table == self.table and index not in stock
            if pile.is_for_each_seat or self.program.seats == 1
        }
        filled = [index for index, pile in own.items() if pile.start]
        decks = [
            index
            for index, pile in own.items()
            if (pile.seen == "none" or pile.refill is not None) and index in dict(dealt)
        ]
        return next(iter(filled + decks), None)

    def effects(self, action: int) -> list[Node]:
        return [rule.effect.node for rule in self.program.triggered(action)]

    def columns_in_play(self) -> set[str]:
        """Those that the rules read. Any other is advice to a bot, or a note."""
        program = self.program
        roots = [part.node for rule in program.rules for part in rule[2:]]
        roots += [variable.start.node for variable in program.variables if variable.start]
        read = set()
        for node in program.reached(roots):
            if node.op in ("column", "lookup"):
                read.add(node.value)
            elif node.op == "field":
                read.add(program.variables[node.value].column)
        table = self.book.table_names[self.table]
        return {c.name for at, c in enumerate(self.book.columns) if at in read and c.table == table}

    def _move(self, action: int) -> Move | None:
        sources = self.program.actions[action].sources
        if not sources or not (kind := sources[0].node.kind).is_thing or kind.table != self.table:
            return None
        source = sources[0].node.args[0]
        if source.op == "pile" and all(owner.op == "player" for owner in source.args):
            return Move(action, source.value)
        return Move(action, None) if source.op == "rows" else None

    def _is_played(self, move: Move) -> bool:
        """To be aimed at, or to attack from where it lies, is not to be played."""
        if self.program.actions[move.action].is_choice or move.pile is None:
            return False
        moved = (n.args[0] for e in self.effects(move.action) for n in e.walk() if n.op == "move")
        return self.is_hand(move.pile) or any((n.op, n.value) == ("local", 0) for n in moved)
