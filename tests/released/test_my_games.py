"""A workspace's games, their links and their exported files still open. Never rewrite a sample."""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import ashdeck
from ashdeck.workspace.my_games.addresses import follow
from ashdeck.workspace.my_games.transfer import imported

SAMPLES = Path(__file__).with_name("my-games")
NAMES = json.loads((SAMPLES / "names.json").read_text(encoding="utf-8"))


def from_its_link(workspace):
    shutil.copytree(SAMPLES / "workspace", workspace)
    return follow(dict(parse_qsl(NAMES["link"]))).desk


def from_its_file(workspace):
    return imported((SAMPLES / "dice-duel.ashdeck").read_bytes(), "dice-duel.ashdeck")


@pytest.mark.parametrize("opened", [from_its_link, from_its_file])
def test_a_game_opens_whole(opened, tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    desk = opened(tmp_path / "workspace")
    work = desk.work
    assert (work.name, len(desk.history.ids()), desk.notices) == ("Dice duel", 5, [])
    assert (work.game.value("goal"), work.baseline.game.value("goal")) == (7, 4)
    assert (work.targets.targets[0].name, work.drafts["loot"][0]["gold"]) == ("Fair", "lots")
    assert ("# rare",) in work.sheet.worksheets["loot"]
    assert ashdeck.simulate(work.game, games=100).win_rate.wins == NAMES["wins"]


def test_an_exported_file_loads():
    game = ashdeck.load(SAMPLES / "dice-duel.ashdeck")
    assert ashdeck.simulate(game, games=100).win_rate.wins == NAMES["wins"]
