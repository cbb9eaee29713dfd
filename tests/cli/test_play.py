import subprocess
import sys

import pytest

from tests.reading import about, numbers

BASELINE = (
    '{"block":0,"cardCount":12,"damageConserved":true,"dealt":50,"enemyHp":0,"energy":1,'
    '"hand":["strike","jab","heavy"],"over":true,"played":9,"playerHp":48,"turn":4,"won":true}'
)
SCRIPTED = ("deckbuilder", "--bot", "script", "--seeds", "301:1300")


def test_run_follows_the_specs_strategy_unless_a_bot_is_named(ashdeck):
    assert ashdeck("run", "deckbuilder") == (0, BASELINE + "\n", "")
    assert ashdeck("run", "deckbuilder", "--bot", "expert").out != BASELINE + "\n"
    assert ashdeck("run", "deckbuilder", "--set", "energyMax=1").json["dealt"] == 18


def test_simulate(ashdeck):
    found = ashdeck("simulate", *SCRIPTED, "--set", "energyMax=2", "--json").json
    assert (found["games"], found["wins"], found["rate"]) == (1000, 761, 0.761)
    assert (found["low"], found["high"]) == pytest.approx((0.7336, 0.7864), abs=1e-4)
    assert found["seconds"] > 0
    assert "76.1% of 1,000 games" in ashdeck("simulate", *SCRIPTED, "--set", "energyMax=2").out


def test_sweep_along_one_axis(ashdeck):
    found = ashdeck("sweep", *SCRIPTED, "--axis", "energyMax=0:5", "--json").json
    assert [point["wins"] for point in found["points"]] == [0, 0, 761, 999, 1000, 1000]
    assert set(found["points"][0]) == {"value", "games", "wins", "rate", "low", "high"}
    assert found["boundaries"] == [
        {"value": 2, "direction": "up", "low": 2, "high": 2, "certain": True}
    ]
    table = ashdeck("sweep", *SCRIPTED, "--axis", "energyMax=0:5", "--threshold", "80%").out
    assert numbers(about("reaches", table.splitlines()))[:2] == [80, 3]


def test_sweep_over_two_axes(ashdeck):
    axes = "--axis", "energyMax=1:2", "--axis", "enemyHp=50:60:10"
    found = ashdeck("sweep", *SCRIPTED, *axes, "--json").json
    assert (found["points"][1]["value"], found["points"][1]["wins"]) == ([2, 50], 761)
    assert found["boundaries"][0]["value"] == [2, 50]
    assert numbers(ashdeck("sweep", *SCRIPTED, *axes).out.partition("full grid")[2])[0] == 4


def test_games_lists_games_and_describes_one(ashdeck):
    assert len(ashdeck("games", "--json").json["games"]) == 7
    assert "tower-defense" in ashdeck("games").out
    assert "cards.strike.damage" in ashdeck("games", "deckbuilder").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate deckbuilder --set energyMax=-1", "energyMax is '-1'"),
        ("simulate deckbuilder --set energyMx=1", "Did you mean energyMax?"),
        ("simulate deckbuilder --set energyMax", "PATH=VALUE"),
        ("simulate deckbuilder --set cards.junk.count=250", "deck of 262"),
        ("simulate deckbuilder --set enemyHp=99999999999999999999", "out of range"),
        ("simulate deckbuilder --seeds 0:9", "seed is '0'"),
        ("simulate deckbuilder --seeds 5", "FIRST:LAST"),
        ("simulate deckbuilder -n 5 --seeds 1:5", "Use one"),
        ("simulate deckbuilder -n 0 --json", "games is '0'"),
        ("simulate deckbuilder --workers 0", "workers is 0"),
        ("simulate deckbuilder --confidence 95", "0.15 or 15%"),
        ("run deckbuilder --seed 0", "seed is 0"),
        ("run chess", "no game 'chess'"),
        ("sweep deckbuilder --method guess", "no method 'guess'"),
        ("dashboard missing.py", "no file or folder"),
    ],
)
def test_bad_input_exits_2_with_one_line(ashdeck, arguments, message):
    status, out, err = ashdeck(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.slow
def test_help_imports_no_heavy_library():
    program = (
        "import atexit, sys, ashdeck.cli.main as cli; "
        "atexit.register(lambda: print(*sys.modules)); cli.main(['--help'])"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "sensitivity" in loaded
    assert not {"numpy", "numba", "pandas", "pydantic", "streamlit", "altair"} & set(loaded)
