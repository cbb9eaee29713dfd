"""Bands that a team wants its numbers to stay in, and the file that holds them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import Field

from ashdeck.core.documents import Document, parse_versioned, read_json, to_json
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import real_param
from ashdeck.core.wording import fraction, number, round_percent
from ashdeck.engine.seeds import GAMES
from ashdeck.studies.measures.measure import ENDING, WIN_RATE

TARGETS_VERSION = 2
MAX_TARGETS = 100
MATCHUP = "matchup:"


@dataclass(frozen=True)
class Target:
    """The band in which one bot's win rate, or another measure, should stay.

    Args:
        low: The band's low end: a fraction, or an amount in the metric's units.
        high: Its high end. One end of a metric's band may be infinite.
        bot: Who plays; by default, the game's bot.
        values: Values to set first, by path.
        name: What reports call it.
        metric: A measure, as for `sweep`; or "matchup:*" for each class against the others.

    >>> import ashdeck
    >>> ashdeck.Target(0.4, 0.6, "casual", {"enemyHp": 80}).band
    '40% to 60%'
    """

    low: float
    high: float
    bot: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    name: str | None = None
    metric: str | None = None

    def title(self, game: Game) -> str:
        settings = "".join(f", {path} {value}" for path, value in self.values.items())
        measure = f", {self.metric}" if self.metric else ""
        return self.name or f"{self.bot or game.bot} bot{settings}{measure}"

    @property
    def band(self) -> str:
        return band_text(self.low, self.high, is_share=_names_a_share(self.metric))

    def to_document(self) -> dict[str, Any]:
        given = {key: value for key, value in vars(self).items() if value or value == 0}
        return {key: value for key, value in given.items() if value not in (math.inf, -math.inf)}


@dataclass(frozen=True)
class Targets:
    """A game's targets, for `judge_targets` and `balance`.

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
        """In the first version of the format, if that can hold them."""
        version = TARGETS_VERSION if any(target.metric for target in self.targets) else 1
        listed = [target.to_document() for target in self.targets]
        games = {"games": self.games} if self.games else {}
        return {"targets_version": version, **games, "targets": listed}

    def to_json(self) -> str:
        return to_json(self.to_document())


class _TargetEntry(Document):
    low: Any = None
    high: Any = None
    metric: str | None = Field(None, max_length=500)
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
        metric = (entry.metric or "").strip() or None
        if metric and file.targets_version < TARGETS_VERSION:
            raise InputError(
                f"Target {row} has the metric {shown(metric)}, which version 1 of the file cannot "
                f'hold. Write "targets_version": {TARGETS_VERSION}.'
            )
        low, high = (_shares if _names_a_share(metric) else _amounts)(entry, row)
        targets.append(Target(low, high, entry.bot, entry.values, entry.name, metric))
    return Targets(tuple(targets), None if file.games is None else GAMES.to_stored(file.games))


def band_text(low: float, high: float, *, is_share: bool) -> str:
    if is_share:
        return f"{round_percent(low)} to {round_percent(high)}"
    if math.isinf(low) or math.isinf(high):
        return f"at most {number(high)}" if math.isinf(low) else f"at least {number(low)}"
    return f"exactly {number(low)}" if low == high else f"{number(low)} to {number(high)}"


def _names_a_share(metric: str | None) -> bool:
    return metric is None or metric == WIN_RATE or metric.startswith((ENDING, MATCHUP))


def _shares(entry: _TargetEntry, row: int) -> tuple[float, float]:
    given = {"low": 0, "high": 1} | entry.model_dump(include={"low", "high"}, exclude_unset=True)
    low, high = (fraction(given[end], f"{end} of target {row}") for end in ("low", "high"))
    if not 0 <= low < high or (low, high) == (0, 1):
        raise InputError(
            f"Target {row} runs from {shown(given['low'])} to {shown(given['high'])}. Give a band "
            "inside 0% to 100%, with the low end first, such as 40% to 60%."
        )
    return low, high


def _amounts(entry: _TargetEntry, row: int) -> tuple[float, float]:
    def end(name: str, given: Any, unbounded: float) -> float:
        amount = real_param(f"{name} of target {row}", "", [])
        return unbounded if given is None else amount.to_stored(given)

    low, high = end("low", entry.low, -math.inf), end("high", entry.high, math.inf)
    if entry.low is None and entry.high is None:
        raise InputError(f"Target {row} has no band. Give its low end, its high end, or both.")
    if low > high:
        raise InputError(
            f"Target {row} runs from {shown(entry.low)} down to {shown(entry.high)}. "
            "Put the low end first, such as 5.5 to 6.5."
        )
    return low, high
