"""The tuned game's curve, beside its preset's or those of other skill levels."""

from dataclasses import dataclass, replace

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.flags import THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.levels import level_name, opponents_notice, other_levels
from ashdeck.studies.tuning.refining import if_cached
from ashdeck.studies.tuning.simulation import same_measure
from ashdeck.studies.tuning.sizes import curve_points, default_curve_games, usual_games
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, starting_point
from ashdeck.studies.tuning.stuck import is_flat, stuck_notes
from ashdeck.studies.tuning.sweep import play_curve
from ashdeck.studies.tuning.sweep_result import Method, Sweep


@dataclass(frozen=True)
class Curves:
    tuned: Sweep
    preset: Sweep | None
    """None when the preset's curve would be the same, or has no such axis."""
    other_bots: tuple[Sweep, ...] = ()
    missing: tuple[str, ...] = ()
    """Why each curve that the game forbids throughout is not there."""
    baseline: Game | None = None
    """What `preset` is the curve of, if the designer chose something else."""

    @property
    def preset_name(self) -> str:
        return "Baseline" if self.baseline else "Preset"

    @property
    def notes(self) -> tuple[str, ...]:
        """The tuned curve's notes, then what only the others left out."""
        others = [
            f"{name}: {curve.notes[0]}"
            for name, curve in self.named().items()
            if curve.forbidden - self.tuned.forbidden
        ]
        sizes = [
            f"The {name} has {counted(curve.seeds.count, 'game')} a point."
            for name, curve in self.named().items()
            if curve.seeds.count != self.tuned.shown.seeds.count
        ]
        opponents = opponents_notice([curve.game for curve in (self.tuned, *self.other_bots)])
        of_levels = " ".join(filter(None, [opponents, *sizes]))
        return (*self.tuned.notes, *others, *self.missing, *filter(None, [of_levels]))

    def named(self) -> dict[str, Sweep]:
        """Each curve under the name that a legend gives it, the tuned one first."""
        levels = {level_name(c.game, c.path): c for c in (self.tuned.shown, *self.other_bots)}
        curves = levels if self.other_bots else {"Your values": self.tuned.shown}
        return curves | {self.preset_name: self.preset} if self.preset else curves

    def to_frame(self) -> DataFrame:
        """One row for each value of each curve."""
        named = self.named().items()
        return DataFrame({"curve": name, **row} for name, curve in named for row in curve.rows())


def level_games(level: Game, game: Game, path: str, games: int) -> int:
    """Search beside a quick bot plays no more than its usual, and a quick bot beside it no less."""
    if is_searching(level) == is_searching(game):
        return games
    return (min if is_searching(level) else max)(games, default_curve_games(level, path))


def curves(
    game: Game,
    axis: Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    metric: str | None = None,
    threshold: float | None = THRESHOLD.default,
    all_bots: bool = False,
    up_to_search: bool = False,
    method: Method | None = None,
    at_most: int | None = None,
    baseline: Game | None = None,
    runner: Runner | None = None,
) -> Curves:
    """With `at_most`, a curve that is not yet cached in full is played on only that many seeds.

    `up_to_search` makes a sheet's `all_bots` a ladder, with mistakes and search. If the win rate is
    stuck at every level, all the curves are of the score.
    """
    whole_slider, along = path_alone(game, axis) is not None, Axis.of(game, axis)
    asked = Seeds.of(games, usual_games(game, along.path))

    def curve(variant: Game, measure: Measure, level: float | None) -> Sweep:
        seeds, steps = asked, along
        if is_searching(variant) != is_searching(game):
            seeds = Seeds.sample(level_games(variant, game, along.path, asked.count))
        if whole_slider and thinks(variant) != thinks(game):
            steps = Axis.over_slider(game, along.path, points=curve_points(variant))

        def play(sample: Seeds, using: Runner | None) -> Sweep:
            return play_curve(
                variant, steps, whole_slider=whole_slider, with_own_value=at_most is None,
                games=sample, measure=measure, threshold=level, method=method, runner=using,
            )  # fmt: skip

        if at_most is None:
            return play(seeds, runner)
        return if_cached(lambda cached: play(seeds, cached)) or play(seeds.head(at_most), runner)

    def beside(variant: Game, name: str, like: Sweep) -> Sweep | None:
        try:
            return curve(variant, same_measure(variant, like.measure), like.threshold)
        except InputError as refusal:
            missing[name] = f"Left out the curve of {name}. {refusal}"
            return None

    def of_levels(like: Sweep) -> tuple[Sweep, ...]:
        found = (beside(level, f"the {level_name(level, along.path)}", like) for level in levels)
        return tuple(filter(None, found))

    missing: dict[str, str] = {}
    levels = other_levels(game, along.path, up_to_search=up_to_search) if all_bots else []
    tuned, preset = curve(game, Measure.of(game, metric), threshold), None
    others = of_levels(tuned)
    if not metric and (score := score_measure(game)):
        sides = {2 * each.counts.wins > each.counts.games for each in (tuned, *others)}
        flat = (is_flat(each.counts, each.points, each.threshold) for each in (tuned, *others))
        if len(sides) == 1 and all(flat):
            tuned = replace(tuned, fallback=curve(game, score, None))
            others = of_levels(tuned.shown)
        else:
            tuned = replace(tuned, notes=tuned.notes + stuck_notes(game, tuned.counts))
    start = starting_point(game, baseline)
    is_alike = (start.info.version, start.bot) == (game.info.version, game.bot)
    differs = not is_alike or any(c.path != along.path for c in game.changes(since=start))
    if differs and (along.path in start.paths() or is_skill(start, along.path)):
        preset = beside(start, "the baseline" if baseline else "the preset", tuned.shown)
    return Curves(tuned, preset, others, tuple(missing.values()), baseline)
