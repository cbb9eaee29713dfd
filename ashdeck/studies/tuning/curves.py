"""The tuned game's win-rate curve, beside its preset's or those of other skill levels."""

from dataclasses import dataclass

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.flags import THRESHOLD
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.refining import if_cached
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
        return (*self.tuned.notes, *others, *self.missing)

    def named(self) -> dict[str, Sweep]:
        """Each curve under the name that a legend gives it, the tuned one first."""
        bot = self.tuned.game.bot
        curves = {f"{bot} bot" if self.other_bots else "Your values": self.tuned}
        curves |= {f"{other.game.bot} bot": other for other in self.other_bots}
        return curves | {self.preset_name: self.preset} if self.preset else curves

    def to_frame(self) -> DataFrame:
        """One row for each value of each curve."""
        named = self.named().items()
        return DataFrame({"curve": name, **row} for name, curve in named for row in curve.rows())


def default_curve_games(game: Game) -> int:
    """Games a point for a curve that is redrawn at every move of a slider."""
    return min(game.default_games, 2000)


def skill_levels(game: Game) -> list[str]:
    """The bots worth seeing together: the skill levels, or an outside game's own first few."""
    return list(SKILL_LEVELS) if game.bots.keys() >= {*SKILL_LEVELS} else list(game.bots)[:6]


def curves(
    game: Game,
    axis: Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    threshold: float = THRESHOLD.default,
    all_bots: bool = False,
    method: Method | None = None,
    at_most: int | None = None,
    baseline: Game | None = None,
    runner: Runner | None = None,
) -> Curves:
    """With `at_most`, a curve that is not yet cached in full is played on only that many seeds."""
    whole_slider, along = path_alone(game, axis) is not None, Axis.of(game, axis)
    seeds = Seeds.of(games, game.default_games)

    def curve(variant: Game) -> Sweep:
        def play(sample: Seeds, using: Runner | None) -> Sweep:
            return play_curve(
                variant, along, whole_slider=whole_slider, with_own_value=at_most is None,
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
    start = baseline or game.reset()
    is_alike = (start.info.version, start.bot) == (game.info.version, game.bot)
    differs = not is_alike or any(c.path != along.path for c in game.changes(since=start))
    if differs and along.path in start.paths():
        preset = beside(start, "the baseline" if baseline else "the preset")
    bots = [bot for bot in skill_levels(game) if bot != game.bot] if all_bots else []
    others = [beside(game.with_bot(bot), f"the {bot} bot") for bot in bots]
    return Curves(tuned, preset, tuple(filter(None, others)), tuple(missing), baseline)
