"""The answer to "skill or luck?", and its words, charts and table."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.such_games import AnyGame, Differs, SuchGame
from ashdeck.core.wording import counted, in_points, percent, points, round_percent, short_number
from ashdeck.engine.tallies import Counts
from ashdeck.stats.means import Mean
from ashdeck.studies.mean_scores import mean_text
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.play.skill_judging import NEGLIGIBLE, Thought, Verdict, is_gain, is_loss
from ashdeck.studies.play.skill_ladder import Entrant, seated

_SEEDS_FOR_TENTHS, _WIDTH_FOR_TENTHS = 1000, 0.05
AVERAGE = "Trend, for one doubling"
VERDICTS: dict[Verdict, str] = {
    "skill": "Skill outweighs luck",
    "steady": "Skill matters, and luck never changed the best player's result",
    "both": "Skill matters, and luck may matter as much",
    "luck": "Luck outweighs skill in a single game",
    "no luck": "Skill decides, as nothing is left to chance in play",
    "no difference": "Skill made no difference",
    "unclear": "These games show no clear effect of skill",
    "backwards": "Thinking does worse than random play here",
}
_NO_EFFECT: dict[Verdict, str] = {"no difference": "to", "unclear": "on"}


@dataclass(frozen=True)
class Rung:
    entrant: Entrant
    points: Mean | None
    """Its share of wins, with a draw as a half. None in a game that has only a score."""
    score: Mean | None
    gain: Mean | None
    """Over random play, in the study's measure."""

    def to_document(self) -> dict[str, Any]:
        found = {"points": self.points, "score": self.score, "gain": self.gain}
        return {"name": self.entrant.name, **self.entrant._asdict(), **found}


@dataclass(frozen=True)
class AllLuck:
    """A game without choices needs no ladder."""

    title: str
    played_by = "chance"

    def findings(self) -> Findings:
        return Findings(sentence=f"{self.title} has no choices to make, so skill plays no part.")

    def to_frame(self) -> DataFrame:
        return DataFrame(columns=["name"])

    def to_document(self) -> dict[str, Any]:
        return {"sentence": self.findings().sentence, "verdict": "no choices", "rungs": []}


