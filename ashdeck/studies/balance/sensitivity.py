"""Which numbers matter: the change in a measure when each is nudged down and up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.changes import Change
from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Figure, Findings, Plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact
from ashdeck.core.such_games import SuchGame, with_values
from ashdeck.core.wording import counted, number, round_percent, value_column
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.rates import Rate
from ashdeck.studies.flags import CONFIDENCE, GAME, METRIC, Flag
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.measures.sampling import PairSampled
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import amount_paths, slider_range
from ashdeck.studies.tuning.notches import as_value
from ashdeck.studies.tuning.simulation import failure_notice
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import skill_paths
from ashdeck.studies.variant_games import variant_games
from ashdeck.studies.variants import (
    Standing,
    affordable_games,
    against_base,
    left_out,
    reporting_part,
    table_change,
    variant_counts,
)

SHARE = Flag("share", "rate", "How far to move each value.", default=0.1)
_CHARTED_PATHS = 12
_PAGE_SAMPLES = 50
_VARIANTS_HELD = 256  # at a time, so that memory does not grow with their number
_METHOD = """\
Every parameter and table cell is moved down and up, one at a time, by the chosen share of its \
value, and by at least one step. Each variant plays your own seeds, and the whiskers \
are intervals for that paired difference.

With so many numbers tried, some would look important by luck. "Beyond chance" allows for how many \
were tried. A small whole number such as 3 moves by a third at the least, so compare the values in \
the table as well as the bars."""


@dataclass(frozen=True)
class Nudge:
    path: str
    before: Number
    after: Number
    change: float
    """In the measure, with its interval from `low` to `high`."""
    low: float
    high: float
    beyond_chance: bool
    """After correcting for the number of nudges."""


@dataclass(frozen=True)
class Sensitivity:
    game: Game
    share: float
    win_rate: Rate
    nudges: tuple[Nudge, ...] = field(repr=False)
    """The paths with the largest change come first."""
    counts: Counts = field(repr=False)
    left_out: tuple[str, ...]
    """Why each nudge that broke one of the game's rules has no result."""
    standing: Standing = field(repr=False)
    largest: tuple[Nudge, MeasuredChange] | None = field(repr=False)
    """Of those beyond chance."""
    fallback: "Sensitivity | None" = None
    """The same by the score, if the win rate is stuck and no nudge clearly moves it."""

    def __str__(self) -> str:
        if self.fallback:
            return str(self.fallback)
        if not self.nudges:
            return "No nudge could be played, so nothing is known of what matters."
        now, name = self.standing.measured, self.standing.measure.name
        if not self.largest:
            nearer = ", or move nearer to a boundary" if now.measure.is_win_rate else ""
            return self.standing.told(
                f"No single nudge clearly moves the {name} from {now.text}. "
                f"Try a larger nudge or more games{nearer}."
            )
        top, change = self.largest
        return self.standing.told(
            f"{top.path} matters most: moving it from {number(top.before)} to {number(top.after)} "
            f"changes the {name} by {change.text}."
        )

    def to_frame(self) -> DataFrame:
        """One row a nudge."""
        return DataFrame(map(vars, self.nudges))

    def to_document(self) -> dict[str, Any]:
        found = self.standing.to_document() | {"nudges": self.nudges, "notes": self.left_out}
        return found | ({"fallback": self.fallback.to_document()} if self.fallback else {})

    def findings(self) -> Findings:
        from pandas import Categorical

        if self.fallback:
            return self.fallback.findings()
        measure = self.standing.measure
        paths = list(dict.fromkeys(nudge.path for nudge in self.nudges))
        moving = {nudge.path for nudge in self.nudges if nudge.beyond_chance}
        charted = [nudge for nudge in self.nudges if nudge.path in paths[:_CHARTED_PATHS]]
        bars = DataFrame(
            {
                "y": f"{nudge.path} ({number(nudge.before)})",
                "x": nudge.change,
                "low": nudge.low,
                "high": nudge.high,
                "series": "Raised" if nudge.after > nudge.before else "Lowered",
            }
            for nudge in charted
        )
        if charted:
            bars["series"] = Categorical(bars["series"], ["Lowered", "Raised"])
        title = f"The {counted(len(paths[:_CHARTED_PATHS]), 'number')} with the largest effect"
        change = measure.change_scale
        values = value_column(value for n in self.nudges for value in (n.before, n.after))
        rows = [
            (n.path, before, after, *(table_change(measure, v) for v in (n.change, n.low, n.high)))
            for n, before, after in zip(self.nudges, values[::2], values[1::2], strict=True)
        ]
        heading = "Change (points)" if measure.is_share else change.title
        table = DataFrame(rows, columns=["Path", "From", "To", heading, "Low", "High"])
        found = Findings(
            sentence=str(self),
            figures=(
                self.standing.measured.figure(),
                Figure("Numbers that matter", f"{len(moving):,}", f"of {len(paths):,} tried"),
                Figure("Nudge", f"±{round_percent(self.share)}", "and at least one step"),
            ),
            plots=(Plot("bar", title, bars, x=change, games=self._games(charted)),)
            if charted
            else (),
            table=table.assign(**{"Beyond chance": [n.beyond_chance for n in self.nudges]}),
            table_games=self._games(self.nudges),
            warnings=(*filter(None, [failure_notice(self.counts)]),),
            notes=self.left_out,
            method=_METHOD,
            games=self.counts.games,
        )
        return self.standing.noted(found)

    def _games(self, nudges: Sequence[Nudge]) -> tuple[SuchGame, ...]:
        rows = [
            (
                f"{self.game.param(n.path).label} {number(n.before)} → {number(n.after)}",
                with_values({n.path: n.after}),
                n.change,
            )
            for n in nudges
        ]
        return variant_games(rows, self.standing.measure, self.standing.measured.games)


