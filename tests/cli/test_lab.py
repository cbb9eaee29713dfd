import pytest

from ashdeck.genres.registry import GENRES


@pytest.mark.parametrize("game", GENRES)
def test_every_listed_study_runs(ashdeck, game):
    studies = ashdeck("lab", game, "--json").json["studies"]
    assert studies[-2:] == ["strategies", "anatomy"]
    assert len(studies) > 3
    lost = ["--set", "moveCount=12"] if game == "match3" else []  # some study only lost games
    for study in studies:
        finished = ashdeck("lab", game, study, "-n", 2, "--json", *lost)
        assert finished.status == 0, finished.err
        assert finished.json["sentence"].endswith(".")
        assert finished.json["rows"]


def test_options_reach_the_study(ashdeck):
    hand = enumerate(["strike", "strike", "guard", "guard", "heavy"], 1)
    options = [f"--option=card{place}={card}" for place, card in hand]
    assert "6 to 20 damage" in ashdeck("lab", "deckbuilder", "play-orders", *options).out
    assert "most=40" in ashdeck("lab", "deckbuilder").out


def test_failed_games_are_reported(ashdeck, tmp_path):
    plugin = tmp_path / "flaky.py"
    plugin.write_text("def play(seed):\n    return 1 // (seed - 2) > 0\n")
    finished = ashdeck("lab", plugin, "strategies", "--seeds", "1:4", "--workers", 1, "--json")
    assert finished.status == 1
    assert [row["seed"] for row in finished.json["rows"]] == [1, 3, 4]
    assert "seed 2" in finished.err


def test_distance(ashdeck):
    six = ashdeck("distance", "--json").json
    assert six["games"] == list(GENRES)[:6]
    assert [len(row) for row in six["features"]] == [10] * 6
    assert max(map(max, six["matrix"])) == 1000
    arguments = "match3", "--set", "moveCount=40", "--merge", "--without", "band"
    eight = ashdeck("distance", *arguments, "--json").json
    assert eight["games"][6:] == ["merge", "tuned"]
    assert eight["features"][7][eight["feature_names"].index("depth")] == 40
    assert len(eight["leave_one_out"]) == 9
    assert "most alike" in ashdeck("distance").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lab", "merge", "jamm"], "Did you mean jam"),
        (["lab", "merge", "--option", "steps=3"], "needs a study"),
        (["lab", "merge", "progress", "--option", "steps"], "'steps'. Write NAME=VALUE"),
        (["distance", "--set", "steps=3"], "need a game"),
    ],
)
def test_bad_input(ashdeck, arguments, message):
    finished = ashdeck(*arguments)
    assert (finished.status, finished.out) == (2, "")
    assert message in finished.err
