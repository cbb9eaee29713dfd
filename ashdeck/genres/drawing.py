"""Sprites: shapes in a square from (0, 0) to (1, 1), which Replay, painters and prototypes place.

No box or disc of a sprite has a stroke, and no line is dashed, since those would not scale.
"""

from collections.abc import Iterable
from dataclasses import replace

from ashdeck.core.scene import Line, Shape

Sprite = tuple[Shape, ...]


def fitted(shapes: Iterable[Shape], left: float, top: float, size: float) -> list[Shape]:
    """With (0, 0) moved to that corner, and every length multiplied by `size`."""

    def moved(shape: Shape) -> Shape:
        if isinstance(shape, Line):
            points = tuple((left + x * size, top + y * size) for x, y in shape.points)
            return replace(shape, points=points, width=shape.width * size)
        lengths = {"width", "height", "radius", "size"} & vars(shape).keys()
        scaled = {length: getattr(shape, length) * size for length in lengths}
        return replace(shape, x=left + shape.x * size, y=top + shape.y * size, **scaled)

    return [moved(shape) for shape in shapes]
