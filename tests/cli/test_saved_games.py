import base64
import json
import re
import zlib

import pytest

from ashdeck.replays.saved_games import tuning_entry
from ashdeck.workspace.loading import load
from tests.saved_games import file_of, saved, written

EASY = load("deckbuilder")
HARD = EASY.with_values(enemyHp=900)


@pytest.mark.slow
def test_the_commands_take_saved_games_and_send_levels(ashdeck, tmp_path, monkeypatch):
    monkeypatch.chdir(written(tmp_path, file_of("a", saved(EASY, 1)), file_of("b", saved(HARD, 1))))
    found = json.loads(ashdeck("ab", "0-games.json", "1-games.json", "--json").out)
    assert [arm["wins"] for arm in found["arms"]] == [1, 0]
    assert "all of one tuning" in ashdeck("ab", "0-games.json").err
    assert "holds all of a player's games" in ashdeck("check-record", "0-games.json").err
    (tmp_path / "levels.csv").write_text("level,enemyHp\nCave,50\nKeep,900\n")
    ashdeck("prototype", "deckbuilder", "--levels", "levels.csv", "--level", "keep")
    packed = re.search('id="setups"[^>]*>([^<]*)', (tmp_path / "prototype.html").read_text("utf-8"))
    [setup] = json.loads(zlib.decompress(base64.b64decode(packed[1])))
    assert setup["tuning"] == tuning_entry(HARD, "Keep")
    assert (
        "no level 'Pit'"
        in ashdeck("prototype", "deckbuilder", "--levels", "levels.csv", "--level", "Pit").err
    )
