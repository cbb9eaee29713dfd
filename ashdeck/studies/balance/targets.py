"""Bands that a team wants its win rates to stay in, judged as pass, fail or insufficient."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import Field

from ashdeck.core.documents import Document, parse_versioned, read_json, to_json
from ashdeck.core.errors import InputError, prefixed, shown
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, fraction, percent, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import GAMES
from ashdeck.stats import evidence
from ashdeck.stats.targets import Judgement, judge_band
from ashdeck.studies.flags import CONFIDENCE
from ashdeck.studies.only_score import require_wins
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.simulation import failure_notice, simulate

TARGETS_VERSION = 1
MAX_TARGETS = 100
_WORDS = {"pass": "✓ Pass", "fail": "✗ Fail", "insufficient": "? Insufficient"}
_REMEDIES = {
    "fail": "Retune the game (ashdeck solve finds a value), or change the band.",
    "insufficient": "Raise games in the targets file, or widen the band.",
}
_METHOD = """\
A target passes when the whole interval of its win rate lies inside the band, and fails when the \
whole interval lies outside. Anything between is insufficient: more games would settle it. The \
intervals are widened for the number of targets, so that all of them hold together."""


@dataclass(frozen=True)
class Target:
    """The band in which one bot's win rate should stay.

    Args:
        low: The band's low end, as a fraction.
        high: Its high end.
        bot: Who plays; by default, the game's bot.
        values: Values to set first, by path.
        name: What reports call it.

    >>> import ashdeck
    >>> ashdeck.Target(0.4, 0.6, "casual", {"enemyHp": 80}).band
    '40% to 60%'
    """

    low: float
    high: float
    bot: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    name: str | None = None

    def title(self, game: Game) -> str:
        settings = "".join(f", {path} {value}" for path, value in self.values.items())
        return self.name or f"{self.bot or game.bot} bot{settings}"

    @property
    def band(self) -> str:
        return f"{round_percent(self.low)} to {round_percent(self.high)}"


@dataclass(frozen=True)
class Targets:
    """A game's targets, for `judge_targets`.

    Args:
        targets: The bands, which are judged together.
        games: How many games each is judged on; by default, the game's usual sample.

    >>> import ashdeck
    >>> ashdeck.Targets((ashdeck.Target(0.4, 0.6),)).to_document()["targets"]
    [{'low': 0.4, 'high': 0.6}]
    """

    targets: tuple[Target, ...]
    games: int | None = None

    def to_document(self) -> dict[str, Any]:
        listed = [{k: v for k, v in vars(t).items() if v or v == 0} for t in self.targets]
        games = {"games": self.games} if self.games else {}
        return {"targets_version": TARGETS_VERSION, **games, "targets": listed}

    def to_json(self) -> str:
        return to_json(self.to_document())


class _TargetEntry(Document):
    low: Any = 0
    high: Any = 1
    bot: str | None = None
    values: dict[str, Any] = {}
    name: str | None = Field(None, max_length=200)


class _TargetsFile(Document):
    targets_version: int
    games: Any = None
    targets: list[_TargetEntry] = Field(min_length=1, max_length=MAX_TARGETS)


def read_targets(path: str | Path) -> Targets:
    """Read a targets file, as Balance saves it or `Targets.to_json` writes it.

    Args:
        path: The JSON file.

    >>> import ashdeck
    >>> with open("targets.json", "w") as file:
    ...     print('{"targets_version": 1, "targets": [{"low": "40%"}]}', file=file)
    >>> ashdeck.read_targets("targets.json").targets[0].band
    '40% to 100%'
    """
    return targets_from(read_json(Path(path)))


def targets_from(document: dict[str, Any]) -> Targets:
    file, targets = parse_versioned(_TargetsFile, document, "targets_version", TARGETS_VERSION), []
    for row, entry in enumerate(file.targets, 1):
        low, high = (fraction(getattr(entry, e), f"{e} of target {row}") for e in ("low", "high"))
        if not 0 <= low < high or (low, high) == (0, 1):
            raise InputError(
                f"Target {row} runs from {shown(entry.low)} to {shown(entry.high)}. Give a band "
                "inside 0% to 100%, with the low end first, such as 40% to 60%."
            )
        targets.append(Target(low, high, entry.bot, entry.values, entry.name))
    return Targets(tuple(targets), None if file.games is None else GAMES.to_stored(file.games))


@dataclass(frozen=True)
class TargetReport:
    game: Game
    judged: tuple[tuple[Target, Judgement], ...]
    failed_games: tuple[str, ...]
    """A notice for each target in which some games failed to run."""

    @property
    def outcomes(self) -> list[str]:
        return [judgement.verdict.outcome for _, judgement in self.judged]

    @property
    def passed(self) -> bool:
        return set(self.outcomes) == {"pass"} and not self.failed_games

    @property
    def failures(self) -> list[str]:
        """A sentence, with its remedy, for each reason why it did not pass."""
        missed = [
            f"Target {target.title(self.game)}: {found.verdict.outcome}. {found.verdict.sentence} "
            + _REMEDIES[found.verdict.outcome]
            for target, found in self.judged
            if found.verdict.outcome != "pass"
        ]
        return missed + [f"{told} Mend the error named." for told in self.failed_games]

    def to_document(self) -> dict[str, Any]:
        return {"passed": self.passed, "bands": self.to_frame()}

    def __str__(self) -> str:
        met = f"{self.outcomes.count('pass')} of {counted(len(self.judged), 'target')} met."
        for outcome in "fail", "insufficient":
            if outcome in self.outcomes:
                target, judgement = self.judged[self.outcomes.index(outcome)]
                place = judgement.position if outcome == "fail" else "too near the edge of"
                wins = f"wins {percent(judgement.rate.rate)}, {place} {target.band}"
                return f"{met} {_WORDS[outcome][2:]}: {target.title(self.game)} {wins}."
        return met

    def to_frame(self) -> DataFrame:
        """One row a target."""
        return DataFrame(
            {"target": target.title(self.game), "band_low": target.low, "band_high": target.high}
            | {
                key: getattr(judgement.rate, key)
                for key in ("games", "wins", "rate", "low", "high")
            }
            | {"outcome": judgement.verdict.outcome}
            for target, judgement in self.judged
        )

    def findings(self) -> Findings:
        ranges: list[tuple[str, str, float | None, float, float]] = []
        rows = []
        for index, (target, found) in enumerate(self.judged, 1):
            title, word, rate = target.title(self.game), _WORDS[found.verdict.outcome], found.rate
            label = f"{index}. {title}: {word}"
            ranges.append((label, "Measured", rate.rate, rate.low, rate.high))
            ranges.append((label, "Target band", None, target.low, target.high))
            rows.append((title, target.band, percent(rate.rate), word, found.verdict.sentence))
        data = DataFrame(ranges, columns=["y", "series", "x", "low", "high"])
        rates = Scale("Win rate", "percent", (0, 1))
        return Findings(
            sentence=str(self),
            figures=tuple(Figure(word, str(self.outcomes.count(o))) for o, word in _WORDS.items()),
            plots=(
                Plot("interval", "Win rates and their bands", data, x=rates, y=Scale("", "text")),
            ),
            table=DataFrame(rows, columns=["Target", "Band", "Win rate", "Verdict", "Why"]),
            warnings=self.failed_games,
            method=_METHOD,
            games=sum(judgement.rate.games for _, judgement in self.judged),
        )


def judge_targets(
    game: Game,
    targets: Targets,
    *,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> TargetReport:
    """Play each target's bot and values, and judge its win rate against its band.

    Args:
        game: The game, as tuned.
        targets: From `read_targets`, or made of `Target`s.
        confidence: The level at which all the verdicts hold together.
        runner: How the games are played.

    >>> import ashdeck
    >>> wanted = ashdeck.Targets((ashdeck.Target(0.4, 0.7),), games=500)
    >>> ashdeck.judge_targets(ashdeck.load("deckbuilder", preset="boss"), wanted).passed
    True
    """
    require_wins(game, "A target")
    variants = []
    # A target that the game forbids is never left out, or the rest could pass without it.
    for row, target in enumerate(targets.targets, 1):
        with prefixed(f"Target {row}:"):
            variants.append(game.with_bot(target.bot or game.bot).with_values(target.values))
    judged, notices = [], []
    for row, (target, variant) in enumerate(zip(targets.targets, variants, strict=True), 1):
        with prefixed(f"Target {row}:"):
            counts = simulate(variant, games=targets.games, runner=runner).counts
        judgement = judge_band(
            evidence.Wins(counts.wins, counts.games),
            low=target.low,
            high=target.high,
            confidence=confidence,
            comparisons=len(variants),
        )
        judged.append((target, judgement))
        notices += [f"{target.title(game)}: {failure_notice(counts)}"] if counts.errors else []
    return TargetReport(game, tuple(judged), tuple(notices))


TARGETS = Study(
    "targets",
    "Targets: stay in a band",
    "Is each win rate inside its band?",
    judge_targets,
    samples=False,
    on_page={"targets": lambda game: Targets((Target(0.4, 0.6, game.info.default_bot),))},
)
