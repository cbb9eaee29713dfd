"""`ashdeck campaign`: how hard each level is, and the value that brings it to its target."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.lineup import seat_path
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.heights import Gauge, bot_gauge
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import Levels, read_levels
from ashdeck.studies.campaigns.measured import LevelResult
from ashdeck.studies.campaigns.players.aiming import (
    outdated_warning,
    players_gauge,
    solving_warnings,
)
from ashdeck.studies.campaigns.players.audience import Inputs, audience_of
from ashdeck.studies.campaigns.players.calibration import Calibration
from ashdeck.studies.campaigns.players.results import Players
from ashdeck.studies.campaigns.playing import Played, play_levels, usual_games
from ashdeck.studies.campaigns.result import Campaign, check_destination
from ashdeck.studies.campaigns.shapes import TARGET_FORM, typed_curve
from ashdeck.studies.campaigns.solving import Solved, solve_levels
from ashdeck.studies.flags import GAME, Flag
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis
from ashdeck.studies.tuning.levels import skill_levels


def campaign(
    game: Game,
    levels: str | Path | LevelFile,
    *,
    players: Players = None,
    calibration: str | Path | Calibration | None = None,
    quit_chance: float | None = None,
    solve: Axis | str | None = None,
    target: str | float | None = None,
    skills: bool = False,
    output: str | Path | None = None,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
) -> Campaign:
    r"""Play a table of levels, and find how hard each is, or the values that meet its targets.

    Args:
        game: The game, as tuned. Each level sets its own values on top.
        levels: The path of a CSV, xlsx or JSON table, with a `level` column and one for each path.
        players: The path of real players' results, as totals or as a log of attempts. Or games
            saved from the levels' prototypes: a file, a folder, a zip, or a list of them.
        calibration: The path of a saved calibration, for when there are too few results to fit.
        quit_chance: For the funnel, the chance of quitting after a failure. A log can supply it.
        solve: The number to move on each level: a path, or "PATH=LOW:HIGH".
        target: In place of the table's: a rate, "90%:40%", or "90%:40%:sawtooth".
        skills: Whether the game's other bots play too, which finds the levels that are all luck.
        output: With `solve`, where to write the same file with only the solved cells changed.
        games: A number of games a level, or `Seeds`. By default at most 1,000.
        runner: How the games are played.

    >>> import ashdeck, pathlib, tempfile
    >>> folder = tempfile.TemporaryDirectory()
    >>> file = pathlib.Path(folder.name, "levels.csv")
    >>> _ = file.write_text("level,enemyHp\nCave,40\nKeep,130\n")
    >>> cave, keep = ashdeck.campaign(ashdeck.load("deckbuilder"), file, games=100).levels
    >>> cave.rate > keep.rate
    True
    >>> folder.cleanup()
    """
    runner, seeds = runner or Runner(), Seeds.of(games, usual_games(game))
    leading_metric(game.info)  # refuses a game with nothing to measure
    source = _aimed(read_levels(game, levels), target)
    axis = None if solve is None else _axis(source, solve)
    if output is not None:
        _check_output(output, source, game, axis)
    inputs = Inputs.of(source, players, calibration, quit_chance)
    rows = _played(game, source, seeds, runner, has_skills=skills)
    found = Campaign(game, source, seeds, rows, (*source.warnings, *_unplayed(rows)))
    if not any(row.height for row in rows):
        raise InputError(f"No level could be played. {found.warnings[-1]}")
    found = _with_audience(found, inputs, runner)
    fitted = None if game.info.has_only_score else found.audience.calibration
    if axis:
        found = _solved(found, axis, players_gauge(fitted) if fitted else bot_gauge, runner)
    if axis and fitted:
        solved = {at: row.solved.game for at, row in enumerate(found.levels) if row.solved}
        told = solving_warnings(found.audience, solved, seeds, runner)
        found = replace(found, warnings=(*found.warnings, *told))
    if found.outdated:
        found = replace(found, warnings=(*found.warnings, outdated_warning(found.outdated)))
    if output is not None:
        found.save(output)
    return found


def _aimed(source: Levels, target: str | float | None) -> Levels:
    if target is None:
        return source
    is_share = not source.games[0].info.has_only_score
    curve = typed_curve(target, len(source.levels), is_share=is_share)
    aimed = (replace(one, target=aim) for one, aim in zip(source.levels, curve, strict=True))
    return replace(source, levels=tuple(aimed))


def _axis(source: Levels, solve: Axis | str) -> Axis:
    """A path alone runs over its slider, and over every value that a level has."""
    typed = solve.path if isinstance(solve, Axis) else solve.rpartition("=")[0].strip() or solve
    having = [game for game in source.games if typed in game.paths() + game.bot_paths()]
    first = (having or source.games)[0]
    axis = Axis.of(first, solve, points=None)
    if solve == axis.path:
        values = [game.value(axis.path) for game in having or source.games]
        axis = replace(axis, low=min(axis.low, *values), high=max(axis.high, *values))
    axis.stored(first, finest=True)
    if all(level.target is None for level in source.levels):
        raise InputError(
            f"No level has a target to solve {axis.path} for. Add a target column, or give a "
            "curve, as in --target 90%:40%."
        )
    return axis


def _check_output(output: str | Path, source: Levels, game: Game, axis: Axis | None) -> None:
    if axis is None:
        raise InputError(
            f"--output is {shown(str(output), 200)}, but nothing is solved, so nothing would "
            "change. Add --solve, or leave it out."
        )
    check_destination(output, source.file, game)


def _played(
    game: Game, source: Levels, seeds: Seeds, runner: Runner, *, has_skills: bool
) -> tuple[LevelResult, ...]:
    bots = list(dict.fromkeys([*skill_levels(game), game.bot])) if has_skills else [game.bot]
    others = [bot for bot in bots if bot != game.bot]
    variants = [_as_played_by(level, bot) for bot in others for level in source.games]
    played, count = play_levels([*source.games, *variants], seeds, runner), len(source.games)
    rows = []
    for at, (level, own) in enumerate(zip(source.levels, source.games, strict=True)):
        by_bot: dict[str, Played] = dict(zip([game.bot, *others], played[at::count], strict=True))
        skills = {bot: by_bot[bot] for bot in bots} if others else {}
        rows.append(LevelResult(level, own, played[at], skills=skills))
    return tuple(rows)


def _as_played_by(game: Game, bot: str) -> Game:
    """The other seats play as before: a bot against itself shows nothing of its skill."""
    rivals = game.lineup.players[1:] if game.info.seats > 1 and game.bot_paths() else ()
    held = {seat_path(seat): player.bot for seat, player in enumerate(rivals, 1)}
    return (game.with_values(held) if held else game).with_bot(bot)


def _unplayed(rows: tuple[LevelResult, ...]) -> Iterator[str]:
    for row in rows:
        if row.height is None:
            failures = row.played.counts.failures
            why = row.played.fault or (failures[0].message if failures else "It gave no score.")
            yield f"Level {shown(row.name)} could not be played. {why}"


def _with_audience(found: Campaign, inputs: Inputs, runner: Runner) -> Campaign:
    played = [row.played for row in found.levels]
    audience = audience_of(found.game, found.source, played, found.seeds, inputs, runner)
    rows = list(found.levels)
    for at, actual in audience.actual.items():
        rows[at] = replace(rows[at], actual=actual)
    for at, said in audience.forecasts.items():
        rows[at] = replace(rows[at], predicted=said.rate, low=said.low, high=said.high)
    return replace(found, levels=tuple(rows), audience=audience)


def _solved(found: Campaign, axis: Axis, gauge: Gauge, runner: Runner) -> Campaign:
    games, targets = zip(*((row.game, row.level.target) for row in found.levels), strict=True)
    answers = solve_levels(games, targets, axis, gauge, found.seeds, runner)
    rows, warnings = [], list(found.warnings)
    for row, answer in zip(found.levels, answers, strict=True):
        rows.append(replace(row, solved=answer) if isinstance(answer, Solved) else row)
        if isinstance(answer, str):
            warnings.append(f"Level {shown(row.name)} was not solved. {answer}")
    return replace(found, levels=tuple(rows), warnings=tuple(warnings), axis=axis)


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    if typed["seeds"] is not None and typed["solve"] is not None:
        yield f"--seeds {typed['seeds']} is used for the search only. Values are checked afresh."


CAMPAIGN = Study(
    "campaign",
    "Campaign",
    "How hard is each level?",
    campaign,
    about=GAME,
    flags=(
        Flag(
            "levels", "text", "A table with a level column, and a column for each value it sets.",
            required=True, positional=True,
        ),
        Flag(
            "players", "text",
            "Real players' results: totals, a log, or saved games (a file, a folder or a zip).",
            metavar="FILE",
        ),
        Flag("calibration", "text", "A saved one, if there are no results.", metavar="FILE"),
        Flag("quit_chance", "rate", "For the funnel: the chance of quitting after a failure."),
        Flag("solve", "text", "Set this on each level to reach its target.", metavar=AXIS_FORM),
        Flag(
            "target", "text",
            "Targets in place of the table's, as in 90%:40%. Shapes: ramp, sawtooth, steps.",
            metavar=TARGET_FORM,
        ),
        Flag("skills", "switch", "Play every bot, to name the all-luck levels.", default=False),
        Flag("output", "text", "Write LEVELS again, with the solved values.", metavar="FILE"),
    ),
    review=_review,
)  # fmt: skip
