"""Reads a spec's cards and enemies as the kernel sees them: with defaults, and in whole points."""

from typing import Any, NamedTuple

from ashdeck.core.spec import Row, Spec
from ashdeck.genres.deckbuilder.info import CARDS, PARAMS

_PARAM_DEFAULTS = {param.name: param.default for param in PARAMS}
_CARD_DEFAULTS = {column.name: column.default for column in CARDS.columns}


class Move(NamedTuple):
    """One intent of an enemy."""

    name: str
    attack: int
    hits: int = 1
    block: int = 0
    strength: int = 0
    vulnerable: int = 0
    weak: int = 0


class Enemy(NamedTuple):
    name: str
    hp: int
    moves: tuple[Move, ...]


def params_of(spec: Spec) -> dict[str, Any]:
    return {**_PARAM_DEFAULTS, **spec.params}


def cards_of(spec: Spec) -> list[dict[str, Any]]:
    return [{**_CARD_DEFAULTS, **card} for card in spec.rows("cards")]


def deck_size(spec: Spec) -> int:
    """The cards in the starting deck."""
    return sum(card.get("count", _CARD_DEFAULTS["count"]) for card in spec.rows("cards"))


def fights_in(spec: Spec) -> int:
    return len(spec.rows("enemies")) or 1


def most_rewards(spec: Spec) -> int:
    """The most cards that a run can add to the deck."""
    if fights_in(spec) == 1 or not params_of(spec)["rewardChoices"]:
        return 0
    return fights_in(spec) - 1 if any(card["rewardWeight"] for card in cards_of(spec)) else 0


def most_plays(spec: Spec) -> int:
    """The most cards that can be played in one turn."""
    params = params_of(spec)
    if any(card.get("draw") for card in spec.rows("cards")):
        return params["playLimit"]
    return min(params["playLimit"], params["handSize"], params["handLimit"])


def enemies_of(spec: Spec) -> list[Enemy]:
    """The enemies in the order in which they are fought, each with its cycle of moves."""
    base_hp, base_attack = spec.params["enemyHp"], spec.params["enemyAttack"]
    plain = (Move("attack", base_attack),)
    moves: dict[str, list[Move]] = {name: [] for name in spec.names("enemies")}
    for row in spec.rows("intents"):
        effects = {field: row[field] for field in Move._fields[2:] if field in row}
        moves[row["enemy"]].append(Move(row["name"], _total(row, "attack", base_attack), **effects))
    return [
        Enemy(row["name"], max(1, _total(row, "hp", base_hp)), tuple(moves[row["name"]]) or plain)
        for row in spec.rows("enemies")
    ] or [Enemy("Enemy", base_hp, plain)]


def _total(row: Row, column: str, base: int) -> int:
    return row.get(column, 0) + base * row.get(f"{column}Percent", 0) // 100
