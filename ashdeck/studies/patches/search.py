"""Looks for the smallest patches that meet some goals.

Each round builds a `Model` about one tuning, and plays its leads. Those that come near are followed
up, and those that may fit are played on more games.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ashdeck.studies.patches.aim import Aim
from ashdeck.studies.patches.dials import Floats, Moved, Point, moved, size_of
from ashdeck.studies.patches.leads import leads_of
from ashdeck.studies.patches.model import NEAR, WIDE, Model
from ashdeck.studies.patches.roaming import Roaming
from ashdeck.studies.patches.trials import Depth, Trial, Trials

MOST_PATCHES = 3
_ROUNDS = 30
_IDLE_ROUNDS = 2, 4, 10
"""The search ends after so many rounds in a row that find nothing better.

The first is for a patch of one or two numbers, the second for a larger one, and the last for none.
"""
_GAIN = 0.8
"""A miss must shrink to this share of the last to count as progress."""
_CORRECTIONS, _PROMOTED = 2, 8
_FOLLOWED, _FOLLOW_STEPS, _WORTH_FOLLOWING = 4, 4, 3.0
_SETTLE_STEPS, _SETTLE_TRIES = 4, 4
_CLOSE = 2.0
_JUDGED_DEPTHS = Depth.ROUGH, Depth.CLOSER, Depth.FULL
_MORE_DIALS = 2
"""The most by which another patch may be larger than the first."""


class Search:
    """Several searches, with other weights on the goals, can share their trials."""

    def __init__(self, trials: Trials, weights: Floats | None = None) -> None:
        self.trials, self.dials, self.aim = trials, trials.dials, Aim(trials, weights)
        self.start: Point = tuple(dial.start for dial in self.dials)
        self.patches: list[Trial] = []
        """Smallest first, each on the whole sample. None moves all that another moves."""
        self._centres: list[Point] = []
        self._followed: set[Point] = set()
        self._settled: Counter[Moved] = Counter()
        self._roaming = Roaming(trials, self.aim.miss)
        self._outings = 0
        self._downhill: list[Trial] = []
        """The last round's leads, if they came nearer than its centre."""

    def run(self) -> None:
        idle, least_miss = 0, np.inf
        while len(self._centres) < _ROUNDS and (centre := self._next_centre()):
            before = self._sizes()
            self._explore(centre)
            for trial in self._promising():
                if self._is_wanted(self._moved(trial)):
                    self._settle(self._follow(trial))
            miss = min(map(self.aim.miss, self.trials.known()))
            has_gained = self._sizes() != before if self.patches else miss < _GAIN * least_miss
            idle, least_miss = (0, miss) if has_gained else (idle + 1, least_miss)
            sizes = self._sizes()
            if sizes == [0] or idle == _IDLE_ROUNDS[int(sizes[0] > 2) if sizes else -1]:
                break

    def reach(self, rounds: int) -> Trial:
        """The nearest tuning of any size, on rough samples, going on from all that was played."""
        glanced = sorted(self.trials.known(Depth.GLANCE), key=self.aim.band_miss)
        if self.aim.band_miss(self._nearest()):
            self.trials.play(trial.point for trial in glanced[:_PROMOTED])
        for _ in range(rounds):
            centre = self._best_centre(self.trials.known())
            if not centre or not self.aim.band_miss(self._nearest()):
                break
            self._explore(centre)
            self._follow(self._nearest())
        return self._nearest()

    def refined(self, trial: Trial) -> Trial:
        """The best of many rough samples is flattered, so it is moved as more games show."""
        model = Model(self.trials, trial, self._moved(trial), NEAR)
        for depth in Depth.CLOSER, Depth.FULL:
            trial = self._moved_in(trial, model, depth) or trial
        return trial

    def best_so_far(self) -> Trial:
        """The nearest tuning, where each is judged by the most games that it has played."""
        deepest = {t.point: t for depth in _JUDGED_DEPTHS for t in self.trials.known(depth)}
        ranked = self.aim.by_nearness(deepest.values())
        return next((t for t in ranked[:_FOLLOWED] if t.depth != Depth.ROUGH), ranked[0])

    @property
    def is_near(self) -> bool:
        """True if some tuning that played the whole sample may fit."""
        return any(map(self.aim.may_fit, self.trials.known(Depth.FULL)))

    def _nearest(self) -> Trial:
        return self.aim.by_nearness(self.trials.known())[0]

    def _moved(self, trial: Trial) -> Moved:
        return moved(self.dials, trial.point)

    def _sizes(self) -> list[int]:
        return [len(self._moved(trial)) for trial in self.patches[:MOST_PATCHES]]

    def _is_wanted(self, free: Moved) -> bool:
        """Whether a patch of these dials would be a new one, and among the smallest."""
        if not (sizes := self._sizes()):
            return True
        most = sizes[-1] - 1 if len(sizes) == MOST_PATCHES else sizes[0] + _MORE_DIALS
        return len(free) <= most and not any({*self._moved(p)} <= {*free} for p in self.patches)

    def _next_centre(self) -> Trial | None:
        if not self._centres and (own := self.trials.play([self.start])):
            return own[0]
        for patch in self.patches[:MOST_PATCHES]:
            if patch.point not in self._centres and (rough := self.trials.play([patch.point])):
                return rough[0]
        if self.patches:
            known = self.trials.known()
            return self._best_centre(t for t in known if self._is_wanted(self._moved(t)))
        return (
            self._best_centre(self._downhill)
            or self._best_centre(self._roamed())
            or self._best_centre(self.trials.known())
        )

    def _roamed(self) -> list[Trial]:
        """By turns, far afield on few games, and among the best so far on more."""
        self._outings += 1
        is_close = min(map(self.aim.band_miss, self.trials.known()), default=np.inf) < _CLOSE
        if is_close and self._outings % 2 == 0:
            return self._roaming.among(self._least_disproved())
        return self.trials.play(self._roaming.afield()[:_PROMOTED])

    def _least_disproved(self) -> list[Trial]:
        """Rough trials, in the order of how near each came on the most games that it has played."""
        deepest = {t.point: t for depth in _JUDGED_DEPTHS for t in self.trials.known(depth)}
        return sorted(self.trials.known(), key=lambda t: self.aim.miss(deepest[t.point]))

    def _best_centre(self, choices: Iterable[Trial]) -> Trial | None:
        """A model about a near neighbour of an earlier centre would say the same again."""
        reach = np.array([dial.last for dial in self.dials]) * NEAR[0]
        centres = np.array(self._centres).reshape(-1, len(self.dials))
        for trial in sorted(choices, key=self.aim.miss):
            if (np.abs(centres - trial.point) > reach).any(axis=1).all():
                return trial
        return None

    def _explore(self, centre: Trial) -> None:
        self._centres.append(centre.point)
        model, miss = Model(self.trials, centre, range(len(self.dials)), WIDE), self.aim.miss
        played = self.trials.play(leads_of(model, self.aim.zone(centre), self._is_wanted))
        leads = list(played)
        for _ in range(_CORRECTIONS):
            near = sorted((t for t in played if miss(t) and self._moved(t)), key=miss)
            better_half = near[: max(len(near) // 2, 1)]
            played = self.trials.play(model.corrected(t, self.aim.zone(t)) for t in better_half)
            leads += played
        self._downhill = [lead for lead in leads if miss(lead) < _GAIN * miss(centre)]

    def _promising(self) -> list[Trial]:
        """For a few sets of dials, the best tuning so far: the smallest sets first."""
        best: dict[Moved, Trial] = {}
        miss = self.aim.miss
        for trial in sorted(self.trials.known(), key=miss):
            if miss(trial) > _WORTH_FOLLOWING:
                break
            # While there is no patch, the same dials get another try from another tuning.
            if trial.point not in self._followed or self.patches:
                best.setdefault(self._moved(trial), trial)
        new = [t for s, t in best.items() if t.point not in self._followed and self._is_wanted(s)]
        likely = [trial for trial in new if self.aim.may_fit(trial)]
        others = [trial for trial in new if not self.aim.may_fit(trial)]
        others.sort(key=lambda trial: miss(trial) + len(self._moved(trial)) / 2)
        return sorted(likely + others[:_FOLLOWED], key=lambda t: (len(self._moved(t)), miss(t)))

    def _follow(self, trial: Trial) -> Trial:
        """Downhill with the dials that are moved already."""
        miss = self.aim.miss
        for _ in range(_FOLLOW_STEPS):
            self._followed.add(trial.point)
            if not self.aim.band_miss(trial) or not (free := self._moved(trial)):
                break
            model, zone = Model(self.trials, trial, free, NEAR), self.aim.zone(trial)
            tries = [model.corrected(trial, zone), model.tidiest(trial, zone)[0]]
            best = min([trial, *self.trials.play(tries)], key=miss)
            has_gained, trial = miss(best) < _GAIN * miss(trial), best
            if not has_gained:
                break
        self._followed.add(trial.point)
        return trial

    def _settle(self, trial: Trial) -> None:
        """Play a likely patch on more games, moving it as they show, and keep it if it fits."""
        free, aim = self._moved(trial), self.aim
        tries = 1 if self.patches else _SETTLE_TRIES
        if not aim.may_fit(trial) or not self._is_wanted(free) or self._settled[free] >= tries:
            return
        self._settled[free] += 1
        model = Model(self.trials, trial, free, NEAR)
        if not (closer := self._moved_in(trial, model, Depth.CLOSER)) or not aim.may_fit(closer):
            return
        found = self._moved_in(closer, model, Depth.FULL)
        if found and aim.may_fit(found) and not aim.accepts(found) and not self.patches:
            # Where a step changes every game, rough probes show little but luck.
            found = self._moved_in(found, Model(self.trials, closer, free, NEAR), Depth.FULL)
        if found and aim.accepts(found):
            own = {*self._moved(found)}
            others = [patch for patch in self.patches if not own <= {*self._moved(patch)}]
            self.patches = sorted([*others, found], key=lambda t: size_of(self.dials, t.point))

    def _moved_in(self, trial: Trial, model: Model, depth: Depth) -> Trial | None:
        """The best of a few steps towards the aim at this depth. None if the game allows none."""
        first, tried = trial.point, []
        seen: set[Point] = set()
        for _ in range(_SETTLE_STEPS):
            if seen and first not in seen:  # across a cliff, the model's tidier guess is wrong
                point = first
            else:
                guesses = model.tidiest(trial, self.aim.zone(trial))
                point = next((p for p in guesses if p not in seen or p == trial.point), first)
            if point in seen:
                break
            seen.add(point)
            tried += self.trials.play([point], depth)
            if tried:
                trial = min(tried, key=lambda one: (not self.aim.accepts(one), self.aim.miss(one)))
                if not self.aim.miss(trial):
                    break
        return trial if tried else None
