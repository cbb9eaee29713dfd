"""Column headings for people. A result's `to_frame` keeps its keys, which scripts rely on."""

import re
from collections.abc import Mapping

from ashdeck.core.frames import DataFrame

_KEY = re.compile(r"[a-z][a-z0-9_ ]*")
_USUAL = {"rate": "Win rate", "low": "Interval from", "high": "Interval to", "hp": "HP"}


def headed(frame: DataFrame, headings: Mapping[str, str] | None = None) -> DataFrame:
    """The frame under `headings`. Any other key becomes words, as in "Lives left"."""
    known = _USUAL | dict(headings or {})
    return frame.rename(columns=lambda key: known.get(key) or _in_words(str(key)))


def with_interval(key: str, heading: str, *, prefix: str = "") -> dict[str, str]:
    """The headings of an estimate, and of the `low` and `high` ends of its interval."""
    ends = {f"{prefix}low": f"{heading}, from", f"{prefix}high": f"{heading}, to"}
    return {key: heading} | ends


def _in_words(key: str) -> str:
    return key.replace("_", " ").capitalize() if _KEY.fullmatch(key) else key
