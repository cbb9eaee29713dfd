"""Every attribute that a result had in a release is still there. results.json only ever grows."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

import ashdeck
from tests.released.results import follow, results

RELEASED = json.loads(Path(__file__).with_name("results.json").read_text(encoding="utf-8"))


def missing(released, roots):
    lost = []
    for kind in released.values():
        for path in kind["paths"]:
            try:
                names = dir(follow(roots, path))
            except AttributeError:
                lost.append(path)
            else:
                lost += [f"{path}.{name}" for name in kind["names"].split() if name not in names]
    return lost


@pytest.mark.slow
def test_no_result_has_lost_an_attribute():
    assert missing(RELEASED, results()) == []


def test_a_lost_attribute_is_named_however_deep_it_lay():
    released = {"Arm": {"names": "name rate", "paths": ["compare.arms.*", "compare.control"]}}
    roots = {"compare": SimpleNamespace(arms=(SimpleNamespace(name="A"),))}
    assert missing(released, roots) == ["compare.arms.*.rate", "compare.control"]


def test_a_decision_lists_the_games_that_failed(tmp_path):
    plugin = tmp_path / "shaky.py"
    plugin.write_text("def play(seed):\n    return 1 / (seed - 3) > 0\n")
    game = ashdeck.load(plugin)
    decision = ashdeck.compare(game, game, games=ashdeck.Seeds.between(1, 8))
    assert {failure.seed for failure in decision.failures} == {3}
    assert ashdeck.compare_counts((3, 8), (6, 8)).failures == ()


def test_a_sheets_match_keeps_the_turns_that_were_played():
    match = ashdeck.load(Path(__file__).with_name("0.1") / "rules.json").start(1)
    with pytest.raises(ashdeck.InputError):
        match.step("no such action")
    match.step(match.bot_action())
    assert [step.turn for step in match.steps] == [0, 1]
    assert len(match.to_frame()) == sum(len(step.fired) for step in match.steps) > 0
