"""Search at a player's elbow: it follows one game move by move, and can be asked at any point."""

import hashlib
import re
from dataclasses import replace
from typing import Any

import numpy as np

from ashdeck.bots.advice import Advice
from ashdeck.bots.mind import NO_ROW, SEARCHING
from ashdeck.bots.thinker import Seat, Thinker
from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.halting import haltable
from ashdeck.core.lineup import AIM, FOR_SCORE, FOR_WINS, SEARCH, bot_value
from ashdeck.core.spec import FrozenDict
from ashdeck.core.wording import and_list
from ashdeck.machine.buffers import Array, words_of
from ashdeck.machine.driver import LENIENT, PLAYING
from ashdeck.replays.playing_on import Trial, play_on
from ashdeck.sheets.compiler.buffers import VARIABLES
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME
from ashdeck.sheets.matches import RuleMatch


def why_no_advice(game: Game) -> str | None:
    info = game.info
    if not isinstance(game.simulator, ThinkingMachine):
        return f"{info.title} plays its own bots, so search cannot judge their moves."
    if not (info.playable or game.simulator.can_script):
        return f"{info.title} has no choices to make, so search has no moves to judge."
    if info.has_only_score and not info.score:
        return (
            f"{info.title} is neither won nor lost, and names no score, so no move is better than "
            "another. In the about sheet, set score to the variable that counts."
        )
    return None


def bot_called(name: str) -> str:
    """A name of several words would run into its sentence."""
    return f"“{name}” bot" if " " in name else f"{name} bot"


def aims_of(game: Game) -> tuple[str, ...]:
    """What moves can be judged by. The first is what search plays for in this tuning."""
    if game.info.has_only_score:
        return (FOR_SCORE,)
    aims = (FOR_WINS, FOR_SCORE) if game.info.score else (FOR_WINS,)
    return tuple(sorted(aims, key=lambda aim: aim != bot_value(game.spec, AIM)))


def checked_aim(game: Game, aim: str | None) -> str:
    aims = aims_of(game)
    if aim is not None and aim not in aims:
        raise unknown_name(f"aim of {game.info.title} called", aim, aims)
    return aim or aims[0]


