import json
import shlex
from typing import NamedTuple

import pytest

from ashdeck.cli.main import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def ashdeck(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        status = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def rerun(ashdeck, tmp_path, monkeypatch):
    def run(command):
        monkeypatch.chdir(tmp_path)
        for name, text in command.files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return [ashdeck(*shlex.split(line)[1:], "--json").json for line in command.lines]

    return run
