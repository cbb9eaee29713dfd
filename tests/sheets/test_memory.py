import ctypes
import gc
import itertools
import sys

import pytest

from ashdeck.core.locations import EXAMPLES
from ashdeck.machine import linking
from ashdeck.sheets.compiler.codegen import source_of
from ashdeck.workspace.loading import load

LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


class MallocInfo(ctypes.Structure):
    _fields_ = [
        ("before", ctypes.c_size_t * 7),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    ]


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(LIBC, "mallinfo2"), reason="needs glibc to count bytes in use")
def test_a_dropped_kernel_gives_its_memory_back(monkeypatch):
    monkeypatch.setattr(linking, "cached_object", lambda recipe, make: make())
    program = load(EXAMPLES / "rules" / "gamblers-ruin.json").simulator.book.program
    LIBC.mallinfo2.restype = MallocInfo
    used = []
    for _ in range(12):
        linking.NativeGame(source_of(program, traced=False))
        gc.collect(1)
        used.append(LIBC.mallinfo2().used)
    growth = sorted(after - before for before, after in itertools.pairwise(used))
    assert growth[len(growth) // 2] < 15_000  # the median, since other threads allocate too