@dataclass(frozen=True, kw_only=True)
class Skill:
    rungs: tuple[Rung, ...]
    """Random play first."""
    strongest: Rung
    opponent: Entrant | None
    is_score: bool
    score_name: str
    """As in "mean gold"."""
    has_draws: bool
    has_luck: bool
    verdict: Verdict
    skill: Mean
    """What the strongest gains over random play."""
    luck: Mean
    """The standard deviation of its result in one game; against an opponent, and random's."""
    thought: Thought
    seeds: int
    counts: Counts = field(repr=False)
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def played_by(self) -> str:
        return f"each rung against {self.opponent.told}" if self.opponent else "each rung"

    def level(self, rung: Rung) -> Mean:
        found = rung.score if self.is_score else rung.points
        assert found is not None
        return found

    def __str__(self) -> str:
        return f"{self._skill_sentence()} {self._thought_sentence()}"

    def findings(self) -> Findings:
        return Findings(
            sentence=str(self),
            figures=self._figures(),
            plots=(replace(self._ladder_plot(), games=self._games()), self._thought_plot()),
            table=self._table(),
            table_games=self._games(),
            warnings=self.warnings,
            notes=self.notes,
            method=self._method(),
            games=self.counts.games,
        )

    def to_frame(self) -> DataFrame:
        """One row a rung. `mean` is in the study's measure, and `gain` is over random play."""
        return DataFrame(
            {"name": rung.entrant.name, **rung.entrant._asdict()}
            | dict(zip(("mean", "low", "high"), _ends(self.level(rung)), strict=True))
            | dict(zip(("gain", "gain_low", "gain_high"), _ends(rung.gain), strict=True))
            for rung in self.rungs
        )

    def to_document(self) -> dict[str, Any]:
        thought = self.thought
        return {
            "sentence": str(self),
            "verdict": self.verdict,
            "measure": "score" if self.is_score else "points",
            "opponent": self.opponent and self.opponent.name,
            "rungs": self.rungs,
            "strongest": self.strongest.entrant.name,
            "skill": self.skill,
            "luck": self.luck,
            "thought": {"measure": "score" if thought.is_score else "points"}
            | {name: value for name, value in vars(thought).items() if name != "is_score"},
            "seeds": self.seeds,
            "games": self.counts.games,
            "notes": (*self.warnings, *self.notes),
        }

    @property
    def _points_name(self) -> str:
        return "Wins, with a draw as half" if self.has_draws else "Win rate"

    def _skill_sentence(self) -> str:
        weak, strong = (
            _level(self.level(r), self.is_score) for r in (self.rungs[0], self.strongest)
        )
        who = self.strongest.entrant.told
        against = f"against {self.opponent.told}, " if self.opponent else ""
        if self.is_score:
            told = f"the {self.score_name} is {weak} with random play and {strong} with {who}"
        else:
            verb = "scores" if self.has_draws else "wins"
            told = f"random play {verb} {weak}, while {who} {verb} {strong}"
        helps = ", though skill helps" if self.verdict == "luck" and is_gain(self.skill) else ""
        # The table's scores may well differ.
        is_level = self.verdict in _NO_EFFECT and self.score_name and not self.is_score
        where = f" {_NO_EFFECT[self.verdict]} the win rate" if is_level else ""
        return f"{VERDICTS[self.verdict]}{helps}{where}: {against}{told}."

    def _thought_sentence(self) -> str:
        thought, is_score = self.thought, self.thought.is_score
        slope, top = thought.per_doubling, f"{thought.doublings[-1].playouts:,}"
        amount = f"{_change(slope, is_score)} ({_change_range(slope, is_score)})"
        of_score = f" the {self.score_name}" if is_score else ""
        to_score = f" to{of_score}" if is_score else ""
        if thought.trend == "unclear":
            return f"A doubling of thought makes no clear difference{to_score}: {amount}."
        if thought.trend == "falls":
            return f"More thought does worse: each doubling adds {amount}{to_score}."
        if thought.trend == "flat":
            left = thought.most_left or 0
            most = short_number(left) if is_score else in_points(left)
            adds = f"adds at most {most}{to_score}" if left else f"added nothing{to_score} here"
            return f"Going from {thought.levels_off_at:,} to {top} playouts {adds}."
        if thought.trend == "levels off":
            end = f"it levels off by {thought.levels_off_at:,} playouts"
        elif thought.trend == "rising":
            end = f"it is still rising at {top} playouts"
        else:
            end = "where it levels off is not clear"
        return f"On average a doubling of thought adds {amount}{to_score}, and {end}."

    def _figures(self) -> tuple[Figure, ...]:
        thought, luck = self.thought, self.luck.estimate
        swing = short_number(luck) if self.is_score else counted(round(100 * luck), "point")
        whose = "a result's" if self.opponent else "the best player's"
        told = (f"±{swing}", f"{whose} usual swing") if self.has_luck else ("None", "once set up")
        if self.has_luck and self.luck.low is None:
            told = "Not known", "too few games"
        by = f", {self.score_name}" if thought.is_score and not self.is_score else ""
        return (
            _change_figure("Skill: best over random", self.skill, self.is_score),
            Figure("Luck in one game", *told),
            _change_figure(f"A doubling of thought{by}", thought.per_doubling, thought.is_score),
        )

    def _games(self) -> tuple[SuchGame, ...]:
        """Each rung from the first seat, and beside random play where skill changes the end."""
        games, random = [], self.rungs[0].entrant
        below = partial(seated, entrant=random, opponent=self.opponent, seat=0)
        for row, rung in enumerate(self.rungs):
            name = rung.entrant.name
            vary = partial(seated, entrant=rung.entrant, opponent=self.opponent, seat=0)
            games.append(SuchGame(name, AnyGame(), self.seeds, row=row, vary=vary))
            if rung.entrant != random:
                label, wanted = f"{name}, beside random play", Differs(rises=True)
                games.append(SuchGame(label, wanted, self.seeds, vary=vary, against=below))
        return tuple(games)

    def _ladder_plot(self) -> Plot:
        rows = [(rung.entrant.name, *_ends(self.level(rung))) for rung in self.rungs]
        title = "From random play up" + (f", against {self.opponent.told}" if self.opponent else "")
        if self.is_score:
            return intervals_plot(title, rows, Scale(capitalised(self.score_name)))
        return intervals_plot(title, rows, Scale(self._points_name, "percent"))

    def _thought_plot(self) -> Plot:
        thought = self.thought
        rows = [
            (f"{step.playouts // 2:,} to {step.playouts:,} playouts", *_ends(step.gain))
            for step in thought.doublings
        ]
        rows.append((AVERAGE, *_ends(thought.per_doubling)))
        scale = Scale("Gain, in percentage points", "points")
        scale = Scale(f"Gain in {self.score_name}") if thought.is_score else scale
        title = "What each doubling of thought buys"
        return intervals_plot(title, rows, scale, Marker("x", 0, "No gain"))

    def _table(self) -> DataFrame:
        rows = []
        for rung in self.rungs:
            row = {"Player": rung.entrant.name}
            if rung.points:
                row[self._points_name] = _level_with_range(rung.points, False)
            if rung.score:
                row[capitalised(self.score_name)] = _level_with_range(rung.score, True)
            gain, is_score = rung.gain, self.is_score
            told = f"{_change(gain, is_score)} ({_doubt(gain, is_score)})" if gain else "0"
            rows.append(row | {"Over random play": told})
        return DataFrame(rows)

    def _method(self) -> str:
        seats = (
            f" Each plays {self.opponent.told} once from every seat, so no seat's advantage counts "
            "as skill. A draw, or running out of time, is half a win."
            if self.opponent
            else ""
        )
        whose = "those two players' results" if self.opponent else "that player's result"
        return (
            f"Every player meets the same {counted(self.seeds, 'seed')}, and gains are measured "
            f"seed by seed, with {round_percent(self.skill.confidence)} intervals.{seats} Skill is "
            "what the best player gains over random play. Luck is the standard deviation of "
            f"{whose} in one game, which includes the bots' own chance choices. One "
            "outweighs the other only if their intervals lie apart. The best is the last of "
            "the ladder, unless another is clearly better. A doubling's average gain is the slope "
            "of a straight line through search's budgets. Thought levels off where two or more "
            f"further doublings clearly add less than {round_percent(NEGLIGIBLE)} of what search "
            "gains over random play."
        )


