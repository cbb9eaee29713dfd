import json
import shlex

import pytest

from ashdeck.cli.main import main
from ashdeck.workspace.answer_commands import of_answer


@pytest.fixture
def rerun_pin(tmp_path, monkeypatch, capsys):
    """Gives the JSON of the command with which an answer is pinned."""

    def run(answer):
        command = of_answer(answer)
        monkeypatch.chdir(tmp_path)
        for name, text in command.files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as stop:
            main([*shlex.split(*command.lines)[1:], "--json"])
        assert not stop.value.code
        return json.loads(capsys.readouterr().out)

    return run
