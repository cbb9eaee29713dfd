"""What could ever happen on a layout, given any luck and any number of moves.

Each answer errs toward "could", so what it rules out is impossible.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from ashdeck.genres.match3.codes import BOMB, CRATE, GEM, HOLE, ITEM, SPREADER, Cell
from ashdeck.genres.match3.grid import Grid, is_combination
from ashdeck.genres.match3.layout import Place


def _beside(place: Place) -> tuple[Place, ...]:
    y, x = place
    return (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)


def _runs(cells: set[Place], length: int = 3) -> Iterator[list[Place]]:
    for y, x in cells:
        for run in [(y, x + n) for n in range(length)], [(y + n, x) for n in range(length)]:
            if cells.issuperset(run):
                yield run


def _flooded(start: Iterable[Place], onward: Callable[[Place], Iterable[Place]]) -> set[Place]:
    found = set(start)
    waiting = list(found)
    while waiting:
        more = set(onward(waiting.pop())) - found
        found |= more
        waiting += more
    return found


class Reach:
    def __init__(self, grid: Grid, *, makes_specials: bool) -> None:
        self.cells: dict[Place, Cell] = {
            (y, x): cell
            for y, row in enumerate(grid)
            for x, cell in enumerate(row)
            if cell.piece != HOLE
        }
        self._makes_specials = makes_specials
        columns = [[p for p in self.cells if p[1] == x] for x in range(len(grid[0]))]
        self._under = {above: below for cells in columns for above, below in pairwise(cells)}
        self._tops = {cells[0] for cells in columns if cells}
        self.solid = self.where(lambda cell: cell.piece in (CRATE, SPREADER))
        self.blockers = self.solid | self.where(lambda cell: cell.is_locked)

    def where(self, holds: Callable[[Cell], object]) -> set[Place]:
        return {place for place, cell in self.cells.items() if holds(cell)}

    def has_swap(self, *, as_dealt: bool) -> bool:
        """On the opening board: with its fixed colours, or once a shuffle has moved them."""
        cells, loose = self.cells, self.cells.keys() - self.blockers
        pairs = [(a, b) for a in loose for b in _beside(a) if b in loose]
        if any(is_combination(cells[a], cells[b]) for a, b in pairs):
            return True
        gems = self.where(lambda cell: cell.has_colour)
        for run in _runs(set(cells) - self.solid):
            for place in loose.intersection(run):
                for mover in loose.intersection(_beside(place)).difference(run):
                    line = {*run, mover} - {place}
                    colours = {cells[each].colour for each in line} - {0}
                    if line <= gems and (len(colours) < 2 or not as_dealt):
                        return True
        return False

    @cached_property
    def lined(self) -> set[Place]:
        """The cells that a line or a blast could hit."""
        found: set[Place] = set()
        has_specials = bool(self.where(lambda cell: GEM < cell.piece <= BOMB))
        while True:
            room = self.cells.keys() - (self.solid - self._shaken(found))
            runs = list(_runs(room))
            lined = {place for run in runs for place in run}
            if has_specials or (self._makes_specials and len(lined) < 3 * len(runs)):
                return set(self.cells)
            if lined == found:
                return found
            found = lined

    @cached_property
    def clearable(self) -> set[Place]:
        return self.lined | self._shaken(self.lined)

    def _shaken(self, lined: set[Place]) -> set[Place]:
        return self.solid.intersection(near for place in lined for near in _beside(place))

    @cached_property
    def lasting(self) -> set[Place]:
        """The blockers that nothing can reach."""
        return self.blockers - self.clearable

    def _falls(self, place: Place, blockers: set[Place]) -> set[Place]:
        y, x = place
        onward = {self._under.get(place, (y + 1, x)), (y + 1, x - 1), (y + 1, x + 1)}
        return (self.cells.keys() & onward) - blockers

    def unfed(self, blockers: set[Place]) -> set[Place]:
        """The cells that no new gem could get to while these blockers stand."""
        fed = _flooded(self._tops - blockers, lambda place: self._falls(place, blockers))
        return self.cells.keys() - blockers - fed

    @cached_property
    def stuck_items(self) -> set[Place]:
        exits, lasting = self.cells.keys() - self._under, self.lasting
        room, items = self.cells.keys() - lasting, self.where(lambda cell: cell.piece == ITEM)
        emptied = self.clearable | (exits & items)
        for place in sorted(room, reverse=True):
            if self._falls(place, lasting) & emptied:
                emptied.add(place)

        def onward(place: Place) -> set[Place]:
            swaps = room.intersection(_beside(place)) if place in self.lined else set()
            return self._falls(place, lasting) & emptied | swaps

        return {item for item in items if not _flooded([item], onward) & exits}
