"""What the last step did, read from the kernel's log, and how much of it a seat may know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.positions import Logged, Position


@dataclass
class Happening:
    entry: Entry
    numbers: tuple[int, ...]
    """As `Entry` lists them. A call's arguments follow its routine."""
    unseen: frozenset[int] = frozenset()
    """The things among them that the seat could not see just then."""
    inner: list["Happening"] = field(default_factory=list)
    """What a row or an event did."""

    def walk(self) -> Iterator["Happening"]:
        yield self
        for each in self.inner:
            yield from each.walk()


class Happenings:
    """`seat` None knows everything."""

    def __init__(self, position: Position, seat: int | None) -> None:
        self.position, self.seat = position, seat
        self.is_cut_short = int(position.state[slots.LOGGED]) > slots.LOG_ENTRIES
        self._lies_in: dict[int, int] = {}
        log = list(position.log())
        for entry, _, (thing, source, *_) in reversed(log):
            if entry == Entry.MOVED:
                self._lies_in[thing] = source
        self.nested: list[Happening] = []
        """Whatever the seat, this holds it all."""
        self._nest(log)

    def hides(self, pile: int) -> bool:
        found = self.position.piles.get(pile)
        return found is not None and not found.is_seen_by(self.seat)

    def all(self) -> Iterator[Happening]:
        return (each for top in self.nested for each in top.walk())

    @cached_property
    def changes(self) -> dict[tuple[int, int, int], Happening]:
        """By variable, owner and place: each seen change, from its first value to its last."""
        found: dict[tuple[int, int, int], Happening] = {}
        for each in self.all():
            if each.entry == Entry.SET and each.numbers[1] >> 32 not in each.unseen:
                variable, where, old, new = each.numbers
                key = variable, where >> 32, where & 2**32 - 1
                if earlier := found.pop(key, None):
                    old = earlier.numbers[2]
                unseen = each.unseen | (earlier.unseen if earlier else frozenset())
                found[key] = Happening(Entry.SET, (variable, where, old, new), unseen)
        return {
            key: each
            for key, each in sorted(found.items())
            for old, new in [each.numbers[2:]]
            if old != new and not {old, new} <= each.unseen
        }

    @cached_property
    def arrivals(self) -> set[int]:
        return {each.numbers[0] for each in self.all() if each.entry == Entry.MOVED}

    @cached_property
    def shown(self) -> set[int]:
        """The things that moved where the seat could see them."""
        return {e.numbers[0] for e in self.all() if e.entry == Entry.MOVED and not e.unseen}

    def known(self) -> list[Happening]:
        """Which rows fire, and with what, can depend on hidden things. So a seat from which
        anything is hidden learns only what moved, and the sum of each change."""
        if not self.position.hides_from(self.seat):
            return self.nested
        moves = (Entry.MOVED, Entry.SHUFFLED, Entry.SORTED)
        return [*(each for each in self.all() if each.entry in moves), *self.changes.values()]

    def writes_a_secret(self, rules: set[int]) -> bool:
        """True if those rows made a thing in a hidden pile, or changed a hidden thing."""
        tops = (top for top in self.nested if top.entry == Entry.FIRED and top.numbers[0] in rules)
        for each in (each for top in tops for each in top.walk()):
            if each.entry == Entry.SET and each.numbers[1] >> 32 in each.unseen:
                return True
            if each.entry == Entry.MOVED and each.unseen and each.numbers[1] == slots.NO_THING:
                return True
        return False

    def _nest(self, log: list[Logged]) -> None:
        levels = [self.nested]  # for each depth of events, the list that its rows go into
        last = Happening(Entry.CALLED, ())
        for entry, depth, numbers in log:
            if entry == Entry.ARGUMENT:
                last.numbers += numbers[:1]
                continue
            del levels[depth + 1 :]
            rows, last = levels[-1], self._read(entry, numbers)
            is_in_a_row = entry != Entry.FIRED and rows and rows[-1].entry == Entry.FIRED
            (rows[-1].inner if is_in_a_row else rows).append(last)
            if entry == Entry.CALLED:
                last.numbers = numbers[:1]
                levels.append(last.inner)

    def _read(self, entry: Entry, numbers: tuple[int, ...]) -> Happening:
        if entry == Entry.MOVED:
            thing, *piles = numbers[:3]
            real = [pile for pile in piles if pile in self.position.piles]
            is_unseen = all(map(self.hides, real)) if real else self._is_unseen(thing)
            self._lies_in[thing] = real[-1] if real else self._lies_in[thing]
            return Happening(entry, numbers, frozenset([thing] if is_unseen else []))
        if entry == Entry.SET:
            variable = self.position.program.variables[numbers[0]]
            things = [] if variable.owner == NO_TABLE else [numbers[1] >> 32]
            things += numbers[2:] if variable.kind.is_thing else []
            return Happening(entry, numbers, frozenset(filter(self._is_unseen, things)))
        return Happening(entry, numbers)

    def _is_unseen(self, thing: int) -> bool:
        if thing in self._lies_in:
            return self.hides(self._lies_in[thing])
        return bool(thing) and not self.position.is_seen(thing, self.seat)
