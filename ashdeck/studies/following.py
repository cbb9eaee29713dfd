"""For a study with a loop of its own: follows any lineup, in samples that suit a slow bot."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from cachetools import LRUCache

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.game import Game
from ashdeck.core.spec import FrozenDict
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Bot

_FEWEST_GAMES = 10
_KEPT_MOVES = 2_000_000
_SCRIPTS: LRUCache[tuple[bytes, int], Bot] = LRUCache(_KEPT_MOVES, lambda bot: 50 + len(bot.script))
_LOCK = threading.Lock()


def thinks(game: Game) -> bool:
    """True if a seat is played by search or perfect."""
    return bool(game.lineup.ready_made)


def suited_games(game: Game, usual: int, runs: int = 1) -> int:
    """`usual`, or fewer for a bot that thinks, if the study plays the sample `runs` times."""
    if not thinks(game):
        return usual
    return min(usual, game.default_games, max(game.default_games // runs, _FEWEST_GAMES))


def with_own_bot(game: Game) -> Game:
    """For a study that picks its own bots, so that search sets none of its sizes."""
    return game if game.bot in game.bots else game.with_bot(game.info.default_bot)


def plainly_played(game: Game) -> Game:
    """With the default bot in every seat, and no mistakes."""
    return replace(
        game, bot=game.info.default_bot, spec=replace(game.spec, bot_values=FrozenDict())
    )


def followed(game: Game, seeds: Array) -> Iterator[tuple[Bot, Array]]:
    """As `followed_bots`, but a game that was thought through is not thought through again."""
    follow = cast(ThinkingMachine, game.simulator).followed_bots
    if not thinks(game):
        yield from follow(game.spec, game.bot, seeds)
        return
    for place, seed in enumerate(seeds.tolist()):
        key, one = (game.cache_key, seed), seeds[place : place + 1]
        with _LOCK:
            bot = _SCRIPTS.get(key)
        if bot is None:
            [(bot, _)] = follow(game.spec, game.bot, one)
            with _LOCK:
                if _SCRIPTS.getsizeof(bot) <= _KEPT_MOVES:
                    _SCRIPTS[key] = bot
        yield bot, one
