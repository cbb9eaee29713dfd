"""The `ashdeck` command: which commands there are, and how errors end them."""

import importlib
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from inspect import Parameter, Signature
from typing import Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

import ashdeck
from ashdeck.cli.dashboard import dashboard
from ashdeck.cli.options import gathered, repeats, spread
from ashdeck.cli.output import warn
from ashdeck.cli.streams import guarded_streams
from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.garbage import collect_seldom
from ashdeck.studies.registry import STUDIES, declared

_ITS_STUDIES = "the registry's studies for this panel"
COMMANDS = {
    "Tune": ["dashboard.dashboard", "games.games", "record.run", _ITS_STUDIES],
    "Decide": [_ITS_STUDIES],
    "Understand": ["lab.lab", _ITS_STUDIES, "verify.verify", "verify.freeze"],
    "Your own game": [
        "new.new", "rules.lint", "rules.convert", "table.table", "import_table.import_table",
    ],
    "Share": ["report.report", "prototype.prototype", "record.record", "record.check_record"],
}  # fmt: skip


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> Any:
        return _with_bare_flags(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        warn(repeats(given, values))
        return rest

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            if not getattr(error, "tuning", None) or not (source := ctx.params.get("game")):
                raise
            from ashdeck.cli.faults import way_to_the_step

            raise InputError(
                f"{error}\n{way_to_the_step(cast(Any, error), source)}".strip()
            ) from None


class _StudyCommand(_Command):
    """Listed from the registry. Its study is imported only when its options are needed."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        del self.params, self.callback

    def __getattr__(self, name: str) -> Any:
        if name not in ("params", "callback"):
            raise AttributeError(name)
        from ashdeck.cli.studies import parameters_of, run_study

        study, alone = declared(str(self.name)), typer.Typer(add_completion=False)
        alone.command()(_taking(parameters_of(study), partial(run_study, study)))
        whole = typer.main.get_command(alone)
        self.params, self.callback = whole.params, whole.callback
        return getattr(self, name)


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> Any:
        return _with_bare_flags(super().get_params(ctx))


def _with_bare_flags(params: list[Any]) -> list[Any]:
    """Help would show <bool> after each flag, as if it took a value."""
    for param in params:
        if getattr(param, "is_flag", False):
            param.metavar = ""
    return params


def _taking(parameters: Iterable[Parameter], run: Callable[[Any], None]) -> Callable[..., None]:
    """A function with these parameters for Typer to read. It hands their values to `run`."""

    def command(**typed: Any) -> None:
        run(typed)

    vars(command)["__signature__"] = Signature(list(parameters))
    return command


def make_app() -> typer.Typer:
    made = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
    )
    made.callback(invoke_without_command=True)(_start)
    for panel, paths in COMMANDS.items():
        add = partial(made.command, rich_help_panel=panel)
        for path in paths:
            if path == _ITS_STUDIES:
                for name, entry in STUDIES.items():
                    if entry.panel == panel:
                        add(name, cls=_StudyCommand, help=entry.summary)(lambda: None)
            else:
                module, name = path.split(".")
                function = getattr(importlib.import_module(f"ashdeck.cli.{module}"), name)
                command = _taking(spread(function), partial(gathered, function))
                add(name.replace("_", "-"), cls=_Command, help=function.__doc__)(command)
    return made


def _start(
    context: typer.Context,
    version: bool = typer.Option(False, "--version", help="Print the version."),
) -> None:
    """A balance workbench for game designers. With no command, it opens the dashboard."""
    if version:
        print(ashdeck.__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        dashboard()


app = make_app()


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        collect_seldom()
    with guarded_streams():
        try:
            try:
                app(arguments, prog_name="ashdeck")
            finally:
                sys.stdout.flush()  # a full disk may show only now
        except AshdeckError as error:
            print(f"Error: {error}", file=sys.stderr)
            raise SystemExit(2 if isinstance(error, InputError) else 1) from None
