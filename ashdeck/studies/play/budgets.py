"""How long search thinks in a study of strong play, chosen by counts and never by the clock."""

from dataclasses import replace

from ashdeck.core.game import Game
from ashdeck.core.lineup import AIM, PLAYOUTS, SEARCH
from ashdeck.core.params import Choice
from ashdeck.core.spec import FrozenDict

_USUAL = 512, 256, 128, 64, 32
_SMALL = 128
_FLOOR, _FEWEST_GAMES, _STRETCH = 20, 4, 3
_OFFERED = 32, 64, 128, 256, 512, 1024, 2048, 4096


def played_by(game: Game, bot: str, playouts: int | None = None) -> Game:
    """With that bot in every seat, making no mistakes. Of the bot's values only the aim is kept."""
    aim = FrozenDict((path, v) for path, v in game.spec.bot_values.items() if path == AIM.name)
    alone = replace(game, spec=replace(game.spec, bot_values=aim)).with_bot(bot)
    return alone.with_values({PLAYOUTS.name: playouts}) if playouts else alone


def suited_playouts(game: Game, wanted_games: int) -> int:
    """The designer's own number, or else the most at which a usual sample has that many games.

    Half as many will do for a small budget, at which search is still weak.
    """
    if PLAYOUTS.name in game.spec.bot_values:
        return int(game.spec.bot_values[PLAYOUTS.name])
    for playouts in _USUAL:
        wanted = wanted_games if playouts > _SMALL else wanted_games // 2
        if played_by(game, SEARCH, playouts).default_games >= wanted:
            return playouts
    return _USUAL[-1]


def usual_games(game: Game) -> int:
    """`default_games`, which may go below its usual floor where even that would take minutes."""
    playouts = max(player.playouts for player in game.lineup.players)
    if not playouts or game.default_games > _FLOOR:
        return game.default_games
    affordable = _STRETCH * played_by(game, SEARCH, 1).default_games // playouts
    return min(game.default_games, max(affordable, _FEWEST_GAMES))


def playouts_field(label: str, usual: int) -> Choice:
    options = tuple(map(str, sorted({*_OFFERED, usual})))
    return Choice("playouts", label, options=options, default=str(usual), help=PLAYOUTS.help)


def has_choices(game: Game) -> bool:
    return game.info.playable or game.simulator.can_script


def without_search(game: Game, study: str) -> str | None:
    """Why ashdeck's own search cannot play this game. `study` is the subject of a sentence."""
    if SEARCH not in game.simulator.ready_made_bots:
        return (
            f"{study} needs search, which cannot play a plug-in such as {game.info.title}. "
            "Compare its own bots in the lab's strategies study."
        )
    if SEARCH in game.bots and has_choices(game):
        return (
            f"{study} needs ashdeck's search, but {game.info.title} has a bot of its own called "
            f"{SEARCH}. Give that bot another name."
        )
    return None
