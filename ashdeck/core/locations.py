"""Where the files that ship with ashdeck are, and where it may write its own."""

import os
import sys
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

PACKAGE = Path(__file__).resolve().parent.parent
BUNDLE = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
"""Holds app.py, pages/, config/, data/ and examples/: the checkout, or a folder in the wheel."""
CONFIG = BUNDLE / "config"
DATA = BUNDLE / "data"
EXAMPLES = BUNDLE / "examples"
GAMES_VARIABLE = "ASHDECK_GAMES"
"""Lists files and folders of the user's own games, for the dashboard to offer."""


def search_bundle_last() -> None:
    """Streamlit imports first from app.py's folder, where a designer may keep a statistics.py."""
    sys.path.sort(key=lambda entry: Path(entry).resolve() == BUNDLE)


def workspace_folder() -> Path:
    """Where what designers save is kept."""
    named = os.environ.get("ASHDECK_WORKSPACE")
    return Path(named) if named else user_data_path("ashdeck", appauthor=False)


def cache_folder() -> Path:
    return Path(os.environ.get("ASHDECK_CACHE") or user_cache_path("ashdeck", appauthor=False))
