"""Tells what a step did, in nested lines of plain words."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ashdeck.core.captions import clipped, text_width
from ashdeck.core.outcomes import Result
from ashdeck.core.wording import and_list, counted, listed, number, significant
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry
from ashdeck.sheets.happenings import Happening, Happenings
from ashdeck.sheets.language.kinds import NO_TABLE, Kind
from ashdeck.sheets.language.rulebook import RuleText, VariableText
from ashdeck.sheets.positions import HIDDEN, Pile, Position
from ashdeck.sheets.steps import row_number

_RULE_LETTERS, _LABEL_LETTERS = 110, 32
_LISTED_THINGS = 8
_DIGITS = 6
_WRITTEN_OUT_BELOW = 1e15


class Told(NamedTuple):
    depth: int
    lead: str
    """A row's number or an event's call, if the line opens one."""
    words: str


def value_words(value: Any) -> str:
    if isinstance(value, float) and 10**_DIGITS <= abs(value) < _WRITTEN_OUT_BELOW:
        return number(round(value))
    if isinstance(value, float):
        return significant(value, _DIGITS)
    if isinstance(value, int):
        return number(value)
    return "none" if value is None else str(value) or "(empty)"


def change_words(old: Any, new: Any) -> str:
    """A change too small to show in the digits is told by its size."""
    was, now = value_words(old), value_words(new)
    if was == now and isinstance(new, float) and old != new:
        return f"{now} ({'up' if new > old else 'down'} {significant(abs(new - old), 3)})"
    return f"{was} → {now}"


def short_label(variable: VariableText) -> str:
    """Its label, unless that is a description too long for a tile or a line."""
    return variable.label if text_width(variable.label) <= _LABEL_LETTERS else variable.name


def rule_words(rule: RuleText) -> str:
    return clipped(" ".join((rule.note or str(rule)).split()), _RULE_LETTERS)


def pile_words(pile: Pile) -> str:
    return pile.name if pile.seat is None else f"seat {pile.seat + 1}'s {pile.name}"


def ending_words(position: Position) -> str | None:
    """Who won and how, for a game with seats, named endings or only a score."""
    book, state = position.book, position.state
    if (result := state[slots.RESULT]) not in (Result.WIN, Result.LOSS, Result.DRAW):
        return None
    seats = range(book.program.seats)
    winners = [seat + 1 for seat in seats if int(state[slots.WINNERS]) >> seat & 1]
    how = f" ({book.endings[state[slots.ENDING] - 1]})" if state[slots.ENDING] else ""
    if result == Result.DRAW:
        plain = "Ended" if book.has_only_score else "Drawn"
    elif len(seats) == 1 or not winners:
        plain = "Won" if result == Result.WIN else "Lost"
    else:
        plain = f"Won by {'seats' if winners[1:] else 'seat'} {and_list(winners)}"
    return plain + how if how or len(seats) > 1 or book.has_only_score else None


def tell(happenings: Happenings) -> tuple[Told, ...]:
    lines = list(_Teller(happenings).lines(happenings.known(), 0))
    if happenings.is_cut_short:
        lines.append(Told(0, "", f"Only a step's first {slots.LOG_ENTRIES:,} effects are kept."))
    return tuple(lines)


class _Teller:
    def __init__(self, happenings: Happenings) -> None:
        self.position, self.book = happenings.position, happenings.position.book
        self._seat = happenings.seat

    def lines(self, happenings: list[Happening], depth: int) -> Iterator[Told]:
        def route(each: Happening) -> object:
            return each.numbers[1:3] if each.entry == Entry.MOVED else id(each)

        for _, (first, *alike) in groupby(happenings, route):
            inner = list(self.lines(first.inner, depth + 1))
            if first.entry == Entry.FIRED:
                rule = self.book.rules[first.numbers[0]]
                yield Told(depth, f"Row {row_number(rule)}", rule_words(rule))
            elif first.entry == Entry.CALLED and inner:
                yield Told(depth, self._call(*first.numbers), "")
            elif first.entry == Entry.MOVED:
                yield Told(depth, "", self._moves([first, *alike]))
            elif words := self._effect(first):
                yield Told(depth, "", words)
            yield from inner

    def _name(self, thing: int) -> str:
        """With its number, as the picture has it, where several of a name have fields."""
        position, pile = self.position, self.position.pile_of(thing)
        if pile and pile.is_seen_by(self._seat) and position.fields(thing):
            return position.labels(pile, self._seat)[thing]
        return position.name(thing)

    def _value(self, kind: Kind, bits: int, unseen: frozenset[int] = frozenset()) -> Any:
        if kind.is_thing and bits:
            return HIDDEN if bits in unseen else self._name(bits)
        return self.position.told(kind, bits)

    def _call(self, index: int, *given: int) -> str:
        routine, name = self.book.program.routines[index], self.book.routines[index]
        pairs = zip(routine.arguments, given, strict=False)
        told = [value_words(self._value(kind, bits)) for kind, bits in pairs]
        owner = f"{told.pop(0)}'s " if routine.column is not None and told else ""
        return f"{owner}{name}({', '.join(told)})"

    def _moves(self, moves: list[Happening]) -> str:
        seen = Counter(self.position.name(each.numbers[0]) for each in moves if not each.unseen)
        names = [name if copies == 1 else f"{name} ×{copies:,}" for name, copies in seen.items()]
        if unseen := len(moves) - seen.total():
            names.append(counted(unseen, "hidden thing"))
        things, is_one = listed(names, most=_LISTED_THINGS), len(moves) == 1
        source, to = (self.position.piles.get(pile) for pile in moves[0].numbers[1:3])
        if to is None:
            where = f" from {pile_words(source)}" if source else ""
            return f"{things} {'is' if is_one else 'are'} removed{where}"
        if source is None:
            return f"{things} {'is' if is_one else 'are'} added to {pile_words(to)}"
        way = "within" if source == to else f"from {pile_words(source)} to"
        return f"{things} {'goes' if is_one else 'go'} {way} {pile_words(to)}"

    def _effect(self, happening: Happening) -> str:
        entry, (first, second, *_) = happening.entry, (*happening.numbers, 0)
        if entry == Entry.SET:
            return self._change(happening)
        if entry in (Entry.SHUFFLED, Entry.SORTED):
            return f"{pile_words(self.position.piles[first])} is {entry.name.lower()}"
        if entry == Entry.PASSED:
            return f"{self.position.name(first)} is the player"
        if entry == Entry.ASKED:
            choices = " or ".join(self.book.actions[a] for a in self.book.program.asks[first])
            who = self.position.name(second) if second else "the player"
            return f"{who} is asked to choose: {choices}"
        return ""

    def _change(self, happening: Happening) -> str:
        index, where, *values = happening.numbers
        if values[0] == values[1]:
            return ""
        variable, name = self.book.program.variables[index], short_label(self.book.variables[index])
        owner = "" if variable.owner == NO_TABLE else f"{self._name(where >> 32)}'s "
        place = f"[{where & 2**32 - 1}]" if variable.length else ""
        old, new = (self._value(variable.kind, bits, happening.unseen) for bits in values)
        return f"{owner}{name}{place} {change_words(old, new)}"