def sensitivity(
    game: Game,
    *,
    share: float = SHARE.default,
    metric: str | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Sensitivity:
    """Move every parameter and table cell down and up, and rank the changes that follow.

    Args:
        game: The game, as tuned.
        share: How far to move each, as a share of its value.
        metric: What to measure in place of the win rate: "turns", "turns:p90" or "ending:timeout".
        games: A number of games for each nudge (2,000 for a quick game and bot), or `Seeds`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.sensitivity(boss, games=200).nudges[0].path
    'energyMax'
    """
    if not 0 < share <= 1:
        raise InputError(f"share is {shown(share)}. Give a share above 0 and up to 1, such as 0.1.")
    moves = [(path, value) for path in _paths(game) for value in _nudged(game, path, share)]
    if not moves:
        raise InputError(f"{game.info.title} has no parameter to vary. Give it one.")
    seeds, runner = Seeds.of(games, _usual_games(game)), runner or Runner()
    standing = Standing.of(game, metric, seeds, confidence, runner)
    refused, stopped, counts = [], [], Counts()
    nudges: list[list[tuple[Nudge, MeasuredChange | None]]] = [[] for _ in standing.measures]
    level = shared_confidence(confidence, len(moves))
    for start in range(0, len(moves), _VARIANTS_HELD):
        batch, variants, allowed = moves[start : start + _VARIANTS_HELD], [], []
        for path, value in batch:
            try:
                variants.append(game.trial(path, value))
                allowed.append((path, game.value(path), value))
            except InputError as error:
                refused.append(f"Left out {Change(path, game.value(path), value)}. {error}")
        part = reporting_part(runner, start / len(batch), len(moves) / len(batch))
        tallies, errors = against_base(game, variants, standing.measures, seeds, part)
        for found, played in zip(nudges, tallies, strict=True):
            pairs = zip(allowed, played, strict=True)
            found += (
                _judged(move, one, confidence, level) for move, one in pairs if one and one.games
            )
        counts += variant_counts(tallies[0])
        stopped += left_out(game, variants, errors)

    def ranked(standing: Standing, found: list[tuple[Nudge, MeasuredChange | None]]) -> Sensitivity:
        sizes = dict.fromkeys(_paths(game), 0.0)
        for nudge, _ in found:
            sizes[nudge.path] = max(sizes[nudge.path], abs(nudge.change))
        found.sort(key=lambda each: -sizes[each[0].path])
        clear = ((nudge, change) for nudge, change in found if change)
        largest = max(clear, key=lambda each: abs(each[0].change), default=None)
        every, notes = tuple(nudge for nudge, _ in found), (*refused, *stopped)
        return Sensitivity(game, share, standing.win_rate, every, counts, notes, standing, largest)

    result = ranked(standing, nudges[0])
    if standing.score and not result.largest:
        return replace(result, fallback=ranked(standing.by_score(), nudges[1]))
    return result


def _judged(
    move: tuple[str, Number, Number], sample: PairSampled, confidence: float, level: float
) -> tuple[Nudge, MeasuredChange | None]:
    """With its change in full, if that is clear at the stricter `level`."""
    found = sample.change(confidence)
    if found.measure.is_share:
        is_clear = found.p_value is not None and found.p_value <= 1 - level
    else:
        is_clear = found.is_clear and sample.change(level).is_clear
    nudge = Nudge(*move, found.estimate, found.low, found.high, is_clear)
    return nudge, found if is_clear else None


def _paths(game: Game) -> list[str]:
    """The bot's numbers count once the designer has set them."""
    return amount_paths(game) + [path for path in skill_paths(game) if path in game.spec.bot_values]


def _usual_games(game: Game) -> int:
    return affordable_games(game, default_curve_games(game), 2 * len(_paths(game)))


def _nudged(game: Game, path: str, share: float) -> list[Number]:
    """The value of `path` moved down and up, within its slider."""
    param, value, (low, high) = game.param(path), game.stored(path), slider_range(game, path)
    if param.is_real:
        by = max(abs(exact(value)) * exact(share), exact(param.step))
        moved = max(exact(value) - by, exact(low)), min(exact(value) + by, exact(high))
        return [as_value(param, end) for end in moved if end != exact(value)]
    size = max(round(abs(value) * share), param.step)
    ends = max(value - size, low), min(value + size, high)
    return [param.to_shown(end) for end in ends if end != value]


def _page_games(game: Game) -> int:
    """Fewer for a sheet with so many numbers that its page would otherwise take minutes."""
    games = _usual_games(game)
    if not rulebook_of(game):
        return games
    affordable = _PAGE_SAMPLES * game.default_games // (2 * max(len(_paths(game)), 1))
    return min(games, max(affordable // 100 * 100, 100))


SENSITIVITY = Study(
    "sensitivity",
    "Sensitivity: what matters",
    "Which numbers matter?",
    sensitivity,
    about=GAME,
    flags=(SHARE, METRIC),
    on_page={"games": _page_games},
)
