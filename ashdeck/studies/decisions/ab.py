"""Results from outside as one study: typed counts, or a playtest's file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.studies.decisions.counts import compare_counts, compare_paired_counts
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.totals import parse_split
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION, Flag
from ashdeck.studies.study import Study
from ashdeck.tables.playtest_roles import Question

_COUNT = r"\s*([0-9]{1,20})\s*"
_PAIRED = "BOTH,A_ONLY,B_ONLY,NEITHER"


def _judge(
    file: Path | None,
    layout: Mapping[str, Any],
    *,
    more: Sequence[str] = (),
    counts: tuple[str, str] | None,
    paired: str | None,
    split: str | None,
    together: bool,
    **playtest: Any,
) -> Decision:
    claim = {flag.name: playtest.pop(flag.name) for flag in (DELTA, DIRECTION, CONFIDENCE)}
    shares = parse_split(split)
    if together and playtest["target"] is None:
        raise InputError("--together is for judging against a target. Add --target, or drop it.")
    if file is not None:
        from ashdeck.replays.returns.parcel import names_games
        from ashdeck.studies.decisions.playtest import compare_playtest
        from ashdeck.tables.playtest_sheets import read_playtest

        source: Any = [file, *more] if more else file
        if names_games(source):
            _refuse_unused(dict(layout), "saved games")
        else:
            source = read_playtest(file, **layout)
        try:
            return compare_playtest(source, split=shares, together=together, **playtest, **claim)
        except Question as question:
            raise InputError(question.worded(_as_option)) from None
    if counts is not None:
        _refuse_unused({**layout, **playtest}, "--counts")
        (wins_a, games_a), (wins_b, games_b) = (
            _numbers(text, "--counts", "/", "wins/games, such as 30/80") for text in counts
        )
        return compare_counts((wins_a, games_a), (wins_b, games_b), split=shares, **claim)
    _refuse_unused({**layout, **playtest, "split": split}, "--paired")
    found = _numbers(paired or "", "--paired", ",", f"{_PAIRED}, such as 40,5,20,35", size=4)
    claim |= zip(_PAIRED.lower().split(","), found, strict=True)
    return compare_paired_counts(**claim)


def _review(typed: Mapping[str, Any]) -> list[str]:
    if sum(typed[source] is not None for source in ("file", "counts", "paired")) != 1:
        raise InputError(f"Give exactly one of a FILE, --counts K/N K/N and --paired {_PAIRED}.")
    return []


def _as_option(name: str, value: str) -> str:
    """Double quotes work in every shell, Windows' included."""
    return f"--{name} {value}" if re.fullmatch(r"[\w.]+", value) else f'--{name} "{value}"'


def _numbers(text: str, option: str, between: str, form: str, *, size: int = 2) -> list[int]:
    # Where commas do not divide the counts, they may group thousands.
    bare = text if between == "," else re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", text)
    if not (found := re.fullmatch(between.join([_COUNT] * size), bare)):
        raise InputError(f"{option} has {shown(text)}. Write whole numbers as {form}.")
    return [int(digits) for digits in found.groups()]


def _refuse_unused(options: dict[str, Any], source: str) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            option = name.replace("_", "-")
            remedy = "a FILE" if source.startswith("--") else "a table"
            raise InputError(f"--{option} does not apply to {source}. Drop it, or give {remedy}.")


def _column(name: str, help_text: str) -> Flag:
    return Flag(name, "text", help_text, metavar="COL", panel="A file's columns")


_METRIC = "A number, such as revenue, whose mean is compared in place of a rate."
_TOGETHER = "With --target, share the error rate among the arms."
AB = Study(
    "ab",
    "Counts or a playtest",
    "Is the change real?",
    _judge,
    samples=False,
    about=Flag("file", "table", "A playtest's table, or saved games.", positional=True),
    flags=(
        Flag("more", "texts", "More files, folders or zips of saved games.", positional=True),
        Flag("counts", "pair", "Wins/games in A, then in B.", metavar="K/N K/N"),
        Flag("paired", "text", f"Shared seeds won by {_PAIRED}.", metavar="COUNTS"),
        DELTA,
        DIRECTION,
        CONFIDENCE,
        Flag("control", "text", "The arm that the others are compared with.", metavar="NAME"),
        Flag("target", "measure", "Judge each arm against this rate or mean instead."),
        Flag("together", "switch", _TOGETHER, default=False),
        Flag("split", "text", "The arms' planned shares. Default: equal.", metavar="90:10"),
        _column("arm", "Each row's arm."),
        _column("outcome", "Each row's result, such as win or loss."),
        Flag("success", "text", "The outcome that counts as a success.", metavar="NAME"),
        _column("successes", "Each row's number of successes."),
        _column("trials", "Each row's number of tries."),
        _column("losses", "Each row's losses, in place of --trials."),
        _column("draws", "Each row's draws, beside --losses."),
        replace(_column("metric", _METRIC), means_number=True),
        Flag("per_player", "switch", "With --metric, add up each player's rows.", default=False),
        _column("player", "Who played; '' if all tries are unrelated."),
        Flag("blank", "word", "What an empty result means.", metavar="loss|win|zero|skip"),
    ),
    review=_review,
)
