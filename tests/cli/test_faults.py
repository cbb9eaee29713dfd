import json
import shlex

import pytest

from ashdeck.cli.main import main
from tests.replays.secrets import secrets_document

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("divisor", "command"),
    [
        ("markup - 2", "run sheet.json --seed 4 --set markup=2"),
        ("markup - 1.15", "lint sheet.json"),
    ],
)
def test_a_run_time_error_names_the_command_that_shows_its_step(
    divisor, command, tmp_path, monkeypatch, capsys
):
    document = secrets_document()
    rule = {"trigger": "turn", "condition": "turn = 3", "effect": f"price /= {divisor}"}
    document["rules"].append(rule)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.json").write_text(json.dumps(document))

    def output(words):
        with pytest.raises(SystemExit):
            main(words)
        return "".join(capsys.readouterr())

    advice = next(line for line in output(command.split()).splitlines() if "ashdeck record" in line)
    shown = output(shlex.split(advice.partition(": ashdeck ")[2]))
    assert "divides by zero" in shown
    assert "Row 13" in shown.partition("got this far:")[2]
