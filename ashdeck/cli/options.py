"""The arguments that commands share, and what turns them into library values."""

import contextlib
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import assignments

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds

GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A built-in name, or the path of a spec, rule sheet or plug-in."
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a value. Repeatable."),
]
PresetOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Start from a preset, not the base spec.")
]
BotOption = Annotated[str | None, typer.Option(metavar="NAME", help="Who plays.")]
GamesOption = Annotated[
    str | None, typer.Option("-n", "--games", metavar="GAMES", help="How many games to sample.")
]
SeedsOption = Annotated[
    str | None, typer.Option(metavar="FIRST:LAST", help="Play exactly these seeds instead.")
]
WorkersOption = Annotated[
    int | None, typer.Option(metavar="N", help="Games played at once. Default: one a core.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
ConfidenceOption = Annotated[str, typer.Option(metavar="RATE", help="Level of the intervals.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def load_game(source: str, values: list[str] | None, preset: str | None, bot: str | None) -> "Game":
    from ashdeck.cli.output import warn
    from ashdeck.workspace.loading import load

    game = load(source, preset=preset, bot=bot, values=assignments(values or (), "--set"))
    warn(game.warnings())
    return game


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


def sample(games: str | None, seeds: str | None) -> "Seeds | None":
    """The seeds that -n or --seeds asks for; None leaves the size to the study."""
    from ashdeck.engine.seeds import GAMES, Seeds

    if games is not None and seeds is not None:
        raise InputError(f"Both -n {games} and --seeds {seeds} are given. Use one of them.")
    if seeds is None:
        return None if games is None else Seeds.sample(GAMES.to_stored(games))
    first, colon, last = seeds.partition(":")
    if not colon:
        raise InputError(f"--seeds is {shown(seeds)}. Write FIRST:LAST, such as 301:1300.")
    return Seeds.between(first, last)


@contextlib.contextmanager
def running(workers: int | None, scheduler: str | None = None) -> Iterator["Runner"]:
    """A runner that shows its progress on standard error, if that is a terminal."""
    from dataclasses import replace

    from rich.console import Console
    from rich.progress import Progress

    from ashdeck.engine.runner import Runner

    with contextlib.ExitStack() as stack:
        runner = Runner(workers=workers)
        if scheduler is not None:
            from ashdeck.engine.cluster import cluster_runner

            runner = stack.enter_context(cluster_runner(scheduler, workers=workers))
        if sys.stderr.isatty():
            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task("Playing", total=None)
            runner = replace(
                runner, progress=lambda done, total: bar.update(task, completed=done, total=total)
            )
        yield runner
