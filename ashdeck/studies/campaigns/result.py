"""What a campaign's study found: a row a level."""

from dataclasses import dataclass

from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.levels import Level, Levels
from ashdeck.studies.campaigns.playing import Played


@dataclass(frozen=True)
class LevelResult:
    level: Level
    game: Game
    played: Played
    predicted: float | None = None
    low: float | None = None
    high: float | None = None
    """The players' pass rate and its prediction interval, with a calibration."""


@dataclass(frozen=True)
class Campaign:
    game: Game
    source: Levels
    seeds: Seeds
    levels: tuple[LevelResult, ...]
    warnings: tuple[str, ...] = ()
