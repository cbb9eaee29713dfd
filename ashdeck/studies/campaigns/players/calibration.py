"""A calibration: all that is needed to predict the players from the bots, as a stored file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, FiniteFloat, model_validator

from ashdeck.core.documents import Document, parse_versioned, read_json, to_json
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, percent, round_percent, short_number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.calibration import Floats, Line, Recipe
from ashdeck.studies.campaigns.players.scope import Scope
from ashdeck.studies.campaigns.players.skills import Skill, bots_results

Reading = Literal["rate", "length", "score"]

VERSION_KEY, VERSION = "calibration_version", 1
READINGS: tuple[Reading, ...] = ("rate", "length", "score")
"""In the order of the bots' results."""
RULES_CHANGED = (
    "The rules have changed since the bots were fitted to your players, so the fit may no longer "
    "hold. Calibrate again once players have met the new rules."
)
_WORDS = {"rate": "pass rate", "length": "mean length", "score": "mean score"}


@dataclass(frozen=True)
class Forecast:
    """The players' pass rate on one level, with its 95% prediction interval."""

    rate: float
    low: float
    high: float
    outside: tuple[str, ...] = ()
    """How the level differs from all that were fitted. The interval does not allow for that."""

    def __str__(self) -> str:
        return f"{percent(self.rate, 0)} ({percent(self.low, 0)} to {percent(self.high, 0)})"

    def holds(self, rate: float) -> bool:
        return self.low <= rate <= self.high


class Share(Skill):
    share: float = Field(gt=0, le=1)

    @property
    def skill(self) -> Skill:
        return Skill(bot=self.bot, mistakes=self.mistakes, playouts=self.playouts)


class Term(Document):
    """One of the bots' results. A rate enters as its log-odds."""

    reads: Reading
    centre: FiniteFloat
    scale: FiniteFloat = Field(gt=0)
    slope: FiniteFloat
    lowest: FiniteFloat
    highest: FiniteFloat
    """Over the live levels, as a plain rate or mean."""

    def stray(self, value: float) -> str | None:
        if self.lowest <= round(value, 9) <= self.highest:
            return None
        write = percent if self.reads == "rate" else short_number
        span = f"{write(self.lowest)} to {write(self.highest)}"
        return f"the bots' {_WORDS[self.reads]} is {write(value)} (live levels: {span})"


class Calibration(Document):
    calibration_version: int = VERSION
    game: str
    levels: int = Field(ge=1)
    games: int = Field(ge=1, le=10**9)
    """The bots' games a level."""
    held_out_error: float = Field(ge=0, le=1)
    baseline_error: float = Field(ge=0, le=1)
    bots: tuple[Share, ...] = Field(min_length=1, max_length=2)
    floor: float = Field(gt=0, lt=0.5)
    intercept: FiniteFloat
    terms: tuple[Term, ...] = Field(min_length=1, max_length=3)
    spread: tuple[tuple[FiniteFloat, ...], ...]
    margin: FiniteFloat = Field(ge=0)
    scope: Scope

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        size = len(self.terms) + 1
        if [len(row) for row in self.spread] != [size] * size:
            raise ValueError(f"spread should have {size} rows of {size} numbers")
        return self

    def __str__(self) -> str:
        return reading_text(self.bots, [term.reads for term in self.terms])

    def to_document(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def to_json(self) -> str:
        return to_json(self.to_document())

    def cautions(self, game: Game) -> list[str]:
        """Raises `InputError` if it cannot be used with this game at all."""
        for share in self.bots:
            if share.bot not in game.all_bots:
                raise InputError(
                    f"The calibration needs the bot {shown(share.bot)}, which "
                    f"{game.info.title} does not have. Calibrate again."
                )
        if self.game != game.info.name:
            return [
                f"The calibration was made for the game {shown(self.game)}, and this is "
                f"{shown(game.info.name)}. Unless it was only renamed, calibrate again."
            ]
        return [RULES_CHANGED] if self.scope.rules != game.info.version else []

    def forecast(
        self, games: Sequence[Game], seeds: Seeds | None = None, runner: Runner | None = None
    ) -> list[Forecast | None]:
        """For each tuning; None where the bots could not play it."""
        skills = [share.skill for share in self.bots]
        results = bots_results(skills, games, seeds or Seeds.sample(self.games), runner)
        blend = tuple((place, share.share) for place, share in enumerate(self.bots))
        recipe = Recipe(blend, tuple(READINGS.index(term.reads) for term in self.terms))
        bounds = np.transpose(self._line().predict(recipe.features(results, self.floor))).tolist()
        return [
            None if np.isnan(rate) else Forecast(rate, low, high, self._outside(game, read))
            for game, read, (rate, low, high) in zip(
                games, recipe.read(results), bounds, strict=True
            )
        ]

    def _outside(self, game: Game, read: Floats) -> tuple[str, ...]:
        of_bots = map(Term.stray, self.terms, read.tolist())
        return *self.scope.strays(game).values(), *filter(None, of_bots)

    def _line(self) -> Line:
        centres, scales, slopes = np.transpose([(t.centre, t.scale, t.slope) for t in self.terms])
        slopes = np.array([self.intercept, *slopes])
        return Line(centres, scales, slopes, np.array(self.spread), self.margin)


def reading_text(bots: Sequence[Share], reads: Sequence[str]) -> str:
    """As in "the pass rate and mean length of the casual bot"."""
    who = and_list(f"{each.skill} ({round_percent(each.share)})" for each in bots)
    who = f"a mix of {who}" if len(bots) > 1 else str(bots[0].skill)
    return f"the {and_list(_WORDS[name] for name in reads)} of {who}"


def calibration_from(document: dict[str, Any]) -> Calibration:
    """From its own file, or from the whole JSON of the campaign that fitted it."""
    if "calibration" in document:
        fit = document["calibration"]
        if not isinstance(fit, dict) or not isinstance(fit.get("model"), dict):
            raise InputError(
                "This campaign's JSON holds no calibration. Use that of a run with --players, in "
                "which the bots predicted the players."
            )
        document = fit["model"]
    try:
        return parse_versioned(Calibration, document, VERSION_KEY, VERSION)
    except InputError as error:
        raise InputError(f"The calibration cannot be read: {error}") from None


def read_calibration(source: "str | Path | Calibration") -> Calibration:
    return source if isinstance(source, Calibration) else calibration_from(read_json(Path(source)))
