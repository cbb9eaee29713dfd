import json

import pytest

PLUGIN = """
def play(seed, hp=50, pace=5):
    return {"won": seed % 100 >= hp, "turns": pace + seed % 2}
"""


@pytest.mark.slow
def test_a_plugin_is_balanced_and_the_printed_patch_passes_its_targets(ashdeck, tmp_path):
    (game := tmp_path / "duel.py").write_text(PLUGIN)
    bands = [{"low": "65%", "high": "85%"}, {"metric": "turns", "low": 7, "high": 8}]
    (file := tmp_path / "t.json").write_text(json.dumps({"targets_version": 2, "targets": bands}))
    command = "balance", game, "--targets", file, "--axis", "hp=0:100:5", "--axis", "pace=1:9"
    found = ashdeck(*command, "-n", 800, "--json").json
    assert (found["fits"], found["conflicts"]) == (True, [])
    assert [(p["values"], p["fits"]) for p in found["patches"]] == [({"hp": 25, "pace": 7}, True)]
    assert found["games"] > 1600
    assert "Try it: --set hp=25 --set pace=7" in ashdeck(*command, "-n", 800).out


def test_a_missing_targets_file_is_one_message(ashdeck):
    done = ashdeck("balance", "deckbuilder", "--targets", "absent.json")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "absent.json" in done.err


@pytest.mark.slow
def test_games_that_fail_give_status_1_and_no_doubt_about_the_edges(ashdeck, tmp_path):
    flaky = PLUGIN.replace("    return", "    assert seed % 49\n    return")
    (game := tmp_path / "duel.py").write_text(flaky)
    bands = [{"low": "60%", "high": "90%"}]
    (file := tmp_path / "t.json").write_text(json.dumps({"targets_version": 1, "targets": bands}))
    done = ashdeck("balance", game, "--targets", file, "--axis", "hp=0:100:25", "-n", 400)
    assert (done.status, done.err.count("failed to run")) == (1, 1)
    assert done.out.startswith("1 change meets the target: hp 50 → 25.")
    assert "too near an edge" not in done.out
