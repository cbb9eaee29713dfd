"""How much a curve or a map plays unasked. One usual sample of search takes seconds."""

from ashdeck.core.game import Game
from ashdeck.core.lineup import PLAYOUTS
from ashdeck.studies.following import thinks
from ashdeck.studies.tuning.skill_axes import is_playouts, is_searching

CURVE_POINTS, _COSTLY_CURVE_POINTS = 65, 9
_MOST_CURVE_GAMES = 2000
_FEWEST_GAMES, _FEWEST_SEARCH_CELL_GAMES = 20, 10


def curve_points(game: Game) -> int:
    return _COSTLY_CURVE_POINTS if thinks(game) else CURVE_POINTS


def usual_games(game: Game, *paths: str) -> int:
    """The game's usual sample. Along playouts, that of their middle, wherever the slider is."""
    middles = {path: PLAYOUTS.default for path in paths if is_playouts(game, path)}
    return (game.with_values(middles) if middles else game).default_games


def default_curve_games(game: Game, *paths: str) -> int:
    """Games a point for a curve that is redrawn at every move of a slider."""
    usual = usual_games(game, *paths)
    if is_searching(game):
        usual = max(usual // 4, min(usual, _FEWEST_GAMES))
    return min(usual, _MOST_CURVE_GAMES)


def default_cell_games(game: Game, *paths: str) -> int:
    usual = usual_games(game, *paths)
    fewest = _FEWEST_SEARCH_CELL_GAMES if is_searching(game) else _FEWEST_GAMES
    return max(usual // 10, min(usual, fewest))
