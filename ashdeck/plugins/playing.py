"""Plays seeds on a plug-in's workers, and pins each crash or hang on the seed that caused it."""

import threading
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from ashdeck.plugins.pool import WORKERS
from ashdeck.plugins.replies import Reply, WorkerFault, failed
from ashdeck.plugins.sources import PluginSource

MAX_HANGS = 2
MAX_CRASHES = 6
_REQUEST_SEEDS = 4096
_LAST_CHANCE = 1_234_567_891
"""A seed that is tried before giving up, in case only a run of neighbouring seeds fails."""
_BRIEF_SHARE = 0.1
"""Of the timeout, for each further tuning of a plug-in that has never finished a game."""


@dataclass
class _Health:
    """How one tuning has fared, or a whole version."""

    answered: bool = False
    hangs: int = 0
    crashes: int = 0
    first_failure: str = ""
    blamed: dict[int, Reply] = field(default_factory=dict)
    last_chance_seconds: float = 0

    @property
    def hopeless(self) -> bool:
        return not self.answered and (self.hangs >= MAX_HANGS or self.crashes >= MAX_CRASHES)


_HEALTH: LRUCache[Hashable, _Health] = LRUCache(8192)
_HEALTH_LOCK = threading.Lock()


def play_seeds(
    source: PluginSource,
    values: Mapping[str, Any],
    bot: str,
    seeds: Sequence[int],
    *,
    timeout: float,
    fresh: bool = False,
) -> list[Reply]:
    """A reply a seed. `fresh` asks for a worker that has played nothing yet.

    Seeds go out in batches. A worker that fails may take finished games with it, or have been
    ended from outside, so the rest of its batch is played singly until one seed fails by itself.
    """
    version, tuning = _health(source.version), _health((source.version, bot, *values.items()))
    replies: list[Reply] = []
    singly_until, suspect = 0, -1
    while (start := len(replies)) < len(seeds):
        if seeds[start] in tuning.blamed:
            replies.append(tuning.blamed[seeds[start]])
            continue
        if tuning.hopeless or version.hopeless:
            seconds = timeout * _BRIEF_SHARE if version.hopeless else timeout
            if seconds > tuning.last_chance_seconds:
                if _answers(source, values, bot, seconds):
                    version.answered = tuning.answered = True
                tuning.last_chance_seconds = seconds
                continue
            first = tuning.first_failure or version.first_failure
            skipped = failed(f"Not played, since every game so far failed, {first}")
            return replies + [tuning.blamed.get(seed, skipped) for seed in seeds[start:]]
        is_single = start < singly_until or not (version.answered and tuning.answered)
        batch = seeds[start : start + (1 if is_single else _REQUEST_SEEDS)]
        if tuning.blamed:
            batch = batch[: next((i for i, s in enumerate(batch) if s in tuning.blamed), None)]
        try:
            with WORKERS.lease(source, fresh=fresh) as worker:
                fresh = False
                for reply in worker.play(values, bot, batch, timeout=timeout):
                    replies.append(reply)
                    version.answered = tuning.answered = True
        except WorkerFault as fault:
            if len(batch) == 1 and (fault.hung or suspect == start):
                tuning.blamed[batch[0]] = failed(str(fault))
                singly_until = 0
                for health in version, tuning:
                    health.first_failure = health.first_failure or f"like seed {batch[0]}: {fault}"
                    health.hangs += fault.hung
                    health.crashes += not fault.hung
            else:
                singly_until, suspect = max(singly_until, start + len(batch)), len(replies)
                fresh = True  # an idle worker may be as worn as the one that failed
    return replies


def note_trial(source: PluginSource, *, answered: bool) -> None:
    """The game played on loading. It is cut short, so alone it never condemns a plug-in."""
    version = _health(source.version)
    version.answered |= answered
    version.hangs = max(version.hangs, not answered)


def _answers(source: PluginSource, values: Mapping[str, Any], bot: str, seconds: float) -> bool:
    try:
        with WORKERS.lease(source) as worker:
            next(worker.play(values, bot, [_LAST_CHANCE], timeout=seconds))
    except WorkerFault:
        return False
    return True


def _health(key: Hashable) -> _Health:
    with _HEALTH_LOCK:
        return _HEALTH.setdefault(key, _Health())
