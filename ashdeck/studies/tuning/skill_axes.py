"""The bots' own numbers as axes, and the starting point that the same bots play."""

from dataclasses import replace

from ashdeck.core.bot_values import who_plays
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import MISTAKES, PLAYOUTS, SEARCH, bot_options, seat_path
from ashdeck.core.params import Number, Param
from ashdeck.core.wording import counted, round_percent


def is_searching(game: Game) -> bool:
    """True if ashdeck's search plays a seat, and not a bot of the game's own by that name."""
    return SEARCH in game.lineup.ready_made


def is_skill(game: Game, path: str) -> bool:
    is_of_a_bot = isinstance(path, str) and path in bot_options(game.info.seats)
    return is_of_a_bot and bool(game.simulator.ready_made_bots)


def is_playouts(game: Game, path: str) -> bool:
    return is_skill(game, path) and path.endswith("playouts")


def skill_paths(game: Game) -> list[str]:
    """Those of the bots' numbers that change how some seat plays."""
    return [path for path in game.bot_paths() if seats_moved(game, path)]


def seats_moved(game: Game, path: str) -> list[int]:
    """From 0, the seats whose play this number of the bots' decides."""
    option = PLAYOUTS if is_playouts(game, path) else MISTAKES
    moved = []
    for seat, player in enumerate(game.lineup.players):
        own = seat_path(seat, option)
        is_shared = path == option.name and own not in game.spec.bot_values
        if (path == own or is_shared) and (player.playouts or option is MISTAKES):
            moved.append(seat)
    return moved


def require_effect(game: Game, path: str) -> None:
    """Refuse an axis of skill along which every game would be the same."""
    if not is_skill(game, path) or not isinstance(bot_options(game.info.seats)[path], Param):
        return
    if not game.bot_paths():
        raise InputError(
            f"{path} changes nothing, since {game.info.title} has no choices to make. "
            "Vary one of the game's own numbers."
        )
    if seats_moved(game, path):
        return
    others = skill_paths(game)
    can_search = SEARCH not in game.info.bots and not is_searching(game)
    remedy = f"Choose the bot {SEARCH}, or vary" if can_search else "Vary"
    raise InputError(
        f"{path} changes nothing for {who_plays(game)}: only a seat that ashdeck's search plays "
        f"has playouts. {remedy} {' or '.join(others)}."
    )


def shared_skill_notice(game: Game, path: str) -> str | None:
    """Both sides growing stronger is easily read as one of them doing so."""
    if not is_skill(game, path) or len(moved := seats_moved(game, path)) < 2:
        return None
    own = seat_path(moved[-1], PLAYOUTS if is_playouts(game, path) else MISTAKES)
    remedy = f"set {own}"
    if seat_path(moved[-1]) not in game.spec.bot_values:
        remedy = f"give it a bot of its own in the sidebar, or {remedy}"
    return f"{path} moves {len(moved)} seats together. To hold one still, {remedy}."


def round_playouts(low: int, high: int) -> tuple[int, ...]:
    """The ends, and 1, 2, 5, 10, 20 and so on between: thought pays by the doubling."""
    stops = (first * 10**power for power in range(len(str(high))) for first in (1, 2, 5))
    return tuple(sorted({low, high, *(stop for stop in stops if low < stop < high)}))


def skill_words(game: Game, path: str, value: Number) -> str:
    """As in "500 playouts" or "20% mistakes"."""
    if is_playouts(game, path):
        return counted(value, "playout")
    return f"{round_percent(value)} mistakes" if value else "no mistakes"


def starting_point(game: Game, baseline: Game | None = None) -> Game:
    """The baseline, or else the preset, played as `game` is: a change is then the game's own."""
    start, values = baseline or game.reset(), game.spec.bot_values
    if start.spec.bot_values == values:
        return start
    try:
        return start.with_spec(replace(start.spec, bot_values=values))
    except InputError:  # another version of a sheet may lack a seat or a bot
        return start
