"""A small card sheet whose answers are known."""

from ashdeck.sheets.loading import game_from_rule_document


def card(name, damage, rarity="common", **more):
    return {"name": name, "cost": 1, "rarity": rarity, "copies": 0, "damage": damage, **more}


def skirmish(**params):
    """Three hands of three from a deck of six. With `blaze`, Oil and Spark work together."""
    cards = [
        card("Stick", 3, copies=6, rating=1),
        *(card(name, damage) for name, damage in [("Oil", 5), ("Spark", 5), ("Club", 6)]),
        *(card(name, damage, "rare") for name, damage in [("Axe", 10), ("Bow", 9), ("Pike", 10)]),
        *(card(name, damage, "rare") for name, damage in [("Flail", 11), ("Lance", 9)]),
    ]
    document = {
        "spec_version": 2,
        "game": "rules",
        "id": "skirmish",
        "score": "dealt",
        "params": {"foe": 100, "blaze": 0},
        "state": {"dealt": 0, "hands": 1, "energy": 2, "oiled": 0, "lit": 0},
        "piles": {
            "deck": {"of": "cards", "start": "self.copies", "seen": "none", "refill": "discard"},
            "hand": {"of": "cards"},
            "discard": {"of": "cards"},
        },
        "rules": [
            {"trigger": "start", "effect": "shuffle(deck); deal(deck, hand, 3)"},
            {
                "trigger": "action:play(card in hand)",
                "condition": "card.cost <= energy",
                "effect": "energy -= card.cost; dealt += card.damage; move(card, discard); "
                'oiled += (card == "Oil"); lit += (card == "Spark")',
            },
            {
                "trigger": "action:pass",
                "condition": "true",
                "effect": "deal(hand, discard, count(hand)); hands += 1; energy = 2",
            },
            {"trigger": "action:pass", "condition": "hands <= 3", "effect": "deal(deck, hand, 3)"},
            {
                "trigger": "action:pass",
                "condition": "hands > 3",
                "effect": "dealt += blaze * min(oiled, lit); "
                "if dealt + roll(100) > foe { win } else { lose }",
            },
        ],
        "tables": {"cards": cards},
        "bots": {
            "keen": [{"action": "play", "prefer": "card.damage + card.rating"}, {"action": "pass"}]
        },
    }
    return game_from_rule_document(document, source="test").with_values(params)
