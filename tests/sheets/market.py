"""A small sheet with a pile, a named formula, and columns of decimals, text and rules."""

GOODS = [
    {"name": "Fig", "cost": 15.0, "gain": 0.1, "copies": 2, "sort": "fruit"},
    {"name": "Yak", "cost": 5.4e26, "gain": 1.15, "copies": 1, "sort": "beast"},
    {"name": "Elm", "cost": 2.1e15, "gain": 0.1 + 0.2, "copies": 1, "sort": "tree"},
]
GOODS[0]["use(times)"] = "gold += self.gain * times"
GOODS[1]["use(times)"] = "gold += worth(self)"

MARKET = {
    "spec_version": 2,
    "game": "rules",
    "id": "market",
    "kind": "Trading",
    "score": "gold",
    "params": {"bonus": 1.0, "luck": "0.6%", "rounds": 3},
    "state": {"gold": {"start": 0, "track": "yes"}, "fruit": {"start": 0, "show": "no"}},
    "piles": {"stall": {"of": "goods", "start": "self.copies", "note": "For sale"}},
    "formulas": {"worth(good)": {"formula": "=good.gain + 1 / good.cost", "note": "A use"}},
    "rules": [
        {"trigger": "action:buy(good in stall)", "effect": "good.use(3); gold += bonus / 2"},
        {"trigger": "action:buy(good in stall)", "condition": 'good.sort = "fruit"'}
        | {"effect": "fruit += good.copies / 2"},
        {"trigger": "turn", "condition": "turn >= rounds or chance(luck)", "effect": "win"},
    ],
    "bots": {"keen": [{"action": "buy", "prefer": "good.gain"}]},
    "tables": {"goods": GOODS},
}
