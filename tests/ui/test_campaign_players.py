"""Players on the Campaign page, and their curve on Tune."""

import json
import shlex

import pytest

from ashdeck.cli.main import main
from ashdeck.studies.campaigns.study import CAMPAIGN
from ashdeck.workspace.answer_commands import of_answer
from tests.pages import click, open_page, rerun, texts, told

pytestmark = pytest.mark.slow
FEW = {"campaign.games": "100", "campaign.skills": "0"}


@pytest.fixture(autouse=True)
def own_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))


def test_a_calibration_is_saved_reopened_and_shown_on_tune(tmp_path, monkeypatch, capsys):
    app = click(open_page("campaign", FEW), "Open the example")
    assert "“Meadow 8” and “Forest 7” are spikes. “Caves 4” is a dip." in told(app)
    app = rerun(app.number_input(key="field:campaign.games").set_value(100))
    app = click(app, "Use the example's simulated players")
    assert "The bots predict your players" in told(app)
    assert "In a model where 3.07% of players quit" in told(app)
    address = dict(app.query_params)
    assert "Upload their file" in told(
        open_page("campaign", address | {"campaign.players": "0" * 20})
    )
    app = click(open_page("campaign", address), "Save the calibration")  # after a reload
    desk = app.session_state["viewer"].desks[-1]
    assert desk.version.summary == "Calibrated to players on 24 levels"
    link = {"my": app.query_params["my"]}
    assert "come from the saved calibration" in told(open_page("campaign", link | FEW))

    tune = open_page("tune", link | {"games": "100"})
    assert "Your players are predicted to pass" in told(tune)
    assert not tune.warning
    assert "Your players (predicted)" in tune.get("vega_lite_chart")[0].proto.spec
    (slider,) = (each for each in tune.slider if "width" in each.label.lower())
    assert "width is 6 (live levels: always 7)" in texts(rerun(slider.set_value(6)).warning)[0]

    solving = {
        "campaign.solve": "1",
        "campaign.from.moveCount": "20",
        "campaign.to.moveCount": "21",
    }
    solved = open_page("campaign", dict(app.query_params) | solving)
    assert "are for the old values" in told(solved)
    assert "come from the saved calibration" in told(click(solved, "Use the new values"))

    work = desk.work
    answer = CAMPAIGN.ask(
        work.game, levels=work.levels, calibration=work.calibration, quit_chance=0.05, games=100
    )
    command = of_answer(answer)
    monkeypatch.chdir(tmp_path)
    for name, content in command.files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(SystemExit):
        main([*shlex.split(command.lines[0])[1:], "--json"])
    again = json.loads(capsys.readouterr().out)
    assert again["levels"] == answer.result.to_document()["levels"]
    assert again["funnel"]["chance"] == 0.05
