"""The public signatures and commands as they are now, in the form of surface.json."""

import inspect

import typer.main

import ashdeck
from ashdeck.cli.main import app

_PRIVATE_FIELDS = {"executor", "unit_seconds"}
_CLASSES_BY_METHOD = {
    "Game": "value paths changes warnings with_values with_tables with_bot reset digest start "
    "to_json with_seats bot_paths",
    "Seeds": "between sample",
}


def signatures():
    """By name, each parameter in order as "name kind", followed by its default if it has one."""
    callables = {name: getattr(ashdeck, name) for name in ashdeck.__all__}
    for owner, methods in _CLASSES_BY_METHOD.items():
        kind = callables.pop(owner)
        callables |= {f"{owner}.{method}": getattr(kind, method) for method in methods.split()}
    return {name: _parameters(function) for name, function in callables.items()}


def commands():
    """By command, its arguments in order, then each spelling of each option with its default."""
    group = typer.main.get_command(app)
    return {
        name: [line for param in command.params for line in _spellings(param)]
        for name, command in {"": group, **group.commands}.items()
    }


def _parameters(function):
    if inspect.isclass(function) and issubclass(function, Exception):
        return []
    return [
        f"{p.name} {p.kind.name.lower()}"
        + f" = {p.default!r}" * (p.default is not p.empty)
        + " = ()" * (p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
        for p in inspect.signature(function).parameters.values()
        if p.name not in _PRIVATE_FIELDS
    ]


def _spellings(param):
    default = "" if param.required else f" = {param.default}"
    flags = [flag for flag in (*param.opts, *param.secondary_opts) if flag.startswith("-")]
    return [flag + default for flag in flags] or [f"{param.name} positional{default}"]
