"""Draws the idle game: the purse, the sessions, the milestones and the generators."""

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Colour, Disc, Line, Scene, Shape, Text
from ashdeck.core.spec import Spec
from ashdeck.genres.idle.kernel import CEILING, State, Values, points_on_offer
from ashdeck.genres.idle.milestones import milestones_of

_SUFFIXES = ("K", "M", "B", "T", "Qa", "Qi")
_MAX_SESSIONS_DRAWN = 60
_GENERATORS_TOP, _ROW_HEIGHT = 214, 34


def compact(amount: int) -> str:
    """An amount as idle games write it, rounded down to three figures: 12.3M."""
    if amount < 10_000:
        return f"{amount:,}"
    digits = str(amount)
    group, whole = divmod(len(digits) - 1, 3)
    figures = f"{digits[: whole + 1]}.{digits[whole + 1 : 3]}".rstrip("0").rstrip(".")
    return figures + _SUFFIXES[group - 1]


def draw(state: State, values: Values, spec: Spec) -> Scene:
    shapes = [*_purse(state, values), *_clock(state, values), *_milestones(state, spec)]
    for index, row in enumerate(spec.rows("generators")):
        shapes += _generator(state, values, index, row["name"])
    return Scene(tuple(shapes), height=_GENERATORS_TOP + _ROW_HEIGHT * values.generators_rows + 10)


def _purse(state: State, values: Values) -> list[Shape]:
    on_offer = points_on_offer(state, values) - state.points
    figures = {
        "Gold": compact(state.gold),
        "Income a tick": compact(state.income),
        "Earned in all": compact(state.earned),
        "Prestige points": compact(state.points) + (f" (+{compact(on_offer)})" if on_offer else ""),
    }
    shapes: list[Shape] = []
    for index, (label, value) in enumerate(figures.items()):
        left = 20 + 152 * index
        shapes += [
            Box(left, 12, 144, 54, radius=8),
            Text(left + 72, 27, label, 12, "muted"),
            Text(left + 72, 49, value, 17, bold=True),
        ]
    return shapes


def _clock(state: State, values: Values) -> list[Shape]:
    scale, cycle = 600 / values.ticks, values.session_ticks + values.away_ticks
    starts = range(0, values.ticks, cycle)
    shapes: list[Shape] = [
        Text(20, 86, f"Tick {state.tick:,} of {values.ticks:,}", 13, anchor="start", bold=True),
        Box(20, 98, 600, 10),
    ]
    if len(starts) <= _MAX_SESSIONS_DRAWN:
        shapes.append(Text(620, 86, "Sessions in blue, time away between", 12, "muted", "end"))
        for start in starts:
            width = min(values.session_ticks, values.ticks - start) * scale
            shapes.append(Box(20 + start * scale, 98, width, 10, "blue", radius=2))
    now = 20 + state.tick * scale
    return [*shapes, Line(((now, 94), (now, 113)), "text", 3)]


def _milestones(state: State, spec: Spec) -> list[Shape]:
    milestones = milestones_of(spec)
    pitch = 600 / len(milestones)
    done = 20 + pitch / 2 + pitch * max(state.reached - 1, 0)
    shapes: list[Shape] = [
        Line(((20 + pitch / 2, 140), (620 - pitch / 2, 140)), "panel", 4),
        Line(((20 + pitch / 2, 140), (done, 140)), "green", 4),
    ]
    for index, milestone in enumerate(milestones):
        x, is_reached = 20 + pitch * (index + 0.5), index < state.reached
        shapes += [
            Disc(x, 140, 8, "green") if is_reached else Disc(x, 140, 7, "paper", "muted"),
            Text(x, 162, shortened(milestone.name, int(pitch / 6.8)), 12, bold=is_reached),
            Text(x, 177, compact(milestone.gold), 11, "muted"),
        ]
        if is_reached:
            shapes.append(Text(x, 191, f"tick {state.reached_at[index]:,}", 11, "muted"))
    return shapes


def _generator(state: State, values: Values, index: int, name: str) -> list[Shape]:
    top, cost = _GENERATORS_TOP + _ROW_HEIGHT * index, int(state.costs[index])
    share = min(int(state.levels[index]) * int(values.generators_output[index]) / state.output, 1)
    affordable = cost <= state.gold
    colour: Colour = "green" if affordable else "muted"
    price = f"{'Buy for' if affordable else 'Needs'} {compact(cost)}"
    return [
        Text(20, top + 13, shortened(name, 15), 13, anchor="start", bold=True),
        Text(200, top + 13, f"level {state.levels[index]:,}", 12, "muted", "end"),
        Box(212, top + 7, 170, 12),
        Box(212, top + 7, 170 * share, 12, "orange"),
        Text(390, top + 13, f"{share:.0%} of income", 12, "muted", "start"),
        Box(500, top, 120 * min(state.gold / cost, 1), 26, colour, radius=6, opacity=0.25),
        Box(500, top, 120, 26, None, colour, radius=6),
        Text(560, top + 13, "Out of reach" if cost == CEILING else price, 12, bold=affordable),
    ]
