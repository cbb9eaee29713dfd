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


def code_words(frame):
    """The headings that are keys rather than words, and any that is there twice."""
    headings = [str(heading) for heading in frame]
    is_key = re.compile(r"[a-z]\w*|\w*_\w*|X2?|Y|Series|Low|High|, .*").fullmatch
    return [heading for heading in headings if is_key(heading) or headings.count(heading) > 1]
