"""The gold at which a reroll costs no interest."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.genres.autobattler.genre import GENRE
from ashdeck.labs.autobattler.drivers import fill_interest
from ashdeck.labs.declaring import Sample, lab_study

_SHOWN_AMOUNTS = 2000


@dataclass(frozen=True)
class FreeRerolls:
    price: int
    free_from: int
    """With this much gold or more, a reroll never lowers the next interest."""
    interest: tuple[int, ...] = field(repr=False)
    """On each amount of gold from 0 to a step beyond `free_from`."""

    def to_frame(self) -> DataFrame:
        """One row for each amount of gold that can pay for a reroll."""
        kept = np.array(self.interest[self.price :])
        rerolled = np.array(self.interest[: len(kept)])
        gold = range(self.price, len(self.interest))
        return DataFrame(
            {"gold": gold, "interest": kept, "after_reroll": rerolled, "lost": kept - rerolled}
        )

    def findings(self) -> Findings:
        frame = self.to_frame()
        below, shown = frame[frame["gold"] < self.free_from], frame.tail(_SHOWN_AMOUNTS)
        worst = frame["lost"].max()
        sentence = "A reroll never costs any interest in this game, however little gold is held."
        if worst:
            sentence = (
                f"From {self.free_from:,} gold up, a reroll costs no interest. Below that it can "
                f"cost {worst} gold of the next interest, on top of its price of {self.price:,}."
            )
        curves = DataFrame(
            {"x": gold, "y": paid, "series": name}
            for name, column in (("Keeping the gold", "interest"), ("Rerolling", "after_reroll"))
            for gold, paid in zip(shown["gold"], shown[column], strict=True)
        )
        plot = Plot(
            "step",
            "Interest with and without one reroll",
            curves,
            x=Scale("Gold held"),
            y=Scale("Next interest"),
            markers=(Marker("x", self.free_from, "no interest lost from here"),),
        )
        lucky = f"{(below['lost'] == 0).sum():,} of {len(below):,}"
        cut = f"Only the highest {len(shown):,} of {len(frame):,} amounts are shown."
        return Findings(
            sentence=sentence,
            figures=(
                Figure("No interest lost from", f"{self.free_from:,} gold"),
                Figure("Most interest lost", f"{worst} gold", "a round, for one reroll"),
                Figure("Lower amounts that also lose none", lucky, "they stay within their step"),
            ),
            plots=(plot,),
            table=shown.set_axis(["Gold", "Interest", "After a reroll", "Interest lost"], axis=1),
            notes=(cut,) * (len(shown) < len(frame)),
            method="Exact, with no games played: the game's own interest rule, applied to each "
            "amount of gold before and after paying for one reroll.",
        )


@lab_study(
    "rerolls",
    "Rerolls and interest",
    "With how much gold does a reroll cost no interest?",
    samples=False,
)
def free_rerolls(game: Game, sample: Sample) -> FreeRerolls:
    """Exact, so `sample` is not used."""
    values = GENRE.pack(game.spec)
    price = int(values.reroll_cost)
    interest = np.empty(values.interest_step * (values.interest_cap + 1) + price + 1, np.int64)
    fill_interest(values, interest)
    costly = np.flatnonzero(interest[price:] > interest[: len(interest) - price])
    free_from = price + (int(costly[-1]) + 1 if len(costly) else 0)
    return FreeRerolls(price, free_from, tuple(interest.tolist()))
