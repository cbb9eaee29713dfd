import pytest

BOSS = ("deckbuilder", "--preset", "boss", "-n", "1000")


def test_solve(ashdeck):
    found = ashdeck("solve", *BOSS, "--axis", "enemyHp=80:120", "--target", "75%", "--json").json
    assert found["fits"]
    assert found["low"] < found["rate"] < found["high"]
    assert abs(found["rate"] - 0.75) <= 0.02
    status, out, _ = ashdeck("solve", *BOSS, "--axis", "energyMax=0:6", "--target", "0.8")
    assert (status, out[:13]) == (0, "No value fits")


@pytest.mark.slow
def test_sensitivity_and_audit(ashdeck):
    assert abs(ashdeck("sensitivity", *BOSS, "--json").json["nudges"][0]["change"]) > 0.4
    assert ashdeck("audit", *BOSS, "--json").json["ranking"][0]["conclusion"] == "helps"
    assert "is missed most" in ashdeck("audit", *BOSS).out
    assert ashdeck("audit", "merge").status == 2


def test_solve_scales_its_tolerance_and_says_what_seeds_do_not_decide(ashdeck):
    line = "solve", "deckbuilder", "--axis", "enemyHp=120:122", "--target", "3.8%", "--json"
    assert (ashdeck(*line, "-n", 50).json["tolerance"], ashdeck(*line, "-n", 50).err) == (
        0.0076,
        "",
    )
    assert "--seeds 1:50 is used for the search only" in ashdeck(*line, "--seeds", "1:50").err


def test_a_budget_for_one_axis_is_warned_of(ashdeck):
    line = "sweep", "deckbuilder", "-n", 10, "--budget", 100, "--axis", "energyMax=1:2"
    assert "--budget 100 is ignored" in ashdeck(*line).err
    assert ashdeck(*line, "--axis", "enemyHp=40:41").err == ""
