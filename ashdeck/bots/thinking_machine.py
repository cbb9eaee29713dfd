"""A `Machine` that can also be played by search, with mistakes, and by a bot a seat."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from ashdeck.bots.advice import Advice, advise
from ashdeck.bots.mind import SCRIPTED, SEARCHING, SOLVED
from ashdeck.bots.outline import Outline
from ashdeck.bots.pilot import method_for
from ashdeck.bots.policy import Policy
from ashdeck.bots.thinker import Method, Seat, Thinker
from ashdeck.core.errors import InputError
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.lineup import (
    AIM,
    FOR_SCORE,
    PERFECT,
    PLAYOUTS,
    SEARCH,
    Player,
    bot_value,
    lineup_of,
)
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.wording import counted
from ashdeck.machine.buffers import Array, words_of
from ashdeck.machine.driver import Batch, Bot
from ashdeck.machine.machine import Machine
from ashdeck.machine.match import KernelMatch
from ashdeck.machine.native import Values

_PLAIN_GAMES_A_TRIAL_GAME = 20
_SAMPLES = 10_000, 5000, 2000, 1000, 500, 200, 100, 50, 20
_SAMPLE_EFFORT = 6_000_000_000
"""Steps, of about a nanosecond each, in the playouts of a sample."""
_LONG_GAME_EFFORT = 2 * _SAMPLE_EFFORT
_LONG_GAMES = 4


class ThinkingMachine(Machine):
    ready_made_bots = FrozenDict(
        {SEARCH: "Imagines many games before each move, seeing only what its seat sees."}
    )

    @abstractmethod
    def outline(self, spec: Spec) -> Outline: ...

    @abstractmethod
    def effort(self, spec: Spec) -> tuple[float, float]:
        """About how many decisions and steps a usual game has. Not timed, so all machines agree."""

    def policy(self, spec: Spec, *, is_for_score: bool) -> Policy | None:
        """Best play, for a machine that offers the perfect bot."""
        return None

    def is_plain(self, spec: Spec, bot: str) -> bool:
        """True if the kernel's own `choose` plays this lineup."""
        is_own = bot in self.info.bots and not spec.bot_values
        return is_own or lineup_of(self.info, spec, bot).is_plain

    def sample_size(self, spec: Spec, bot: str) -> int:
        if not (a_game := self._search_effort(spec, bot)):
            return self.default_games
        if a_game > _LONG_GAME_EFFORT:
            return _LONG_GAMES
        affordable = min(_SAMPLE_EFFORT / a_game, self.default_games)
        return next((games for games in _SAMPLES if games <= affordable), _SAMPLES[-1])

    def bot_warnings(self, spec: Spec, bot: str) -> list[str]:
        if (a_game := self._search_effort(spec, bot)) <= _LONG_GAME_EFFORT:
            return []
        playouts = max(player.playouts for player in lineup_of(self.info, spec, bot).players)
        quick = max(int(playouts * _SAMPLE_EFFORT / a_game) // 10 * 10, 10)
        remedy = f"Set {PLAYOUTS.name} to {quick}" if quick < playouts else "Shorten the game"
        return [
            f"With {counted(playouts, 'playout')} a decision, search thinks long over each game "
            f"of {self.info.title}. {remedy} for a quicker answer."
        ]

    def _search_effort(self, spec: Spec, bot: str) -> float:
        """The steps in one game's playouts, each of which is half a game on average."""
        if self.is_plain(spec, bot):
            return 0
        players = lineup_of(self.info, spec, bot).players
        playouts = sum(player.playouts for player in players) / len(players)
        return playouts and playouts * math.prod(self.effort(spec)) / 2

    def thinker(self, spec: Spec, bot: str, values: Values | None = None) -> Thinker:
        lineup, outline = lineup_of(self.info, spec, bot), self.outline(spec)
        seats = [self.seat_of(player) for player in lineup.players]
        is_searching = any(seat.style == SEARCHING for seat in seats)
        method = self._method(spec, outline) if is_searching else Method()
        is_solved = PERFECT in lineup.ready_made
        policy = self.policy(spec, is_for_score=lineup.is_for_score) if is_solved else None
        script = self.script(spec)
        return Thinker(outline, seats, method, script=script, values=values, policy=policy)

    def seat_of(self, player: Player) -> Seat:
        if player.bot in self.info.bots:
            return Seat(list(self.info.bots).index(player.bot), 0, player.mistakes)
        return Seat({SCRIPT_BOT: SCRIPTED, PERFECT: SOLVED}.get(player.bot, SEARCHING), *player[1:])

    def _method(self, spec: Spec, outline: Outline) -> Method:
        is_for_score = self.is_for_score(spec)
        return method_for(self.info, outline, self.trial_games, is_for_score=is_for_score)

    def is_for_score(self, spec: Spec) -> bool:
        return self.info.has_only_score or bot_value(spec, AIM) == FOR_SCORE

    @property
    def trial_games(self) -> int:
        """Those that each of the game's own bots plays, for search to choose among them."""
        return self.default_games // _PLAIN_GAMES_A_TRIAL_GAME

    def playout_bot(self, spec: Spec) -> str:
        """The game's own bot with which search finishes its imagined games."""
        return list(self.info.bots)[self._method(spec, self.outline(spec)).playout_style]

    def bot(self, spec: Spec, name: str) -> Bot:
        if not self.is_plain(spec, name):
            raise InputError(
                "This study can follow only one of the game's own bots, without mistakes. "
                f"Choose from {', '.join(self.info.bots)}, and set bot.mistakes to 0."
            )
        return super().bot(spec, name)

    def followed_bots(self, spec: Spec, bot: str, seeds: Array) -> Iterator[tuple[Bot, Array]]:
        """For a study's own loop: the bot with all the seeds, or a script of moves for each."""
        if self.is_plain(spec, bot):
            yield self.bot(spec, bot), seeds
            return
        thinker = self.thinker(spec, bot)
        for place, seed in enumerate(seeds):
            yield Bot(0, thinker.moves(seed)), seeds[place : place + 1]

    def played(self, spec: Spec, bot: str, seeds: Array) -> Batch:
        if self.is_plain(spec, bot):
            return super().played(spec, bot, seeds)
        return self.thinker(spec, bot).play(seeds)[0]

    def chooser(self, spec: Spec, bot: str, values: Any) -> Callable[[KernelMatch], int]:
        if self.is_plain(spec, bot):
            return super().chooser(spec, bot, values)
        thinker = self.thinker(spec, bot, values if isinstance(values, Values) else None)
        return lambda match: thinker.choose(*_moment(match))

    def advice(self, match: KernelMatch, playouts: int) -> Advice:
        """For the seat that acts in a match that goes on, whichever bot plays it."""
        outline = self.outline(match.spec)
        seats = [Seat(SEARCHING, playouts)] * self.info.seats
        thinker = Thinker(outline, seats, self._method(match.spec, outline))
        seat = self.kernel.seat(match.buffer, match.values) if self.info.seats > 1 else 0
        return advise(thinker, list(self.info.bots), seat, *_moment(match))


def _moment(match: KernelMatch) -> tuple[Array, Array, int, int]:
    return words_of(match.buffer), words_of(match.memory), match.seed, match.steps_taken
