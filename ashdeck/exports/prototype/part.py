"""What a genre or a sheet brings to the prototype's shell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Part:
    machine: Mapping[str, Any]
    """The compiled game, for `Machine.load`."""
    rules: tuple[str, ...]
    """The assets that define `Game`. They touch no page, so they run under Node too."""
    view: tuple[str, ...]
    """The scripts that define `createView`, and their style sheets."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """The scripts' `setup.data`."""
    hint: str = ""
    """What a first-time player should do, in one line."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    seats: int = 1
    """How many a person may choose from."""
