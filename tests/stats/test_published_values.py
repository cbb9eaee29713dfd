"""Every case in statistics.json, where differences are first minus second: "first" is B here."""

import json
from pathlib import Path

import pytest

from ashdeck.stats import power
from ashdeck.stats.arms import check_arm_sizes
from ashdeck.stats.differences import independent_difference, paired_difference
from ashdeck.stats.planning import detectable_effect, plan_sample
from ashdeck.stats.rates import wilson

CASES = json.loads(Path(__file__).with_name("statistics.json").read_text(encoding="utf-8"))


def paired(given, confidence):
    return paired_difference(
        both=given["both"],
        a_only=given["second_only"],
        b_only=given["first_only"],
        neither=given["neither"],
        confidence=confidence,
    )


def compute(method, given):
    # A one-sided test at α uses the z of a two-sided one at 2α.
    confidence = 1 - given.get("alpha", 0.05) * 2 / given.get("sides", 2)
    if "p2" in given:
        delta = given["p2"] - given["p1"]
        design = power.Design.independent(baseline=given["p1"], delta=delta, ratio=given["ratio"])
    match method:
        case "wilson":
            return vars(wilson(given["k"], given["n"], confidence=confidence))
        case "diff_miettinen_nurminen":
            return vars(
                independent_difference(
                    wins_a=given["k2"],
                    games_a=given["n2"],
                    wins_b=given["k1"],
                    games_b=given["n1"],
                    confidence=confidence,
                )
            )
        case "paired_tango":
            return vars(paired(given, confidence))
        case "mcnemar_score":
            return {"p": paired(given, confidence).p_value}
        case "n_independent":
            return {"n1_unrounded": design.games(given["power"], confidence)}
        case "power_independent":
            return {"power": design.power(given["n1"], confidence)}
        case "detectable_p2":
            plan = plan_sample(baseline=given["p1"], power=given["power"], confidence=confidence)
            found = detectable_effect(plan, given["n1"])
            return {"p2": given["p1"] + found.rise}
        case "n_paired_connor":
            flips, delta = given["p10"] + given["p01"], given["p01"] - given["p10"]
            games = power.Design.paired(flip_share=flips, delta=delta).games(
                given["power"], confidence
            )
            return {"pairs": power.whole_games(games)}
        case "srm_chisquare":
            return {"p": check_arm_sizes(given["counts"], weights=given["weights"]).p_value}
    raise KeyError(method)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["method"])
def test_published_value(case):
    found = compute(case["method"], case["inputs"])
    for key, expected in case["expected"].items():
        assert found[key] == pytest.approx(expected, abs=case["tolerance"], rel=0)
