"""Decks side by side: how much their opening hands vary, and what that does to the game."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.such_games import Between, SuchGame, Vary, variant_game
from ashdeck.core.wording import counted, percent
from ashdeck.engine.tallies import Summary
from ashdeck.labs.deckbuilder.decks import respread
from ashdeck.labs.deckbuilder.hand_strength import SAMPLED_HANDS, HandStrength, hand_strength
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import round_width
from ashdeck.stats.rates import Rate, rate_text, wilson

SPREAD = Param(
    "spread", "Change in spread", 10, 100, step=10, unit="%", default=50,
    help="How far the two other decks move each attack toward, and away from, the mean damage.",
)  # fmt: skip
_MOST_BARS = 14


@dataclass(frozen=True)
class Deck:
    name: str
    hand: HandStrength
    win_rate: Rate
    mean_turns: float
    turns_deviation: float | None
    turn_shares: tuple[tuple[int, float], ...]
    """The share of games that end on each turn, or in the band of turns that starts there."""


@dataclass(frozen=True)
class OpeningHands:
    decks: tuple[Deck, ...]
    """The tuned deck comes first."""
    bot: str
    notes: tuple[str, ...] = ()
    spread: int = 0
    """How far, in percent, the other decks' attacks were spread."""

    def to_frame(self) -> DataFrame:
        """One row for each strength of each deck."""
        rows = [(deck.name, *entry) for deck in self.decks for entry in deck.hand.shares]
        return DataFrame(rows, columns=["deck", "strength", "share"])

    def findings(self) -> Findings:
        tuned, hand = self.decks[0], self.decks[0].hand
        deviation = math.sqrt(hand.variance)
        rates = "; ".join(f"{deck.name} {percent(deck.win_rate.rate)}" for deck in self.decks)
        return Findings(
            sentence=f"An opening hand holds {hand.mean:,.1f} damage on average, give or take "
            f"{deviation:,.1f}. The {self.bot} bot's win rate by deck: {rates}.",
            figures=(
                Figure(
                    "Possible opening hands",
                    f"{hand.hands:,}" if hand.hands < 10**12 else f"{hand.hands:.2g}",
                    f"{hand.hand_size} of {counted(hand.cards, 'card')}",
                ),
                Figure(
                    "Weakest to strongest" if hand.exact else "Weakest to strongest seen",
                    f"{hand.shares[0][0]:,} to {hand.shares[-1][0]:,}",
                    "damage in hand",
                ),
                Figure("Mean ending turn", f"{tuned.mean_turns:.1f}", "with the tuned deck"),
            ),
            plots=(
                _bars(
                    "Damage in the opening hand",
                    {deck.name: deck.hand.shares for deck in self.decks},
                    x="Damage in hand",
                    y="Share of hands",
                ),
                self._turns(),
            ),
            table=DataFrame([_table_row(deck) for deck in self.decks]),
            table_games=tuple(
                variant_game(deck.name, self._deck(deck.name), deck.win_rate.games, row=row)
                for row, deck in enumerate(self.decks)
            ),
            notes=self.notes,
            method="A hand's strength is its cards' damage times hits, whatever they cost, so it "
            "is a proxy for how good the hand is. Every possible hand is counted once. Each deck "
            "then plays the same seeds, and its win rate has a 95% Wilson interval. A deviation is "
            "the standard deviation. In a run, turns are counted over all its fights.",
            games=sum(deck.win_rate.games for deck in self.decks),
        )

    def _deck(self, name: str) -> Vary:
        return lambda game: _variants(game, Fraction(self.spread, 100))[0][name]

    def _turns(self) -> Plot:
        shares = {deck.name: deck.turn_shares for deck in self.decks}
        plot = _bars("The turn on which games end", shares, x="Turn", y="Share of games")
        games, sample = [], self.decks[0].win_rate.games
        for row, (name, band, share) in enumerate(plot.data.itertuples(index=False)):
            ends = [int(end) for end in band.split("–")]
            wanted, label = Between("turns", ends[0], ends[-1]), f"{name}: ends on turn {band}"
            if share:
                games.append(SuchGame(label, wanted, sample, row=row, vary=self._deck(name)))
        return replace(plot, games=tuple(games))


@lab_study(
    "opening-hands",
    "Opening hands",
    "How much does the first hand vary, and does a steadier deck win more?",
    lambda game: (SPREAD,),
    runs=4,
)
def opening_hands(game: Game, sample: Sample, spread: int) -> OpeningHands:
    """Set the tuned deck beside others.

    Those are the preset's deck, if it differs, and two with the tuned deck's total damage whose
    attacks differ from one another `spread` percent less, and more.
    """
    variants, notes = _variants(game, Fraction(spread, 100))
    summaries = sample.tally(Summary, [(variant,) for variant in variants.values()])
    found = tuple(map(_deck, variants, variants.values(), summaries))
    notes += [
        f"{deck.name}: too many different strengths to count, so the chart shows a sample of "
        f"{SAMPLED_HANDS:,} hands. The mean and the variance are still exact."
        for deck in found
        if not deck.hand.exact
    ]
    return OpeningHands(found, game.bot, tuple(notes), spread)


def _variants(game: Game, change: Fraction) -> tuple[dict[str, Game], list[str]]:
    variants, notes = {"As tuned": game}, []
    tables = {
        "Steadier": respread(game, 1 - change),
        "Swingier": respread(game, 1 + change),
        "Preset's deck": game.origin.rows("cards"),
    }
    for name, rows in tables.items():
        try:
            variant = game.with_tables({"cards": rows})
        except InputError as refusal:
            notes.append(f"{name} is left out, as the game does not allow it. {refusal}")
        else:
            if variant.spec.rows("cards") != game.spec.rows("cards"):
                variants[name] = variant
    if variants.keys() & {"Steadier", "Swingier"}:
        notes.append(
            "Steadier and Swingier move damage between attacks and keep their costs, so they "
            "also change which cards are good value for their energy."
        )
    return variants, notes


def _deck(name: str, game: Game, summary: Summary) -> Deck:
    turns, counts = summary.metrics["turns"], summary.counts
    shares = tuple((int(start), games / turns.count) for start, _, games in turns.histogram())
    rate = wilson(counts.wins, counts.games)
    return Deck(name, hand_strength(game), rate, turns.mean or 0, turns.deviation, shares)


def _table_row(deck: Deck) -> dict[str, object]:
    deviation = deck.turns_deviation
    return {
        "Deck": deck.name,
        "Mean damage in hand": round(deck.hand.mean, 3),
        "Variance": round(deck.hand.variance, 3),
        "Win rate": rate_text(deck.win_rate),
        "Mean ending turn": round(deck.mean_turns, 2),
        "Its deviation": None if deviation is None else round(deviation, 2),
    }


def _bars(title: str, decks: dict[str, tuple[tuple[int, float], ...]], *, x: str, y: str) -> Plot:
    """Shares in bands of one width, so that the decks can be compared bar by bar."""
    values = [value for shares in decks.values() for value, _ in shares]
    width = round_width(math.ceil((max(values) - min(values) + 1) / _MOST_BARS))
    starts = range(min(values) // width * width, max(values) + 1, width)
    bands = {(name, start): 0.0 for name in decks for start in starts}
    for name, shares in decks.items():
        for value, share in shares:
            bands[name, value // width * width] += share
    rows = [
        (name, f"{start}" if width == 1 else f"{start}–{start + width - 1}", share)
        for (name, start), share in bands.items()
    ]
    data = DataFrame(rows, columns=["series", "x", "y"])
    return Plot("bar", title, data, x=Scale(x, "text"), y=Scale(y, "percent"))
