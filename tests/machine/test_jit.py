import os
import re
import subprocess
import sys

import numpy as np
import pytest

import ashdeck
from ashdeck.machine import sources
from ashdeck.machine.jit import load_compiler, standalone


def test_the_cache_key_follows_edits_to_imported_files(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PACKAGE", tmp_path)
    (tmp_path / "entry.py").write_text("from ashdeck.middle import f\n")
    (tmp_path / "middle.py").write_text("from ashdeck.called import g\n")

    def key_with(name, text):
        (tmp_path / name).write_text(text)
        sources._scanned.cache_clear()
        return sources.source_hash(tmp_path / "entry.py")

    first = key_with("called.py", "DAMAGE = 1")
    assert key_with("unrelated.py", "DAMAGE = 2") == first
    assert key_with("called.py", "DAMAGE = 2") != first


@pytest.mark.slow
def test_a_damaged_or_unwritable_cache_still_gives_the_answer(tmp_path):
    def first_seed(cache):
        program = "from ashdeck import Seeds; print(Seeds.sample(1).array())"
        environment = os.environ | {"ASHDECK_CACHE": str(cache)}
        return subprocess.check_output([sys.executable, "-c", program], env=environment)

    expected = first_seed(tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files
    for path in files:
        path.write_bytes(path.read_bytes()[:40])
    assert first_seed(tmp_path) == expected
    assert first_seed(files[0]) == expected


def _gather(record, job, scale):
    table, (offset,) = job
    if offset < 0:
        raise ValueError("The offset is negative.")
    record.total = int(scale * table[1, 2]) + offset
    return record.total, len(table)


def _count_new(size):
    return np.ones(size, np.int64).sum()


@pytest.mark.slow
def test_object_code_takes_and_gives_what_numba_does():
    gather, record = standalone(_gather), np.zeros(1, [("total", np.int64)])[0]
    table = np.arange(6, dtype=np.int32).reshape(2, 3)
    assert gather(record, (table, (1 << 40,)), 2.5) == ((1 << 40) + 12, 2)
    assert record["total"] == (1 << 40) + 12
    assert gather._dispatcher is None
    with pytest.raises(ValueError, match="offset is negative"):
        gather(record, (table, (-1,)), 2.5)


@pytest.mark.slow
def test_buffers_are_compiled_as_apart_only_where_that_is_promised():
    def is_apart(**options):
        read = load_compiler().jitted(lambda state: state.total, **options)
        read(np.zeros(1, [("total", np.int64)])[0])
        (code,) = read.inspect_llvm().values()
        return bool(re.search(r"noalias[^,]* %arg\.state", code))

    assert is_apart(buffers_apart=True)
    assert not is_apart()


@pytest.mark.slow
def test_what_makes_arrays_is_left_to_numba():
    assert standalone(_count_new)(7) == 7


@pytest.mark.slow
def test_a_warm_command_imports_no_large_library():
    program = (
        "import sys; from ashdeck.cli.main import main\n"
        "try: main(['simulate', 'deckbuilder', '-n', '10'])\n"
        "finally: print({'numba', 'pandas', 'scipy', 'altair'} & set(sys.modules))"
    )
    ashdeck.simulate(ashdeck.load("deckbuilder"), games=10, runner=ashdeck.Runner(cache=False))
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "of 10 games" in printed
    assert printed.endswith("set()\n")
