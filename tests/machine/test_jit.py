import os
import subprocess
import sys

import pytest

from ashdeck.machine import jit


def test_the_cache_key_follows_edits_to_imported_files(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "PACKAGE", tmp_path)
    (tmp_path / "entry.py").write_text("from ashdeck.middle import f\n")
    (tmp_path / "middle.py").write_text("from ashdeck.called import g\n")

    def key_with(name, text):
        (tmp_path / name).write_text(text)
        jit._scanned.cache_clear()
        return jit.source_hash(tmp_path / "entry.py")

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
