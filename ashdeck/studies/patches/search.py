"""Looks for the smallest patches that meet some goals.

Each round builds a `Model` about one tuning, and asks it which one number, which two, and so on,
would do. Leads that come near are followed up, and those that may fit are played on more games.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from ashdeck.engine.seeds import Seeds
from ashdeck.studies.patches.dials import Floats, Point, moved, size_of
from ashdeck.studies.patches.model import NEAR, WIDE, Model, Places
from ashdeck.studies.patches.trials import Depth, Trial, Trials, Zone

MOST_PATCHES = 3
_ROUNDS = 30
_IDLE_ROUNDS, _IDLE_ROUNDS_WITHOUT_A_PATCH = 2, 12
"""The search ends after so many rounds in a row that find nothing better."""
_GAIN = 0.8
"""A miss must shrink to this share of the last to count as progress."""
_LEADS, _BEAM, _CORRECTIONS = 4, 24, 2
_FOLLOWED, _FOLLOW_STEPS, _WORTH_FOLLOWING = 4, 4, 3.0
_SETTLE_STEPS, _SETTLE_TRIES = 3, 4
_CHANGE_COST = 0.1
_SCATTERED, _SCATTER_STREAM = 6, 100
_AIM, _ACCEPT, _MAYBE = (4, 0.7), (1.5, 0.5), (-1.5, 1)
"""How far inside its band a goal is to lie: in standard errors, and at most in half-widths."""
Moved = tuple[int, ...]


class Search:
    """A goal of no weight does not count. Several searches can share their trials."""

    def __init__(self, trials: Trials, weights: Floats | None = None) -> None:
        self.trials, self.dials = trials, trials.dials
        self.weights = np.ones(len(trials.low)) if weights is None else weights
        self.start: Point = tuple(dial.start for dial in self.dials)
        self.fits: list[Trial] = []
        """Each has played the whole sample."""
        self.rounds = 0
        self._centres: list[Point] = []
        self._followed: set[Point] = set()
        self._settled: Counter[Moved] = Counter()
        self._downhill: list[Trial] = []
        """The last round's leads, if they came nearer than its centre."""

    @property
    def patches(self) -> list[Trial]:
        """Smallest first. One that moves all that a smaller one moves is no other patch."""
        kept: list[Trial] = []
        for trial in sorted(self.fits, key=lambda trial: size_of(self.dials, trial.point)):
            if not any({*self._moved(other)} <= {*self._moved(trial)} for other in kept):
                kept.append(trial)
        return kept

    def run(self) -> None:
        idle, least_miss = 0, np.inf
        while self.rounds < _ROUNDS and (centre := self._next_centre()):
            before = self._sizes()
            self._explore(centre)
            for trial in self._promising():
                if self._is_wanted(self._moved(trial)):
                    self._settle(self._follow(trial))
            miss = min(map(self.miss, self.trials.known()))
            has_gained = self._sizes() != before if self.fits else miss < _GAIN * least_miss
            idle, least_miss = (0, miss) if has_gained else (idle + 1, least_miss)
            if idle == (_IDLE_ROUNDS if self.fits else _IDLE_ROUNDS_WITHOUT_A_PATCH):
                break

    def reach(self, rounds: int) -> Trial:
        """The tuning nearest to the goals, on rough samples and of any size."""
        while self.rounds < rounds and not self.is_inside(self.nearest()):
            if not (centre := self._next_centre()):
                break
            self._explore(centre)
            self._follow(self.nearest())
        return self.nearest()

    def nearest(self) -> Trial:
        return self.by_nearness(self.trials.known())[0]

    def best_so_far(self) -> Trial:
        """The nearest tuning, where each is judged by the most games that it has played."""
        deepest = {t.point: t for depth in Depth for t in self.trials.known(depth)}
        ranked = self.by_nearness(deepest.values())
        return next((t for t in ranked[:_FOLLOWED] if t.depth != Depth.ROUGH), ranked[0])

    @property
    def is_near(self) -> bool:
        """True if only luck may keep some tuning from fitting, so that no goals conflict."""
        return any(map(self._may_fit, self.trials.known(Depth.FULL)))

    def by_nearness(self, trials: Iterable[Trial]) -> list[Trial]:
        """A changed number must earn its place, by bringing the goals a little nearer."""

        def distance(trial: Trial) -> tuple[bool, float, float]:
            count, size = size_of(self.dials, trial.point)
            return not self.is_inside(trial), self.miss(trial) + _CHANGE_COST * count, size

        return sorted(trials, key=distance)

    def is_inside(self, trial: Trial) -> bool:
        return not self._zone(trial, (0, 0)).miss(trial.heights)

    def miss(self, trial: Trial) -> float:
        return float(self._aim(trial).miss(trial.heights))

    def _zone(self, trial: Trial, margin: tuple[float, float], errors: float = 1) -> Zone:
        count, most = margin
        low, high = self.trials.low, self.trials.high
        room = np.where(high - low < np.inf, (high - low) / 2, 2)
        below, above = (
            np.clip(count * errors * np.minimum(error, 1e6), -np.maximum(room, 1), most * room)
            for error in (trial.below, trial.above)
        )
        return Zone(low + below, high - above, self.weights)

    def _aim(self, trial: Trial) -> Zone:
        """Far enough inside each band to pass on a whole sample of fresh seeds."""
        share = self.trials.games_a_tuning(trial.depth) / self.trials.games_a_tuning(Depth.FULL)
        return self._zone(trial, _AIM, share**0.5)

    def _may_fit(self, trial: Trial) -> bool:
        return not self._zone(trial, _MAYBE).miss(trial.heights)

    def _moved(self, trial: Trial) -> Moved:
        return moved(self.dials, trial.point)

    def _sizes(self) -> list[int]:
        return [len(self._moved(trial)) for trial in self.patches[:MOST_PATCHES]]

    def _is_wanted(self, free: Moved) -> bool:
        """Whether a patch of these dials would be a new one, and among the smallest."""
        if len(free) > self._most_moved():
            return False
        return not any({*self._moved(fit)} <= {*free} for fit in self.fits)

    def _most_moved(self) -> int:
        sizes = self._sizes()
        if len(sizes) == MOST_PATCHES:
            return sizes[-1] - 1
        return sizes[0] + 2 if sizes else len(self.dials)

    def _next_centre(self) -> Trial | None:
        if not self._centres and (own := self.trials.play([self.start])):
            return own[0]
        for patch in self.patches[:MOST_PATCHES]:
            if patch.point not in self._centres and self._moved(patch):
                return self.trials.play([patch.point])[0]
        choices = self.trials.known()
        if self.fits:
            return self._best_centre([t for t in choices if self._is_wanted(self._moved(t))])
        # Where going downhill has stalled, it takes turns at the best so far and at a fresh start.
        return (
            self._best_centre(self._downhill)
            or self._best_centre(choices if self.rounds % 2 else [])
            or self._best_centre(self.trials.play(self._scattered()))
            or self._best_centre(choices)
        )

    def _best_centre(self, choices: Iterable[Trial]) -> Trial | None:
        return next((t for t in sorted(choices, key=self.miss) if self._is_far(t.point)), None)

    def _is_far(self, point: Point) -> bool:
        """A model about a near neighbour of an earlier centre would say the same again."""
        reach = np.array([dial.last for dial in self.dials]) * NEAR[0]
        return all((np.abs(np.subtract(centre, point)) > reach).any() for centre in self._centres)

    def _scattered(self) -> list[Point]:
        """Anywhere on the dials, with each left at its present value one time in three."""
        size = len(self.dials)
        stream = _SCATTER_STREAM + self.rounds
        draws = Seeds.sample(2 * _SCATTERED * size * size, stream=stream).array()
        luck, is_kept = draws.reshape(2, -1, size)
        points = np.where(is_kept % 3, luck % [dial.last + 1 for dial in self.dials], self.start)
        return _points(points)

    def _explore(self, centre: Trial) -> None:
        self.rounds += 1
        self._centres.append(centre.point)
        model, zone = Model(self.trials, centre, range(len(self.dials)), WIDE), self._aim(centre)
        played = self.trials.play(self._leads(model, zone))
        leads = list(played)
        for _ in range(_CORRECTIONS):
            near = [t for t in played if self.miss(t) and self._moved(t)]
            near = sorted(near, key=self.miss)[: max(len(near) // 2, 1)]
            played = self.trials.play(self._corrected(model, trial) for trial in near)
            leads += played
        self._downhill = [lead for lead in leads if self.miss(lead) < _GAIN * self.miss(centre)]

    def _leads(self, model: Model, zone: Zone) -> list[Point]:
        """For each number of dials, the choices that the model likes best."""
        every, own = tuple(range(len(self.dials))), self._moved(model.centre)
        most = min(self._most_moved(), np.count_nonzero(self.weights) + 2)
        leads, sets = [], [(place,) for place in every]
        for size in range(1, most + 1):
            if len(own) - 1 <= size <= len(own):
                sets += combinations(own, size)
            ranked = self._ranked(
                model, zone, [s for s in dict.fromkeys(sets) if self._is_wanted(s)]
            )
            fresh = [point for _, point in ranked if not self.trials.is_known(point)]
            leads += [point for point in fresh if len(moved(self.dials, point)) == size][:_LEADS]
            parents = [free for free, _ in ranked[:_BEAM]] + [own] * (len(own) == size)
            sets = [tuple(sorted({*s, more})) for s in parents for more in every if more not in s]
        for free in {own, every}:
            if len(free) > most and self._is_wanted(free):
                leads += [point for _, point in self._ranked(model, zone, [free])]
        return sorted(leads)

    def _ranked(self, model: Model, zone: Zone, sets: Sequence[Moved]) -> list[tuple[Moved, Point]]:
        if not sets:
            return []
        free, rows = np.array(sets), np.arange(len(sets))[:, None]
        starts = np.tile(self.start, (len(sets), 1))
        starts[rows, free] = np.array(model.centre.point)[free]
        both = np.vstack([starts, model.scanned(free, starts, zone)])
        points = model.solve(np.vstack([free, free]), both, zone)
        scores = (zone.miss(model.heights(points)) + model.doubt(points)).round(9)
        best: dict[Moved, Point] = {}
        for row in np.argsort(scores, kind="stable").tolist():
            best.setdefault(sets[row % len(sets)], tuple(points[row].tolist()))
        return list(best.items())

    def _corrected(self, model: Model, trial: Trial) -> Point:
        """The model's next try with the same dials, now that its error there is known."""
        point = np.array([trial.point])
        errors = trial.heights - model.heights(point)
        return _points(
            model.solve(np.array([self._moved(trial)]), point, self._aim(trial), errors)
        )[0]

    def _promising(self) -> list[Trial]:
        """For a few sets of dials, the best tuning so far: the smallest sets first."""
        best: dict[Moved, Trial] = {}
        for trial in sorted(self.trials.known(), key=self.miss):
            if self.miss(trial) > _WORTH_FOLLOWING:
                break
            free = self._moved(trial)
            # While there is no patch, the same dials get another try from another tuning.
            if trial.point not in self._followed or self.fits:
                best.setdefault(free, trial)
        new = [
            t for free, t in best.items() if t.point not in self._followed and self._is_wanted(free)
        ]
        likely = [trial for trial in new if self._may_fit(trial)]
        others = [trial for trial in new if not self._may_fit(trial)]
        others.sort(key=lambda trial: self.miss(trial) + len(self._moved(trial)) / 2)
        chosen = likely + others[:_FOLLOWED]
        return sorted(chosen, key=lambda trial: (len(self._moved(trial)), self.miss(trial)))

    def _follow(self, trial: Trial) -> Trial:
        """Downhill with the dials that are moved already."""
        for _ in range(_FOLLOW_STEPS):
            self._followed.add(trial.point)
            if self.is_inside(trial) or not (free := self._moved(trial)):
                break
            model = Model(self.trials, trial, free, NEAR)
            tries = [
                self._corrected(model, trial),
                *model.tidiest(trial, free, self._aim(trial))[:1],
            ]
            best = min([trial, *self.trials.play(tries)], key=self.miss)
            has_gained, trial = self.miss(best) < _GAIN * self.miss(trial), best
            if not has_gained:
                break
        self._followed.add(trial.point)
        return trial

    def _settle(self, trial: Trial) -> None:
        """Play a likely patch on more games, moving it as they show, and keep it if it fits."""
        free = self._moved(trial)
        tries = 1 if self.fits else _SETTLE_TRIES
        if not self._may_fit(trial) or not self._is_wanted(free) or self._settled[free] >= tries:
            return
        self._settled[free] += 1
        model = Model(self.trials, trial, free, NEAR)
        closer = self._moved_in(trial, model, free, Depth.CLOSER)
        found = closer and self._moved_in(closer, model, free, Depth.FULL)
        if closer and found and not self._is_accepted(found) and not self.fits:
            # Where a step changes every game, rough probes show little but luck.
            model = Model(self.trials, closer, free, NEAR)
            found = self._moved_in(found, model, free, Depth.FULL)
        if found and self._is_accepted(found):
            self.fits.append(found)

    def _moved_in(self, trial: Trial, model: Model, free: Moved, depth: Depth) -> Trial | None:
        """The best of a few steps towards the aim at this depth. None if it cannot fit."""
        tried = [trial] if trial.depth == depth else []
        for _ in range(_SETTLE_STEPS):
            point = model.tidiest(trial, free, self._aim(trial))[0] if free else trial.point
            if point in (one.point for one in tried):
                break
            tried += self.trials.play([point], depth)
            if not tried:
                return None
            trial = min(tried, key=lambda one: (not self._is_accepted(one), self.miss(one)))
            if not self.miss(trial):
                break
        return trial if self._may_fit(trial) else None

    def _is_accepted(self, trial: Trial) -> bool:
        return not self._zone(trial, _ACCEPT).miss(trial.heights)


def _points(rows: Places | Iterable[Places]) -> list[Point]:
    return [tuple(row) for row in np.asarray(rows).tolist()]
