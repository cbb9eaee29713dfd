"""Who plays each seat, and how well: the paths that begin with `bot.`.

`Game.bot` and the values `bot.playouts` and `bot.mistakes` hold for every seat. `bot.seat2` names
another bot for that seat, and `bot.seat2.playouts` gives it a value of its own.
"""

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.info import SCRIPT_BOT, GameInfo
from ashdeck.core.params import Choice, Param
from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.core.wording import counted

SEARCH, PERFECT = "search", "perfect"
PLAYOUTS = Param(
    "bot.playouts",
    "Playouts a decision",
    1,
    100_000,
    help="How many games search imagines before each move. More is stronger, and slower.",
    slider=(20, 2000),
    step=20,
    default=500,
)
MISTAKES = Param(
    "bot.mistakes",
    "Share of random moves",
    0,
    1000,
    help="The share of its decisions that the bot makes at random, from 0 to 1.",
    step=25,
    decimals=3,
    default=0,
)
SAME = "same"
"""What a seat has when it follows the first."""
FOR_WINS, FOR_SCORE = "win", "score"
AIM = Choice(
    "bot.aim",
    "Plays for",
    options=(FOR_WINS, FOR_SCORE),
    default=FOR_WINS,
    help="Whether search and perfect play for the most wins, or for the highest mean score.",
)


class Player(NamedTuple):
    bot: str
    playouts: int
    """0 for any bot but search."""
    mistakes: int
    """In thousandths."""


class Lineup(NamedTuple):
    """All that the bot's name and values decide. Values that change nothing leave no trace."""

    players: tuple[Player, ...]
    """One a seat."""
    ready_made: frozenset[str]
    """Those of its bots that are not the game's own."""
    is_for_score: bool

    @property
    def is_plain(self) -> bool:
        """True if one of the game's own bots plays every seat, and makes no mistakes."""
        return not self.ready_made and set(self.players) == {Player(self.players[0].bot, 0, 0)}


def seat_path(seat: int, option: Param | None = None) -> str:
    """For a seat from 0: the path of its bot, or of one of that bot's values."""
    if seat == 0 and option:
        return option.name
    return f"bot.seat{seat + 1}" + (option.name.removeprefix("bot") if option else "")


@functools.cache
def bot_options(seats: int) -> Mapping[str, Param | Choice]:
    """By path. A seat's bot is a `Choice` without options, since those are the game's."""
    options: list[Param | Choice] = [PLAYOUTS, MISTAKES, AIM]
    for seat in range(1, seats):
        options.append(Choice(seat_path(seat), f"Seat {seat + 1}'s bot", default=SAME))
        options += [
            replace(each, name=seat_path(seat, each), label=f"Seat {seat + 1}: {each.label}")
            for each in (PLAYOUTS, MISTAKES)
        ]
    return {option.name: option for option in options}


def bot_value(spec: Spec, option: Param | Choice) -> Any:
    """As stored. A seat without a value of its own has the first seat's."""
    shared = "bot." + option.name.rpartition(".")[2]
    return spec.bot_values.get(option.name, spec.bot_values.get(shared, option.default))


def lineup_of(info: GameInfo, spec: Spec, bot: str) -> Lineup:
    options, players = bot_options(info.seats), []
    for seat in range(info.seats):
        name = str(spec.bot_values.get(seat_path(seat)) or bot)
        playouts, mistakes = (
            bot_value(spec, options[seat_path(seat, each)]) for each in (PLAYOUTS, MISTAKES)
        )
        is_searching = name == SEARCH and name not in info.bots
        players.append(Player(name, playouts if is_searching else 0, mistakes))
    ready_made = frozenset(player.bot for player in players) - {*info.bots, SCRIPT_BOT}
    is_for_score = info.has_only_score or bot_value(spec, AIM) == FOR_SCORE
    return Lineup(tuple(players), ready_made, is_for_score and bool(ready_made))


def check_seat_exists(info: GameInfo, path: str) -> None:
    seat = re.match(r"bot\.seat([0-9]{1,9})\b", path)
    if seat and int(seat[1]) > info.seats:
        raise InputError(
            f"{shown(path)} is for seat {int(seat[1])}, but {info.title} has "
            f"{counted(info.seats, 'seat')}. Leave it out."
        )
    if seat and int(seat[1]) == 1:
        raise InputError(
            f"{shown(path)} is not a path. The first seat has the game's bot, "
            f"{PLAYOUTS.name} and {MISTAKES.name}: set those."
        )


def checked_bot_values(
    info: GameInfo, values: Mapping[str, Any], ready_made: Collection[str]
) -> FrozenDict:
    """A frozen copy in the declared order, or an error that names the first fault."""
    options = bot_options(info.seats)
    for path in values:
        if not ready_made:
            raise InputError(
                f"{info.title} plays its own bots, so ashdeck cannot set {path}. Leave it out."
            )
        if path not in options:
            check_seat_exists(info, path)
            raise unknown_name("parameter", path, options)
    checked = {}
    for path, option in options.items():
        if path not in values:
            continue
        checked[path] = value = values[path]
        if isinstance(option, Param):
            checked[path] = option.check_stored(value, path)
        elif value not in (names := [*dict.fromkeys(option.options or (*info.bots, *ready_made))]):
            kind = "aim" if option.options else "bot"
            raise InputError(f"{path}: {unknown_name(kind, value, names)}")
    if checked.get(AIM.name) == FOR_SCORE and not info.score:
        raise InputError(
            f"{AIM.name} is {FOR_SCORE}, but {info.title} has no score. "
            f"Name one in the about sheet, or use {FOR_WINS}."
        )
    return FrozenDict(checked)


def seated(
    info: GameInfo, seats: Sequence[str], known: Collection[str]
) -> tuple[str, dict[str, str]]:
    """From a BOT or ROW:BOT a seat: the first seat's bot, and the values that seat the rest."""
    if not 1 <= len(seats) <= info.seats:
        raise InputError(
            f"{info.title} has {counted(info.seats, 'seat')}, and {len(seats)} were named. "
            + (f"Name from 1 to {info.seats}." if info.seats > 1 else "Name one.")
        )
    values, bots = dict[str, str](), list[str]()
    for seat, typed in enumerate(seats):
        row, bot = _row_and_bot(typed.strip(), known)
        bots.append(bot)
        if row and not info.seat_params:
            raise InputError(
                f"Seat {seat + 1} is {shown(typed)}, but {info.title} has no table called "
                f"{PLAYERS}. Name the bot alone."
            )
        values |= {info.seat_params[seat]: row} if row else {}
    bots += bots[-1:] * (info.seats - len(bots))
    others = {seat_path(n): "" if bot == bots[0] else bot for n, bot in enumerate(bots) if n}
    return bots[0], values | others


def _row_and_bot(typed: str, known: Collection[str]) -> tuple[str, str]:
    """Either name may itself hold a colon."""
    for bot in sorted(known, key=len, reverse=True):
        row = typed.removesuffix(bot).rstrip()
        if typed.endswith(bot) and (not row or row.endswith(":")):
            return row.removesuffix(":").strip(), bot
    raise unknown_name("bot", typed.rpartition(":")[2].strip(), known)
