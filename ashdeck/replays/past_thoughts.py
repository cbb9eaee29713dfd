"""A replay's bots. Each move by hand plays the game again, so search's moves are remembered."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from cachetools import LRUCache

from ashdeck.core.game import Game
from ashdeck.core.lineup import PLAYOUTS, SEARCH
from ashdeck.core.spec import FrozenDict
from ashdeck.machine.buffers import words_of
from ashdeck.sheets.compiler.buffers import VARIABLES

_THOUGHTS: LRUCache[bytes, str] = LRUCache(50_000)
_LOCK = threading.Lock()


class Bots:
    def __init__(self, game: Game, match: Any, taken: Sequence[str]) -> None:
        """`taken` is the match's list of actions, which grows."""
        self._game, self._match, self._taken = game, match, taken
        self._is_searching = SEARCH in game.lineup.ready_made
        self._past, self._hashed = hashlib.blake2b(game.cache_key + b"%d" % match.seed), 0

    def action(self) -> str:
        if not self._is_searching:
            return self._match.bot_action()
        for action in self._taken[self._hashed :]:
            self._past.update(ascii(action).encode())
        key, self._hashed = self._past.digest()[:16], len(self._taken)
        with _LOCK:
            known = _THOUGHTS.get(key)
        if known is not None:
            self.overrule()
            return known
        action = self._match.bot_action()
        with _LOCK:
            _THOUGHTS[key] = action
        return action

    def overrule(self) -> None:
        """Let the bot draw as if it chose here, so that the same moves meet the same replies."""
        if not self._is_searching:
            self._match.overrule_bot()
            return
        state = words_of(self._match.buffer)
        header = state[:VARIABLES].copy()
        self._hasty(self._match)
        state[:VARIABLES] = header  # less any fault of the bot's formulas

    @cached_property
    def _hasty(self) -> Callable[[Any], int]:
        """Search with one playout, which leaves the bots' memory just as any budget would."""
        spec, match = self._game.spec, self._match
        values = {path: v for path, v in spec.bot_values.items() if not path.endswith(".playouts")}
        hasty = replace(spec, bot_values=FrozenDict(values | {PLAYOUTS.name: 1}))
        return match.machine.chooser(hasty, self._game.bot, match.values)
