"""Plays a prototype's game under Node, and whole prototypes in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from ashdeck.core.errors import AshdeckError, shown
from ashdeck.core.game import Game
from ashdeck.exports.prototype.page import part_of, prototype_html, rules_script, setups_of
from ashdeck.replays.sequences import sequence_text

_TIMEOUT_SECONDS = 120
_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def _reporting(promise: str) -> str:
    """Holds back a page's load event until the promise settles, and writes its text there."""
    return f"""<iframe hidden></iframe><script>{{
const unfinished = document.querySelector("iframe").contentDocument.open();
const report = (className) => (textContent) => {{
  const fields = {{ hidden: true, className, textContent }};
  document.body.append(Object.assign(document.createElement("samp"), fields));
  unfinished.close();
}};
{promise}.then(report("answer"), report("fault"));
}}</script>"""


WAIT_FOR_GAME = _reporting('pageOpened.then(() => byId("digest").textContent)')
"""Notes the digest once the game is up, before a bot moves."""


class ScriptedGame(NamedTuple):
    """One game to play. Actions left over at its end are ignored."""

    game: Game
    seed: int
    actions: Sequence[str]


def node_path() -> str | None:
    return shutil.which("node")


def chromium_path() -> str | None:
    """Chrome, Chromium or Edge. On Windows and macOS, their installers leave PATH alone."""
    installed = [
        Path(root, program)
        for program in _WINDOWS_PROGRAMS
        for root in filter(None, map(os.environ.get, _WINDOWS_ROOTS))
    ]
    installed += [
        Path(os.path.expanduser(folder), f"{app}.app/Contents/MacOS/{app}")
        for app in _MAC_APPS
        for folder in ("/Applications", "~/Applications")
    ]
    on_path = filter(None, map(shutil.which, _CHROMIUM_NAMES))
    return next(on_path, None) or next((str(p) for p in installed if os.path.isfile(p)), None)


def play_under_node(cases: Sequence[ScriptedGame], *, node: str) -> list[dict[str, Any]]:
    """Each case's `digest`, `steps`, `result` and last `state`."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "games.cjs")
        script.write_text(f"{_endings(cases)}.then((text) => process.stdout.write(text));", "utf-8")
        return json.loads(_output([node, str(script)]))


def play_in_chromium(cases: Sequence[ScriptedGame], *, chromium: str) -> list[dict[str, Any]]:
    """The same, from the prototypes' scripts in one page."""
    page = f"<!doctype html><meta charset=utf-8><body>{_reporting(_endings(cases))}"
    return json.loads(_reported(page, "", chromium))


def digest_in_browser(case: ScriptedGame, *, chromium: str) -> str:
    """The digest that the exported page shows when its address holds the case."""
    fragment = f"s={case.seed}&seq={quote_plus(sequence_text(case.actions), safe=',*')}"
    return _reported(prototype_html(case.game) + WAIT_FOR_GAME, fragment, chromium)


def _endings(cases: Sequence[ScriptedGame]) -> str:
    """A promise of JSON text, in JavaScript. Each kind of game has a scope of its own."""
    plays = []
    for _, found in groupby(cases, lambda case: case.game.info.name):
        alike = list(found)
        parts = [part_of(case.game) for case in alike]
        given = {
            "setups": setups_of([(None, case.game) for case in alike], parts),
            "plays": [{"seed": case.seed, "actions": case.actions} for case in alike],
        }
        text = json.dumps(json.dumps(given)).replace("<", r"\u003c")
        script = rules_script(parts[0], "endings.js")
        plays.append(f"(() => {{{script}\nreturn endingsText(JSON.parse({text}));}})()")
    joined = '(lists) => `[${lists.map((list) => list.slice(1, -1)).join(",")}]`'
    return f"Promise.all([{','.join(plays)}]).then({joined})"


def _reported(page: str, fragment: str, chromium: str) -> str:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "prototype.html")
        path.write_text(page, "utf-8")
        command = [chromium, *_CHROMIUM_FLAGS, f"--user-data-dir={Path(folder, 'profile')}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium refuses to start as root without it
        document = _output([*command, "--dump-dom", f"{path.as_uri()}#{fragment}"])
    found = re.search(r'<samp hidden="" class="(\w+)">([^<]+)</samp>', document)
    if not found or found[1] != "answer":
        reason = f": {shown(html.unescape(found[2]), 400)}" if found else "."
        raise AshdeckError(f"Chromium opened the prototype, but the page showed no digest{reason}")
    return html.unescape(found[2])


def _output(command: list[str]) -> str:
    name = Path(command[0]).name
    try:
        finished = subprocess.run(
            command, input="", capture_output=True, encoding="utf-8", timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise AshdeckError(f"{name} gave no answer within {_TIMEOUT_SECONDS} seconds.") from None
    except OSError as error:
        raise AshdeckError(f"{name} could not be started: {error.strerror}.") from None
    if finished.returncode:
        raise AshdeckError(f"{name} failed: {shown(finished.stderr.strip(), 400)}")
    return finished.stdout
