"""Plays a saved game again, on the tuning that its file holds."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from ashdeck.core.documents import parse_json
from ashdeck.core.errors import InputError, prefixed, shown
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.simulator import Match
from ashdeck.core.wording import counted
from ashdeck.replays.record_check import check_record
from ashdeck.replays.record_reading import is_record_document, read_record
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.saved_games import SavedGame, is_saved_games, read_saved_games
from ashdeck.replays.specs import from_document
from ashdeck.sheets.compiler.buffers import WINNERS
from ashdeck.sheets.matches import RuleMatch

MAX_TUNINGS = 500
MAX_SHEETS = 10
"""With different rules, each of which is compiled."""
MAX_GAMES = 20_000
MAX_MOVES = 5_000_000
SHEET_MOVE = 25
"""A sheet's move is named and logged, and so counts as this many."""
MOVES = "moves"


class _TooMuch(InputError):
    """It stops the reading, where any other error sets one game or file aside."""


@dataclass(frozen=True)
class Played:
    """A game that the simulation has confirmed."""

    saved: SavedGame
    game: Game = field(repr=False)
    tuning: str
    """Its `tuning_key`."""
    actions: tuple[str, ...] = field(repr=False)
    is_won: bool | None
    """By the player's seat. None if the game is not finished."""
    numbers: dict[str, float] = field(repr=False)
    """At its end. `moves` counts the player's own."""


@dataclass
class Confirmed:
    games: list[Played] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """One for each game that could not be confirmed."""
    unread: list[str] = field(default_factory=list)
    """One for each file that could not be read."""


def tuning_key(game: Game) -> str:
    """Equal for two games that are the same to a player, whatever their names, seeds and bots."""
    info, spec = game.info, game.spec
    params = [spec.params.get(param.name, param.default) for param in info.params]
    tables = [
        (row["name"], [row.get(column.name, column.default) for column in table.columns])
        for table in info.tables
        for row in spec.rows(table.name)
    ]
    return hashlib.blake2b(ascii((info.name, info.version, params, tables)).encode()).hexdigest()


def confirm(parcel: Parcel) -> Confirmed:
    """All files are read and weighed before any game is played, so that a refusal is quick."""
    reader, found = _Reader(), Confirmed()
    waiting: list[tuple[str, Callable[[], Played]]] = []
    for name, content in parcel.files:
        with _noted(found.unread):
            waiting += reader.games_in(name, content)
        _check_limit(len(waiting), MAX_GAMES, "games")
    for place, play in waiting:
        with _noted(found.failures, f"{place}: "):
            found.games.append(play())
    return found


@contextmanager
def _noted(problems: list[str], place: str = "") -> Iterator[None]:
    try:
        yield
    except _TooMuch:
        raise
    except InputError as error:
        problems.append(f"{place}{error}")


class _Reader:
    def __init__(self) -> None:
        self._tunings: dict[str, tuple[Game, str] | InputError] = {}
        self._sheets: set[str] = set()
        self._moves = 0

    def games_in(self, name: str, content: bytes) -> list[tuple[str, Callable[[], Played]]]:
        if is_saved_games(content):
            games = read_saved_games(content, name)
            for saved in games:
                with _noted([]):  # playing it says what is wrong
                    self._spend(self._tuning(saved.spec)[0], len(saved.actions()))
            return [(saved.place, partial(self._saved, saved)) for saved in games]
        if is_record_document(content):
            return [(name, partial(self._single, name, content))]
        raise InputError(f"{name} holds neither a prototype's saved games nor a record.")

    def _saved(self, saved: SavedGame) -> Played:
        played, match = self._play(saved, saved.actions())
        theirs, ours = parse_json(saved.digest, "Its digest"), match.digest()
        if key := next((k for k in {**ours, **theirs} if theirs.get(k) != ours.get(k)), None):
            raise InputError(
                f"{shown(key)} ends at {shown(theirs.get(key))} in the file, and at "
                f"{shown(ours.get(key))} when it is played again."
            )
        return played

    def _single(self, name: str, content: bytes) -> Played:
        record = read_record(content, name=name)
        if record.spec is None:
            raise InputError("It holds no spec, so its tuning is unknown. Check it on Replay.")
        spec = json.dumps(record.spec)
        game = self._tuning(spec)[0]
        self._spend(game, len(record.entries))
        if not (check := check_record(game, record)).passed:
            raise InputError(str(check))
        saved = SavedGame(place=name, spec=spec, seed=check.seed, sequence="", digest="")
        return self._play(saved, check.actions)[0]

    def _play(self, saved: SavedGame, actions: tuple[str, ...]) -> tuple[Played, Match]:
        game, key = self._tuning(saved.spec)
        if saved.seat >= game.info.seats:
            seats = counted(game.info.seats, "seat")
            raise InputError(f"It was played in seat {shown(saved.seat + 1)}, of {seats}.")
        match, own = game.start(saved.seed), 0
        for number, action in enumerate(actions, 1):
            own += not isinstance(match, RuleMatch) or match.position.seat == saved.seat
            with prefixed(f"Step {number:,}:"):
                match.step(action)
        numbers = _numbers(game, match, saved.seat)
        is_won = _is_won(game, match, saved.seat)
        saved = replace(saved, spec="", sequence="")
        return Played(saved, game, key, actions, is_won, numbers | {MOVES: own}), match

    def _tuning(self, spec: str) -> tuple[Game, str]:
        if spec not in self._tunings:
            _check_limit(len(self._tunings) + 1, MAX_TUNINGS, "tunings")
            try:
                game = from_document(parse_json(spec, "Its spec"), source="upload")
                self._tunings[spec] = game, tuning_key(game)
                self._sheets |= {game.info.version} if game.info.name == "rules" else set()
            except InputError as error:
                self._tunings[spec] = error
            _check_limit(len(self._sheets), MAX_SHEETS, "versions of a sheet's rules")
        if isinstance(found := self._tunings[spec], InputError):
            raise InputError(str(found))
        return found

    def _spend(self, game: Game, moves: int) -> None:
        self._moves += moves * (SHEET_MOVE if game.info.name == "rules" else 1)
        _check_limit(self._moves, MAX_MOVES, f"moves (a sheet's count as {SHEET_MOVE})")


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise _TooMuch(f"These files hold more than {limit:,} {what}. Give fewer at once.")


def _is_won(game: Game, match: Match, seat: int) -> bool | None:
    if match.result is None:
        return None
    if isinstance(match, RuleMatch) and game.info.seats > 1:
        is_decided = match.result in (Result.WIN, Result.LOSS)
        return is_decided and bool(int(match.buffer[WINNERS]) >> seat & 1)
    return match.result is Result.WIN


def _numbers(game: Game, match: Match, seat: int) -> dict[str, float]:
    """Of a variable that each seat has, the plain name is the player's own."""
    state = match.state()
    if not isinstance(match, RuleMatch):
        return {name: value for name, value in state.items() if isinstance(value, int | float)}
    numbers = {metric.name: state[metric.name] for metric in game.info.metrics}
    own = (each for each in match.book.readings if each.is_metric and each.seat == seat)
    return {match.book.variables[e.variable].name: state[e.metric.name] for e in own} | numbers
