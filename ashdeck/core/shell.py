"""Writes commands that a user can paste into a shell.

A report made on a Mac is read on Windows, so words are quoted in the one way that sh, zsh, cmd and
PowerShell share. Only a word that has no such form is quoted for this machine's shell.
"""

import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import PurePath

_BARE = re.compile(r"[\w%+./:-][\w%+./:=-]*")
_LIVE_IN_POWERSHELL = re.compile('[$`"“”„]')
_LIVE_IN_SH = re.compile(r"[!\n]|\\\\|\\\Z")


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    on_windows = sys.platform == "win32"
    if not _LIVE_IN_POWERSHELL.search(word) and (on_windows or not _LIVE_IN_SH.search(word)):
        return f'"{word}"'
    if on_windows:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)


def file_word(path: str | PurePath) -> str:
    """A file as an argument, before quoting. A leading dash would make it an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)
