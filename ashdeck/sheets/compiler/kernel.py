"""Compiles a program to machine code, and keeps the most recent kernels."""

import threading

from cachetools import LRUCache

from ashdeck.machine.linking import NativeGame
from ashdeck.sheets.compiler.codegen import source_of
from ashdeck.sheets.language.program import Program

_KERNELS: LRUCache[tuple[str, bool, bool], NativeGame] = LRUCache(64)
_CACHE_LOCK = threading.Lock()
_COMPILE_LOCK = threading.Lock()


def cached_kernel(
    program: Program, *, traced: bool = False, stepped: bool = False
) -> NativeGame | None:
    with _CACHE_LOCK:
        return _KERNELS.get((program.key, traced, stepped or traced))


def kernel_for(program: Program, *, traced: bool = False, stepped: bool = False) -> NativeGame:
    if kernel := cached_kernel(program, traced=traced, stepped=stepped):
        return kernel
    with _COMPILE_LOCK:
        kernel = cached_kernel(program, traced=traced, stepped=stepped) or NativeGame(
            source_of(program, traced=traced, stepped=stepped)
        )
        with _CACHE_LOCK:
            _KERNELS[program.key, traced, stepped or traced] = kernel
    return kernel
