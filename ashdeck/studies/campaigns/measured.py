"""What was measured of a campaign: a row a level."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.studies.campaigns.heights import Height, height_of, misses
from ashdeck.studies.campaigns.levels import Level, Levels
from ashdeck.studies.campaigns.players.audience import Audience
from ashdeck.studies.campaigns.players.results import Actual
from ashdeck.studies.campaigns.playing import Played
from ashdeck.studies.campaigns.solving import Solved
from ashdeck.studies.campaigns.standouts import LUCK, is_all_luck, spikes_and_dips
from ashdeck.studies.tuning.axis import Axis


@dataclass(frozen=True)
class LevelResult:
    """A level as the table has it. What solving made of it is in `solved`."""

    level: Level
    game: Game
    played: Played
    predicted: float | None = None
    low: float | None = None
    high: float | None = None
    """The players' pass rate and its prediction interval, with a calibration."""
    skills: Mapping[str, Played] = field(default_factory=dict)
    """By bot, if all skills played."""
    solved: Solved | None = None
    actual: Actual | None = None
    """What real players did, if the level is live."""

    @property
    def name(self) -> str:
        return self.level.name

    @property
    def rate(self) -> float | None:
        return None if self.game.info.has_only_score else self.played.rate

    @cached_property
    def height(self) -> Height | None:
        """The bot's. None if the level could not be played."""
        return height_of(self.game.info, self.played)

    @property
    def players(self) -> Height | None:
        """The prediction, in a game whose targets are pass rates."""
        if self.predicted is None or self.low is None or self.high is None:
            return None
        return None if self.rate is None else Height(self.predicted, self.low, self.high)

    @property
    def judged(self) -> Height | None:
        """What a target is held against: real players, else predicted ones, else the bot."""
        if self.actual and self.rate is not None:
            return Height(self.actual.rate, self.actual.low, self.actual.high)
        return self.players or self.height

    @property
    def is_off_target(self) -> bool:
        height, target = self.judged, self.level.target
        return bool(height and target is not None and misses(self.game.info, height, target))


@dataclass(frozen=True, repr=False)
class MeasuredLevels:
    """A campaign's numbers. `Campaign` adds their words, their JSON and the solved file."""

    game: Game
    source: Levels
    seeds: Seeds
    levels: tuple[LevelResult, ...]
    warnings: tuple[str, ...] = ()
    axis: Axis | None = None
    """What was solved for."""
    audience: Audience = field(default_factory=Audience)
    """The real players: the `fit`, its `calibration` and the `funnel`."""

    @cached_property
    def standouts(self) -> dict[str, list[str]]:
        """By level's name: "spike" or "dip", unless its target asks for that, and "luck"."""
        info, found = self.game.info, dict[str, list[str]]()
        rows = [(row, row.height) for row in self.levels if row.height]
        marks = spikes_and_dips([height for _, height in rows], is_share=not info.has_only_score)
        for place, (row, _) in enumerate(rows):
            is_meant = row.level.target is not None and not row.is_off_target
            kinds = [marks[place]] if place in marks and not is_meant else []
            skills = [h for played in row.skills.values() if (h := height_of(info, played))]
            kinds += [LUCK] if not info.has_only_score and is_all_luck(skills) else []
            found |= {row.name: kinds} if kinds else {}
        return found

    @cached_property
    def counts(self) -> Counts:
        return sum((row.played.counts for row in self.levels), Counts())

    @property
    def changes(self) -> dict[str, Solved]:
        """By level's name, the answers that differ from the table."""
        solved = {row.name: row.solved for row in self.levels if row.solved}
        return {name: each for name, each in solved.items() if each.value != each.before}
