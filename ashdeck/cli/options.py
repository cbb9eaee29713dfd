"""The options that commands share. A command takes a whole group as one typed parameter."""

import contextlib
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ashdeck.cli.output import warn
from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import assignments
from ashdeck.studies.flags import GAME

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds

Made = TypeVar("Made")

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=GAME.help)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
SeedOption = Annotated[int | None, typer.Option(help="Default: the spec's seed.")]


def _name(help_text: str) -> Any:
    return typer.Option(metavar="NAME", help=help_text)


def _values(flag: str, help_text: str) -> Any:
    return typer.Option(flag, metavar="PATH=VALUE", help=f"{help_text} Repeatable.")


def _seats(flag: str, help_text: str) -> Any:
    return typer.Option(flag, metavar="[ROW:]BOT", help=help_text)


def output_file(help_text: str) -> Any:
    return typer.Option("--output", "-o", metavar="FILE", help=help_text)


def _reading(help_text: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=help_text, metavar=metavar, rich_help_panel="Reading a file", **limits)


PresetOption = Annotated[str | None, _name("Start from a preset, not the base spec.")]


@dataclass(frozen=True)
class Tuning:
    values: Annotated[list[str] | None, _values("--set", "Change a value.")] = None
    preset: PresetOption = None
    bot: Annotated[str | None, _name("Who plays.")] = None
    seat: Annotated[
        list[str] | None, _seats("--seat", "Who plays the next seat, and as which row. Repeatable.")
    ] = None

    @property
    def changes(self) -> dict[str, str]:
        return assignments(self.values or (), "--set")

    def load(self, source: str) -> "Game":
        return load_game(source, self.values, self.preset, self.bot, self.seat)

    def applied(self, game: "Game") -> "Game":
        """All but the preset, for a game that is already loaded."""
        return _tuned(game, self.changes, self.bot, self.seat)


def load_game(
    source: str,
    values: list[str] | None,
    preset: str | None,
    bot: str | None,
    seats: list[str] | None = None,
) -> "Game":
    """The command line's entry point, as config/contract.json names it."""
    from ashdeck.workspace.loading import load

    changes = assignments(values or (), "--set")
    game = _tuned(load(source, preset=preset), changes, bot, seats)
    warn(game.warnings())
    return game


def _tuned(
    game: "Game", values: Mapping[str, str], bot: str | None, seats: list[str] | None
) -> "Game":
    """Seats come first, so that a value can still change one of them."""
    if bot and seats:
        raise InputError(
            f"Both the bot {shown(bot)} and the seat {shown(seats[0])} are given. "
            "Name one bot for all, or a bot for each seat."
        )
    game = (game.with_seats(*seats) if seats else game).with_values(values)
    return game.with_bot(bot) if bot else game


@dataclass(frozen=True, kw_only=True)
class Variants:
    a: Annotated[list[str] | None, _values("--a", "Change a value in A only.")] = None
    b: Annotated[list[str] | None, _values("--b", "Change a value in B only.")] = None
    both: Tuning
    preset_a: Annotated[str | None, _name("A's preset, in place of --preset.")] = None
    preset_b: Annotated[str | None, _name("B's preset.")] = None
    bot_a: Annotated[str | None, _name("A's bot, in place of --bot.")] = None
    bot_b: Annotated[str | None, _name("B's bot.")] = None
    seat_a: Annotated[list[str] | None, _seats("--seat-a", "A's seats, in place of --seat.")] = None
    seat_b: Annotated[list[str] | None, _seats("--seat-b", "B's seats.")] = None

    def load(self, source: str) -> tuple["Game", "Game"]:
        from ashdeck.workspace.loading import load

        def variant(
            flag: str,
            own: list[str] | None,
            preset: str | None,
            bot: str | None,
            seats: list[str] | None,
        ) -> "Game":
            both = self.both
            values = both.changes | assignments(own or (), flag)
            game = load(source, preset=preset or both.preset)
            return _tuned(game, values, bot or (None if seats else both.bot), seats or both.seat)

        a = variant("--a", self.a, self.preset_a, self.bot_a, self.seat_a)
        b = variant("--b", self.b, self.preset_b, self.bot_b, self.seat_b)
        warn(dict.fromkeys(a.warnings() + b.warnings()))
        return a, b


