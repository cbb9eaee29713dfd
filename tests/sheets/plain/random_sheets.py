"""Makes valid sheets at random, from every form of the language."""

import random
import re

from tests.sheets.plain.grammar import FORMS, LEAVES

_PART = re.compile(rf"<({'|'.join(FORMS)})((?:[-+]\w+)*)>")
_NEEDS = {
    "luck": re.compile(r"(?<!-)\b(roll|between|chance|uniform|normal|pick|luck|\dd\d)\b"),
    "seats": re.compile(r"<seat>|\b(players?|out)\b"),
    "code": re.compile(r"\b(worth|twice|half|total|stock)\b"),
}
_SET_IN_PLACE = re.compile(r"\$([nv]) [-+*]=")


def _needs(form):
    needs = {need for need, words in _NEEDS.items() if words.search(form)}
    return (
        needs | {*re.findall(r"\$(\w+)", form)} | {f"own {n}" for n in _SET_IN_PLACE.findall(form)}
    )


_NEEDED = {form: _needs(form) for forms in FORMS.values() for form in forms}


class _Writer:
    def __init__(self, rng, risk, has_seats):
        self.rng, self.risk = rng, risk
        self.usual = {"luck", "code", "calls", "cells", *(["seats"] * has_seats)}

    def __call__(self, text, depth=3):
        return self._filled(text, depth, self.usual)

    def _filled(self, text, depth, allowed):
        def part(match):
            added, barred = (re.findall(rf"\{sign}(\w+)", match[2]) for sign in "+-")
            inner = allowed.union(added).difference(barred)
            inner -= {f"own {name}" for name in added}
            inner |= {f"own {name}" for name in added if "own" in added or text[:3] == "let"}
            forms = (FORMS if depth > 0 else LEAVES)[match[1]]
            is_risky = self.rng.random() < self.risk
            forms = [f for f in forms if _NEEDED[f] <= inner and (is_risky or f[0] != "?")]
            form = re.sub(r"^\?|\$(bare|calls|cells) |\$", "", self.rng.choice(forms))
            return self._filled(form, depth - (match[1] != "block"), inner)

        return _PART.sub(part, text)


def random_sheet(seed, *, rows=6):
    """`rows` is how many rules it has beside those that every such sheet has."""
    rng = random.Random(seed)
    seats, has_secrets = rng.choice([0, 2, 3]), rng.random() < 0.3
    write = _Writer(rng, rng.choice([0, 0.1, 0.5]), bool(seats))
    spec = {
        "spec_version": 2,
        "game": "rules",
        "turnLimit": 6,
        "params": {"k": rng.randint(1, 5), "rate": rng.choice([0.15, 2.5, 1.0])},
        "tables": {"cards": [_card(name, rng, write) for name in ("Cut", "Jab", "Ward", "Mud")]},
        "piles": {
            "deck": {"of": "cards", "start": "self.cost + 1", "refill": "used"},
            "hand": {"of": "cards", "start": "roll(2) - 1", "size": rng.choice([None, None, 9])},
            "used": {"of": "cards"},
        },
        "state": {
            "a": "k",
            "b": "between(-3, 3)",
            "r": 0,
            "x": 0.5,
            "y": "rate",
            "z": 7,
            "flag": 0,
            "mood": '"attack"',
            "held": "deck[1]",
            "slots[4]": "hand[it]",
            "board[4]": "it % 3",
            "shares[4]": "it / 4.0",
            "cards.hp": "self.cost + 1d3",
            "cards.target": "deck[2]",
        },
        "formulas": {
            "twice(n)": "n + n",
            "luck": "roll(6)",
            "half(v)": write("v / 2 + <whole-luck-code>", 1),
            "stock": write("<whole-luck-code>", 2),
            "total(things)": "sum(c in things, c.cost)",
            "or_row(c)": "c if c <> none else cards[1]",
            "down(n)": "0 if n <= 0 else n + down(n - 1)",
        },
        "rules": _rules(rng, write, rows),
        "invariant": ["count(hand) >= 0", write("<test-luck> or a <> 5", 1)],
        "bots": {"listed": _lines(rng, write, has_secrets)},
    }
    if not any(rule["trigger"] == "action:rest" for rule in spec["rules"]):
        spec["bots"] = {"listed": [{"action": "toss", "prefer": "c.cost"}]}
    if seats:
        spec["players"], spec["seats"] = seats, ["Elf"]
        spec["tables"]["players"] = [{"name": "Orc", "might": 3}, {"name": "Elf", "might": 1}]
        spec["piles"]["player.own"] = {"of": "cards", "start": "player.seat", "refill": "deck"}
        spec["piles"]["out"] = {"of": "players"}
        spec["state"] |= {"player.coins": "player.might", "player.bag[4]": "it", "leader": "other"}
    for name, seen in (("deck", "none"), ("player.own", "owner")) if has_secrets else ():
        spec["piles"].get(name, {})["seen"] = seen
    return spec


def _card(name, rng, write):
    return {
        "name": name,
        "cost": rng.randint(0, 2),
        "power": rng.randint(-2, 5),
        "weight": rng.choice([0.5, 1.25, 3.0]),
        "type": rng.choice(["attack", "skill"]),
        "effect(v)": write(rng.choice(["", "self.hp += 1; <effect+v-cells>"]), 2),
        "worth(v)": write(rng.choice(["", "self.power / 2", "v + <num+v-luck-code>"]), 1),
    }


def _rules(rng, write, rows):
    play, hit = "action:play(c in hand, n in 1..2)", "on:hit(c, v)"
    names = {play: "+c+n", hit: "+c+v+own-calls-cells", "on:tick": "-calls-cells"}
    names |= {"choice:toss(c in hand)": "+c", "choice:bid(n in -1..k where n <> 2)": "+n"}
    names |= {"choice:wait": "", "action:rest": "", "action:dare": "", "start": "", "turn": ""}
    idle = {play, "action:rest", "action:dare"} if rng.random() < 0.15 else set()
    triggers, rules = [trigger for trigger in names if trigger not in idle], []
    for number, trigger in enumerate([*triggers, *rng.choices([*triggers, "turn"], k=rows)]):
        is_first = number < len(triggers)
        is_plain = trigger == "action:rest" and is_first
        test = f"<test{names[trigger]}{'-luck' * is_first * (trigger != 'action:dare')}>"
        condition = "" if is_plain or rng.random() < 0.5 else write(test, 2)
        effect = f"<{'effect' if is_first else 'block'}{names[trigger].replace('+n', '+n+own')}>"
        rules.append((trigger, condition, write(effect, 2 if is_first else 4)))
    rules += [
        ("on:echo(n)", "n > 0", "b += n; echo(n - 1); a += 1"),
        ("turn", write("turn > 2 and <test>", 1), write("<ending>", 1)),
    ]
    return [dict(zip(("trigger", "condition", "effect"), rule, strict=True)) for rule in rules]


def _lines(rng, write, has_secrets):
    lines = [("toss", "+c"), ("bid", "+n"), ("play", "+c+n"), ("dare", ""), ("rest", None)]
    found = []
    for action, names in lines:
        line = {"action": action}
        if names is not None and not has_secrets:
            is_tested = rng.random() < (0.6 if action in ("play", "dare") else 0.1)
            line |= {"condition": write(f"<test{names}>", 2)} if is_tested else {}
            line |= {"prefer": write(f"<num{names}>", 2)} if names and rng.random() < 0.6 else {}
        found += [line] if action == "rest" or rng.random() < 0.7 else []
    return found
