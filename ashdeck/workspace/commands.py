"""The `ashdeck` command lines that give a result again, with the files that they read."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.shell import file_word, shell_line
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.registry import GENRES
from ashdeck.studies.measures.fallback import is_stuck, score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.registry import declared
from ashdeck.studies.study import Study, no_options
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.curves import Curves
from ashdeck.studies.tuning.simulation import SIMULATE
from ashdeck.studies.tuning.skill_axes import is_skill, seats_moved, starting_point
from ashdeck.studies.tuning.sweep_result import Sweep
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.workspace.catalog import is_plugin

_MOST_SETS = 30


@dataclass(frozen=True)
class Command:
    """Lines for a shell, to be run in a folder that holds `files`."""

    lines: tuple[str, ...]
    files: Mapping[str, str] = field(default_factory=dict)
    """The text of each file, by the name that the lines use."""
    subjects: Mapping[str, Game] = field(default_factory=dict)
    """The tunings that the result is about: one under "", or two under "A" and "B"."""

    def __add__(self, other: "Command") -> "Command":
        lines = tuple(dict.fromkeys(self.lines + other.lines))
        return Command(lines, {**self.files, **other.files}, self.subjects)


def command(
    name: str, game: Game | None = None, *arguments: str, files: Mapping[str, str] | None = None,
    **options: Any,
) -> Command:  # fmt: skip
    """`ashdeck NAME GAME ARGUMENTS --option value`, with whatever sets `game` up as it is tuned.

    An option of None or False is left out, True is a flag, and a list repeats the option.
    """
    words, needed, subjects = ["ashdeck", *name.split()], dict(files or {}), {}
    if game is None:
        words += arguments
    else:
        start, subjects = Start.of(game), {"": game}
        words += [start.name, *arguments]
        options = {"preset": start.preset, "bot": game.bot, "set": start.values} | options
        needed |= start.files
    for option, value in options.items():
        words += _option(option, value)
    return Command((shell_line(words),), needed, subjects)


def of_study(study: Study, game: Game | None = None, **arguments: Any) -> Command:
    """The line that runs `study` on `game` with these of its arguments, as it declares them."""
    if study.about is None or study.options is not no_options:  # only the lab sets `options`
        games = arguments.pop("games", None)
        settings = [f"{name}={value}" for name, value in arguments.items() if value is not None]
        return command("lab", game, study.name, option=settings, games=games)
    words, options = as_declared(study, arguments)
    is_named_by_option = game is not None and not study.about.positional
    name = f"{study.name} {study.about.typed}" if is_named_by_option else study.name
    return command(name, game, *words, **options)


def as_declared(study: Study, arguments: Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The positional words and the options. What only the study's page can set is left out."""
    words, options, flags = [], {}, study.all_flags
    for name, value in arguments.items():
        if name in flags and flags[name].positional:
            words += [] if value is None else [value]
        elif name in flags or name == "games":
            options[name] = value
        elif name not in study.on_page:
            raise TypeError(f"The command {study.name} has no flag for {name}.")
    return words, options


def attachment(stem: str, suffix: str, text: str) -> tuple[str, dict[str, str]]:
    """A file name that no other text shares, and the `files` of a command that reads it."""
    plain = re.sub(r"\W+", "-", stem).strip("-")[:40] or "spec"
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]
    name = f"{plain}-{digest}{suffix}"
    return name, {name: text}


def metric_option(game: Game, measure: Measure) -> str | None:
    """None for the game's usual measure, which needs no --metric."""
    return None if measure == Measure.of(game) else measure.text


