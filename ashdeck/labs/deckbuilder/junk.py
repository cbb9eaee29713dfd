"""The win rate as useless cards dilute the deck."""

from dataclasses import dataclass
from functools import partial

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.such_games import SuchGame, variant_game
from ashdeck.core.wording import counted, percent
from ashdeck.genres.deckbuilder.content import deck_size
from ashdeck.labs.deckbuilder.decks import unused_name
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import WIN_RATE, plotted
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.points import Boundary, Point
from ashdeck.studies.tuning.sweep import sweep

MOST = Param(
    "most", "Most junk cards", 1, 200, slider=(5, 100), step=5, default=40,
    help="The curve runs from no junk to this many cards of it.",
)  # fmt: skip
_NOT_EFFECTS = {"name", "cost", "count", "rewardWeight"}


@dataclass(frozen=True)
class Dilution:
    bot: str
    card: str
    """The name of the junk card."""
    clean_size: int
    """The cards in the deck besides the junk."""
    current: int
    """The junk in the tuned deck."""
    points: tuple[Point, ...]
    """The win rate at each number of junk cards."""
    boundary: Boundary | None
    """The junk at which the win rate first falls below 50%."""
    notes: tuple[str, ...] = ()

    @property
    def critical_size(self) -> int | None:
        """The size of the deck at the boundary."""
        return None if self.boundary is None else self.clean_size + int(self.boundary.value)

    def to_frame(self) -> DataFrame:
        """One row for each number of junk cards."""
        rows = [
            (p.value, self.clean_size + p.value, p.games, p.wins, p.rate, p.low, p.high)
            for p in self.points
        ]
        return DataFrame(rows, columns=["junk", "deck", "games", "wins", "rate", "low", "high"])

    def findings(self) -> Findings:
        frame, clean, last = self.to_frame(), self.points[0], self.points[-1]
        figures = [
            Figure("With no junk", percent(clean.rate), counted(self.clean_size, "card")),
            Figure(
                f"With {counted(last.value, 'junk card')}",
                percent(last.rate),
                counted(self.clean_size + last.value, "card"),
            ),
        ]
        markers = [Marker("y", 0.5, "50%")]
        if self.current:
            markers.append(Marker("x", self.current, "you"))
        if boundary := self.boundary:
            end = "or more" if boundary.high is None else f"to {self.clean_size + boundary.high}"
            span = f"95% range: {self.clean_size + boundary.low} {end}"
            figures.append(Figure("Critical deck size", f"{self.critical_size} cards", span))
            markers.append(Marker("x", boundary.value, f"deck of {self.critical_size}"))
        shares = {column: frame[column].map(percent) for column in ("rate", "low", "high")}
        headings = ["Junk cards", "Deck size", "Games", "Wins", "Win rate", "From", "To"]
        return Findings(
            sentence=self._sentence(),
            figures=tuple(figures),
            plots=(
                Plot(
                    "line",
                    "Win rate as junk dilutes the deck",
                    plotted(frame, x="junk", y="rate", low="low", high="high"),
                    x=Scale("Junk cards in the deck"),
                    y=WIN_RATE,
                    markers=tuple(markers),
                    games=self._games(),
                ),
            ),
            table=frame.assign(**shares).set_axis(headings, axis=1),
            table_games=self._games(),
            notes=self.notes,
            method=f"The junk is the card {self.card}, which does nothing when played. Every size "
            "of deck plays the same seeds, and the band is the 95% Wilson interval.",
            games=sum(point.games for point in self.points),
        )

    def _games(self) -> tuple[SuchGame, ...]:
        return tuple(
            variant_game(
                f"With {counted(point.value, 'junk card')}",
                partial(_with_junk, copies=point.value),
                point.games,
                row=row,
                change=self.current - point.value,
            )
            for row, point in enumerate(self.points)
        )

    def _sentence(self) -> str:
        clean, last, subject = self.points[0], self.points[-1], f"The {self.bot} bot's win rate"
        if self.boundary:
            doubt = "" if self.boundary.certain else " Chance alone could explain this crossing."
            return (
                f"{subject} falls below 50% at {counted(self.boundary.value, 'junk card')}, "
                f"a deck of {self.critical_size}.{doubt}"
            )
        ending = f"{percent(last.rate)} with {counted(last.value, 'junk card')}"
        if clean.rate < 0.5:
            return f"{subject} is only {percent(clean.rate)} with no junk, and {ending}."
        return f"{subject} stays at 50% or more: it is still {ending}."


def _with_a_junk_card(game: Game) -> tuple[Game, str]:
    cards = game.spec.rows("cards")
    name = next((card["name"] for card in cards if card.keys() <= _NOT_EFFECTS), None)
    if name is None:
        name = unused_name(game, "junk")
        added = {"name": name, "cost": 1, "count": 0, "rewardWeight": 0}
        game = game.with_tables({"cards": [*cards, added]})
    return game, name


def _with_junk(game: Game, copies: float) -> Game:
    game, name = _with_a_junk_card(game)
    return game.with_values({f"cards.{name}.count": copies})


@lab_study(
    "junk",
    "Junk in the deck",
    "How many useless cards can the deck carry before it stops winning?",
    lambda game: (MOST,),
    default_games=3000,
    runs=MOST.default or 1,
)
def junk_dilution(game: Game, sample: Sample, most: int) -> Dilution:
    """Sweep the copies of the first card that does nothing, or of a new one that costs 1."""
    game, name = _with_a_junk_card(game)
    path = f"cards.{name}.count"
    current = game.stored(path)
    axis = Axis(path, 0, max(most, current))
    curve = sweep(game, axis, games=sample.seeds, metric="win rate", runner=sample.runner)
    return Dilution(
        bot=game.bot,
        card=name,
        clean_size=deck_size(game.spec) - current,
        current=current,
        points=curve.shares,
        boundary=next((found for found in curve.boundaries if found.direction == "down"), None),
        notes=curve.notes,
    )
