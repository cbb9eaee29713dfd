"""Serves one Python plug-in over the JSON-lines protocol: `python -P host.py PLUGIN`.

It runs in the worker process, and uses the standard library alone so that it starts quickly.
"""

import faulthandler
import importlib.machinery
import importlib.util
import inspect
import json
import numbers
import os
import random
import reprlib
import site
import sys
import time
import traceback
from typing import Any, BinaryIO

_FLUSH_SECONDS = 0.002
_MAX_MESSAGE = 400
_MAX_FILES = 2000
_WRITING = os.O_WRONLY | os.O_RDWR
_PLAIN = (int, float, bool)
_LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), *site.getsitepackages(), site.USER_SITE or "/dev")
    if os.path.normcase(folder) != os.path.normcase(sys.prefix)
)
_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/", "/usr/lib/")
_BY_PRODUCTS = (".pyc", ".nbi", ".nbc", ".log", ".lock")


class Unusable(Exception):
    """The plug-in breaks a rule of the format. The message says which."""


def is_own(path: str) -> bool:
    """False for Python itself, installed packages and the system's files."""
    folder = os.path.join(os.path.dirname(sys.argv[0]), "")
    if path.startswith(folder) and folder.startswith(_LIBRARIES + _SYSTEM):
        return path != __file__
    return not path.startswith(_LIBRARIES + _SYSTEM) and path != __file__


class Inputs:
    """Notes each file of its own that the plug-in imports or reads, and does not write."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.written: set[str] = set()
        self.changed = False
        sys.addaudithook(self._heard)

    def _heard(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, _, flags = arguments
        elif event in ("import", "ctypes.dlopen"):  # these name the file of compiled code
            name, flags = arguments[1 if event == "import" else 0], 0
        else:
            return
        if isinstance(name, str | os.PathLike):
            path = os.path.abspath(os.fsdecode(name))
            paths = self.written if flags & _WRITING else self.read
            is_new = path not in paths and len(paths) < _MAX_FILES
            if is_new and is_own(path) and not path.endswith(_BY_PRODUCTS):
                paths.add(path)
                self.changed = True

    def note(self) -> dict[str, Any]:
        self.changed = False
        return {"reads": sorted(filter(os.path.isfile, self.read - self.written))}


def import_plugin(path: str) -> Any:
    loader: Any = importlib.machinery.SourceFileLoader
    cached_code = loader.get_code

    def current_code(self: Any, name: str) -> Any:
        # Cached bytecode misses an edit that keeps a file's size and falls in the same second.
        if is_own(os.path.abspath(self.path)):
            return self.source_to_code(self.get_data(self.path), self.path)
        return cached_code(self, name)

    loader.get_code = current_code
    name = os.path.splitext(os.path.basename(path))[0]
    # A game called platform.py must not be what NumPy gets for `import platform`.
    is_standard = name in sys.stdlib_module_names
    sys.path.insert(len(sys.path) if is_standard else 0, os.path.dirname(path))
    name = "ashdeck_plugin" if is_standard or name in sys.modules or "." in name else name
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=loader(name, path))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    random.seed(1)
    spec.loader.exec_module(module)
    return module


def arguments_of(play: Any) -> list[inspect.Parameter]:
    if sys.version_info >= (3, 14):  # annotations are lazy, so a valid one may not evaluate
        from annotationlib import Format

        try:
            signature = inspect.signature(play, annotation_format=Format.FORWARDREF)
        except Exception:
            signature = inspect.signature(play, annotation_format=Format.STRING)
    else:
        signature = inspect.signature(play)
    return list(signature.parameters.values())


def describe(module: Any) -> dict[str, Any]:
    if not callable(getattr(module, "play", None)):
        raise Unusable("It has no function named play. Add one: def play(seed): ...")
    arguments = arguments_of(module.play)
    if not arguments or (arguments[0].name != "seed" and _number(arguments[0].default) is not None):
        raise Unusable("The first argument of play must be the seed: def play(seed, ...).")
    ranges, settings = getattr(module, "RANGES", {}), getattr(module, "ASHDECK", {})
    if not isinstance(ranges, dict) or not isinstance(settings, dict):
        raise Unusable('RANGES and ASHDECK must be dicts, such as RANGES = {"hp": (1, 30)}.')
    summary = " ".join((module.__doc__ or "").strip().split("\n\n")[0].split())[:_MAX_MESSAGE]
    description = {"protocol": 1, "summary": summary, **settings}
    params: dict[str, Any] = {}
    for argument in arguments[1:]:
        name, default = argument.name, _number(argument.default)
        if name == "bot" and isinstance(argument.default, str):
            description.setdefault("default_bot", argument.default)
            description.setdefault("bots", [argument.default])
        elif default is not None:
            is_decimal = argument.annotation in (float, "float") and not isinstance(default, bool)
            params[name] = {"default": float(default) if is_decimal else default}
        elif name == "bot" and "bots" in settings:
            continue
        elif argument.default is argument.empty and not argument.kind.name.startswith("VAR"):
            raise Unusable(f"The argument {name} of play has no default. Write {name}=5.")
    if "bots" in settings and all(argument.name != "bot" for argument in arguments):
        raise Unusable("ASHDECK lists bots, but play has no argument named bot. Add one.")
    for name, ends in ranges.items():
        if name not in params:
            known = ", ".join(params) or "none"
            raise Unusable(f"RANGES names {name!r}, but the numbers that play takes are: {known}.")
        params[name]["range"] = ends
    return {**description, "params": params}


def _number(value: Any) -> int | float | None:
    if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        value = value.item()
    if isinstance(value, bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    is_real = isinstance(value, numbers.Real) or type(value).__name__ == "Decimal"
    return float(value) if is_real else None


def play_one(play: Any, seed: int, values: dict[str, Any]) -> dict[str, Any]:
    numpy = sys.modules.get("numpy")
    if numpy:
        numpy.random.seed(seed)
    random.seed(seed)
    outcome = play(seed, **values)
    if not numpy and "numpy" in sys.modules:  # the game imported it, too late to be seeded
        return play_one(play, seed, values)
    if not isinstance(outcome, dict):
        if not isinstance(_number(outcome), bool):
            raise Unusable(
                f"play returned {reprlib.repr(outcome)}. Return True, False or a dict with won."
            )
        return {"seed": seed, "won": bool(outcome)}
    reply: dict[str, Any] = {"seed": seed}
    for name, value in outcome.items():
        if type(value) not in _PLAIN:
            if (number := _number(value)) is not None:
                value = number
            elif name in ("won", "result", "error") and value is not None:
                value = str.__str__(value)[:_MAX_MESSAGE] if isinstance(value, str) else repr(value)
            else:
                continue
        reply[str(name)] = value
    reply["seed"] = seed
    return reply


def explained(error: BaseException) -> str:
    """The plug-in's own error, and the last line of its own code that it came through."""
    if isinstance(error, Unusable):
        return str(error)
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        frames, text = [*frames, (error.filename, error.lineno or 1)], error.msg
    own = [(file, line) for file, line in frames if is_own(file) and not file.startswith("<")]
    place = f" ({os.path.basename(own[-1][0])}, line {own[-1][1]})" if own else ""
    return f"{type(error).__name__}: {text[:_MAX_MESSAGE]}".removesuffix(": ") + place


