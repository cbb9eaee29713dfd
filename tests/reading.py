"""Reads what a message says, so that a test outlasts a change of its words."""

import re

_NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?")


def numbers(text):
    """Those in `text`, in order. The 3 of a name such as B3 is none."""
    found = _NUMBER.findall(str(text))
    return [float(number.replace(",", "").replace("−", "-")) for number in found]


def about(cause, notes):
    """The one note that names this cause."""
    [note] = [note for note in notes if cause in note]
    return note
