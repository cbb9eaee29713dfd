"""The distribution of the damage printed on an opening hand."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.deckbuilder.content import cards_of, params_of
from ashdeck.genres.deckbuilder.genre import GENRE
from ashdeck.genres.deckbuilder.layout import State
from ashdeck.machine.buffers import new_buffer

MAX_COUNTING_STEPS = 400_000
SAMPLED_HANDS = 20_000


@dataclass(frozen=True)
class HandStrength:
    """A hand's strength is the sum of its cards' damage times hits, whatever they cost."""

    cards: int
    hand_size: int
    hands: int
    """The equally likely hands that the deck can deal."""
    mean: float
    variance: float
    """`mean` and `variance` are exact even when `shares` is sampled."""
    shares: tuple[tuple[int, float], ...]
    """Each strength, with the share of hands that have it."""
    exact: bool


def hand_strength(game: Game) -> HandStrength:
    params, cards = params_of(game.spec), cards_of(game.spec)
    damages = [card["damage"] * card["hits"] for card in cards]
    deck = [d for d, card in zip(damages, cards, strict=True) for _ in range(card["count"])]
    size = len(deck)
    drawn = min(params["handSize"], params["handLimit"], size)
    mean = Fraction(sum(deck), size or 1)
    variance = Fraction(sum(damage**2 for damage in deck), size or 1) - mean**2
    counted = _count_hands(Counter(deck), drawn)
    ways = counted or _deal_hands(game, damages)
    total = ways.total()
    return HandStrength(
        cards=size,
        hand_size=drawn,
        hands=math.comb(size, drawn),
        mean=float(drawn * mean),
        variance=float(drawn * variance * (size - drawn) / max(size - 1, 1)),
        shares=tuple((strength, ways[strength] / total) for strength in sorted(ways)),
        exact=counted is not None,
    )


def _count_hands(copies_by_damage: Counter[int], drawn: int) -> Counter[int] | None:
    """The number of hands of each strength, or None if there are too many strengths to count."""
    ways: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(drawn))]
    steps = 0
    for damage, copies in copies_by_damage.items():
        # Larger hands first, so that each builds on hands that lack this damage.
        for size in range(drawn, 0, -1):
            for chosen in range(1, min(copies, size) + 1):
                steps += len(ways[size - chosen])
                if steps > MAX_COUNTING_STEPS:
                    return None
                choices = math.comb(copies, chosen)
                for strength, count in ways[size - chosen].items():
                    ways[size][strength + chosen * damage] += count * choices
    return ways[drawn]


def _deal_hands(game: Game, damages: list[int]) -> Counter[int]:
    state, values = new_buffer(State), GENRE.pack(game.spec)
    strengths: Counter[int] = Counter()
    for seed in Seeds.sample(SAMPLED_HANDS).array().tolist():
        GENRE.kernel.reset(state, values, seed)
        strengths[sum(damages[card] for card in state.hand[: state.in_hand].tolist())] += 1
    return strengths
