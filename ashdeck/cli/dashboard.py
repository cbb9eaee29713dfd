"""`ashdeck` and `ashdeck dashboard`: serve the dashboard and open it in a browser."""

import os
import runpy
import signal
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ashdeck.core.errors import InputError

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def dashboard(
    games: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Your own games, or folders of them, to offer."),
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser tab.")] = True,
) -> None:
    """Open the dashboard, with your own games beside the built-in ones."""
    from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE

    games = games or []
    for path in games:
        if not path.exists():
            raise InputError(f"There is no file or folder {str(path)!r}. Check the path.")
    named = [*(str(path.resolve()) for path in games), os.environ.get(GAMES_VARIABLE, "")]
    wanted = port or int(os.environ.get("STREAMLIT_SERVER_PORT", 0))
    port = next((n for n in ([wanted] if wanted else _USUAL_PORTS) if not _is_taken(n)), None)
    if port is None:
        raise InputError(f"Port {wanted or _USUAL_PORTS[0]} is in use. Choose another with --port.")
    os.environ[GAMES_VARIABLE] = os.pathsep.join(filter(None, named))
    url = f"http://{_LOOPBACK}:{port}/"
    if games and games[0].is_file():
        from urllib.parse import urlencode

        from ashdeck.workspace.links import LINK_VERSION

        url += "?" + urlencode({"v": LINK_VERSION, "game": f"file:{games[0].name}"})

    if browser:
        threading.Thread(target=_open_once_served, args=(url, port), daemon=True).start()
    # In this process, since another would import much of Python's library a second time.
    options = ["--server.port", str(port), "--server.headless", "true"]
    sys.argv = ["streamlit", "run", str(BUNDLE / "app.py"), *options]
    # The server catches these to close its tabs, and then raises them again.
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda *_: sys.exit())
    runpy.run_module("streamlit", run_name="__main__")


def _open_once_served(url: str, port: int) -> None:
    while not _is_serving(port):
        time.sleep(0.05)
    webbrowser.open(url)


def _is_taken(port: int) -> bool:
    with socket.socket() as probe:
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK, port))
        except OSError:
            return True
    return False


def _is_serving(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0
