"""The ladder of bots that All skill levels draws."""

from collections.abc import Sequence

from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.lineup import MISTAKES, SEARCH, seat_path
from ashdeck.core.wording import and_list, round_percent
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME
from ashdeck.sheets.simulator import rulebook_of

_MOST_BOTS, _MOST_BESIDE_SEARCH = 6, 3
_CARELESS = 0.25


def skill_levels(game: Game) -> list[str]:
    """The bots worth seeing together: the skill levels, or an outside game's own first few."""
    is_graded = game.bots.keys() >= {*SKILL_LEVELS}
    return list(SKILL_LEVELS) if is_graded else list(game.bots)[:_MOST_BOTS]


def has_levels(game: Game) -> bool:
    return len(game.bots) > 1 or _is_topped_by_search(game)


def other_levels(game: Game, path: str, *, up_to_search: bool) -> list[Game]:
    """The game as each other level plays it, for a curve along `path`.

    With `up_to_search`, a sheet's run from random, through its own bots, to search.
    """
    if up_to_search and _is_topped_by_search(game):
        levels = _ladder(game, path)
    else:
        levels = [game.with_bot(bot) for bot in skill_levels(game)]
    by_name = {level_name(level, path): level for level in levels}
    return [level for name, level in by_name.items() if name != level_name(game, path)]


def level_name(game: Game, path: str) -> str:
    """For a legend. What the axis itself varies is left out."""
    mistakes = game.lineup.players[0].mistakes if path != MISTAKES.name else 0
    share = round_percent(MISTAKES.to_shown(mistakes))
    return f"{game.bot} bot, {share} mistakes" if mistakes else f"{game.bot} bot"


def _is_topped_by_search(game: Game) -> bool:
    return bool(rulebook_of(game) and game.bot_paths()) and SEARCH not in game.bots


def _held_seats(game: Game, path: str) -> dict[str, object]:
    """Keeps the other seats as they play now: a level against itself shows little."""
    held: dict[str, object] = {}
    for seat, player in enumerate(game.lineup.players[1:], 1):
        held[seat_path(seat)] = player.bot
        if path != MISTAKES.name:
            held[seat_path(seat, MISTAKES)] = MISTAKES.to_shown(player.mistakes)
    return held


def opponents_notice(levels: Sequence[Game]) -> str | None:
    """Whom the first seat meets, if that is the same at every level."""
    met = {tuple(player.bot for player in level.lineup.players[1:]) for level in levels}
    if len(levels) < 2 or len(met) > 1 or not (bots := met.pop()):
        return None
    return f"Each level plays the first seat, against {and_list(bots)}."


def _ladder(game: Game, path: str) -> list[Game]:
    careful = game.with_values(_held_seats(game, path) | {MISTAKES.name: 0})
    own = [bot for bot in game.bots if bot != RANDOM_BOT_NAME][:_MOST_BESIDE_SEARCH]
    random, *others = map(careful.with_bot, [RANDOM_BOT_NAME, *own, SEARCH])
    if path == MISTAKES.name:
        return [random, *others]
    return [random, others[0].with_values({MISTAKES.name: _CARELESS}), *others]