def of_curves(result: Curves, axis: Axis) -> Command:
    """Each curve, its measure where the game stands, and its change from the preset."""
    tuned, (_, *beside) = result.tuned, result.named().values()
    game, along = tuned.game, axis.path if tuned.whole_slider else axis

    def line(curve: Sweep) -> Command:
        metric = metric_option(curve.game, curve.measure)
        if is_skill(game, axis.path) and not seats_moved(curve.game, axis.path):
            # A flat line, which sweep refuses.
            return of_study(SIMULATE, curve.game, metric=metric, games=curve.seeds)
        if is_stuck(curve.counts) and score_measure(curve.game) and not curve.fallback:
            metric = curve.measure.text  # or it could fall back, where the chart did not
        settings = {"metric": metric, "threshold": curve.threshold, "method": curve.method}
        return of_study(SWEEP, curve.game, axis=along, **settings, games=curve.seeds)

    here = of_win_rate(game, tuned.seeds, result.baseline, tuned.shown.measure)
    return sum(map(line, beside), line(tuned) + here)


def of_win_rate(
    game: Game, games: int | Seeds, baseline: Game | None = None, measure: Measure | None = None
) -> Command:
    """The measure and, if the game is tuned, its change from the preset or the baseline."""
    metric = metric_option(game, measure) if measure else None
    asked: dict[str, Any] = {"metric": metric, "games": games} if metric else {"games": games}
    rate, preset = of_study(SIMULATE, game, **asked), starting_point(game, baseline)
    if preset.fingerprint == game.fingerprint:
        return rate
    return rate + (of_two(preset, game, **asked) or of_study(SIMULATE, preset, **asked))


def of_two(a: Game, b: Game, **options: Any) -> Command | None:
    """One `compare`, if the two differ in values alone."""
    first, second = Start.of(a), Start.of(b)
    if first.name != second.name:
        if (back := _assignments(b, a)) is None or is_plugin(b):
            return None
        name, files = attachment(b.spec.id, ".json", b.to_json())
        first, second = Start(name, values=back, files=files), Start(name)
    sides: dict[str, Any] = {}
    for option, in_a, in_b in ("preset", first.preset, second.preset), ("bot", a.bot, b.bot):
        sides |= {option: in_a} if in_a == in_b else {f"{option}_a": in_a, f"{option}_b": in_b}
    sides |= {"a": first.values, "b": second.values}
    study = declared("compare")
    line = command(study.name, None, first.name, **sides, **as_declared(study, options)[1])
    return Command(line.lines, first.files, {"A": a, "B": b})


@dataclass(frozen=True)
class Start:
    """How a command line names a tuning."""

    name: str
    preset: str | None = None
    values: list[str] = field(default_factory=list)
    files: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game) -> "Start":
        values = _assignments(game.reset(), game)
        if game.source in GENRES and values is not None and len(values) <= _MOST_SETS:
            return cls(game.source, game.preset, values)
        if values is not None and is_plugin(game):
            return cls(file_word(Path(game.source).name), None, values)
        # A spec or a rule sheet travels whole, since its file may be edited or be out of reach.
        name, files = attachment(game.spec.id, ".json", game.to_json())
        return cls(name, files=files)


def _assignments(start: Game, end: Game) -> list[str] | None:
    """The PATH=VALUE settings that turn `start` into `end`, or None if none do."""
    if (start.info.name, start.info.version) != (end.info.name, end.info.version):
        return None
    values = {change.path: change.after for change in end.changes(since=start)}
    try:
        reached = start.with_values(values).with_bot(end.bot)
    except InputError:
        return None
    is_same = reached.fingerprint == end.fingerprint
    return [f"{path}={value}" for path, value in values.items()] if is_same else None


def _option(name: str, value: Any) -> list[str]:
    flag = "-n" if name == "games" else "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, list):
        return [word for item in value for word in _option(name, item)]
    if isinstance(value, Seeds):
        if value.stream is None:
            return ["--seeds", f"{value.first}:{value.first + value.count - 1}"]
        return ["-n", str(value.count)]
    if isinstance(value, Axis):
        ends = [str(end) for end in (value.low, value.high, value.step) if end is not None]
        return [flag, f"{value.path}={':'.join(ends)}"]
    return [flag, *map(str, value if isinstance(value, tuple) else [value])]
