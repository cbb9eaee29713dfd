"""`ashdeck campaign`, and the command line that a pin keeps."""

import openpyxl
import pytest

from ashdeck import load
from ashdeck.studies.campaigns.study import CAMPAIGN
from ashdeck.workspace.answer_commands import of_answer


@pytest.fixture
def levels(tmp_path):
    book = openpyxl.Workbook()
    for row in ["level", "enemyHp", "target"], ["Cave", 40, 0.6], ["Keep", 70, None]:
        book.active.append(row)
    book.save(tmp_path / "levels.xlsx")
    return tmp_path / "levels.xlsx"


@pytest.mark.slow
def test_it_solves_into_the_same_workbook(ashdeck, levels):
    output = levels.with_name("solved.xlsx")
    words = "campaign", "deckbuilder", levels, "-n", 300, "--solve", "enemyHp=20:120"
    cave, keep = ashdeck(*words, "--output", output, "--json").json["levels"]
    assert cave.keys() >= {"name", "rate", "predicted", "low", "high", "value"}
    assert (cave["rate"], keep["value"]) == (pytest.approx(0.6, abs=0.1), None)
    cells = openpyxl.load_workbook(output).active["B"]
    assert [cell.value for cell in cells] == ["enemyHp", cave["value"], 70]


def test_a_pins_command_gives_the_same_levels(rerun, levels):
    game = load("deckbuilder", bot="casual", values={"energyMax": 4})
    answer = CAMPAIGN.ask(game, levels=levels, solve="enemyHp", skills=True, games=100)
    (again,) = rerun(of_answer(answer))
    assert again["levels"] == answer.to_document()["levels"]
