"""How much the order of play matters: the damage of one hand, played in every order."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Choice
from ashdeck.core.wording import counted, percent
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.deckbuilder.content import params_of
from ashdeck.genres.deckbuilder.genre import GENRE
from ashdeck.genres.deckbuilder.layout import MAX_HAND, State
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import plotted
from ashdeck.machine.buffers import dtype_of

MAX_ORDERS = 5_040
_ENDLESS_HP = 1 << 60
_ORDERS_A_REPORT = 500
_MOST_LABELS = 16


@dataclass(frozen=True)
class Outcome:
    """All the orders that deal the same damage."""

    damage: int
    orders: int
    example: tuple[str, ...]
    """The cards that got played in one of them."""
    block: int
    """The block gained in that example."""


@dataclass(frozen=True)
class PlayOrders:
    hand: tuple[str, ...]
    energy: int
    orders: int
    """The different orders of this hand. Swapping two copies of a card makes no new one."""
    tried: int
    outcomes: tuple[Outcome, ...]
    """From the least damage to the most."""

    @property
    def least(self) -> Outcome:
        return self.outcomes[0]

    @property
    def most(self) -> Outcome:
        return self.outcomes[-1]

    def to_frame(self) -> DataFrame:
        """One row for each amount of damage."""
        rows = [
            (found.damage, found.orders, found.orders / self.tried, _listed(found), found.block)
            for found in self.outcomes
        ]
        return DataFrame(rows, columns=["damage", "orders", "share", "example", "block"])

    def findings(self) -> Findings:
        least, most, frame = self.least, self.most, self.to_frame()
        sampled = self.tried < self.orders
        span = f"{least.damage:,} to {most.damage:,} damage, depending on the order"
        if least is most:
            span = f"{most.damage:,} damage in every order{' tried' if sampled else ''}"
        headings = ["Damage", "Orders", "Share", "For example", "Block in that example"]
        sample_note = (
            f"A sample of {self.tried:,} of the {self.orders:,} orders, so the true least and "
            "most may lie further apart."
        )
        return Findings(
            sentence=f"With {self.energy} energy, the hand {', '.join(self.hand)} deals {span}.",
            figures=(
                Figure("Least damage", f"{least.damage:,}", _listed(least)),
                Figure("Most damage", f"{most.damage:,}", _listed(most)),
                Figure(
                    "Orders that deal the most",
                    percent(most.orders / self.tried),
                    f"{most.orders:,} of {counted(self.tried, 'order')}",
                ),
            ),
            plots=(
                Plot(
                    "bar",
                    "Damage over the orders of one hand",
                    plotted(frame, x="damage", y="share"),
                    x=Scale("Damage", "text" if len(frame) <= _MOST_LABELS else "number"),
                    y=Scale("Share of orders", "percent"),
                ),
            ),
            table=frame.assign(share=frame["share"].map(percent)).set_axis(headings, axis=1),
            notes=(sample_note,) if sampled else (),
            method="Each order is tried on a first turn, against an enemy that cannot die. A card "
            "that cannot be played when its place comes is skipped. Cards drawn on the way are "
            "not played, and poison, which works after the turn, is not counted.",
        )


def hand_options(game: Game) -> tuple[Choice, ...]:
    """A choice for each card of the hand that the spec's seed deals."""
    names = tuple(game.spec.names("cards"))
    return tuple(
        Choice(f"card{place}", f"Card {place}", options=names, default=dealt)
        for place, dealt in enumerate(game.start().state()["hand"], 1)
    )


@lab_study(
    "play-orders",
    "Order of play",
    "How much damage rides on the order in which one hand is played?",
    hand_options,
    samples=False,
)
def play_orders(game: Game, sample: Sample, **cards: str) -> PlayOrders:
    """Play the hand of `cards` in every order. No game is played out."""
    if not cards:
        raise InputError(
            f"The hand is {shown([])}. Give a list of 1 to {MAX_HAND} card names, or raise "
            "handSize and the cards' counts so that a hand is dealt."
        )
    names = game.spec.names("cards")
    kinds = [names.index(name) for name in cards.values()]
    copies = Counter(kinds)
    total = math.factorial(len(kinds)) // math.prod(map(math.factorial, copies.values()))
    orders = list(_every_order(copies)) if total <= MAX_ORDERS else _sampled_orders(kinds)
    counts: Counter[int] = Counter()
    examples: dict[int, tuple[tuple[str, ...], int]] = {}
    for done, (damage, block, played) in enumerate(_played(game, orders), 1):
        counts[damage] += 1
        examples.setdefault(damage, (tuple(names[kind] for kind in played), block))
        if done % _ORDERS_A_REPORT == 0 or done == len(orders):
            sample.runner.report(done, len(orders))
    return PlayOrders(
        hand=tuple(cards.values()),
        energy=params_of(game.spec)["energyMax"],
        orders=total,
        tried=len(orders),
        outcomes=tuple(Outcome(found, counts[found], *examples[found]) for found in sorted(counts)),
    )


def _every_order(copies: Counter[int]) -> Iterator[list[int]]:
    if not copies:
        yield []
    for kind in copies:
        for rest in _every_order(copies - Counter([kind])):
            yield [kind, *rest]


def _sampled_orders(kinds: list[int]) -> list[list[int]]:
    keys = Seeds.sample(MAX_ORDERS * len(kinds)).array().reshape(MAX_ORDERS, len(kinds))
    return np.array(kinds)[keys.argsort(axis=1, kind="stable")].tolist()


def _played(game: Game, orders: list[list[int]]) -> Iterator[tuple[int, int, list[int]]]:
    """The damage, the block and the cards played, for each order laid out as the hand."""
    values = GENRE.pack(game.with_values(enemyFirst=0).spec)
    states = np.zeros(2, dtype_of(State))
    opening: Any = states[0]
    state: Any = states[1]
    GENRE.kernel.reset(opening, values, game.spec.seed)
    opening.in_draw, opening.in_hand, opening.enemy_hp = 0, len(orders[0]), _ENDLESS_HP
    for order in orders:
        states[1] = opening
        state["hand"][: len(order)] = order
        played: list[int] = []
        for place, kind in enumerate(order):
            GENRE.kernel.step(state, values, place - len(played))
            if state["played"] > len(played):
                played.append(kind)
        yield int(state["dealt"]), int(state["block"]), played


def _listed(outcome: Outcome) -> str:
    return ", ".join(outcome.example) or "no card can be played"
