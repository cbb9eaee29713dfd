"""`ashdeck run` and `ashdeck simulate`: one game, or many."""

from typing import Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_frame, print_json, print_table
from ashdeck.core.wording import fraction, percent


def run(
    game: shared.GameArgument,
    seed: Annotated[int | None, typer.Option(help="Default: the spec's seed.")] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Play one game by the spec's strategy, and print its digest, which is always JSON."""
    loaded = shared.load_game(game, values, preset, bot)
    print(loaded.with_bot(bot or loaded.strategy_bot).digest(seed))


def simulate(
    game: shared.GameArgument,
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
    """Play many games, and print the win rate with its interval."""
    from ashdeck.studies.tuning import simulation

    loaded = shared.load_game(game, values, preset, bot)
    sample, level = shared.sample(games, seeds), fraction(confidence, "--confidence")
    with shared.running(workers, scheduler) as runner:
        result = simulation.simulate(loaded, games=sample, confidence=level, runner=runner)
    counts = result.counts
    if json:
        means = {name: metric.mean for name, metric in result.metrics.items()}
        print_json(
            vars(result.win_rate) | vars(counts) | {"means": means, "seconds": result.seconds}
        )
    else:
        print(f"{result}\n")
        endings = result.endings_frame().itertuples()
        rows = [(row.ending, f"{row.games:,}", percent(row.share)) for row in endings]
        print_table(["Ending", "Games", "Share"], rows)
        if result.metrics:
            print()
            print_frame(result.to_frame().rename(columns=str.title))
    exit_if_games_failed(counts.errors, counts.failures)
