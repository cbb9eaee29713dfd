"""Fits designers' names into the room that a scene has for them."""

from unicodedata import east_asian_width


def shortened(text: str, letters: int) -> str:
    """`text` cut to about the width of so many Latin letters. A Chinese character takes two."""
    widths = [2 if east_asian_width(letter) in "WF" else 1 for letter in text]
    if sum(widths) <= letters:
        return text
    while widths and sum(widths) >= letters:
        widths.pop()
    return text[: len(widths)] + "…"
