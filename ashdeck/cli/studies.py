"""A study's own command, made from its declaration."""

import contextlib
from collections.abc import Iterator, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from ashdeck.cli.layouts import print_answer
from ashdeck.cli.options import (
    JsonOption,
    Reading,
    Sample,
    Tuning,
    Variants,
    Workers,
    gathered,
    spread,
)
from ashdeck.cli.output import warn
from ashdeck.core.wording import round_percent
from ashdeck.studies.flags import METRIC, Flag, NotGiven
from ashdeck.studies.study import Study

_TYPES: dict[str, Any] = {
    "table": Path, "whole": int, "number": float, "switch": bool, "texts": list[str],
    "pair": tuple[str, str],
}  # fmt: skip
_GROUPS: dict[str, type] = {"game": Tuning, "variants": Variants, "table": Reading}


def parameters_of(study: Study) -> Iterator[Parameter]:
    """In the order of --help."""
    about = _subject(study)
    flags = (about, *study.flags) if about.positional else (*study.flags, about)
    yield from map(_parameter, flags)
    yield from spread(_GROUPS[about.kind])
    if study.samples:
        yield from spread(Sample)
    yield from map(_parameter, study.judging)
    if about.kind != "table":
        yield from spread(Workers)
    yield Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=JsonOption)
    yield Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context)


def run_study(study: Study, typed: Mapping[str, Any]) -> None:
    for name, flag in study.all_flags.items():
        is_untyped = typed["context"].get_parameter_source(name).name == "DEFAULT"
        if is_untyped and isinstance(flag.default, NotGiven):  # --help's "50%" suits no metric
            typed = {**typed, name: None}
    warn(study.review(typed))
    subject = _subject(study)
    source, group = typed[subject.name], gathered(_GROUPS[subject.kind], typed)
    if isinstance(group, Reading):
        about: tuple[Any, ...] = source, vars(group)
    elif isinstance(group, Variants):
        about = group.load(source)
    else:
        about = (None if source is None else group.load(source),)
    arguments: dict[str, Any] = {"games": gathered(Sample, typed).chosen()} if study.samples else {}
    metric = None
    if METRIC in study.all_flags.values() and hasattr(about[-1], "simulator"):
        from ashdeck.studies.measures.measure import Measure

        metric = Measure.of(about[-1], typed[METRIC.name]).metric or None
    for name, flag in study.all_flags.items():
        if flag.means_number and typed[name] is not None:
            metric = name
    for name, flag in study.all_flags.items():
        arguments[name] = flag.read(typed[name], metric=metric)
    with contextlib.ExitStack() as stack:
        # A game that is named by an option, as a pilot is, is all that such a study plays.
        if subject.kind != "table" and (subject.positional or source is not None):
            arguments["runner"] = stack.enter_context(gathered(Workers, typed).running())
        answer = study.ask(*about, **arguments)
    print_answer(answer, as_json=typed["json"])


def _subject(study: Study) -> Flag:
    if study.about is None:
        raise TypeError(f"The study {study.name} has a command, so it needs `about`.")
    return study.about


def _parameter(flag: Flag) -> Parameter:
    is_rate = flag.kind in ("rate", "measure")
    if flag.positional:
        info = typer.Argument(metavar=flag.name.upper(), help=flag.help)
    else:
        metavar = "RATE" if is_rate else flag.metavar
        info = typer.Option(flag.typed, metavar=metavar, help=flag.help, rich_help_panel=flag.panel)
    default = round_percent(flag.default) if is_rate and flag.default is not None else flag.default
    return Parameter(
        flag.name,
        Parameter.KEYWORD_ONLY,
        default=Parameter.empty if flag.required else default,
        annotation=Annotated[_TYPES.get(flag.kind, str), info],
    )
