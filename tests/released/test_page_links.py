"""Links that hold a page's own settings, with the workspace that they name."""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.pages import open_page, texts, told

SAMPLES = Path(__file__).with_name("page-links")
LINKS = json.loads((SAMPLES / "links.json").read_text(encoding="utf-8"))
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "workspace", tmp_path / "workspace")
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))


def opened(page):
    app = open_page(page, dict(parse_qsl(LINKS[page])))
    assert texts([*app.warning, *app.error]) == []
    return app


def test_an_opened_baseline():
    assert "Merge matches its baseline" in texts(opened("checks").subheader)[0]


def test_an_applied_patch():
    app = opened("balance")
    assert texts(app.subheader)[0].startswith("1 change meets the target: enemyHp 104 → ")
    assert app.session_state.viewer.game.value("enemyHp") == 100


def test_the_welcome_and_the_whole_range():
    app = opened("tune")
    assert "Move a slider in the sidebar" in told(app)
    assert app.toggle(key="field:whole").value
