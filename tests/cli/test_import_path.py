"""A designer's files are never imported in place of a library."""

import subprocess
import sys
from importlib.machinery import PathFinder

import pytest

from ashdeck.core import locations
from benchmarks import browser


@pytest.fixture
def folder(tmp_path):
    for name in "platform", "typer", "streamlit":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a neighbour ran')")
    return tmp_path


@pytest.mark.slow
def test_the_dashboard_starts_beside_files_named_like_libraries(folder):
    port = browser.free_port()
    command = [sys.executable, "-m", "ashdeck", "dashboard", "--no-browser", "--port", str(port)]
    with browser.serve_command(command, port, cwd=folder, environment={}) as server:
        assert "a neighbour ran" not in server.log.read_text()
    assert server.process.returncode == 0 or sys.platform == "win32"  # after being told to stop


def test_the_folder_of_app_py_is_searched_last(folder, monkeypatch):
    monkeypatch.setattr(locations, "BUNDLE", folder.resolve())
    monkeypatch.syspath_prepend(folder)
    assert PathFinder.find_spec("platform").origin == str(folder / "platform.py")
    locations.search_bundle_last()
    assert PathFinder.find_spec("platform").origin != str(folder / "platform.py")


@pytest.mark.slow
def test_a_plugin_may_be_named_like_a_standard_module(tmp_path):
    code = "import platform\ndef play(seed): return bool(platform.python_version())"
    (tmp_path / "platform.py").write_text(code)
    command = [sys.executable, "-m", "ashdeck", "run", "platform.py"]
    assert b'"won":true' in subprocess.check_output(command, cwd=tmp_path)
