"""The shipped plug-ins against known answers, and the starters that `ashdeck new` writes."""

import json
import shutil

import pytest

from ashdeck.cli.main import main
from ashdeck.core.locations import EXAMPLES
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.workspace.loading import load

PLUGINS = EXAMPLES / "plugins"
RISK_EXACT = {
    (1, 1): 0.416667, (2, 1): 0.754244, (1, 2): 0.106096, (3, 2): 0.655954,
    (5, 5): 0.506203, (7, 10): 0.286761, (10, 10): 0.567593,
}  # fmt: skip


def is_near(wins, games, exact):
    return abs(wins / games - exact) <= 3.5 * (exact * (1 - exact) / games) ** 0.5


@pytest.mark.parametrize(("armies", "exact"), RISK_EXACT.items())
def test_risk_matches_the_exact_chances(armies, exact):
    game = load(PLUGINS / "risk.py").with_values(attackers=armies[0], defenders=armies[1])
    assert is_near(simulate(game, games=4000).counts.wins, 4000, exact)


def test_smithy_seated_second_beats_big_money():
    pytest.importorskip("pyminion")
    game = load(PLUGINS / "dominion.py")
    counts = simulate(game, games=400).counts
    assert is_near(counts.wins, 400, 0.67)
    assert is_near(counts.draws, 400, 0.21)
    assert game.warnings() == []


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_pig_program_matches_nellers_chance():
    assert is_near(simulate(load(PLUGINS / "pig.json"), games=20_000).counts.wins, 20_000, 0.5347)


def new(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["new", *map(str, arguments)])
    return stop.value.code


@pytest.mark.parametrize(
    ("name", "options", "plays"),
    [
        ("duel", [], True),
        ("my bridge", ["--kind", "program"], True),
        ("boss.xlsx", [], False),
        ("boss.json", [], False),
        ("deep/cards.json", ["--kind", "deckbuilder"], False),
    ],
)
def test_new_writes_a_working_game_and_never_overwrites(tmp_path, capsys, name, options, plays):
    assert new(tmp_path / name, *options, "--json") == 0
    path = json.loads(capsys.readouterr().out)["game"]
    game = load(path)
    assert game.paths()
    if plays:
        assert 0.2 < simulate(game, games=200).win_rate.rate < 0.8
        assert game.warnings() == []
    (tmp_path / path).write_text("mine")
    assert new(tmp_path / name, *options) == 2
    assert "already exists" in capsys.readouterr().err
    assert (tmp_path / path).read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.txt"], "Name a .py"),
        (["a.py", "--kind", "rules"], "suffix .xlsx or .json"),
        (["a", "--kind", "pyton"], "Did you mean python"),
        (["a", "--preset", "hard"], "only a built-in"),
    ],
)
def test_new_refuses_bad_input(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert new(*arguments) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
