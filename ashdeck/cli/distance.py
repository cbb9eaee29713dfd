"""`ashdeck distance`: how far apart the genres are."""

from typing import Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import print_frame, print_json, warn
from ashdeck.core.errors import InputError


def distance(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="A built-in game or a spec to add, as tuned."),
    ] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Add the merge game.")] = False,
    without: Annotated[
        list[str] | None, typer.Option(metavar="FEATURE", help="Turn a feature off. Repeatable.")
    ] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Print the distances between the genres, and the features that they come from."""
    from ashdeck.studies.insight.genre_map import genre_distance, preset_notes

    if game is None and (values or preset or bot):
        raise InputError("--set, --preset and --bot need a game. Name one, such as deckbuilder.")
    tuned = None if game is None else shared.load_game(game, values, preset, bot)
    with shared.running(workers, scheduler) as runner:
        result = genre_distance(merge=merge, tuned=tuned, without=without or (), runner=runner)
    checks = result.checks()
    if json:
        from ashdeck.genres.registry import GENRES

        names = {entry.title: name for name, entry in GENRES.items()}

        def named(titles: tuple[str, ...]) -> list[str]:
            return [names.get(title, "tuned") for title in titles]

        print_json(
            {
                "games": named(result.games),
                "feature_names": [feature.name for feature in result.used],
                "features": result.features,
                "scaled": result.scaled,
                "matrix": result.matrix,
                "nearest": named(result.nearest),
                "farthest": named(result.farthest),
                "checks": checks,
                "leave_one_out": [
                    vars(omission) | {"nearest": named(omission.nearest)}
                    for omission in result.leave_one_out()
                ],
            }
        )
    else:
        proxy = "The distance is a proxy: 1000 is the farthest pair."
        print(result, *preset_notes(tuned), proxy, sep="\n")
        for frame in result.to_frame(), result.features_frame(), result.omissions_frame():
            if len(frame):
                print()
                print_frame(frame)
    if not checks["positive"]:
        warn(["These features do not tell some of the games apart. Turn more of them on."])
