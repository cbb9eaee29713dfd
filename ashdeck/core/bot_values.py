"""The values under `bot.` as designers type them: in links, spec files and captions."""

from collections.abc import Mapping
from typing import Any

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game, typed_value
from ashdeck.core.lineup import SAME, Player, bot_options
from ashdeck.core.params import Choice, Number, Param
from ashdeck.core.spec import Spec

PREFIX = "bot."


def typed_bot_values(spec: Spec, seats: int) -> dict[str, Number | str]:
    """By path, those that are set, in the designer's units."""
    options, found = bot_options(seats), dict[str, Any]()
    for path, value in spec.bot_values.items():
        option: Any = options[path]
        found[path] = option.to_shown(value) if isinstance(option, Param) else value
    return found


def bot_assignments(game: Game) -> dict[str, Number | str]:
    """What turns the preset's bot values into this game's, even if the preset later changes."""
    unset = {
        path: typed_value(game, path) if path in bot_options(1) else SAME
        for path in game.origin.bot_values
    }
    return unset | typed_bot_values(game.spec, game.info.seats)


def bot_section(spec: Spec, seats: int) -> dict[str, Any]:
    """The `bot` key of a spec file, or nothing if no value is set."""
    values = {p.removeprefix(PREFIX): v for p, v in typed_bot_values(spec, seats).items()}
    return {"bot": values} if values else {}


def section_paths(section: object, seats: int) -> dict[str, Any]:
    """A spec file's `bot` key by path, with its values still unchecked."""
    if not isinstance(section, Mapping):
        raise InputError(
            f'bot is {shown(section)}. Write values such as {{"playouts": 1000}} there, '
            "and a bot's name under strategy."
        )
    known = [path.removeprefix(PREFIX) for path in bot_options(seats)]
    for key, value in section.items():
        if isinstance(value, list):
            raise InputError(f"bot.{key} is a list. A bot's own lines belong under bots.")
        if key not in known:
            raise InputError(f"bot: {unknown_name('key', key, known)}")
    return {PREFIX + key: value for key, value in section.items()}


def stored_value(option: Param | Choice, typed: object) -> Any:
    return option.to_stored(typed) if isinstance(option, Param) else typed


def who_plays(game: Game) -> str:
    """As in "search (500 playouts) against greedy (20% mistakes)"; a plain bot is its name."""
    lineup = game.lineup
    players = lineup.players if len(set(lineup.players)) > 1 else lineup.players[:1]
    first, *others = map(_told, players)
    told = f"{first} against {', '.join(others)}" if others else first
    is_aim_chosen = lineup.is_for_score and not game.info.has_only_score
    return f"{told}, playing for the score" if is_aim_chosen else told


def _told(player: Player) -> str:
    values = [f"{player.playouts:,} playout{'s' * (player.playouts > 1)}"] * bool(player.playouts)
    values += [f"{player.mistakes / 10:g}% mistakes"] * bool(player.mistakes)
    return f"{player.bot} ({', '.join(values)})" if values else player.bot
