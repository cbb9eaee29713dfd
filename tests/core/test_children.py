"""Processes that ashdeck starts for itself end with it."""

import os
import subprocess
import sys

import pytest

from ashdeck.core.children import running_module
from tests.plugins.plugin_files import eventually, is_gone

ENDLESS = """import os, time
open("new", "w").write(str(os.getpid()))
os.rename("new", "pid")
time.sleep(60)"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "endless.py").write_text(ENDLESS)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_background_compile_does_not_outlive_its_server(folder, stop):
    code = "from ashdeck.genres.warming import run_module; run_module('endless')"
    with subprocess.Popen([sys.executable, "-c", code], cwd=folder) as server:
        started = eventually((folder / "pid").exists)
        getattr(server, stop)()
    assert started
    assert eventually(lambda: is_gone(int((folder / "pid").read_text())))


def test_a_module_ends_with_its_block(folder):
    with running_module("endless", cwd=folder) as process:
        assert eventually((folder / "pid").exists)
        assert process.poll() is None
    assert process.returncode not in (None, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sessions")
def test_a_module_stays_in_our_session_so_that_it_can_give_way(folder):
    with running_module("endless", cwd=folder) as process:
        assert os.getsid(process.pid) == os.getsid(0)
