"""Targets on any measure, and the second version of their file."""

import math

import pytest

import ashdeck
from ashdeck import InputError, Target, Targets
from ashdeck.studies.balance.targets import targets_from
from tests.studies.patches.arena import arena


def read(*entries, version=2):
    return targets_from({"targets_version": version, "targets": list(entries)})


def test_each_measure_is_judged_in_its_own_units_on_shared_games():
    game = arena(pace=65)  # half of the games take 6 turns, and half take 7
    targets = read(
        {"metric": "turns", "low": 6.4, "high": "6.6"},
        {"metric": "turns", "high": 6},
        {"metric": "turns", "low": 6.5},
        {"metric": "turns:p90", "low": 7, "high": 7},
        {"metric": "ending:loss", "high": "30%"},
    )
    report = ashdeck.judge_targets(game, targets, runner=ashdeck.Runner(cache=False))
    assert report.outcomes == ["pass", "fail", "insufficient", "pass", "pass"]
    assert game.simulator.played == report.games == 4000
    mean = report.to_document()["bands"][1].to_document()["mean"]
    assert str(report).endswith(f"Mean turns (expert bot) is {mean:.3f}, above 6.")
    assert [len(plot.data) for plot in report.findings().plots] == [8, 2]


def test_the_file_is_of_the_first_version_until_it_needs_the_second():
    plain, open_ended = Target(0.4, 0.6), Target(-math.inf, 8, metric="turns:p90")
    assert Targets((plain,)).to_document()["targets_version"] == 1
    document = Targets((plain, open_ended)).to_document()
    assert document["targets_version"] == 2
    assert document["targets"][1] == {"high": 8, "metric": "turns:p90"}
    assert targets_from(document).targets == (plain, open_ended)


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ({"metric": "turns"}, "Target 1 has no band"),
        ({"metric": "turns", "low": 7, "high": 5}, "low end first"),
        ({"metric": "turns", "low": 6, "high": 6}, "Target 1: .*with room in it"),
        ({"metric": "turns", "low": "six"}, "low of target 1 is 'six'"),
        ({"metric": "turn", "low": 6}, "Target 1: .*Did you mean turns"),
        ({"metric": "wins", "low": 40, "high": 60}, "inside 0% to 100%"),
        ({"metric": "matchup:*", "low": 0.4}, "Target 1: .*need several seats"),
    ],
)
def test_a_bad_target_is_refused_by_its_number(entry, told):
    with pytest.raises(InputError, match=told):
        ashdeck.judge_targets(arena(), read(entry))


def test_a_metric_in_the_first_version_names_the_version_to_write():
    with pytest.raises(InputError, match='Write "targets_version": 2'):
        read({"metric": "turns", "low": 6}, version=1)
