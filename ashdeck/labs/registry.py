"""Which studies a game has, and the one call that runs any of them."""

import importlib
import importlib.util
from types import ModuleType

from ashdeck.core.errors import unknown_name
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.genre import Genre
from ashdeck.genres.registry import GENRES
from ashdeck.studies.insight.anatomy import ANATOMY
from ashdeck.studies.insight.strategy_study import strategies_study
from ashdeck.studies.study import Study, StudyResult


def studies_of(game: Game) -> dict[str, Study]:
    """By name: its genre's own, the most telling first, then the two that every game has."""
    own = _genre_lab(game)
    strategies = strategies_study(getattr(own, "STRATEGIES", None))
    common = (strategies, ANATOMY) if len(game.info.bots) > 1 else (ANATOMY, strategies)
    return {study.name: study for study in (*getattr(own, "STUDIES", ()), *common)}


def study_named(game: Game, name: str) -> Study:
    studies = studies_of(game)
    if name not in studies:
        raise unknown_name(f"{game.info.title} study", name, studies)
    return studies[name]


def lab(
    game: Game,
    study: str,
    *,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
    **options: object,
) -> StudyResult:
    """Run one of the game's studies. Options are in the units that the designer sees.

    The result has `findings()` and `to_frame()`.
    """
    chosen = study_named(game, study)
    seeds = None if games is None else Seeds.of(games, 1)
    return chosen.run(game, games=seeds, runner=runner, **chosen.settled(game, options))


def _genre_lab(game: Game) -> ModuleType | None:
    """`labs/<package>/lab.py`, which a genre need not have."""
    if not isinstance(game.simulator, Genre) or game.info.name not in GENRES:
        return None
    package = f"ashdeck.labs.{GENRES[game.info.name].package}"
    return importlib.import_module(f"{package}.lab") if importlib.util.find_spec(package) else None
