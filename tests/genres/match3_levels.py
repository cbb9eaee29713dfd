"""Match-3 levels for tests: spelt out, or generated."""

import random

from ashdeck.genres.match3.codes import COLOURS, GOAL_KINDS
from ashdeck.genres.match3.layout import layout_rows
from ashdeck.genres.presets import builtin


def level(rows, *goals, weights=None, **values):
    """Cells are parted by spaces, and + joins the parts of a code. A goal is a kind, or a pair."""
    grid = [row.split() if isinstance(row, str) else row for row in rows]
    pairs = [(goal, 0) if isinstance(goal, str) else goal for goal in goals]
    tables = {
        "layout": layout_rows(grid),
        "goals": [{"name": f"g{n}", "kind": k, "count": c} for n, (k, c) in enumerate(pairs, 1)],
        "weights": [{"name": c, "colour": c, "weight": w} for c, w in (weights or {}).items()],
    }
    size = {"width": len(grid[0]), "height": len(grid), "targetScore": 0}
    return builtin("match3").with_values(size | values).with_tables(tables)


def generated(number, *, sides=(3, 10), crowding=0.3):
    """Any size, with a few of the elements at a random density, so that each gets its turn."""
    draw = random.Random(number)
    width, height, colours = (
        draw.randint(*sides),
        draw.randint(*sides),
        draw.choice((3, 4, 5, 5, 6, 8)),
    )
    things = ["X", "X", "C", "C2", "C5", "L", "S", "I", *"HVWWB", "L+H", "L+W", "red", "L+blue"]
    things, density = draw.sample(things, draw.randint(1, 7)), draw.uniform(0, 2 * crowding)

    def code():
        thing = draw.choice(things) if draw.random() < density else ""
        jelly = draw.choice(("", "", "", "J", "J2", "J3")) if number % 2 and thing != "X" else ""
        return f"{thing} {jelly}"

    kinds = draw.sample([*GOAL_KINDS[6:], "red", "blue", "items"], draw.randint(0, 4))
    weighted = draw.sample(COLOURS[:colours], draw.choice((0, 0, 1, 2)))
    return level(
        [[code() for _ in range(width)] for _ in range(height)],
        *((kind, draw.choice((0, 0, 3, 40))) for kind in kinds),
        weights={colour: draw.choice((0, 30, 250)) for colour in weighted},
        colours=colours,
        moveCount=draw.randint(1, 12),
        targetScore=draw.choice((0, 0, 900)),
        specials=int(draw.random() < 0.7),
        pity=int(draw.random() < 0.9),
        pityAfter=draw.randint(0, 1),
    )
