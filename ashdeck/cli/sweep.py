"""`ashdeck sweep`: the win rate along one axis, or over two."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_json, print_table, warn
from ashdeck.core.errors import InputError
from ashdeck.core.wording import fraction, percent

if TYPE_CHECKING:
    from ashdeck.studies.tuning.phase_map import PhaseMap
    from ashdeck.studies.tuning.sweep import Sweep


def sweep(
    game: shared.GameArgument,
    axis: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=LOW:HIGH[:STEP]", help="Once for a curve, twice for a map."),
    ] = None,
    threshold: Annotated[str, typer.Option(metavar="RATE", help="The rate to cross.")] = "50%",
    method: Annotated[
        str | None, typer.Option(metavar="grid|bisect", help="Default: bisect for slow games.")
    ] = None,
    budget: Annotated[
        int | None, typer.Option(metavar="GAMES", help="Beyond it, a map samples its cells.")
    ] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    games: shared.GamesOption = None,
    seeds: shared.SeedsOption = None,
    confidence: shared.ConfidenceOption = "95%",
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Vary one or two parameters, and find where the win rate crosses a threshold."""
    from ashdeck.studies.tuning.phase_map import PhaseMap, phase_map
    from ashdeck.studies.tuning.sweep import sweep as sweep_axis

    axes = axis or []
    if len(axes) > 2:
        raise InputError(f"--axis is given {len(axes)} times. Give it once or twice.")
    if len(axes) == 2 and method not in (None, "grid"):
        raise InputError(f"--method is {method}, but two axes use a grid. Use --budget instead.")
    if budget is not None and len(axes) < 2:
        remedy = "For fewer games on one axis, use -n or --method bisect."
        warn([f"--budget {budget} is ignored: it limits a map of two axes. {remedy}"])
    loaded = shared.load_game(game, values, preset, bot)
    settings: dict[str, Any] = {
        "games": shared.sample(games, seeds),
        "threshold": fraction(threshold, "--threshold"),
        "confidence": fraction(confidence, "--confidence"),
    }
    result: Sweep | PhaseMap
    with shared.running(workers, scheduler) as settings["runner"]:
        if len(axes) == 2:
            result = phase_map(loaded, axes[0], axes[1], budget=budget, **settings)
        else:
            settings["method"] = method
            result = sweep_axis(loaded, axes[0] if axes else None, **settings)
    if isinstance(result, PhaseMap):
        _print_map(result, json)
    else:
        _print_curve(result, json)
    warn(result.notes)
    exit_if_games_failed(result.counts.errors, result.counts.failures)


def _print_curve(curve: "Sweep", json: bool) -> None:
    if json:
        keys = "path", "points", "boundaries", "transition_band", "threshold", "method", "notes"
        print_json({key: getattr(curve, key) for key in keys})
        return
    rows = [
        (p.value, f"{p.games:,}", f"{p.wins:,}", percent(p.rate), percent(p.low), percent(p.high))
        for p in curve.points
    ]
    print_table([curve.path, "Games", "Wins", "Win rate", "Low", "High"], rows)
    print(f"\n{curve}")
    for boundary in curve.boundaries:
        print(f"Boundary: {boundary.direction} at {boundary.value} ({boundary.range_text}).")
    print(f"Transition band (10% to 90%): {curve.band_text}.")


def _print_map(grid: "PhaseMap", json: bool) -> None:
    if json:
        points, boundaries = (
            [{**vars(item), "value": [item.value, y]} for y, row in rows.items() for item in row]
            for rows in (grid.rows, grid.boundaries)
        )
        about = {"paths": [grid.x_path, grid.y_path], "sampled": grid.sampled, "notes": grid.notes}
        print_json({"points": points, "boundaries": boundaries, **about})
        return
    print(f"{grid} {grid.coverage}\n")
    cells = grid.to_frame().itertuples()
    rows = [(c.x, c.y, percent(c.rate), percent(c.low), percent(c.high)) for c in cells]
    print_table([grid.x_path, grid.y_path, "Win rate", "Low", "High"], rows)
    crossings = [
        (y, found.value, found.direction, found.range_text)
        for y, row in grid.boundaries.items()
        for found in row
    ]
    if crossings:
        print()
        print_table([grid.y_path, f"Boundary in {grid.x_path}", "Direction", "Range"], crossings)
