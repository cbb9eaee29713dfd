"""The `ashdeck` command: which commands there are, and how errors end them."""

import importlib
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

import ashdeck
from ashdeck.cli.dashboard import open_dashboard
from ashdeck.cli.options import repeats
from ashdeck.cli.output import warn
from ashdeck.cli.streams import guarded_streams
from ashdeck.core.errors import AshdeckError, InputError

COMMANDS = {
    "Tune": [
        "dashboard.dashboard", "games.games", "play.run", "play.simulate", "sweep.sweep",
        "balance.solve", "balance.sensitivity", "balance.audit",
    ],
    "Decide": ["compare.compare", "compare.ab", "plan.plan"],
    "Understand": ["lab.lab", "distance.distance", "verify.verify", "verify.freeze"],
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


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> Any:
        return _with_bare_flags(super().get_params(ctx))


def _with_bare_flags(params: list[Any]) -> list[Any]:
    """Help would show <bool> after each flag, as if it took a value."""
    for param in params:
        if getattr(param, "is_flag", False):
            param.metavar = ""
    return params


app = typer.Typer(
    cls=_Group, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)
for panel, names in COMMANDS.items():
    for name in names:
        module, function = name.split(".")
        command = getattr(importlib.import_module(f"ashdeck.cli.{module}"), function)
        app.command(cls=_Command, rich_help_panel=panel)(command)


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: bool = typer.Option(False, "--version", help="Print the version."),
) -> None:
    """A balance workbench for game designers. With no command, it opens the dashboard."""
    if version:
        print(ashdeck.__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_dashboard()


def main(arguments: Sequence[str] | None = None) -> None:
    with guarded_streams():
        try:
            try:
                app(arguments, prog_name="ashdeck")
            finally:
                sys.stdout.flush()  # a full disk may show only now
        except AshdeckError as error:
            print(f"Error: {error}", file=sys.stderr)
            raise SystemExit(2 if isinstance(error, InputError) else 1) from None
