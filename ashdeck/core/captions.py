"""Fits designers' text into the room that a picture or a column has for it."""

from unicodedata import east_asian_width


def text_width(text: str) -> int:
    """In Latin letters. A Chinese character takes two."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def shortened(text: str, letters: int) -> str:
    """`text` cut to about the width of so many Latin letters."""
    widths = [text_width(letter) for letter in text]
    if sum(widths) <= letters:
        return text
    while widths and sum(widths) >= letters:
        widths.pop()
    return text[: len(widths)] + "…"


def clipped(text: str, characters: int) -> str:
    """The first characters of `text`, and … if it goes on."""
    return f"{text[:characters]}…" if len(text) > characters else text
