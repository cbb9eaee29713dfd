"""What the deckbuilder's studies share: decks to set beside the game's own."""

from fractions import Fraction
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.genres.deckbuilder.content import cards_of


def unused_name(game: Game, wanted: str) -> str:
    """`wanted`, numbered if a card already has that name."""
    taken, stem = set(game.spec.names("cards")), wanted[: MAX_NAME_LENGTH - 4]
    numbered = (f"{stem} {number}" for number in range(2, len(taken) + 3))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)


def respread(game: Game, factor: Fraction) -> list[dict[str, Any]]:
    """The cards, with each one-hit attack `factor` times as far from their mean damage.

    The deck's total damage stays exactly the same, which can split one kind of card in two.
    """
    cards = cards_of(game.spec)
    attacks = [card for card in cards if card["damage"] and card["count"] and card["hits"] == 1]
    if not attacks:
        return cards
    total = sum(card["damage"] * card["count"] for card in attacks)
    mean = Fraction(total, sum(card["count"] for card in attacks))
    wanted = {c["name"]: max(Fraction(0), mean + factor * (c["damage"] - mean)) for c in attacks}
    scale = total / sum(wanted[card["name"]] * card["count"] for card in attacks)
    for card in attacks:
        card["damage"] = int(wanted[card["name"]] * scale)
    spare = total - sum(card["damage"] * card["count"] for card in attacks)
    for card in sorted(attacks, key=lambda card: -(wanted[card["name"]] * scale % 1)):
        raised = min(spare, card["count"])
        spare -= raised
        if raised == card["count"]:
            card["damage"] += 1
        elif raised:
            card["count"] -= raised
            changes = {"damage": card["damage"] + 1, "count": raised, "rewardWeight": 0}
            twin = {**card, **changes, "name": unused_name(game, card["name"])}
            cards.insert(cards.index(card) + 1, twin)
    return cards
