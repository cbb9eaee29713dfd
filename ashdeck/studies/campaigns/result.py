"""What a campaign's study found: a row a level."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import check_writable, write_file
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.plugins.loading import plugin_files
from ashdeck.studies.campaigns.editing import with_values
from ashdeck.studies.campaigns.heights import Height, height_of, misses
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import Level, Levels
from ashdeck.studies.campaigns.players.audience import Audience
from ashdeck.studies.campaigns.players.report import calibration_findings, with_players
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
class Campaign:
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

    def solved_file(self) -> LevelFile:
        rows, path = {row.name: row.level.row for row in self.levels}, self.axis and self.axis.path
        values = {(rows[name], path or ""): each.value for name, each in self.changes.items()}
        return with_values(self.source, values)

    def save(self, path: str | Path) -> None:
        """Write the file of levels again, with only the solved cells changed."""
        check_destination(path, self.source.file, self.game)
        write_file(path, self.solved_file().data)

    def findings(self) -> Findings:
        from ashdeck.studies.campaigns.telling import findings_of

        return with_players(findings_of(self), self.audience)

    def to_frame(self) -> DataFrame:
        rows = [self._document(r) | {"actual": r.actual and r.actual.rate} for r in self.levels]
        return DataFrame([{k: v for k, v in row.items() if k != "skills"} for row in rows])

    def to_document(self) -> dict[str, Any]:
        return {
            "sentence": str(self),
            "bot": self.game.bot,
            "games": self.seeds.count,
            "solve": self.axis and self.axis.path,
            "levels": [self._document(row) for row in self.levels],
            **self.audience.to_document(),
            "left_out": list(self.source.left_out),
            "warnings": [*self.warnings, *calibration_findings(self.audience).warnings],
            "notes": list(self.audience.notes),
        }

    def _document(self, row: LevelResult) -> dict[str, Any]:
        """A solved level's figures are those of its new value."""
        info, solved = self.game.info, row.solved
        key = "mean" if info.has_only_score else "rate"
        own = height_of(info, solved.played) if solved else row.height
        players = solved.height if solved and row.players else (row.predicted, row.low, row.high)
        found: dict[str, Any] = {"name": row.name, "rate": None}
        found |= zip((key, f"{key}_low", f"{key}_high"), own or [None] * 3, strict=True)
        found |= zip(("predicted", "low", "high"), players, strict=True)
        found["actual"] = row.actual and row.actual.to_document()
        rate = found["rate"]
        found |= {"attempts_per_pass": 1 / rate if rate else None, "target": row.level.target}
        found |= {"value": solved and solved.value, "stands_out": self.standouts.get(row.name, [])}
        if self.axis:
            found["reached"] = None if row.level.target is None else bool(solved and solved.reached)
            found["value_before"] = solved and solved.before
            found[f"{key}_before"] = row.height and row.height.estimate
        if row.skills:
            heights = {bot: height_of(info, played) for bot, played in row.skills.items()}
            found["skills"] = {
                bot: dict(zip((key, "low", "high"), height, strict=True))
                for bot, height in heights.items()
                if height
            }
        return found

    def __str__(self) -> str:
        return self.findings().sentence

    def __repr__(self) -> str:
        return f"<Campaign: {self}>"


def check_destination(path: str | Path, file: LevelFile, game: Game) -> None:
    """It is the same kind of file, and none of the game's own."""
    path, suffix = Path(path), Path(file.name).suffix
    if path.suffix.lower() != suffix.lower():
        raise InputError(
            f"--output is {shown(str(path), 200)}, but it is a copy of {shown(file.name)}. "
            f"Give it a name that ends the same way, such as solved{suffix}."
        )
    own = [Path(game.source), *map(Path, plugin_files(game))]
    if path.is_file() and any(each.is_file() and path.samefile(each) for each in own):
        raise InputError(
            f"--output is {shown(str(path), 200)}, which is one of the game's own files. "
            "Name another file."
        )
    check_writable(path)
