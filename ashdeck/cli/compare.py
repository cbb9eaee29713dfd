"""`ashdeck compare` and `ashdeck ab`: is B really different from A?"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli import options as shared
from ashdeck.cli import table as reading
from ashdeck.cli.decision_output import print_decision
from ashdeck.cli.output import exit_if_games_failed, warn
from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import assignments, fraction

if TYPE_CHECKING:
    from ashdeck.core.game import Game

DeltaOption = Annotated[
    str, typer.Option(metavar="RATE", help="The smallest change that matters: 5% is 5 points.")
]
DirectionOption = Annotated[
    str, typer.Option(metavar="up|down|either", help="Which way B should differ from A.")
]
_COUNT = r"\s*([0-9]{1,20})\s*"


def _column(help_text: str) -> Any:
    return typer.Option(metavar="COL", help=help_text, rich_help_panel="A file's columns")


def _name(help_text: str) -> Any:
    return typer.Option(metavar="NAME", help=help_text)


def _values(variant: str) -> Any:
    help_text = f"Change a value in {variant.upper()} only. Repeatable."
    return typer.Option(f"--{variant}", metavar="PATH=VALUE", help=help_text)


def compare(
    game: shared.GameArgument,
    a: Annotated[list[str] | None, _values("a")] = None,
    b: Annotated[list[str] | None, _values("b")] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    preset_a: Annotated[str | None, _name("A's preset, in place of --preset.")] = None,
    preset_b: Annotated[str | None, _name("B's preset.")] = None,
    bot_a: Annotated[str | None, _name("A's bot, in place of --bot.")] = None,
    bot_b: Annotated[str | None, _name("B's bot.")] = None,
    games: shared.GamesOption = None,
    seeds: shared.SeedsOption = None,
    until_decided: Annotated[
        bool, typer.Option("--until-decided", help="Stop once clear of Δ; -n is the cap.")
    ] = False,
    delta: DeltaOption = "15%",
    direction: DirectionOption = "either",
    confidence: shared.ConfidenceOption = "95%",
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Play two variants of a game on the same seeds, and judge the difference."""
    from ashdeck.studies.decisions import compare as study
    from ashdeck.workspace.loading import load

    def variant(option: str, own: list[str] | None, start: str | None, who: str | None) -> "Game":
        changes = assignments(values or (), "--set") | assignments(own or (), option)
        return load(game, preset=start or preset, bot=who or bot, values=changes)

    claim, sample = _claim(delta, direction, confidence), shared.sample(games, seeds)
    first, second = variant("--a", a, preset_a, bot_a), variant("--b", b, preset_b, bot_b)
    warn(dict.fromkeys(first.warnings() + second.warnings()))
    with shared.running(workers, scheduler) as runner:
        result = study.compare(
            first, second, games=sample, until_decided=until_decided, runner=runner, **claim
        )
    print_decision(result, as_json=json, about=f"From A to B: {study.what_differs(first, second)}.")
    exit_if_games_failed(result.errors, result.failures)


