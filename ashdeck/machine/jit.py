"""The decorators for compiled code. None imports numba until something must be compiled."""

import contextlib
import functools
import inspect
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import ashdeck.machine.uncompiled as uncompiled
from ashdeck.machine.loading import c_function
from ashdeck.machine.standing_alone import Builds

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORTING = threading.Lock()  # two threads importing numba at once can deadlock
_UNTOLD: deque[Callable[[Any], object]] = deque()
"""What numba has yet to learn of the functions that were declared."""


def load_compiler() -> ModuleType:
    """Import numba, and tell it of every function that has been declared so far."""
    with _IMPORTING:
        import ashdeck.machine.compiler as compiler
    with compiler.LOCK:
        while _UNTOLD:
            _UNTOLD.popleft()(compiler)
    return compiler


class Compiled:
    """Stands for numba's dispatcher, for Python and for compiled callers alike."""

    def __init__(self, function: Any, closes_over: Sequence[Any], options: dict[str, Any]) -> None:
        functools.update_wrapper(self, function)
        _note_files(function, closes_over)
        self.py_func, self.targetoptions = function, options
        self._dispatcher: Any = None

    @property
    def dispatcher(self) -> Any:
        if self._dispatcher is None:  # cached_property's lock could deadlock with numba's
            with (compiler := load_compiler()).LOCK:
                if self._dispatcher is None:
                    self._dispatcher = compiler.dispatcher(self.py_func, self.targetoptions)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named:
            arguments = inspect.signature(self.py_func).bind(*arguments, **named).args
        if uncompiled.THREAD.is_inside:
            return uncompiled.call_inside(self.py_func, arguments)
        return self._call(arguments)

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        return (self._dispatcher or self.dispatcher)(*arguments)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__


class Standalone(Compiled):
    """Python calls its object code directly, and compiled code calls it like any other."""

    def __init__(self, function: Any, closes_over: Sequence[Any], options: dict[str, Any]) -> None:
        super().__init__(function, closes_over, options)
        self.builds = Builds(function, self._compile)

    def _call(self, arguments: tuple[Any, ...]) -> Any:
        if uncompiled.THREAD.is_allowed and not self.builds.has(*arguments):
            with contextlib.suppress(*uncompiled.DIFFERENCES):
                return uncompiled.run(self.py_func, *arguments, seconds=uncompiled.PATIENCE_SECONDS)
        answer = self.builds.call(*arguments)
        return self.dispatcher(*arguments) if answer is NotImplemented else answer

    def _compile(self, arguments: Sequence[Any]) -> Any:
        return load_compiler().object_code(self.py_func, self.targetoptions, arguments)


def compiled(function: Function, *, closes_over: Sequence[Any] = (), **options: bool) -> Function:
    """Compile an entry point: cached on disk, callable from Python, and run without the GIL.

    A closure lists the functions that it holds, since its module does not import them.
    """
    return cast(Function, Compiled(function, closes_over, {"forceinline": True, **options}))


def compiled_bare(function: Function) -> Function:
    """For a large entry point that makes no arrays, and so need not count references to them."""
    return compiled(function, forceinline=False, _nrt=False)


def standalone(function: Any, **options: bool) -> Any:
    """Like `compiled`, or around it, for what a plain sample needs: once on disk, it runs without
    numba. A call costs microseconds more. It may be begun again, so it must overwrite its output.
    """
    if isinstance(function, Compiled):
        return Standalone(function.py_func, (), function.targetoptions | options)
    return Standalone(function, (), {"forceinline": True, **options})


def pasted(function: Function) -> Function:
    """For a loop that takes a kernel or a function. Its text is typed as part of each caller."""
    return cast(Function, Compiled(function, (), {"inline": "always"}))


def callback(function: Any, kinds: Sequence[Any], *, closes_over: Sequence[Any]) -> Any:
    """Compile it now as a C function, of pointers and int64s, that returns an int64."""
    _note_files(function, closes_over)
    built = load_compiler().c_callback(function, kinds)
    return c_function(built.address, kinds, built)


def inlined(function: Function) -> Function:
    """Mark a small function that compiled code calls. It is compiled into each caller."""
    return inlined_as(function)(function)


def inlined_as(source: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark Python's quicker way to the same numbers. Compiled callers get `source`, inlined."""

    def mark(function: Function) -> Function:
        _UNTOLD.append(lambda numba: numba.allow_calls(function, source, {"forceinline": True}))
        return function

    return mark


def subroutine(function: Function) -> Function:
    """Like `inlined`, for a large function with several callers: it is compiled only once."""
    _UNTOLD.append(lambda numba: numba.allow_calls(function, function, {}))
    return function


def built_in(find: Callable[[], Any]) -> Callable[[Function], Function]:
    """Mark Python's version of one of numba's own functions or of an intrinsic, which `find`
    imports or makes.
    """

    def mark(function: Function) -> Function:
        _UNTOLD.append(lambda numba: vars(function).update(_numba_type_=numba.type_of(find())))
        return function

    return mark


def _note_files(function: Any, closes_over: Sequence[Any]) -> None:
    files = [Path(part.__code__.co_filename) for part in (function, *closes_over)]
    vars(function).setdefault("files", files)
