import json

import pytest

from ashdeck import load, plan_test
from ashdeck.cli.output import print_json
from ashdeck.studies.decisions.compare import COMPARE
from ashdeck.studies.decisions.pilot import pilot
from ashdeck.workspace.answer_commands import of_answer, of_plan

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "asked",
    [
        {"metric": "turns"},
        {"metric": "turns", "delta": 0.15},
        {"metric": "turns:p90", "delta": "15%", "until_decided": True},
        {"metric": "ending:timeout"},
        {},
    ],
)
def test_a_pins_command_gives_the_same_comparison(rerun, capsys, asked):
    base = load("deckbuilder")
    answer = COMPARE.ask(base, base.with_values(enemyHp=70), games=200, **asked)
    (again,) = rerun(of_answer(answer))
    print_json(answer.to_document())
    assert again == json.loads(capsys.readouterr().out)


def test_a_pins_command_gives_the_same_plan(rerun):
    game = load("deckbuilder", values={"enemyHp": 70})
    piloted = plan_test(pilot(game, metric="turns", games=200), delta="-5%")
    typed = plan_test(120.5, sd=80, delta=7)
    for plan, asked in (
        (piloted, {"pilot": game, "games": 200, "metric": "turns"}),
        (typed, {"pilot": None, "games": None, "sd": 80}),
    ):
        (again,) = rerun(of_plan(plan, **asked))
        assert (again["sentence"], again["n_paired"]) == (str(plan), plan.sample.n_paired)


def test_a_playtests_number_takes_a_target_and_a_delta_in_its_own_units(ashdeck, tmp_path):
    file = tmp_path / "sessions.csv"
    file.write_text("arm,minutes\nA,10\nA,12\nA,11\nB,30\nB,31\nB,32\n")
    asked = "ab", str(file), "--metric", "minutes", "--json"
    assert ashdeck(*asked, "--delta", "40").json["comparisons"][0]["interval_rule"] == "fail"
    arms = ashdeck(*asked, "--target", "20").json["arms"]
    assert [arm["verdict"] for arm in arms] == ["fail", "pass"]
