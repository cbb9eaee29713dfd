"""A game with levels still opens from its link and its exported file. Never rewrite a sample."""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from ashdeck.workspace.level_files import open_players
from ashdeck.workspace.my_games.addresses import follow
from ashdeck.workspace.my_games.transfer import imported

SAMPLES = Path(__file__).with_name("campaigns")
NAMES = json.loads((SAMPLES / "names.json").read_text(encoding="utf-8"))


def from_its_workspace(workspace):
    shutil.copytree(SAMPLES / "workspace", workspace)
    return follow({"my": dict(parse_qsl(NAMES["link"]))["my"]}).desk


def from_its_link_alone(workspace):
    return follow(dict(parse_qsl(NAMES["link"]))).desk


def from_its_file(workspace):
    return imported((SAMPLES / "caves.ashdeck").read_bytes(), "caves.ashdeck")


@pytest.mark.parametrize("opened", [from_its_workspace, from_its_link_alone, from_its_file])
def test_its_levels_open_byte_for_byte(opened, tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    desk = opened(tmp_path / "workspace")
    file = desk.work.levels
    assert (file.name, file.data, desk.notices) == ("caves.csv", NAMES["levels"].encode(), [])


def test_a_kept_players_file_opens_with_its_reading_options(monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(SAMPLES / "workspace"))
    content = b"level;attempts;passes\nCave;10;4\n"
    options = {"delimiter": "semicolon", "header_row": 1}
    assert open_players("6d65cf2ec1455f670942") == ("live.csv", content, options)
