"""Advice and look-ups on the machines that most designers have."""

import shutil
import sys

import pytest

from ashdeck.exports import fonts
from ashdeck.exports.prototype.runtimes import chromium_path


@pytest.mark.parametrize(
    ("variable", "program"),
    [
        ("PROGRAMFILES", "Google/Chrome/Application/chrome.exe"),
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
        ("HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    ],
)
def test_a_browser_is_found_where_its_installer_puts_it(tmp_path, monkeypatch, variable, program):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setenv(variable, str(tmp_path))
    if chromium_path():
        pytest.skip("this machine has a browser in such a place")
    (tmp_path / program).parent.mkdir(parents=True)
    (tmp_path / program).touch()
    assert chromium_path() == str(tmp_path / program)


@pytest.mark.parametrize(
    ("platform", "words"), [("win32", "right-click"), ("darwin", "Font Book"), ("linux", "Debian")]
)
def test_font_advice_is_for_this_system(monkeypatch, platform, words):
    monkeypatch.setattr(fonts, "can_draw", lambda letter: False)
    monkeypatch.setattr(sys, "platform", platform)
    notice = fonts.font_notice("打击")
    assert words in notice
    assert ("fonts-noto-cjk" in notice) == (platform == "linux")
