"""Finds a bot's formula that reads what its seat cannot see.

How many things a hidden pile has is open to all. Which they are is not.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.program import CALLS, Node, Program
from ashdeck.sheets.language.rulebook import Rulebook

_READS = ("column", "field", "row_of", "name", "same", "cell")


class _Known(NamedTuple):
    """What is known of a value before the game is played."""

    secret: int | None = None
    """A hidden pile that it may be, or may lie in."""
    is_player: bool = False

    def joined(self, other: "_Known") -> "_Known":
        secrets = (each for each in (self.secret, other.secret) if each is not None)
        return _Known(min(secrets, default=None), self.is_player and other.is_player)


class _Summary(NamedTuple):
    gives: _Known
    peeks_at: int | None


_Call = tuple[int, tuple[_Known, ...]]


def peeking_findings(book: Rulebook) -> Iterator[Finding]:
    program = book.program
    if all(pile.seen == "all" for pile in program.piles):
        return
    lines = [(bot, line) for bot, own in zip(book.bots, program.bots, strict=True) for line in own]
    follower = _Follower(program)
    while True:
        peeks = [
            (bot, formula, follower.peek(line.action, formula.node))
            for bot, line in lines
            for formula in (line.condition, line.prefer)
            if formula
        ]
        if not follower.summarise():
            break
    for bot, formula, index in peeks:
        if index is not None:
            name = list(book.piles)[index].rpartition(".")[2]
            is_own_seen = program.piles[index].seen == "owner"
            whose = f"another seat's {name}" if is_own_seen else name
            instead = f"Read player.{name} instead" if is_own_seen else "Set its seen to all"
            yield book.sites[formula.site].cell.error(
                f"Bot {bot} looks at the things in {whose}, which its seat cannot see.",
                f"{instead}, or use count(…) without a condition.",
            )


class _Follower:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._summaries: dict[_Call, _Summary] = {}
        self._calls: list[_Call] = []
        self._peeks_at: int | None = None

    def peek(self, action: int, node: Node) -> int | None:
        known: dict[int, _Known] = {}
        for source in self.program.actions[action].sources:
            self._value(source.node, known)
        self._peeks_at = None  # the rules, not the bot, offer the moves
        self._value(node, known)
        return self._peeks_at

    def summarise(self) -> bool:
        """Follow each routine once more. False if that has taught nothing."""
        has_moved = False
        for call in self._calls:  # which grows meanwhile
            gives, self._peeks_at = self._summaries[call]
            for formula in self.program.routines[call[0]].formulas:
                gives = gives.joined(self._value(formula.node, dict(enumerate(call[1]))))
            has_moved |= self._summaries[call] != (gives, self._peeks_at)
            self._summaries[call] = _Summary(gives, self._peeks_at)
        return has_moved

    def _note(self, secret: int | None) -> None:
        self._peeks_at = secret if self._peeks_at is None else self._peeks_at

    def _value(self, node: Node, known: dict[int, _Known]) -> _Known:
        if node.op in ("source", "with"):
            held = known[node.value] = self._value(node.args[0], known)
            inner = self._value(node.args[1], known)
            return held if node.op == "source" else inner
        given = tuple(self._value(operand, known) for operand in node.args)
        for operand in given[: 2 if node.op == "same" else 1] if node.op in _READS else ():
            self._note(operand.secret)
        if node.op in CALLS:
            if (call := (node.value, given)) not in self._summaries:
                self._summaries[call] = _Summary(_Known(is_player=True), None)
                self._calls.append(call)
            self._note(self._summaries[call].peeks_at)
            return self._summaries[call].gives
        if node.op == "pile":
            seen, is_theirs = self.program.piles[node.value].seen, given and not given[0].is_player
            return _Known(node.value if seen == "none" or (seen == "owner" and is_theirs) else None)
        if node.op in ("at", "best", "pick"):
            return _Known(given[0].secret)
        if node.op == "if":
            return given[1].joined(given[2])
        if node.op == "local":
            return known.get(node.value, _Known())
        return _Known(is_player=node.op == "player")
