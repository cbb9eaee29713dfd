"""`balance`: the search, the check on fresh seeds, and the study's declaration."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import Cancelled, InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.wording import and_list, counted, number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds, fresh_seeds
from ashdeck.stats.rates import z_value
from ashdeck.studies.balance.goals import Goals
from ashdeck.studies.balance.target_report import TargetReport, tallies_of
from ashdeck.studies.balance.targets import Targets, read_targets
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.patches.choosing import chosen_axes
from ashdeck.studies.patches.conflicts import Clash, clashes, compromise
from ashdeck.studies.patches.dials import Dial, Point, dials_of, values_at
from ashdeck.studies.patches.patch import Conflict, Patch, TradeOff
from ashdeck.studies.patches.result import Balance
from ashdeck.studies.patches.search import MOST_PATCHES, Search
from ashdeck.studies.patches.trials import Depth, OutOfGames, Trials
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis

BUDGET = Param("budget", "Budget", 0, 10**15)
_MOST_CHECKED = 5
_USUAL_SAMPLES = 30
"""About how many whole samples a search plays, for its progress."""


def balance(
    game: Game,
    targets: Targets | str | Path,
    axis: Sequence[Axis | str] | Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    budget: int | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Balance:
    """Find up to three small patches that meet every target, or else the targets that conflict.

    The result has `fits`, `conflicts`, and `patches`, each with its `values` and patched `game`.
    Ctrl-C or the runner's `cancel` ends the search, and its best so far is checked and returned.

    Args:
        game: The game, as tuned.
        targets: The bands, or the path of a targets file.
        axis: The numbers that may move, each as for `sweep`. By default, those that matter most.
        games: The sample on which a patch is judged, or `Seeds`. By default, the targets' own.
        budget: The most games that the search may play. The check on fresh seeds is extra.
        confidence: The level at which a patch's verdicts hold together.
        runner: How the games are played.

    >>> import ashdeck
    >>> wanted = ashdeck.Targets((ashdeck.Target(0.7, 0.8),))
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.balance(boss, wanted, ["enemyHp=80:120", "energyMax=1:5"]).patches[0].values
    {'enemyHp': 100}
    """
    z_value(confidence)
    goals = Goals.of(
        game, targets if isinstance(targets, Targets) else read_targets(targets), games
    )
    axes = [axis] if isinstance(axis, Axis | str) else list(axis or ())
    runner = runner or Runner()
    trials = Trials(game, goals, runner, None if budget is None else BUDGET.to_stored(budget))
    named = dials_of(game, axes)
    check = _FreshCheck(trials, confidence, runner)
    trials.runner = check.reporting(runner)
    check.before()  # a game that cannot be played as it stands says so at once
    search, nearest, is_stopped = None, None, False
    clashing: list[Clash] = []
    try:
        for dials in [named] if named else (dials_of(game, more) for more in chosen_axes(trials)):
            trials.use(dials)
            (search := Search(trials)).run()
            if search.patches:
                break
        if search and trials.known() and _is_out_of_reach(search, check):
            clashing = list(clashes(trials))
            nearest = compromise(trials, clashing)
    except (OutOfGames, Cancelled, KeyboardInterrupt):
        is_stopped, check.runner = True, replace(runner, cancel=None)
    patches = _patches(search, nearest, check) if search and trials.known() else []
    fits = any(patch.fits for patch in patches)
    conflicts = [] if fits else [_conflict(clash, check) for clash in clashing]
    return Balance(
        game=game,
        patches=tuple(patches),
        conflicts=tuple(conflicts),
        before=check.before(),
        axes=tuple(dial.axis for dial in trials.dials),
        games=trials.games + check.games,
        stopped_at=trials.games if is_stopped else None,
        notes=tuple(_notes(trials, patches, is_chosen=not axes, is_stopped=is_stopped)),
        tried=tuple(trial.estimates for trial in trials.known()),
    )


@dataclass
class _FreshCheck:
    """Judges tunings on seeds that the search never plays."""

    trials: Trials
    confidence: float
    runner: Runner
    games: int = 0
    _reports: dict[tuple[Any, ...], TargetReport] = field(default_factory=dict)

    def reporting(self, runner: Runner) -> Runner:
        """A runner whose progress is that of the whole study, whose end can only be guessed."""
        expected = _USUAL_SAMPLES * self.trials.games_a_tuning[Depth.FULL]

        def report(done: int, _: int) -> None:
            done += self.trials.games
            runner.report(done, expected << (done // expected).bit_length())

        return replace(runner, progress=report)

    def before(self) -> TargetReport:
        return self._report({})

    def patch(self, point: Point) -> Patch:
        values = values_at(self.trials.dials, point)
        return Patch(values, self.before(), self._report(values))

    def _report(self, values: Mapping[str, Any]) -> TargetReport:
        if (key := tuple(values.items())) not in self._reports:
            game, goals = self.trials.game.with_values(values), self.trials.goals
            attempts = self.reporting(self.runner).run(goals.tasks(game, fresh_seeds))
            kept = tallies_of(goals, attempts)
            self._reports[key] = TargetReport.of(game, goals, kept, self.confidence)
            self.games += self.trials.games_a_tuning[Depth.FULL]
        return self._reports[key]


def _is_out_of_reach(search: Search, check: _FreshCheck) -> bool:
    """Not if only luck may keep the nearest tuning from fitting."""
    if search.patches:
        return False
    if not search.is_near:
        return True
    return "fail" in check.patch(search.best_so_far().point).after.outcomes


def _patches(search: Search, nearest: Point | None, check: _FreshCheck) -> list[Patch]:
    """Those that fit on fresh seeds too, or else the nearest one."""
    checked: list[Patch] = []
    fitting = [trial.point for trial in search.patches[:_MOST_CHECKED]]
    for point in fitting or [nearest or search.best_so_far().point]:
        if sum(patch.fits for patch in checked) < MOST_PATCHES:
            with contextlib.suppress(InputError):  # a rule that fails on a rare seed
                checked.append(check.patch(point))
    return [patch for patch in checked if patch.fits] or checked[:1] or [check.patch(search.start)]


def _conflict(clash: Clash, check: _FreshCheck) -> Conflict:
    titles = tuple(check.trials.goals.goals[place].title for place in clash.places)
    trades = (TradeOff(place, check.patch(at.point)) for place, at in clash.trades.items())
    return Conflict(titles, clash.places, tuple(trades))


def _notes(
    trials: Trials, patches: Sequence[Patch], *, is_chosen: bool, is_stopped: bool
) -> Iterator[str]:
    if is_chosen and trials.dials:
        ranges = and_list(f"{dial.path} ({_range(dial)})" for dial in trials.dials)
        yield f"No numbers were named, so those that matter most were free to move: {ranges}."
    if patches and patches[0].fits and not patches[0].after.is_sure:
        yield "? marks a value inside its band, but too near an edge to be sure. Play more games."
    if patches and not patches[0].after.is_sure:
        yield from _too_narrow(patches[0].after)
    if patches and not patches[0].fits and not is_stopped:
        ends = {dial.path: _ends_with_room(trials.game, dial) for dial in trials.dials}
        if stuck := [path for path, value in patches[0].values.items() if value in ends[path]]:
            yield f"The nearest patch is at the end of the range of {and_list(stuck)}. Widen it."
    if trials.refusal:
        left_out = counted(trials.refused, "tuning")
        yield f"Left out {left_out} that the game does not allow. {trials.refusal}"


def _ends_with_room(game: Game, dial: Dial) -> set[float]:
    """A range that ends at its number's own limit cannot be widened there."""
    param = game.param(dial.path)
    return {dial.values[0], dial.values[-1]} - {*map(param.to_shown, (param.low, param.high))}


def _too_narrow(report: TargetReport) -> Iterator[str]:
    for standing in report.standings:
        goal, found = standing.goal, standing.measured
        if goal.measure.kind != "percentile" and found.high - found.low > goal.high - goal.low:
            yield (
                f"The band of “{goal.title}” is narrower than the luck of {found.games:,} games, "
                "so it cannot pass. Widen it, or play more games."
            )


def _range(dial: Dial) -> str:
    return f"{number(dial.values[0])} to {number(dial.values[-1])}"


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    if (seeds := typed["seeds"]) is not None:
        yield f"--seeds {seeds} is used for the search only. Patches are checked on fresh seeds."


BALANCE = Study(
    "balance",
    "Balance: meet every target",
    "Which small patch meets every target?",
    balance,
    about=GAME,
    flags=(
        Flag("targets", "text", "The bands to meet.", metavar="FILE", required=True),
        Flag(
            "axis", "texts", "A number that may move. Repeatable. Default: those that matter most.",
            metavar=AXIS_FORM,
        ),
        Flag("budget", "whole", "Stop the search here, with its best so far.", metavar="GAMES"),
    ),
    judging=(CONFIDENCE,),
    review=_review,
)  # fmt: skip
