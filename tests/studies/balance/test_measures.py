"""Sensitivity and Audit in any measure, and by the score where the win rate is stuck."""

import pytest

import ashdeck
from ashdeck.cli.layouts import print_answer
from ashdeck.studies.balance.audit import AUDIT

BOSS = ashdeck.load("deckbuilder", preset="boss")
HOPELESS = BOSS.with_values(enemyHp=5000)


def mean(game, metric):
    return ashdeck.simulate(game, games=300).metrics[metric].mean


@pytest.mark.slow
def test_a_nudge_in_a_mean_is_the_difference_of_two_simulations():
    found = ashdeck.sensitivity(BOSS, metric="turns", games=300)
    top, change = found.largest
    moved = BOSS.with_values({top.path: top.after})
    assert top.change == pytest.approx(mean(moved, "turns") - mean(BOSS, "turns"))
    assert f"changes the mean turns by {change.text}." in str(found)
    assert max(abs(found.findings().plots[0].data["x"])) == abs(top.change)
    assert found.to_document()["mean"] == pytest.approx(mean(BOSS, "turns"))
    assert not any(n.beyond_chance for n in found.nudges if n.path == "rewardGold")


@pytest.mark.parametrize("metric", ["turns", "turns:p90", "ending:loss"])
def test_more_of_a_measure_that_is_no_score_is_not_called_help(metric):
    found = ashdeck.audit(BOSS, metric=metric, games=300, all_bots=False)
    findings = found.findings()
    told = f"{findings.sentence} {findings.figures} {findings.table} {findings.method}".lower()
    assert not any(word in told for word in ("help", "hurt", "missed", "win rate"))
    for row in found.ranking:
        assert (row.conclusion == "raises", row.conclusion == "lowers") == (
            row.high < 0,
            row.low > 0,
        )


@pytest.mark.slow
def test_a_stuck_win_rate_falls_back_on_the_score_unless_it_was_asked_for(capsys):
    answer = AUDIT.ask(HOPELESS, games=300, all_bots=False)
    found = answer.result
    assert {row.change for row in found.ranking} == {0}
    assert str(found).startswith("The win rate is stuck at 0%, so this goes by the score")
    assert found.fallback.ranking == (
        ashdeck.audit(HOPELESS, metric="margin", games=300, all_bots=False).ranking
    )
    assert "margin" in found.findings().plots[0].title
    print_answer(answer, as_json=True)
    assert '"fallback"' in capsys.readouterr().out
    assert ashdeck.audit(HOPELESS, metric="win rate", games=30, all_bots=False).fallback is None
    assert ashdeck.sensitivity(HOPELESS, games=30).fallback.nudges[0].path == "enemyHp"


@pytest.mark.slow
def test_a_stuck_rate_that_something_moves_still_leads():
    found = ashdeck.sensitivity(BOSS.with_values(enemyHp=40), share=1, games=200)
    assert found.win_rate.rate > 0.99
    assert found.fallback is None
    assert "--metric margin" in found.findings().notes[0]


@pytest.mark.slow
def test_a_game_with_only_a_score_goes_by_it():
    found = ashdeck.sensitivity(ashdeck.load("yahtzee"), games=50)
    assert "rate" not in found.to_document()
    assert "win rate" not in str(found)
    assert found.findings().figures[0].label.startswith("Mean")
