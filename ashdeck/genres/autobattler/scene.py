"""Draws the auto-battler: the next fight, the field, the bench and the shop."""

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Colour, Disc, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.genres.autobattler.invariants import trait_counts
from ashdeck.genres.autobattler.kernel import enemy_range, interest_on
from ashdeck.genres.autobattler.layout import STARS, State, Values

TRAIT_COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "purple", "sky", "brown", "yellow")
_LEFT, _WIDTH = 20, 600


def piece_name(spec: Spec, piece: int) -> str:
    return f"{spec.names('units')[piece // STARS]} {'★' * (piece % STARS + 1)}"


def draw(state: State, values: Values, spec: Spec) -> Scene:
    field = state.field[: state.in_field].tolist()
    bench = state.bench[: state.in_bench].tolist()
    shop = [kind * STARS for kind in state.shop[: state.in_shop].tolist()]
    shapes = [
        *_header(state, values),
        *_row(values, spec, f"Field · level {state.level}", field, state.level, top=132),
        *_active_traits(state, values, spec),
        *_row(values, spec, "Bench", bench, values.bench_size, top=232),
        *_row(values, spec, "Shop", shop, values.shop_size, top=332, for_sale=True),
        Text(620, 320, f"Reroll for {values.reroll_cost} gold", 12, "muted", "end"),
    ]
    return Scene(tuple(shapes), height=412)


def _header(state: State, values: Values) -> list[Shape]:
    least, most = enemy_range(values, state.round_number)
    enemy = f"{least:,} to {most:,}"
    if state.result:
        least = most = state.last_enemy
        enemy = f"{most:,}"
    scale = 290 / max(most, state.power, 1)
    run = f"{'Won' if state.streak > 0 else 'Lost'} the last"
    run += f" {abs(state.streak)} fights" if abs(state.streak) > 1 else " fight"
    return [
        Text(
            20, 20, f"Round {state.round_number} of {values.rounds}", 16, anchor="start", bold=True
        ),
        Text(620, 20, run if state.streak else "No fight yet", 13, "muted", "end"),
        *gauge(20, 36, 270, label="HP", value=state.hp, full=values.player_hp, colour="green"),
        Disc(27, 88, 7, "yellow"),
        Text(40, 88, f"{state.gold:,} gold", anchor="start", bold=True),
        Text(290, 88, f"interest +{interest_on(values, state.gold)}", 13, "muted", "end"),
        Text(330, 44, "Your power", 13, "muted", "start"),
        Text(620, 44, f"{state.power:,}", 13, anchor="end", bold=True),
        Box(330, 56, 290, 10),
        Box(330, 56, state.power * scale, 10, "blue"),
        Text(330, 78, "Enemy power", 13, "muted", "start"),
        Text(620, 78, enemy, 13, anchor="end", bold=True),
        Box(330, 90, 290, 10),
        Box(330, 90, most * scale, 10, "red", opacity=0.4),
        Box(330, 90, least * scale, 10, "red"),
    ]


def _active_traits(state: State, values: Values, spec: Spec) -> list[Shape]:
    names = spec.names("traits")
    active = [
        f"{shortened(names[trait], 14)} +{values.traits_bonus_permille[trait] / 10:g}%"
        for trait, count in sorted(trait_counts(state, values).items())
        if count >= values.traits_size[trait]
    ]
    return [Text(620, 120, shortened(" · ".join(active), 64), 12, anchor="end")] if active else []


def _row(
    values: Values,
    spec: Spec,
    title: str,
    pieces: list[int],
    places: int,
    *,
    top: float,
    for_sale: bool = False,
) -> list[Shape]:
    pitch = min(100, (_WIDTH + 6) / max(places, 1))
    letters = int((pitch - 10) / 6.4)
    shapes: list[Shape] = [Text(_LEFT, top - 12, title, 13, "muted", "start")]
    for slot in range(places):
        left, width = _LEFT + slot * pitch, pitch - 6
        if slot >= len(pieces):
            shapes.append(Box(left, top, width, 70, radius=8, opacity=0.5))
            continue
        piece, middle = pieces[slot], left + width / 2
        unit = spec.rows("units")[piece // STARS]
        colour = TRAIT_COLOURS[values.piece_trait[piece] % len(TRAIT_COLOURS)]
        rank = f"{unit['cost']} gold" if for_sale else "★" * (piece % STARS + 1)
        shapes += [
            Box(left, top, width, 70, colour, radius=8, opacity=0.18),
            Box(left, top, width, 70, None, colour, radius=8),
            Text(middle, top + 13, shortened(unit["name"], letters), 12, bold=True),
            Text(middle, top + 28, shortened(unit["trait"], letters), 11, "muted"),
            Text(middle, top + 43, rank, 12),
            Text(
                middle,
                top + 58,
                f"{'power ' if letters > 9 else ''}{values.piece_power[piece, 0]}",
                11,
            ),
        ]
    return shapes
