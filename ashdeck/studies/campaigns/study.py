"""`ashdeck campaign`: how hard each level is, and the value that brings it to its target."""

from pathlib import Path

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.playing import play_levels, usual_games
from ashdeck.studies.campaigns.result import Campaign, LevelResult


def campaign(
    game: Game,
    levels: str | Path | LevelFile,
    *,
    players: str | Path | None = None,
    solve: str | None = None,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
) -> Campaign:
    source, seeds = read_levels(game, levels), Seeds.of(games, usual_games(game))
    played = play_levels(source.games, seeds, runner)
    rows = tuple(map(LevelResult, source.levels, source.games, played))
    return Campaign(game, source, seeds, rows, source.warnings)