class Adviser:
    """For one thread. It steps by the game's C functions, which is far quicker than a match's."""

    def __init__(self, game: Game, seed: int, playouts: int, aim: str) -> None:
        if refusal := why_no_advice(game):
            raise InputError(refusal)
        machine: Any = game.simulator
        spec = replace(game.spec, bot_values=FrozenDict({**game.spec.bot_values, AIM.name: aim}))
        self.match = machine.start(spec, game.bot, seed)
        self.state, self.memory = words_of(self.match.buffer), words_of(self.match.memory)
        self.playouts, self.outline = playouts, machine.outline(spec)
        method = machine._method(spec, self.outline)
        self._thinker = Thinker(self.outline, [Seat(SEARCHING, playouts)] * game.info.seats, method)
        self._code, self._numbers = (
            self.outline.values.code,
            self.outline.values.numbers.ctypes.data,
        )
        self._at = self.state.ctypes.data, self._numbers
        self._moves = np.empty(self.outline.most_moves, np.int64)

        bots = list(game.info.bots)
        self.searches_on = method.uses_tree and self.outline.is_pure_skill
        """True if search, which can prove results here, plays on in place of the playout bot."""
        self._bots, self._players = bots, game.lineup.players
        self._playout_style = method.playout_style
        # The bots' memory is kept as in the real game. Perfect and a script never touch it.
        styles = {SEARCH: method.playout_style} | {name: at for at, name in enumerate(bots)}
        self._styles = [styles.get(player.bot) for player in self._players]
        self._is_always_kept = isinstance(self.match, RuleMatch) or SEARCH in game.lineup.ready_made

    def restart(self, seed: int) -> None:
        self.match.seed, self.match.steps_taken = seed, 0
        self._code.reset(*self._at, seed)
        self._code.reset_memory(self.memory.ctypes.data, self._numbers, seed)

    def take(self, move: int) -> None:
        kept, style = self.memory[: self.outline.kept_memory].copy(), self._styles[self.seat]
        is_overruled = style is not None and self._answer(style, self.memory) != move
        if is_overruled and not self._is_always_kept:  # or it would recall a jump it never made
            self.memory[: len(kept)] = kept
        self._code.step(*self._at, move)
        self.match.steps_taken += 1

    @property
    def seat(self) -> int:
        return self._code.seat(*self._at) if len(self._styles) > 1 else 0

    @property
    def result(self) -> int:
        return self._code.result(*self._at)

    @property
    def sight(self) -> int:
        """Equal in positions that look the same to the seat that acts."""
        return self.outline.probes.sight(*self._at, self.seat)

    def score_label(self, seat: int) -> str | None:
        row = self.outline.score_rows[seat]
        if row == NO_ROW:
            return None
        return re.sub(r", seat \d$", "", self.match.machine.info.metrics[row].label)

    def plays_on(self, seat: int) -> str:
        """Who plays on after that seat's move, as in "if the careful bot plays on"."""
        names = [f"the {bot_called(self._bots[style])}" for style in self._styles_after(seat)]
        if self.searches_on:
            names = [SEARCH] * len(names)
        if len(set(names)) == 1:
            return f"{names[0]} plays on" + (" in every seat" if names[1:] else "")
        others = (f"{name} in seat {at}" for at, name in enumerate(names[1:], 2))
        return and_list([f"{names[0]} plays on in seat 1", *others])

    def _styles_after(self, seat: int) -> list[int]:
        """Among several seats, a move is only as good as it is against the bots that sit there."""
        players, bots = self._players, self._bots
        is_as_seated = len(players) > 1 and players[seat].bot != RANDOM_BOT_NAME
        return [
            bots.index(player.bot) if is_as_seated and player.bot in bots else self._playout_style
            for player in players
        ]

    def likeness(self, move: int) -> int:
        """Equal for moves that do the same, such as playing either of two equal cards."""
        return self.outline.probes.likeness(*self._at, move)

    def has_choice(self) -> bool:
        moves = self._legal()
        return any(self.likeness(move) != self.likeness(moves[0]) for move in moves[1:])

    def distinct_moves(self) -> int:
        return len(set(map(self.likeness, self._legal())))

    def _legal(self) -> list[int]:
        return self._moves[: self._code.legal(*self._at, self._moves.ctypes.data)].tolist()

    def move_of(self, action: str) -> int:
        if isinstance(self.match, RuleMatch):
            return self.match.move(action)
        return list(self.match.machine.actions(self.match.spec)).index(action)

    def name(self, move: int) -> str:
        """As Replay names it, to the seat that acts."""
        match = self.match
        if isinstance(match, RuleMatch):
            return match.position.move_names([move])[0]
        return match.machine.describe(match.buffer, match.values, match.spec, move)

    def advice(self) -> Advice:
        return self.match.machine.advice(self.match, self.playouts)

    def choice(self) -> int:
        """That of `advice`, for half the playouts."""
        at = self.match.seed, self.match.steps_taken
        return self._thinker.choose(self.state.copy(), self.memory.copy(), *at)

    def ends(self, move: int, worlds: int, purpose: str, *, keeps_hands: bool = False) -> Array:
        """The seat's points and score in each of some games that go on from this move.

        Every move meets the same luck for one `purpose`, and none that search's choice has met.
        """
        about = f"{purpose} {self.match.seed} {self.match.steps_taken}".encode()
        luck = int.from_bytes(hashlib.blake2b(about, digest_size=7).digest())
        trial = Trial(self.seat, move, luck, np.array(self._styles_after(self.seat)), keeps_hands)
        if self.searches_on:
            trials = (trial._replace(luck=luck + world) for world in range(worlds))
            return np.vstack([self._searched_end(each) for each in trials])
        memory = self.memory.copy()
        is_own_move = self._answer(self._playout_style, memory) == move
        return self._played_on(self.state, memory if is_own_move else self.memory, trial, worlds)

    def _played_on(self, state: Array, memory: Array, trial: Trial, worlds: int) -> Array:
        ends, values = np.empty((worlds, 2)), self.outline.values
        mind = self._thinker.mind._replace(memory=memory)
        haltable(lambda halt: play_on(state, values, mind._replace(halt=halt), trial, ends))
        return ends

    def _searched_end(self, trial: Trial) -> Array:
        """Search plays up to the last move, which is left to `play_on` for its reading of ends."""
        move = trial.move
        state, memory = self.state.copy(), self.memory.copy()
        before, at = state.copy(), (state.ctypes.data, self._numbers)
        for decisions in range(self.outline.step_limit):
            used = self.outline.probes.extent(*at)
            before[:used] = state[:used]
            self._code.step(*at, move)
            if self._code.result(*at) != PLAYING:
                break
            move = self._thinker.choose(state, memory, trial.luck, decisions)
        return self._played_on(before, memory, trial._replace(move=move), 1)

    def _answer(self, style: int, memory: Array) -> int:
        """A bot's move. Any fault of its formulas is wiped from the state."""
        header = self.state[:VARIABLES].copy()
        move = self._code.choose(*self._at, style | LENIENT, memory.ctypes.data)
        self.state[:VARIABLES] = header
        return move
