"""The state of a fight as a record shows it, and the range of each field."""

from typing import Any

from ashdeck.core.simulator import Span
from ashdeck.core.spec import Spec
from ashdeck.genres.deckbuilder import content
from ashdeck.genres.deckbuilder.layout import PILES, State, Values, pile


def shown_fields(state: State, values: Values, spec: Spec) -> dict[str, Any]:
    names = spec.names("cards")
    numbers = {
        "cardCount": state.in_draw + state.in_hand + state.in_discard + state.in_exhausted,
        "fight": state.fight + 1,
        "intent": state.move - values.first_move[state.fight],
        "playedThisTurn": values.play_limit - state.plays_left,
    }
    return {field: int(value) for field, value in numbers.items()} | {
        name: [names[card] for card in pile(state, name)] for name in (*PILES, "offer", "taken")
    }


def spans_of(spec: Spec) -> dict[str, Span]:
    params, cards = content.params_of(spec), content.cards_of(spec)
    enemies = content.enemies_of(spec)
    plays, turns = content.most_plays(spec), params["turnLimit"]
    rewards, last_card = content.most_rewards(spec), len(cards) - 1
    deck = content.deck_size(spec) + rewards
    draws = any(card["draw"] for card in cards)

    def by_cards(column: str, times: int) -> int:
        return times * max(card[column] for card in cards)

    def by_moves(field: str, times: int = turns + 1) -> int:
        return times * max(getattr(move, field) for enemy in enemies for move in enemy.moves)

    return {
        "turn": Span(1, turns),
        "energy": Span(0, params["energyMax"] + by_cards("energy", plays)),
        "block": Span(0, by_cards("block", plays)),
        "playerHp": Span(0, params["playerHp"]),
        "enemyHp": Span(0, max(enemy.hp for enemy in enemies)),
        "dealt": Span(0, sum(enemy.hp for enemy in enemies)),
        "played": Span(0, len(enemies) * turns * plays),
        "cardCount": Span(deck - rewards, deck),
        "fight": Span(1, len(enemies)),
        "intent": Span(0, max(len(enemy.moves) for enemy in enemies) - 1),
        "playedThisTurn": Span(0, plays),
        "strength": Span(0, by_cards("strength", turns * plays)),
        "vulnerable": Span(0, by_moves("vulnerable")),
        "weak": Span(0, by_moves("weak")),
        "enemyBlock": Span(0, by_moves("block", 1)),
        "enemyPoison": Span(0, by_cards("poison", turns * plays)),
        "enemyStrength": Span(0, by_moves("strength")),
        "enemyVulnerable": Span(0, by_cards("vulnerable", turns * plays)),
        "enemyWeak": Span(0, by_cards("weak", turns * plays)),
        "hand": Span(0, last_card, params["handLimit" if draws else "handSize"]),
        "draw": Span(0, last_card, deck),
        "discard": Span(0, last_card, deck),
        "exhausted": Span(0, last_card, by_cards("exhaust", deck)),
        "offer": Span(0, last_card, params["rewardChoices"] if rewards else 0),
        "taken": Span(0, last_card, rewards),
    }
