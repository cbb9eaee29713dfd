"""The space of purchase plans: counted, and looked up by index, without being listed."""

from collections.abc import Iterator, Sequence
from functools import cache

from ashdeck.genres.tower_defense.layout import Values
from ashdeck.genres.tower_defense.rules import purchase

Plan = tuple[int, ...]
"""The kernel's actions, in order."""
_Board = tuple[tuple[int, int], ...]
"""The level and kind of tower in each slot; (0, 0) is empty."""


def upper_bound(actions: int, depth: int) -> int:
    """Every sequence of at most `depth` actions, legal or not, the empty one included."""
    return sum(actions**length for length in range(depth + 1))


class PlanSpace:
    """The legal plans of at most `depth` purchases at `slots` that cost at most `budget`."""

    def __init__(self, values: Values, slots: Sequence[int], depth: int, budget: int) -> None:
        self._values, self._depth, self._budget = values, depth, budget
        self._kinds, self._top = int(values.towers_rows), values.top_level.tolist()
        self._price = values.price.tolist()
        self._first_actions = [int(purchase(values, slot, 0)) for slot in slots]
        self._empty: _Board = ((0, 0),) * len(slots)
        self._count = cache(self._count_afresh)
        self.size = self._count(self._empty, depth, budget)

    def plan(self, index: int) -> Plan:
        """A plan comes before those that extend it, so index 0 is the empty plan."""
        board, gold = self._empty, self._budget
        plan: list[int] = []
        while index:
            index -= 1
            for action, after, left in self._moves(board, gold):
                size = self._count(tuple(sorted(after)), self._depth - len(plan) - 1, left)
                if index < size:
                    plan.append(action)
                    board, gold = after, left
                    break
                index -= size
        return tuple(plan)

    def towers(self, plan: Plan) -> dict[int, tuple[int, int]]:
        """The level and kind at each slot, once `plan` is complete."""
        towers: dict[int, tuple[int, int]] = {}
        for action in plan:
            slot, option = divmod(action - 1, self._kinds + 1)
            level, kind = towers.get(slot, (0, option))
            towers[slot] = level + 1, kind
        return towers

    def cost(self, plan: Plan) -> int:
        return sum(sum(self._price[kind][:level]) for level, kind in self.towers(plan).values())

    def standard_form(self, plan: Plan) -> Plan:
        """Order makes no difference to what the starting gold buys, so sort that part."""
        paid = len(plan)
        while self.cost(plan[:paid]) > self._values.start_gold:
            paid -= 1
        return (*sorted(plan[:paid]), *plan[paid:])

    def _moves(self, board: _Board, gold: int) -> Iterator[tuple[int, _Board, int]]:
        for place, (level, built) in enumerate(board):
            if level and level == self._top[built]:
                continue
            for kind in [built] if level else range(self._kinds):
                if (left := gold - self._price[kind][level]) >= 0:
                    action = self._first_actions[place] + (self._kinds if level else kind)
                    yield action, (*board[:place], (level + 1, kind), *board[place + 1 :]), left

    def _count_afresh(self, board: _Board, depth: int, gold: int) -> int:
        """Slots are interchangeable for counting, so `board` comes sorted, the empty ones first."""
        if depth == 0:
            return 1
        spare = max(board.count((0, 0)) - 1, 0)
        total = 1
        for _, after, left in self._moves(board[spare:], gold):
            is_build = board[spare] == (0, 0) != after[0]
            rest = board[:spare] + tuple(sorted(after))
            total += (spare + 1 if is_build else 1) * (
                self._count(rest, depth - 1, left) if depth > 1 else 1
            )
        return total
