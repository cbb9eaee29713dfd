"""Which numbers matter: the change in win rate when each is nudged down and up."""

from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.changes import Change
from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact
from ashdeck.core.wording import counted, number, percent, points, round_percent, value_column
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.stats.rates import Rate
from ashdeck.studies.balance.variants import affordable_games, against_base, variant_counts
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.measure_names import measure_name, measure_title
from ashdeck.studies.only_score import require_wins
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import amount_paths, slider_range
from ashdeck.studies.tuning.notches import as_value
from ashdeck.studies.tuning.simulation import (
    failure_notice,
    paired_evidence,
    simulate,
    win_rate_figure,
)
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import skill_paths

SHARE = Flag("share", "rate", "How far to move each value.", default=0.1)
_CHARTED_PATHS = 12
_PAGE_SAMPLES = 50
_VARIANTS_HELD = 256  # at a time, so that memory does not grow with their number
_METHOD = """\
Every parameter and table cell is moved down and up, one at a time, by the chosen share of its \
value, and by at least one step. Each variant plays your own seeds, and the whiskers \
are Tango intervals for that paired difference.

With so many numbers tried, some would look important by luck. "Beyond chance" allows for how many \
were tried. A small whole number such as 3 moves by a third at the least, so compare the values in \
the table as well as the bars."""


@dataclass(frozen=True)
class Nudge:
    path: str
    before: Number
    after: Number
    change: float
    """In win rate, with its interval from `low` to `high`."""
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

    def __str__(self) -> str:
        if not self.nudges:
            return "No nudge could be played, so nothing is known of what matters."
        measure = measure_name(self.game.info)
        if not (clear := [nudge for nudge in self.nudges if nudge.beyond_chance]):
            return (
                f"No single nudge clearly moves the {measure} from {percent(self.win_rate.rate)}. "
                "Try a larger nudge or more games, or move nearer to a boundary."
            )
        top = max(clear, key=lambda nudge: abs(nudge.change))
        return (
            f"{top.path} matters most: moving it from {number(top.before)} to {number(top.after)} "
            f"changes the {measure} by {points(top.change)} points."
        )

    def to_frame(self) -> DataFrame:
        """One row a nudge."""
        return DataFrame(map(vars, self.nudges))

    def to_document(self) -> dict[str, Any]:
        return {"rate": self.win_rate.rate, "nudges": self.nudges, "notes": self.left_out}

    def findings(self) -> Findings:
        from pandas import Categorical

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
        change = Scale("Change in win rate (points)", "points")
        values = value_column(value for n in self.nudges for value in (n.before, n.after))
        rows = [
            (n.path, before, after, *(round(100 * v, 1) for v in (n.change, n.low, n.high)))
            for n, before, after in zip(self.nudges, values[::2], values[1::2], strict=True)
        ]
        table = DataFrame(rows, columns=["Path", "From", "To", "Change (points)", "Low", "High"])
        return Findings(
            sentence=str(self),
            figures=(
                win_rate_figure(self.win_rate, measure_title(self.game.info)),
                Figure("Numbers that matter", f"{len(moving):,}", f"of {len(paths):,} tried"),
                Figure("Nudge", f"±{round_percent(self.share)}", "and at least one step"),
            ),
            plots=(Plot("bar", title, bars, x=change, y=Scale("", "text")),) if charted else (),
            table=table.assign(**{"Beyond chance": [n.beyond_chance for n in self.nudges]}),
            warnings=(*filter(None, [failure_notice(self.counts)]),),
            notes=self.left_out,
            method=_METHOD,
            games=self.counts.games,
        )


def sensitivity(
    game: Game,
    *,
    share: float = SHARE.default,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Sensitivity:
    """Move every parameter and table cell down and up, and rank the changes in win rate.

    Args:
        game: The game, as tuned.
        share: How far to move each, as a share of its value.
        games: A number of games for each nudge (2,000 for a quick game and bot), or `Seeds`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.sensitivity(boss, games=200).nudges[0].path
    'energyMax'
    """
    require_wins(game, "Sensitivity")
    if not 0 < share <= 1:
        raise InputError(f"share is {shown(share)}. Give a share above 0 and up to 1, such as 0.1.")
    moves = [(path, value) for path in _paths(game) for value in _nudged(game, path, share)]
    if not moves:
        raise InputError(f"{game.info.title} has no parameter to vary. Give it one.")
    seeds, runner = Seeds.of(games, _usual_games(game)), runner or Runner()
    base = simulate(game, games=seeds, confidence=confidence, runner=runner)
    allowed, played, refused = [], [], []
    stopped: list[str] = []
    for start in range(0, len(moves), _VARIANTS_HELD):
        batch, variants = moves[start : start + _VARIANTS_HELD], []
        for path, value in batch:
            try:
                variants.append(game.trial(path, value))
                allowed.append((path, value))
            except InputError as error:
                refused.append(f"Left out {Change(path, game.value(path), value)}. {error}")
        part = _reporting_part(runner, start / len(batch), len(moves) / len(batch))
        tallies, notes = against_base(game, variants, seeds, part)
        played += tallies
        stopped += notes
    nudges, largest = [], dict.fromkeys(_paths(game), 0.0)
    for (path, value), pairs in zip(allowed, played, strict=True):
        if pairs.games:
            found = paired_evidence(pairs).difference(confidence)
            is_clear = found.p_value <= (1 - confidence) / len(allowed)
            ends = game.value(path), value
            nudges.append(Nudge(path, *ends, found.estimate, found.low, found.high, is_clear))
            largest[path] = max(largest[path], abs(found.estimate))
    nudges.sort(key=lambda nudge: -largest[nudge.path])
    left_out = (*refused, *stopped)
    return Sensitivity(game, share, base.win_rate, tuple(nudges), variant_counts(played), left_out)


def _paths(game: Game) -> list[str]:
    """The bot's numbers count once the designer has set them."""
    return amount_paths(game) + [path for path in skill_paths(game) if path in game.spec.bot_values]


def _usual_games(game: Game) -> int:
    return affordable_games(game, default_curve_games(game), 2 * len(_paths(game)))


def _reporting_part(runner: Runner, parts_done: float, parts: float) -> Runner:
    """A runner for one of several like parts of a study, whose progress is that of the whole."""

    def report(done: int, total: int) -> None:
        runner.report(round(parts_done * total) + done, round(parts * total))

    return replace(runner, progress=report)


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
    flags=(SHARE,),
    on_page={"games": _page_games},
)
