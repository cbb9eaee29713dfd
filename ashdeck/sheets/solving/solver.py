"""Solves one tuning of a sheet: first for best play, then for the chances that a lineup has."""

import hashlib
import math
from collections.abc import Mapping
from typing import NamedTuple

from ashdeck.bots.policy import Policy
from ashdeck.bots.solver.chains import NEGLIGIBLE, Chain, Poured, Shape, Unsolvable, listed
from ashdeck.bots.solver.graph import Budget, Graph, Status
from ashdeck.bots.solver.listing import EVERY_MOVE
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Result
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import Array
from ashdeck.sheets import limits
from ashdeck.sheets.compiler.buffers import Layout
from ashdeck.sheets.compiler.packing import packed
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.solving.build import RESULTS, Build, build_for
from ashdeck.sheets.solving.cache import solved_once
from ashdeck.sheets.solving.plan import TURNS, Number, Purpose
from ashdeck.sheets.solving.refusals import TooLarge, check_solvable, endless_turn, refusal

FULL = Budget(states=2_000_000, work=800_000_000)
QUICK = Budget(states=250_000, work=250_000_000)
"""For each of many tunings, while a designer waits."""
_NOT_QUICK = "That is too large to solve quickly. The command ashdeck exact takes on larger games."
_SHORT_LIMIT = 200
"""A turn limit up to here is part of the design, and best play may play for the clock."""

Seats = tuple[tuple[int, int], ...]
"""Each one's style, and its mistakes in thousandths."""


class BestPlay(NamedTuple):
    policy: Policy
    purpose: Purpose
    states: int
    work: int
    ignores_limit: bool

    @property
    def size(self) -> int:
        return self.policy.keys.nbytes + self.policy.marks.nbytes


class Chances(NamedTuple):
    results: Mapping[Result, float]
    endings: Mapping[str, float]
    means: Mapping[str, float]
    """By metric."""
    states: int
    work: int
    ignores_limit: bool
    """True if some play could meet the turn limit, and the turn is no part of a state."""
    is_endless: bool
    """True if some games go round in circles until the turn limit. They leave no means."""
    left_out: tuple[str, ...] = ()
    """The metrics whose means were asked for, and would take too many states."""