@dataclass(frozen=True)
class Sample:
    games: Annotated[
        str | None, typer.Option("-n", "--games", metavar="GAMES", help="How many games to sample.")
    ] = None
    seeds: Annotated[
        str | None, typer.Option(metavar="FIRST:LAST", help="Play exactly these seeds instead.")
    ] = None

    def chosen(self) -> "Seeds | None":
        """None leaves the size to the study."""
        games, seeds = self.games, self.seeds
        if games is None and seeds is None:
            return None  # before the import, which a plan without a pilot does not need
        from ashdeck.engine.seeds import GAMES, Seeds

        if games is not None and seeds is not None:
            raise InputError(f"Both -n {games} and --seeds {seeds} are given. Use one of them.")
        if seeds is None:
            return Seeds.sample(GAMES.to_stored(games))
        first, colon, last = seeds.partition(":")
        if not colon:
            raise InputError(f"--seeds is {shown(seeds)}. Write FIRST:LAST, such as 301:1300.")
        return Seeds.between(first, last)


@dataclass(frozen=True)
class Workers:
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Games played at once. Default: one a core.")
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None

    @contextlib.contextmanager
    def running(self) -> Iterator["Runner"]:
        """A runner that shows its progress on standard error, if that is a terminal."""
        from ashdeck.engine.runner import Runner

        with contextlib.ExitStack() as stack:
            runner = Runner(workers=self.workers)
            if self.scheduler is not None:
                from ashdeck.engine.cluster import cluster_runner

                runner = stack.enter_context(cluster_runner(self.scheduler, workers=self.workers))
            if sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                task = bar.add_task("Playing", total=None)
                runner = replace(
                    runner,
                    progress=lambda done, total: bar.update(task, completed=done, total=total),
                )
            yield runner


@dataclass(frozen=True)
class Reading:
    sheet: Annotated[
        str | None, _reading("The sheet of a workbook, or 'Table 2' of a CSV.", "NAME")
    ] = None
    header_row: Annotated[
        int | None, _reading("The row of column names; 0 if there is none.", "ROW", min=0)
    ] = None
    first_row: Annotated[int | None, _reading("The first row of data.", "ROW", min=1)] = None
    decimal: Annotated[str | None, _reading("The decimal mark: point or comma.", "MARK")] = None
    delimiter: Annotated[
        str | None, _reading("comma, semicolon, tab or one character.", "NAME")
    ] = None
    encoding: Annotated[str | None, _reading("Such as gbk or shift_jis.", "NAME")] = None


def spread(function: Callable[..., Any]) -> Iterator[Parameter]:
    """The parameters of a command or a group, with each group's own in its place."""
    for parameter in signature(function, eval_str=True).parameters.values():
        if is_dataclass(group := parameter.annotation) and isinstance(group, type):
            yield from spread(group)
        else:
            yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def gathered(function: Callable[..., Made], typed: Mapping[str, Any]) -> Made:
    """Call a command, or make a group, from the values of its spread parameters."""
    arguments = {}
    for name, parameter in signature(function, eval_str=True).parameters.items():
        if is_dataclass(group := parameter.annotation) and isinstance(group, type):
            arguments[name] = gathered(group, typed)
        else:
            arguments[name] = typed[name]
    return function(**arguments)


def repeats(given: Sequence[Any], values: Mapping[str, Any]) -> Iterator[str]:
    """A warning for each value that a later one replaces. `given` has an option for each use."""
    for option, times in Counter(given).items():
        flag, value = option.opts[0], values.get(option.name)
        if times == 1:
            continue
        if option.multiple:
            if (option.metavar or "").endswith("=VALUE"):
                yield from _repeated_paths(flag, value)
        elif not option.is_flag:
            last = " ".join(value) if isinstance(value, tuple) else value
            yield f"{flag} is given {times} times, and only the last counts: {shown(last)}."
        elif option.secondary_opts:
            last = flag if value else option.secondary_opts[0]
            yield f"{flag} is set {times} times, and only the last counts: {last}."


def _repeated_paths(flag: str, texts: Any) -> Iterator[str]:
    by_path = defaultdict(list)
    for text in texts:
        path, _, value = text.rpartition("=")
        by_path[path.strip()].append(value)
    for path, found in by_path.items():
        if path and len(set(found)) > 1:
            yield (
                f"{flag} sets {shown(path)} {len(found)} times, and only the last counts: "
                f"{shown(found[-1])}."
            )


def check_output(output: Path, game: "Game | Path | None") -> None:
    """Call this before playing, so that no time is spent on a result that has no place."""
    from ashdeck.workspace import outputs

    outputs.check_output(output, game)
