"""Small sheets at random, made of all that the solver takes a short cut through."""

import math
import random

import numpy as np

from ashdeck.core.outcomes import Result
from tests.sheets.rule_sheets import document

_NUMBERS = (
    "a", "b", "1", "2", "roll(2)", "2d2", "count(hand)", "sum(seen, value)", "max(seen, value)",
    "worth(hand)", "count(seen where value > 1)", "sum(deck, value)", "slots[a % 2]", "turn",
    "pick(n in 1..3, n)", "sum(hand, wear)", "IF(held = none, 0, held.value)",
    "IF(any(seen), seen[0].value, 0)", "IF(any(used), used[0].value, 0)",
)  # fmt: skip
_TESTS = ("N > N", "N = N", "chance(1, 3)", "chance(40%)", '"Ace" in seen', "any(hand)", "N < 3")
_EFFECTS = (
    "a = (N) % 3", "b = (b + N) % 3", "gold += N", "gold -= 1", "last = N", "slots[(N) % 2] = 1",
    "deal(deck, hand)", "deal(deck, used, 2)", "deal(hand, used)", "held = deal(deck, hand)",
    "if count(seen) < 2 { add(seen, pick(c in cards, c.value)) }", "shuffle(deck)",
    "move(pick(hand), deck, 0)", "move(pick(hand), deck); shuffle(deck)", "move(held, used)",
    "move(pick(deck), hand)", "for c in hand { c.wear = 1 }", "remove(pick(used))",
    "if any(deck) { let c = deck[0]; gold += c.value; move(c, used) }", "ask toss",
    "repeat 2 { E }", "if T { E } else { E }", "while chance(1, 3) { b = (b + 1) % 3 }",
    "let n = roll(2); bump(n); gold += n", "bump(N)", "if T { stop }; E",
)  # fmt: skip


def solvable_sheet(seed):
    rng = random.Random(seed)
    # Each sheet has few of the forms, since one use of a pile rules out the short cuts of others.
    kinds = {"N": _NUMBERS, "T": _TESTS, "E": _EFFECTS}
    forms = {part: rng.sample(every, 6) for part, every in kinds.items()}
    forms["E"] += ["gold += 1", "a = (N) % 3"]

    def written(text, depth=3):
        def part(word):
            bare = word.strip("();")
            known = [f for f in forms.get(bare, ()) if depth > 0 or "E" not in f.split()]
            return word.replace(bare, written(rng.choice(known), depth - 1)) if known else word

        return " ".join(map(part, text.replace("(N)", "( N )").split()))

    seats = rng.choice([1, 2])
    rules = [
        ("start", "", "shuffle(deck); deal(deck, hand)"),
        ("action:rest", "", written("E")),
        ("action:dare", written("T"), written("E")),
        ("action:dare", written("T"), written("E")),
        ("action:play(card in hand)", "", "a = (a + card.value) % 3; move(card, used)"),
        ("choice:toss(card in hand)", "", "b = card.value % 3; move(card, used)"),
        ("on:bump(by)", "", "b = (b + by) % 3"),
        ("on:bump(by)", "chance(1, 2)", "gold += by"),
        ("turn", written("T"), written("E")),
        ("turn", written("a = 2 and T"), "win"),
        ("turn", written("b = 2 and T"), rng.choice(["lose", 'lose "late"', "draw"])),
        *[("turn", "", "player = other")] * (seats - 1),
    ]
    return document(
        *rules,
        spec_version=2,
        turnLimit=3,
        score="gold",
        tables={"cards": [{"name": n, "value": v} for v, n in enumerate(("Ace", "Two", "Tri"), 1)]},
        piles={
            "deck": {
                "of": "cards",
                "start": "1 + (self.value = 1)",
                "seen": rng.choice(["none", "all"]),
                "refill": "used",
            },
            **{name: {"of": "cards"} for name in ("hand", "used", "seen")},
        },
        state={
            "a": 0,
            "b": 0,
            "gold": 0,
            "last": 0,
            "slots[2]": 0,
            "held": "hand[0]",
            "cards.wear": 0,
        },
        formulas={"worth(things)": "sum(c in things, c.value)"},
        bots={
            "listed": [
                {"action": "toss", "prefer": "card.value > 1"},
                {"action": "play", "condition": "chance(1, 2) or last > 1"},
                {"action": "dare"},
                {"action": "rest"},
            ]
        },
        **({"players": 2} if seats == 2 else {}),
    )


def worst_miss(found, games):
    """In standard errors: how far games played by `found.game` lie from its exact numbers."""
    game = found.game
    played = game.simulator.play(game.spec, game.bot, np.arange(games))
    shares = {Result.WIN: found.rate, Result.DRAW: found.draws, Result.TIMEOUT: found.timeouts}
    samples = [(played.results == result, share) for result, share in shares.items()]
    samples += [
        (played.endings == number, share) for number, share in enumerate(found.endings.values(), 1)
    ]
    samples += [(played.metrics[name], mean) for name, mean in found.means.items()]
    # A few games' worth is added, for outcomes too rare for the sample to have met.
    return max(
        abs(sample.mean() - mean) / (sample.std() / math.sqrt(games) + 3 / games)
        for sample, mean in samples
    )