def claim_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes for the protocol: the plug-in reads nothing, and prints to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 1 << 16)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def serve(path: str) -> None:
    requests, replies = claim_pipes()
    faulthandler.enable()
    encode, clock = json.JSONEncoder(separators=(",", ":"), default=repr).encode, time.monotonic
    inputs = Inputs()

    def send(message: dict[str, Any]) -> None:
        line = encode(message)
        if inputs.changed:
            line = f"{encode(inputs.note())}\n{line}"
        replies.write(f"{line}\n".encode())

    requests.readline()
    try:
        module = import_plugin(path)
        description = describe(module)
        play = module.play
        first = arguments_of(play)[0]
        if first.kind is first.KEYWORD_ONLY:
            play = lambda seed, **values: module.play(**{first.name: seed}, **values)  # noqa: E731
        send(description)
    except BaseException as error:
        send({"protocol": 1, "error": explained(error)})
        return
    finally:
        replies.flush()

    for line in requests:
        request = json.loads(line)
        values = request["params"] | ({"bot": request["bot"]} if "bots" in description else {})
        if len(request["seeds"]) == 1:  # a seed that hangs is played alone: show where it is stuck
            faulthandler.dump_traceback_later(0.8 * request["timeout"], file=2)
        flush_at = clock() + _FLUSH_SECONDS
        for seed in request["seeds"]:
            try:
                send(play_one(play, seed, values))
            except BaseException as error:
                send({"seed": seed, "error": explained(error)})
            if clock() > flush_at:
                replies.flush()
                flush_at = clock() + _FLUSH_SECONDS
        faulthandler.cancel_dump_traceback_later()
        replies.flush()


if __name__ == "__main__":
    del sys.argv[0]  # the plug-in sees itself run without arguments
    serve(sys.argv[0])
