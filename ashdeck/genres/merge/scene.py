"""Draws the merge board, with the gold, the steps and what each tier pays beside it."""

from ashdeck.core.scene import Box, Colour, Disc, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.merge import kernel as merge
from ashdeck.genres.merge.invariants import tiers
from ashdeck.genres.merge.kernel import State, Values

REFUSAL_REASONS = {
    merge.SAME_SLOT: "an item cannot merge with itself",
    merge.EMPTY: "one of the slots is empty",
    merge.MISMATCH: "the tiers differ",
    merge.TOP_TIER: "both are at the top tier",
    merge.FULL: "the board is full",
}
_COLOURS: tuple[Colour, ...] = (
    "sky", "green", "yellow", "orange", "red", "purple", "blue", "brown",
)  # fmt: skip
_SIDE, _MARGIN, _PANEL, _PANEL_WIDTH = 320, 20, 368, 252
_LISTED_TIERS = 8


def draw(state: State, values: Values, spec: Spec) -> Scene:
    counts = f"{counted(int(state.merges), 'merge')} · {counted(int(state.spawns), 'spawn')}"
    shapes = [
        *_board(state, values, min(spec.params["columns"], values.slots)),
        *gauge(
            _PANEL, 20, _PANEL_WIDTH,
            label="Gold", value=state.gold, full=values.target_gold, colour="green",
        ),
        *gauge(
            _PANEL, 64, _PANEL_WIDTH,
            label="Steps", value=state.step, full=values.steps, colour="blue",
        ),
        Text(_PANEL, 120, counts, anchor="start"),
        *_price_list(state, values),
        Text(_PANEL, 330, _status(state, values), size=13, anchor="start", bold=True),
    ]  # fmt: skip
    return Scene(tuple(shapes))


def _board(state: State, values: Values, columns: int) -> list[Shape]:
    # A layout too tall to read gets more columns.
    columns = max(columns, -(-values.slots // 9))
    rows = -(-values.slots // columns)
    pitch = min(_SIDE / max(columns, rows), 106)
    left, top = _MARGIN + (_SIDE - columns * pitch) / 2, _MARGIN + (_SIDE - rows * pitch) / 2
    paired = merge.paired_tiers(state, values)
    shapes: list[Shape] = []
    for slot, tier in enumerate(tiers(state, values)):
        x, y = left + slot % columns * pitch, top + slot // columns * pitch
        outline: Colour | None = "text" if paired >> tier & 1 else None
        shapes.append(Box(x + 2, y + 2, pitch - 4, pitch - 4, stroke=outline, radius=pitch / 8))
        if pitch >= 50:
            shapes.append(Text(x + 7, y + 12, str(slot), size=10, colour="muted", anchor="start"))
        if tier:
            radius = pitch * (0.25 + 0.11 * min(tier / values.max_tier, 1))
            shapes += item(x + pitch / 2, y + pitch / 2, radius, tier)
    return shapes


def item(x: float, y: float, radius: float, tier: int) -> list[Shape]:
    colour = _COLOURS[(tier - 1) % len(_COLOURS)]
    return [
        Disc(x, y, radius, fill=colour, opacity=0.45),
        Disc(x, y, radius, fill=None, stroke=colour),
        Text(x, y, str(tier), size=max(radius * 0.95, 10), bold=True),
    ]


def _price_list(state: State, values: Values) -> list[Shape]:
    """What the tiers around the highest one so far pay."""
    last = min(values.max_tier, max(state.highest_tier + 1, _LISTED_TIERS + 1))
    shapes: list[Shape] = [
        Text(_PANEL, 156, "Gold for making a tier", size=13, colour="muted", anchor="start")
    ]
    for place, tier in enumerate(range(max(2, last - _LISTED_TIERS + 1), last + 1)):
        x, y = _PANEL + 12 + place // 4 * 130, 186 + place % 4 * 32
        shapes += item(x, y, 12, tier)
        shapes.append(Text(x + 19, y, f"{values.payouts[tier]:,}", size=13, anchor="start"))
    return shapes


def _status(state: State, values: Values) -> str:
    if state.result:
        ending = "Jammed" if merge.is_jammed(state, values) else "Out of steps"
        return f"{ending}: target {'reached' if state.gold >= values.target_gold else 'missed'}"
    if state.refusal:
        return f"Refused: {REFUSAL_REASONS[state.refusal]}"
    return (
        "Outlined items can merge"
        if merge.paired_tiers(state, values)
        else "No pair: spawn an item"
    )
