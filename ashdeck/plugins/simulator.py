"""A plug-in as a `Simulator`. Its code runs in workers only, never in this process."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.digest import digest_text
from ashdeck.core.errors import AshdeckError, shown
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import MAX_SEED, Outcomes, Result
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.plugins.description import Description
from ashdeck.plugins.documents import tuning_document
from ashdeck.plugins.playing import play_seeds
from ashdeck.plugins.pool import WORKERS
from ashdeck.plugins.replies import Reply, outcomes_of
from ashdeck.plugins.sources import Parcel, PluginSource

PROBE_SEEDS = tuple(pow(48_271, 1000 + 37 * index, MAX_SEED + 1) for index in range(127))
_PROBE_SECONDS = 0.1
_FEWEST_PROBE_GAMES = 3
_QUICK_SECONDS = 2e-4
_SAMPLE_BY_PACE = ((_QUICK_SECONDS, 10_000), (2e-3, 2000), (2e-2, 400), (0.2, 100), (np.inf, 30))
_SET_ORDER_HINT = (
    " Sort a set before you go through it: hash(None) varies by process on Python 3.11, and the "
    "hash of your own objects on any Python."
)


@dataclass(frozen=True)
class _Probe:
    replies: list[Reply]
    seconds_a_game: float


@dataclass(eq=False)
class PluginSimulator(Simulator):
    info: GameInfo
    description: Description
    files: PluginSource | Parcel
    """A parcel, once it has been pickled."""
    _warnings: dict[Any, list[str]] = field(default_factory=dict, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return PluginSimulator, (self.info, self.description, self._parcel)

    @cached_property
    def source(self) -> PluginSource:
        return self.files if isinstance(self.files, PluginSource) else self.files.unpack()

    @cached_property
    def default_games(self) -> int:  # type: ignore[override]
        return self.description.games or next(
            games for pace, games in _SAMPLE_BY_PACE if self._first_probe.seconds_a_game <= pace
        )

    @cached_property
    def slow(self) -> bool:  # type: ignore[override]
        declared = self.description.slow
        return self._first_probe.seconds_a_game > _QUICK_SECONDS if declared is None else declared

    @property
    def ready(self) -> bool:
        return WORKERS.has_idle(self.source)

    def prepare(self, spec: Spec) -> None:
        if not self.ready:
            with WORKERS.lease(self.source):
                pass

    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes:
        return outcomes_of(seeds, self._replies(spec, bot, seeds.tolist()))

    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        [reply] = self._replies(spec, bot, [seed])
        if reply.result is Result.ERROR:
            raise AshdeckError(f"{self.info.name} failed on seed {seed}: {reply.error}")
        return _digest(reply)

    def document(self, spec: Spec) -> dict[str, Any]:
        return tuning_document(self.info, spec)

    def warnings(self, spec: Spec) -> list[str]:
        """Replays a few seeds in another order: once for a slow game, else once a tuning."""
        key = None if self._warnings and self.slow else tuple(spec.params.values())
        if key not in self._warnings:
            found = self._replay_warnings(spec, fresh=not self._warnings)
            self._warnings[key] = found
            self._warnings[None] = self._warnings.get(None) or found
        return list(self._warnings[key] or self._warnings.get(None, []))

    def _replay_warnings(self, spec: Spec, *, fresh: bool) -> list[str]:
        is_default = spec.params == self._default_spec.params
        first = (self._first_probe if is_default else self._probe(spec)).replies
        expected = dict(zip(PROBE_SEEDS, first, strict=False))
        seeds = [*reversed(expected), *expected]
        replayed = self._replies(spec, self.info.default_bot, seeds, fresh=fresh)
        for seed, reply in zip(seeds, replayed, strict=True):
            if reply[:2] != expected[seed][:2]:
                before, after = (digest_text(_digest(r)) for r in (expected[seed], reply))
                return [
                    f"{self.info.name} is not deterministic: seed {seed} gave {shown(before, 120)} "
                    f"and then {shown(after, 120)}. Results will not repeat, and comparisons on "
                    "the same seeds are noisier. Draw all luck from the seed, keep nothing from "
                    "one game to the next, and report no clock times."
                    + (_SET_ORDER_HINT if self.source.is_python else "")
                ]
        return []

    @cached_property
    def _parcel(self) -> Parcel:
        if isinstance(self.files, Parcel):
            return self.files
        return Parcel.of(self.files, extra=WORKERS.later_reads(self.files.path))

    @cached_property
    def _default_spec(self) -> Spec:
        return Spec(id="default", params=self.description.defaults(self.info.params))

    @cached_property
    def _first_probe(self) -> _Probe:
        return self._probe(self._default_spec)

    def _probe(self, spec: Spec) -> _Probe:
        """Batches that double in size. The quickest sets the pace, as the least disturbed."""
        self.prepare(spec)
        replies: list[Reply] = []
        spent, pace = 0.0, np.inf
        while (done := len(replies)) < len(PROBE_SEEDS) and (
            spent < _PROBE_SECONDS or done < _FEWEST_PROBE_GAMES
        ):
            seeds, started = list(PROBE_SEEDS[done : 2 * done + 1]), time.perf_counter()
            replies += self._replies(spec, self.info.default_bot, seeds)
            seconds = time.perf_counter() - started
            spent, pace = spent + seconds, min(pace, seconds / len(seeds))
        return _Probe(replies, pace)

    def _replies(
        self, spec: Spec, bot: str, seeds: list[int], *, fresh: bool = False
    ) -> list[Reply]:
        values = self.description.values(self.info.params, spec.params)
        timeout = self.description.timeout
        return play_seeds(self.source, values, bot, seeds, timeout=timeout, fresh=fresh)


def _digest(reply: Reply) -> dict[str, Any]:
    ending = {"result": reply.result.name.lower(), "won": reply.result is Result.WIN}
    return dict(sorted({**reply.metrics, **ending}.items()))