def _ends(mean: Mean | None) -> tuple[float | None, ...]:
    return (mean.estimate, mean.low, mean.high) if mean else (None, None, None)


def _level(mean: Mean, is_score: bool, value: float | None = None) -> str:
    value = mean.estimate if value is None else value
    if is_score:
        return mean_text(mean, value)
    return percent(value, int(mean.games >= _SEEDS_FOR_TENTHS and value not in (0, 1)))


def _level_with_range(mean: Mean, is_score: bool) -> str:
    if mean.low == mean.high:
        return _level(mean, is_score)
    low, high = (_level(mean, is_score, end) for end in (mean.low, mean.high))
    return f"{_level(mean, is_score)} ({low} to {high})"


def _change(mean: Mean, is_score: bool, value: float | None = None) -> str:
    value = mean.estimate if value is None else value
    if is_score:
        return mean_text(mean, value, signed=True)
    is_fine = (mean.high or 0) - (mean.low or 0) < _WIDTH_FOR_TENTHS
    text = points(value, int(is_fine or 0 < abs(value) < 0.01))
    return f"{text} point" if text[1:] == "1" else f"{text} points"


def _change_range(mean: Mean, is_score: bool) -> str:
    if mean.low is None or mean.high is None:
        return "no interval"
    if mean.low == mean.high:
        return "on every seed"
    return " to ".join(_change(mean, is_score, end).split()[0] for end in (mean.low, mean.high))


def _change_figure(label: str, change: Mean, is_score: bool) -> Figure:
    return Figure(label, _change(change, is_score), _doubt(change, is_score))


def _doubt(change: Mean, is_score: bool) -> str:
    is_sure = is_gain(change) or is_loss(change) or change.low == change.high
    return _change_range(change, is_score) + ("" if is_sure else ", may be chance")
