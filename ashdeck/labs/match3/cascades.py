"""How long cascades run, and how many gems a move clears."""

import math
from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.such_games import Between, SuchGame
from ashdeck.core.wording import counted, percent
from ashdeck.genres.match3.kernel import MAX_CHAIN
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.reading import move_tracer
from ashdeck.machine.buffers import Array
from ashdeck.replays.occasions import Moves

_CHARTED_SHARE = 0.999


@dataclass(frozen=True)
class Group:
    """The moves that had one `size`: a number of clears, or of gems."""

    size: int
    moves: int
    points: int


@dataclass(frozen=True)
class Cascades:
    bot: str
    games: int
    wasted: int
    """Moves that matched nothing. They are in neither distribution."""
    by_clears: tuple[Group, ...] = field(repr=False)
    by_cells: tuple[Group, ...] = field(repr=False)
    notes: tuple[str, ...]

    @property
    def moves(self) -> int:
        """The moves that matched."""
        return sum(group.moves for group in self.by_clears)

    @property
    def mean_cells(self) -> float | None:
        cells = sum(group.size * group.moves for group in self.by_cells)
        return cells / self.moves if self.moves else None

    def share_clearing(self, times: int) -> float | None:
        """The share of matching moves that clear exactly `times` times."""
        moves = sum(group.moves for group in self.by_clears if group.size == times)
        return moves / self.moves if self.moves else None

    def to_frame(self) -> DataFrame:
        """One row for each number of clears, then for each number of cells."""
        total = self.moves
        rows = [
            (measure, group.size, group.moves, group.moves / total, group.points)
            for measure, groups in (("clears", self.by_clears), ("cells", self.by_cells))
            for group in groups
        ]
        return DataFrame(rows, columns=["measure", "size", "moves", "share", "points"])

    def findings(self) -> Findings:
        once, twice, moves = self.share_clearing(1), self.share_clearing(2), self.moves
        if once is None or twice is None:
            sentence = f"The {self.bot} bot never made a match in {counted(self.games, 'game')}."
            return Findings(sentence=sentence, notes=self.notes, games=self.games)
        points = sum(group.points for group in self.by_clears)
        longer = sum(group.moves for group in self.by_clears if group.size > 2) / moves
        cascading = sum(group.points for group in self.by_clears if group.size > 1)
        earned = f"they earn {percent(cascading / points)} of the points" if points else ""
        table = DataFrame(
            [
                (t.size, t.moves, percent(t.moves / moves), round(t.points / t.moves, 1))
                for t in self.by_clears
            ],
            columns=["Clears in a move", "Moves", "Share of moves", "Mean points"],
        )
        return Findings(
            sentence=(
                f"{percent(once)} of matching moves clear once with no cascade, {percent(twice)} "
                f"clear twice, and {percent(longer)} three times or more. A move clears "
                f"{self.mean_cells:.1f} gems on average."
            ),
            figures=(
                Figure("Moves that cascade", percent(1 - once), earned),
                Figure(
                    "Gems a move", f"{self.mean_cells:.1f}", f"most: {self.by_cells[-1].size:,}"
                ),
                Figure(
                    "Longest cascade",
                    counted(self.by_clears[-1].size, "clear"),
                    f"in {counted(moves, 'move')}",
                ),
            ),
            plots=(
                self._plot("Cascade length", "Clears in a move", self.by_clears),
                self._plot("Gems cleared", "Gems cleared in a move", self.by_cells),
            ),
            table=table,
            table_games=self._games(self.by_clears),
            notes=self.notes,
            method=(
                f"The {self.bot} bot played {counted(self.games, 'game')}. A clear removes every "
                "line on the board at once; the swap makes the first, and falling gems the rest. "
                f"Left out: {counted(self.wasted, 'move')} that matched nothing. The charts stop "
                f"once they hold {percent(_CHARTED_SHARE)} of the moves."
            ),
            games=self.games,
        )

    def _plot(self, title: str, axis: str, groups: tuple[Group, ...]) -> Plot:
        total = self.moves
        data = DataFrame(
            [(group.size, group.moves / total) for group in groups], columns=["x", "y"]
        )
        charted = data[data["y"].cumsum() - data["y"] < _CHARTED_SHARE]
        return Plot(
            "bar",
            title,
            charted,
            x=Scale(axis),
            y=Scale("Share of moves", "percent"),
            games=self._games(groups),
        )

    def _games(self, groups: tuple[Group, ...]) -> tuple[SuchGame, ...]:
        """Those beyond the end of a chart are still in its menu."""
        games = []
        for row, size in enumerate(group.size for group in groups):
            if groups is self.by_clears:
                what, long_enough = counted(size, "clear"), Between("longestChain", size, math.inf)
                wanted = Moves(
                    f"a move makes {what}",
                    field="dealt",
                    leaving=(("lastChain", size),),
                    only_if=long_enough,
                )
            else:
                what = counted(size, "gem")
                wanted = Moves(f"a move clears {what}", field="dealt", by=size)
            games.append(SuchGame(f"A move of {what}", wanted, self.games, row=row))
        return tuple(games)


@lab_study(
    "cascades", "Cascades", "How long do cascades run, and how many gems go?", default_games=10_000
)
def cascades(game: Game, sample: Sample) -> Cascades:
    """Count the clears and the gems of every move in a sample of games."""
    marks = range(1, game.stored("moveCount") + 1)
    sample, [read] = move_tracer(game).trace([game], sample, marks)
    played = read["move"] == np.array(marks)  # a game that has ended repeats its last reading
    matched = played & (read["last_chain"] > 0)
    clears, points = read["last_chain"][matched], read["last_points"][matched]
    notes = sample.notes
    if endless := int(np.count_nonzero(clears == MAX_CHAIN)):
        notes += (f"The limit of {MAX_CHAIN} clears stopped {counted(endless, 'cascade')}.",)
    return Cascades(
        bot=game.bot,
        games=sample.seeds.count,
        wasted=int(np.count_nonzero(played & ~matched)),
        by_clears=_grouped(clears, points),
        by_cells=_grouped(read["last_cells"][matched], points),
        notes=notes,
    )


def _grouped(sizes: Array, points: Array) -> tuple[Group, ...]:
    moves = np.bincount(sizes)
    totals = np.zeros(len(moves), np.int64)
    np.add.at(totals, sizes, points)
    seen = np.flatnonzero(moves).tolist()
    return tuple(Group(size, int(moves[size]), int(totals[size])) for size in seen)
