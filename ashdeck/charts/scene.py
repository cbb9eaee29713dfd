"""Turns a `Scene` into SVG."""

from collections.abc import Iterable
from html import escape

from ashdeck.charts import theme
from ashdeck.core.scene import Box, Disc, Line, Scene, Shape

_HUES = {
    "blue": theme.BLUE,
    "orange": theme.ORANGE,
    "green": theme.GREEN,
    "red": theme.RED,
    "purple": theme.PURPLE,
    "yellow": theme.YELLOW,
    "sky": theme.SKY,
    "brown": theme.BROWN,
}
_LIGHT = {"text": theme.DARK_INK, "muted": "#6b7280", "panel": "#e9ecf1", "paper": "#ffffff"}
_DARK = {"text": "#eef0f3", "muted": "#9aa1ac", "panel": "#2c313a", "paper": "#14171c"}


def scene_svg(scene: Scene, *, dark: bool = False) -> str:
    colours: dict[str | None, str] = {None: "none"}
    colours.update((_HUES | (_DARK if dark else _LIGHT)).items())
    shapes = [Box(0, 0, scene.width, scene.height, fill="paper", radius=8), *scene.shapes]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:g} {scene.height:g}" '
        f'width="{scene.width:g}" height="{scene.height:g}" font-family="sans-serif">'
        f"{''.join(_element(shape, colours) for shape in shapes)}</svg>"
    )


def themed_shapes(shapes: Iterable[Shape]) -> str:
    """Elements for a page whose style sets `--ink`, `--muted`, `--panel` and `--paper`."""
    colours: dict[str | None, str] = {None: "none", "text": "var(--ink)"}
    colours.update((_HUES | {name: f"var(--{name})" for name in _LIGHT if name != "text"}).items())
    return "".join(_element(shape, colours) for shape in shapes)


def _element(shape: Shape, colours: dict[str | None, str]) -> str:
    if isinstance(shape, Box | Disc):
        paint = (
            f'fill="{colours[shape.fill]}" stroke="{colours[shape.stroke]}" stroke-width="2" '
            f'opacity="{shape.opacity:g}"'
        )
        if isinstance(shape, Disc):
            return f'<circle cx="{shape.x:g}" cy="{shape.y:g}" r="{shape.radius:g}" {paint}/>'
        return (
            f'<rect x="{shape.x:g}" y="{shape.y:g}" width="{max(shape.width, 0):g}" '
            f'height="{max(shape.height, 0):g}" rx="{shape.radius:g}" {paint}/>'
        )
    if isinstance(shape, Line):
        points = " ".join(f"{x:g},{y:g}" for x, y in shape.points)
        dashes = ' stroke-dasharray="5 5"' if shape.dashed else ""
        return (
            f'<polyline points="{points}" fill="none" stroke="{colours[shape.stroke]}" '
            f'stroke-width="{shape.width:g}" stroke-linejoin="round"{dashes}/>'
        )
    weight = ' font-weight="bold"' if shape.bold else ""
    return (
        f'<text x="{shape.x:g}" y="{shape.y + 0.35 * shape.size:g}" font-size="{shape.size:g}" '
        f'fill="{colours[shape.colour]}" text-anchor="{shape.anchor}"{weight}>'
        f"{escape(shape.text)}</text>"
    )
