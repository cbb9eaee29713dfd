"""Plays a prototype's game under Node, and whole prototypes in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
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
WAIT_FOR_GAME = """<iframe hidden></iframe><script>
const unfinished = document.querySelector("iframe").contentDocument.open();
pageOpened.then(() => {
  document.body.append(element("samp", { hidden: true }, byId("digest").textContent));
  unfinished.close();
});
</script>"""
"""Holds back a page's load event until its game is up, and notes the digest before a bot moves."""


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
    """Each case's `digest`, `steps`, `result` and last `state`. All are sheets, or one genre."""
    parts = [part_of(case.game) for case in cases]
    given = {
        "setups": setups_of([(None, case.game) for case in cases], parts),
        "plays": [{"seed": case.seed, "actions": case.actions} for case in cases],
    }
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "kernel.cjs")
        script.write_text(rules_script(parts[0], "node_driver.js"), "utf-8")
        return json.loads(_output([node, str(script)], json.dumps(given)))


def digest_in_browser(case: ScriptedGame, *, chromium: str) -> str:
    """The digest that the exported page shows when its address holds the case."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = Path(folder, "prototype.html")
        page.write_text(prototype_html(case.game) + WAIT_FOR_GAME, "utf-8")
        command = [chromium, *_CHROMIUM_FLAGS, f"--user-data-dir={Path(folder, 'profile')}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium refuses to start as root without it
        fragment = f"s={case.seed}&seq={quote_plus(sequence_text(case.actions), safe=',*')}"
        document = _output([*command, "--dump-dom", f"{page.as_uri()}#{fragment}"])
    if not (found := re.search(r'<samp hidden="">([^<]+)</samp>', document)):
        raise AshdeckError("Chromium opened the prototype, but the page showed no digest.")
    return html.unescape(found[1])


def _output(command: list[str], given: str = "") -> str:
    name = Path(command[0]).name
    try:
        finished = subprocess.run(
            command, input=given, capture_output=True, encoding="utf-8", timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise AshdeckError(f"{name} gave no answer within {_TIMEOUT_SECONDS} seconds.") from None
    except OSError as error:
        raise AshdeckError(f"{name} could not be started: {error.strerror}.") from None
    if finished.returncode:
        raise AshdeckError(f"{name} failed: {shown(finished.stderr.strip(), 400)}")
    return finished.stdout
