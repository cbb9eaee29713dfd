"""`ashdeck run`, `record` and `check-record`: one game, played, written down and checked."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import print_document, print_frame, print_json, print_result, warn
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.headings import headed

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.replays.record_check import RecordCheck


def run(
    game: shared.GameArgument,
    seed: shared.SeedOption = None,
    *,
    tuning: shared.Tuning,
    json: shared.JsonOption = False,
) -> None:
    """Play one game by the spec's strategy, and print its digest, which is always JSON."""
    print(_by_strategy(tuning.load(game)).digest(seed))


def record(
    game: shared.GameArgument,
    output: Annotated[Path | None, shared.output_file("A .json, .csv or .xlsx file.")] = None,
    seed: shared.SeedOption = None,
    pick: Annotated[
        str | None,
        typer.Option(
            metavar="WHICH",
            help="win, loss or closest; by score: typical, highest, lowest. Or such a game as "
            "turns:max, turns:min, turns:7, turns:5..8, ending:timeout or seat:2.",
        ),
    ] = None,
    among: Annotated[
        int | None, typer.Option(metavar="GAMES", help="The sample that --pick chooses from.")
    ] = None,
    actions: Annotated[
        str | None, typer.Option(metavar="LIST", help='Play these, such as "play 2,end*3".')
    ] = None,
    *,
    tuning: shared.Tuning,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Play one game, and write its actions with the full state after each."""
    from ashdeck.cli.faults import print_story
    from ashdeck.exports.record_files import record_kind, write_record
    from ashdeck.replays.records import record_of
    from ashdeck.replays.replay import replay
    from ashdeck.replays.sequences import parse_sequence
    from ashdeck.sheets.faults import RuleError
    from ashdeck.sheets.walkthrough import walk_to

    loaded = tuning.load(game)
    if output is not None:
        shared.check_output(output, loaded)
        record_kind(output)
    reason = ""
    if pick is None and among is not None:
        raise InputError(
            "--among is the sample that --pick chooses from. Add --pick, or leave it out."
        )
    if pick is None:
        loaded = _by_strategy(loaded)
    elif seed is not None or actions is not None:
        raise InputError("--pick chooses the game, so leave out --seed and --actions.")
    else:
        seed, reason = _picked(loaded, pick, among, workers)
    given = None if actions is None else parse_sequence(actions)
    try:
        played = replay(loaded, seed=seed, actions=given)
    except RuleError as error:  # in setting up, so there is no step to record
        if not json:
            print_story("The start got this far:", walk_to(error).at(0).story)
        raise InputError(str(error)) from None
    warn(filter(None, [played.problem]))
    if output is not None:
        write_record(played, output)
        if json:
            print_json({"output": output} | played.to_document())
        else:
            print(f"{reason}{played} Wrote {output}.")
    elif json:
        print_document(record_of(played).to_json())
    else:
        print(f"{reason}{played}\n")
        print_frame(headed(played.changes_frame()))
        if played.failed:
            title = f"\nStep {played.last_step:,} ({played.failed}) got this far:"
            print_story(title, played.at(played.last_step).story)


def check_record(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="[GAME] FILE",
            help="A record as JSON or as a table. Without GAME, the spec inside it is used.",
        ),
    ],
    seed: Annotated[int | None, typer.Option(help="Default: the record's, or the spec's.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.")] = None,
    decimal: Annotated[str | None, typer.Option(metavar="MARK", help="point or comma.")] = None,
    *,
    tuning: shared.Tuning,
    json: shared.JsonOption = False,
) -> None:
    """Check a record against the simulation, and name the first step and field that differ."""
    from ashdeck.replays import record_check
    from ashdeck.replays.record_reading import read_record
    from ashdeck.workspace.loading import from_document

    *games, file = arguments
    if len(games) > 1:
        raise InputError(f"There are {len(arguments)} arguments. Give a GAME and one FILE.")
    given = read_record(file, sheet=sheet, decimal=decimal)
    if games:
        game = tuning.load(games[0])
    elif given.spec is not None and tuning.preset is None:
        game = tuning.applied(from_document(dict(given.spec), source=file))
    else:
        reason = "--preset needs a game" if tuning.preset else f"{shown(file, 200)} holds no spec"
        raise InputError(f"{reason}. Name the game first: ashdeck check-record GAME FILE.")
    print_result(record_check.check_record(game, given, seed=seed), _print_check, as_json=json)


def _by_strategy(game: "Game") -> "Game":
    return game if game.is_bot_chosen else game.with_bot(game.strategy_bot)


def _print_check(result: "RecordCheck") -> None:
    print(result)
    if len(result.differences) > 1:
        print()
        print_frame(headed(result.to_frame()))
    for note in result.notes:
        print(note)


def _picked(game: "Game", pick: str, among: int | None, workers: shared.Workers) -> tuple[int, str]:
    """The seed, and why it was chosen if the pick does not say."""
    from dataclasses import replace

    from ashdeck.core.such_games import SuchGame
    from ashdeck.engine.seeds import GAMES
    from ashdeck.replays.finding import find_game
    from ashdeck.replays.picks import pick_games, pick_titles, wanted_by

    games = None if among is None else replace(GAMES, name="--among").to_stored(among)
    if ":" in pick:
        such = SuchGame(pick, wanted_by(game, pick), games or game.default_games)
        with workers.running() as runner:
            found = find_game(such, game, runner=runner)
        return found.seed, f"{found.reason} "
    if pick not in pick_titles(game):
        raise unknown_name("pick", pick, pick_titles(game))
    with workers.running() as runner:
        picks = pick_games(game, games=games, runner=runner)
    if pick not in picks.seeds:
        raise InputError(f"--pick is {pick}, but {picks.why_not(pick)}. Use --seed instead.")
    return picks.seeds[pick], ""