class Solver:
    """Another thread may read `states` meanwhile."""

    def __init__(self, book: Rulebook, info: GameInfo, spec: Spec, budget: Budget = FULL) -> None:
        self.book, self.info, self.spec, self.budget = book, info, spec, budget
        self._numbers, self._turn_limit = packed(book, spec), spec.params[TURN_LIMIT]
        tuning = hashlib.blake2b(self._numbers.tobytes()).digest()
        self._key = book.program.key, info.version, info.title, info.score, tuning, budget
        self._metrics = {
            each.metric.name: Number(each.variable, each.seat)
            for each in book.readings
            if each.is_metric
        } | {book.turns_name: Number(TURNS)}
        self._sizes: Array | None = None

    @property
    def states(self) -> int:
        """Of the graph that is being listed."""
        return 0 if self._sizes is None else int(self._sizes["nodes"][0])

    def best_play(self, *, is_for_score: bool) -> BestPlay:
        purpose = Purpose(is_choosing=True, score=self._score() if is_for_score else ())
        return solved_once((self._key, purpose), lambda: self._best_play(purpose))

    def chances(self, seats: Seats, best: BestPlay | None, *, means: bool = True) -> Chances:
        """`best` is for a seat that plays BY_POLICY. Without `means`, only the chief have one."""
        bots = tuple(sorted({style for style, _ in seats if style >= 0}))
        purpose = (best.purpose if best else Purpose(False))._replace(
            is_choosing=False, bots=bots, endings=len(self.book.endings)
        )
        chief = tuple(name for name in self._metrics if name in (self.info.score, self.info.length))

        def solved(names: tuple[str, ...]) -> Chances:
            key = self._key, purpose, seats, names, self.book.endings
            return solved_once(key, lambda: self._chances(purpose, seats, best, names))

        try:
            return solved(tuple(self._metrics) if means else chief)
        except TooLarge:
            return solved(chief)._replace(
                left_out=tuple(n for n in self._metrics if n not in chief)
            )

    def _score(self) -> tuple[Number, ...]:
        if not self.info.score:
            return ()
        score = self._metrics[self.info.score]
        return (score,) if score.seat is None else (score._replace(seat=0), score._replace(seat=1))

    def _best_play(self, purpose: Purpose) -> BestPlay:
        has_rival = self.info.seats > 1
        build, chain = self._listed(purpose, ((EVERY_MOVE, 0),) * self.info.seats)
        is_exact = build.counts_turns or chain.is_short
        may_stall = self._turn_limit <= _SHORT_LIMIT and (has_rival or purpose.score)
        is_chosen = (is_exact or not may_stall) and chain.choose_best(has_rival=has_rival)
        if is_chosen and (is_exact or chain.ends_in_time()):
            return BestPlay(chain.policy(build.rules), purpose, *_size(chain), not is_exact)
        if is_exact:
            raise self._refusal(Unsolvable(Status.UNSETTLED), purpose)
        del chain
        return self._best_play(purpose._replace(counts_turns=True))

    def _chances(
        self, purpose: Purpose, seats: Seats, best: BestPlay | None, names: tuple[str, ...]
    ) -> Chances:
        purpose = purpose._replace(metrics=tuple(self._metrics[name] for name in names))
        build, chain = self._listed(purpose, seats, best.policy if best else None)
        is_exact = build.counts_turns or chain.is_short
        found = chain.poured() if is_exact or chain.ends_in_time() else None
        if found and build.counts_turns and found.endless > NEGLIGIBLE:
            raise endless_turn(self.book)  # no position comes round again in a later turn
        can_count = chain.graph.size("nodes") * self._turn_limit <= self.budget.states
        if found and (is_exact or found.endless <= NEGLIGIBLE or not can_count):
            return self._told(found, names, chain, not is_exact)
        if is_exact:
            raise self._refusal(Unsolvable(Status.UNSETTLED), purpose)
        del chain
        return self._chances(purpose._replace(counts_turns=True), seats, best, names)

    def _told(self, found: Poured, names: tuple[str, ...], chain: Chain, ignores: bool) -> Chances:
        totals, is_endless = iter(found.totals.tolist()), bool(found.endless > NEGLIGIBLE)
        results = {result: next(totals) for result in RESULTS}
        results[Result.TIMEOUT] += float(found.endless)
        whole = math.fsum(results.values())  # so that what is certain comes to exactly 1
        assert abs(whole - 1) < NEGLIGIBLE
        # Nor may what is uncertain round to 1: a designer reads that as a guarantee.
        most = math.nextafter(1, 0) if sum(chance > 0 for chance in results.values()) > 1 else 1.0
        results = {result: min(chance / whole, most) for result, chance in results.items()}
        endings = {name: next(totals) / whole for name in self.book.endings}
        means = {} if is_endless else dict(zip(names, totals, strict=True))
        return Chances(results, endings, means, *_size(chain), ignores, is_endless)

    def _listed(
        self, purpose: Purpose, seats: Seats, policy: Policy | None = None
    ) -> tuple[Build, Chain]:
        check_solvable(self.book)
        build, layout = build_for(self.book.program, purpose), Layout(self.book.program)
        shape = Shape(layout.size, layout.log, layout.memory_size, limits.MAX_MOVES)
        graph = Graph.empty(self.budget, build.gains)
        self._sizes = graph.sizes
        try:
            listed(graph, build.rules, self._numbers, shape, seats, self.budget, policy)
        except Unsolvable as stop:
            raise self._refusal(stop, purpose) from None
        return build, Chain(graph, self._turn_limit, self.budget)

    def _refusal(self, stop: Unsolvable, purpose: Purpose) -> Exception:
        found = refusal(self.book, self.spec, stop, self.budget, counts_turns=purpose.counts_turns)
        return TooLarge(_NOT_QUICK) if self.budget == QUICK and type(found) is TooLarge else found


def _size(chain: Chain) -> tuple[int, int]:
    return chain.graph.size("positions"), chain.graph.size("work")
