"""The platformer's figures, for Replay and the prototype alike. `x` and `y` are at their feet."""

from ashdeck.core.scene import Box, Disc, Line, Shape


def pillar(left: float, top: float, width: float, height: float) -> list[Shape]:
    return [
        Box(left, top, width, height, fill="brown", opacity=0.55, radius=0),
        Box(left, top, width, min(6, height), fill="green", radius=1),
    ]


def flag(x: float, y: float) -> list[Shape]:
    pole = x - 4
    return [
        Line(((pole, y), (pole, y - 34)), stroke="text"),
        Box(pole - 17, y - 34, 16, 11, fill="red", radius=1),
    ]


def runner(x: float, y: float, *, is_hurt: bool) -> list[Shape]:
    return [
        Box(x - 7, y - 20, 14, 20, fill="red" if is_hurt else "blue", stroke="paper", radius=5),
        Disc(x + 3, y - 14, 2, fill="paper"),
    ]


def glow(x: float, y: float, strength: float) -> list[Shape]:
    """The cue of a jump, a landing or a bump."""
    return [Disc(x, y - 10, 17, fill="yellow", opacity=0.5 * strength)]
