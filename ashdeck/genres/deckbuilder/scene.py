"""Draws the table: both fighters, the enemy's intent, the piles, and the hand or the reward."""

import unicodedata
from typing import Any

from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Colour, Disc, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.genres.deckbuilder.content import Move, cards_of, enemies_of
from ashdeck.genres.deckbuilder.info import INFO
from ashdeck.genres.deckbuilder.kernel import can_play, card_damage, enemy_damage
from ashdeck.genres.deckbuilder.layout import State, Values

Label = tuple[str, Colour]

_PANEL_WIDTH = 296
_CARDS_TOP, _CARDS_HEIGHT = 186, 172
_CARDS_A_ROW = 7
_SMALLEST_TEXT = 9
_EFFECTS: tuple[tuple[str, str, Colour], ...] = (
    ("block", "Block {:,}", "blue"),
    ("poison", "Poison {:,}", "green"),
    ("vulnerable", "Vulnerable {}", "orange"),
    ("weak", "Weak {}", "purple"),
    ("strength", "Strength +{:,}", "brown"),
    ("heal", "Heal {:,}", "green"),
    ("energy", "Energy +{}", "orange"),
    ("draw", "Draw {}", "purple"),
    ("exhaust", "Exhaust", "muted"),
)


def draw(state: State, values: Values, spec: Spec) -> Scene:
    cards = state.offer[: state.in_offer] if state.in_offer else state.hand[: state.in_hand]
    rows = max(1, -(-len(cards) // _CARDS_A_ROW))
    height = _CARDS_HEIGHT if rows == 1 else 112
    bottom = _CARDS_TOP + rows * (height + 8)
    piles = f"Draw pile {state.in_draw} · Discards {state.in_discard}"
    if state.in_exhausted:
        piles += f" · Exhausted {state.in_exhausted}"
    shapes = [*_heading(state, values), *_player(state, values), *_enemy(state, values, spec)]
    shapes += [
        Text(320, _CARDS_TOP - 16, _caption(state), size=14, bold=True),
        Text(320, bottom + 10, piles, size=13, colour="muted"),
    ]
    kinds, a_row = cards_of(spec), max(1, -(-len(cards) // rows))
    pitch = min(124, 616 / a_row)
    for slot, card in enumerate(cards.tolist()):
        row, column = divmod(slot, a_row)
        x = 320 + (column - min(a_row, len(cards) - row * a_row) / 2) * pitch
        kind = kinds[card]
        if not state.in_offer:
            kind = {**kind, "damage": int(card_damage(state, values, card)) // kind["hits"]}
        usable = bool(state.in_offer or can_play(state, values, slot))
        shapes += _card(
            kind, Box(x + 4, _CARDS_TOP + row * (height + 8), pitch - 8, height), usable
        )
    return Scene(tuple(shapes), height=bottom + 28)


def _caption(state: State) -> str:
    if state.result:
        return INFO.ending(Result(state.result))
    if state.in_offer:
        return "Fight won: take one card, or none"
    return "Your hand" if state.in_hand else "Your hand is empty"


def _heading(state: State, values: Values) -> list[Shape]:
    shapes: list[Shape] = [
        Text(16, 20, f"Turn {state.turn} of {values.turn_limit}", 16, anchor="start", bold=True)
    ]
    if values.fights > 1:
        left = 624 - 12 * int(values.fights)
        title = f"Fight {state.fight + 1} of {values.fights}"
        shapes.append(Text(left - 8, 20, title, 13, "muted", "end"))
        for fight in range(values.fights):
            won = fight < state.fight + (state.enemy_hp == 0)
            fill: Colour | None = "green" if won else "red" if fight == state.fight else None
            shapes.append(Disc(left + 12 * fight + 6, 20, 4, fill, fill or "muted"))
    return shapes


def _player(state: State, values: Values) -> list[Shape]:
    statuses = {name: getattr(state, name) for name in ("block", "strength", "vulnerable", "weak")}
    shapes = _fighter(16, "You", state.player_hp, values.player_hp, "green", statuses)
    shapes.append(Text(28, 103, f"Energy {state.energy}", anchor="start", bold=True))
    if (orbs := max(state.energy, values.energy_max)) <= 10:
        shapes += [
            Disc(116 + 19 * orb, 103, 7, "yellow" if orb < state.energy else None, "orange")
            for orb in range(orbs)
        ]
    return shapes


def _enemy(state: State, values: Values, spec: Spec) -> list[Shape]:
    enemy = enemies_of(spec)[state.fight]
    names = "block", "poison", "strength", "vulnerable", "weak"
    statuses = {name: getattr(state, f"enemy_{name}") for name in names}
    name = _clipped(enemy.name, 13, 250 - _width(f"{enemy.hp:,} / {enemy.hp:,}", 13))
    shapes = _fighter(328, name, state.enemy_hp, enemy.hp, "red", statuses)
    if not state.result and state.enemy_hp:
        move = enemy.moves[state.move - values.first_move[state.fight]]
        intent = _intent(move, int(enemy_damage(state, values)))
        text, size = _fitted(intent, 14, _PANEL_WIDTH - 24)
        shapes.append(Text(340, 103, text, size, "red" if move.attack else "text", "start", True))
    return shapes


def _intent(move: Move, damage: int) -> str:
    parts = [f"attack {_times(damage // move.hits, move.hits)}"] if move.attack else []
    parts += [text.lower() for text, _ in _labels(move._asdict())]
    return f"Next: {', '.join(parts) or 'nothing'}"


def _fighter(
    x: float, name: str, hp: int, full: int, colour: Colour, statuses: dict[str, int]
) -> list[Shape]:
    shapes: list[Shape] = [
        Box(x, 40, _PANEL_WIDTH, 108, fill=None, stroke="muted", radius=10, opacity=0.6),
        *gauge(x + 12, 50, 272, label=name, value=int(hp), full=int(full), colour=colour),
    ]
    labels = _labels(statuses)
    needed = sum(_width(text, 12) + 16 for text, _ in labels)
    scale, left = min(1, 276 / max(needed, 1)), x + 12
    for text, tint in labels:
        width = (_width(text, 12) + 12) * scale
        shapes += [
            Box(left, 119, width, 20, fill=tint, radius=10, opacity=0.25),
            Text(left + width / 2, 129, text, size=12 * scale),
        ]
        left += width + 4 * scale
    return shapes


def _card(card: dict[str, Any], place: Box, usable: bool) -> list[Shape]:
    x, y, width, height = place.x, place.y, place.width, place.height
    labels = _labels(card)
    if card["damage"]:
        labels.insert(0, (f"Deal {_times(card['damage'], card['hits'])}", "red"))
    labels = labels or [("No effect", "muted")]
    tint: Colour = labels[0][1] if usable else "muted"
    middle, room, band = x + width / 2, width - 8, 58 if height == _CARDS_HEIGHT else 50
    shapes: list[Shape] = [
        Box(x, y, width, height, fill="panel", stroke=tint, radius=8, opacity=1 if usable else 0.5),
        Box(x, y, width, band, fill=tint, radius=8, opacity=0.2 if usable else 0.1),
        Disc(x + 9, y + 5, 11, "paper", "orange" if usable else "muted"),
        Text(x + 9, y + 5, str(card["cost"]), 13 if card["cost"] < 100 else 10, bold=True),
    ]
    lines = _wrapped(card["name"], room)
    size = min(_fitted(line, 14, room)[1] for line in lines)
    for index, line in enumerate(lines):
        top = y + band / 2 + 7 + (index - (len(lines) - 1) / 2) * (size + 1)
        ink: Colour = "text" if usable else "muted"
        shapes.append(Text(middle, top, _clipped(line, size, room), size, ink, bold=True))
    spacing = min(22, (height - band - 8) / len(labels))
    for index, (label, colour) in enumerate(labels):
        text, size = _fitted(label, min(14, spacing), room)
        top = y + (band + height) / 2 + (index - (len(labels) - 1) / 2) * spacing
        shapes.append(Text(middle, top, text, size, colour if usable else "muted"))
    return shapes


def _labels(values: dict[str, Any]) -> list[Label]:
    return [(form.format(values[key]), colour) for key, form, colour in _EFFECTS if values.get(key)]


def _times(damage: int, hits: int) -> str:
    return f"{damage:,} × {hits}" if hits > 1 else f"{damage:,}"


def _width(text: str, size: float) -> float:
    """A generous guess, as fonts differ."""
    return size * sum(_letter_width(letter) for letter in text)


def _letter_width(letter: str) -> float:
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.34 if letter in " ijlft.,:'" else 0.76 if letter.isupper() else 0.62


def _clipped(text: str, size: float, room: float) -> str:
    if _width(text, size) <= room + 0.01:
        return text
    while text and _width(text, size) + size > room:
        text = text[:-1]
    return text + "…"


def _fitted(text: str, size: float, room: float) -> tuple[str, float]:
    """Shrinks the text to fit, and cuts it short once it would be too small to read."""
    size = min(size, max(_SMALLEST_TEXT, room / max(_width(text, 1), 1)))
    return _clipped(text, size, room), size


def _wrapped(name: str, room: float) -> list[str]:
    """One line, or two that break at the space nearest to the middle."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if _width(name, 14 if spaces else _SMALLEST_TEXT + 1) <= room:
        return [name]
    cut = min(spaces or [len(name) // 2], key=lambda index: abs(2 * index - len(name)))
    return [name[:cut].strip(), name[cut:].strip()]
