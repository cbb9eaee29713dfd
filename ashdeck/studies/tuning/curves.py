"""The tuned game's win-rate curve, beside its preset's or those of other skill levels."""

from dataclasses import dataclass

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.flags import THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.levels import level_name, opponents_notice, other_levels
from ashdeck.studies.tuning.refining import if_cached
from ashdeck.studies.tuning.sizes import curve_points, default_curve_games, usual_games
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, starting_point
from ashdeck.studies.tuning.sweep import Method, Sweep, play_curve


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
            if curve.seeds.count != self.tuned.seeds.count
        ]
        opponents = opponents_notice([curve.game for curve in (self.tuned, *self.other_bots)])
        of_levels = " ".join(filter(None, [opponents, *sizes]))
        return (*self.tuned.notes, *others, *self.missing, *filter(None, [of_levels]))

    def named(self) -> dict[str, Sweep]:
        """Each curve under the name that a legend gives it, the tuned one first."""
        levels = {level_name(c.game, c.path): c for c in (self.tuned, *self.other_bots)}
        curves = levels if self.other_bots else {"Your values": self.tuned}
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
    threshold: float = THRESHOLD.default,
    all_bots: bool = False,
    up_to_search: bool = False,
    method: Method | None = None,
    at_most: int | None = None,
    baseline: Game | None = None,
    runner: Runner | None = None,
) -> Curves:
    """With `at_most`, a curve that is not yet cached in full is played on only that many seeds.

    `up_to_search` makes a sheet's `all_bots` a ladder, with mistakes and search.
    """
    whole_slider, along = path_alone(game, axis) is not None, Axis.of(game, axis)
    asked = Seeds.of(games, usual_games(game, along.path))

    def curve(variant: Game) -> Sweep:
        seeds, steps = asked, along
        if is_searching(variant) != is_searching(game):
            seeds = Seeds.sample(level_games(variant, game, along.path, asked.count))
        if whole_slider and thinks(variant) != thinks(game):
            steps = Axis.over_slider(game, along.path, points=curve_points(variant))

        def play(sample: Seeds, using: Runner | None) -> Sweep:
            return play_curve(
                variant, steps, whole_slider=whole_slider, with_own_value=at_most is None,
                games=sample, threshold=threshold, method=method, runner=using,
            )  # fmt: skip

        if at_most is None:
            return play(seeds, runner)
        return if_cached(lambda cached: play(seeds, cached)) or play(seeds.head(at_most), runner)

    def beside(variant: Game, name: str) -> Sweep | None:
        try:
            if leading_metric(variant.info) != leading_metric(game.info):
                raise InputError("Its results are not told by the same number.")
            return curve(variant)
        except InputError as refusal:
            missing.append(f"Left out the curve of {name}. {refusal}")
            return None

    missing: list[str] = []
    tuned, preset = curve(game), None
    start = starting_point(game, baseline)
    is_alike = (start.info.version, start.bot) == (game.info.version, game.bot)
    differs = not is_alike or any(c.path != along.path for c in game.changes(since=start))
    if differs and (along.path in start.paths() or is_skill(start, along.path)):
        preset = beside(start, "the baseline" if baseline else "the preset")
    levels = other_levels(game, along.path, up_to_search=up_to_search) if all_bots else []
    others = [beside(level, f"the {level_name(level, along.path)}") for level in levels]
    return Curves(tuned, preset, tuple(filter(None, others)), tuple(missing), baseline)