def ab(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="A playtest's table.")] = None,
    counts: Annotated[
        tuple[str, str] | None, typer.Option(metavar="K/N K/N", help="Wins/games in A, then in B.")
    ] = None,
    paired: Annotated[
        str | None,
        typer.Option(metavar="COUNTS", help="Shared seeds won by BOTH,A_ONLY,B_ONLY,NEITHER."),
    ] = None,
    delta: DeltaOption = "15%",
    direction: DirectionOption = "either",
    confidence: shared.ConfidenceOption = "95%",
    control: Annotated[str | None, _name("The arm that the others are compared with.")] = None,
    target: Annotated[
        str | None, typer.Option(metavar="RATE", help="Judge each arm against this rate instead.")
    ] = None,
    together: Annotated[
        bool, typer.Option("--together", help="With --target, share the error rate among the arms.")
    ] = False,
    split: Annotated[
        str | None, typer.Option(metavar="90:10", help="The arms' planned shares. Default: equal.")
    ] = None,
    arm: Annotated[str | None, _column("Each row's arm.")] = None,
    outcome: Annotated[str | None, _column("Each row's result, such as win or loss.")] = None,
    success: Annotated[str | None, _name("The outcome that counts as a success.")] = None,
    successes: Annotated[str | None, _column("Each row's number of successes.")] = None,
    trials: Annotated[str | None, _column("Each row's number of tries.")] = None,
    losses: Annotated[str | None, _column("Each row's losses, in place of --trials.")] = None,
    draws: Annotated[str | None, _column("Each row's draws, beside --losses.")] = None,
    player: Annotated[str | None, _column("Who played; '' if all tries are unrelated.")] = None,
    blank: Annotated[
        str | None, typer.Option(metavar="loss|win|skip", help="What an empty result means.")
    ] = None,
    sheet: reading.SheetOption = None,
    header_row: reading.HeaderRowOption = None,
    first_row: reading.FirstRowOption = None,
    decimal: reading.DecimalOption = None,
    delimiter: reading.DelimiterOption = None,
    encoding: reading.EncodingOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Judge typed counts, or a playtest's file. Columns not named are guessed, or asked for."""
    from ashdeck.studies.decisions.counts import compare_counts, compare_paired_counts, parse_split

    if sum(source is not None for source in (file, counts, paired)) != 1:
        raise InputError(
            "Give exactly one of a FILE, --counts K/N K/N and --paired BOTH,A_ONLY,B_ONLY,NEITHER."
        )
    claim, shares = _claim(delta, direction, confidence), parse_split(split)
    layout: dict[str, Any] = {
        "sheet": sheet, "header_row": header_row, "first_row": first_row, "decimal": decimal,
        "delimiter": delimiter, "encoding": encoding,
    }  # fmt: skip
    playtest: dict[str, Any] = {
        "arm": arm, "outcome": outcome, "success": success, "successes": successes,
        "trials": trials, "losses": losses, "draws": draws, "player": player,
        "blank": blank and blank.lower(), "control": control,
        "target": None if target is None else fraction(target, "--target"),
    }  # fmt: skip
    if together and target is None:
        raise InputError("--together is for judging against a target. Add --target, or drop it.")
    if file is not None:
        from ashdeck.studies.decisions.playtest import compare_playtest
        from ashdeck.tables.playtest_roles import Question
        from ashdeck.tables.playtest_sheets import read_playtest

        table = read_playtest(file, **layout)
        try:
            result = compare_playtest(table, split=shares, together=together, **playtest, **claim)
        except Question as question:
            raise InputError(question.worded(_as_option)) from None
    elif counts is not None:
        _refuse_unused(layout | playtest, "--counts")
        (wins_a, games_a), (wins_b, games_b) = (
            _numbers(text, "--counts", "/", "wins/games, such as 30/80") for text in counts
        )
        result = compare_counts((wins_a, games_a), (wins_b, games_b), split=shares, **claim)
    else:
        _refuse_unused(layout | playtest | {"split": split}, "--paired")
        form = "BOTH,A_ONLY,B_ONLY,NEITHER"
        found = _numbers(paired or "", "--paired", ",", f"{form}, such as 40,5,20,35", size=4)
        claim |= zip(form.lower().split(","), found, strict=True)
        result = compare_paired_counts(**claim)
    print_decision(result, as_json=json)


def _as_option(name: str, value: str) -> str:
    """Double quotes work in every shell, Windows' included."""
    return f"--{name} {value}" if re.fullmatch(r"[\w.]+", value) else f'--{name} "{value}"'


def _claim(delta: str, direction: str, confidence: str) -> dict[str, Any]:
    return {
        "delta": fraction(delta, "--delta"),
        "direction": direction.lower(),
        "confidence": fraction(confidence, "--confidence"),
    }


def _numbers(text: str, option: str, between: str, form: str, *, size: int = 2) -> list[int]:
    # Where commas do not divide the counts, they may group thousands.
    bare = text if between == "," else re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text)
    if not (found := re.fullmatch(between.join([_COUNT] * size), bare)):
        raise InputError(f"{option} has {shown(text)}. Write whole numbers as {form}.")
    return [int(digits) for digits in found.groups()]


def _refuse_unused(options: dict[str, Any], source: str) -> None:
    for name, value in options.items():
        if value is not None:
            option = name.replace("_", "-")
            raise InputError(f"--{option} does not apply to {source}. Drop it, or give a FILE.")
