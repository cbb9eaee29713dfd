"""A map of the cells that lost games leave uncleared."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Choice
from ashdeck.core.such_games import Ended, SuchGame
from ashdeck.core.wording import counted, listed, percent
from ashdeck.genres.match3.codes import COLUMNS, HOLE, parse
from ashdeck.genres.match3.layout import cell_name, codes_of
from ashdeck.genres.match3.levels import buffers
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.near_misses import all_won
from ashdeck.labs.match3.reading import GOAL_TRACER, with_goals
from ashdeck.labs.showing import FULL_DETAIL, rate_figure
from ashdeck.machine.driver import WIN
from ashdeck.stats.rates import Rate, interval_text, wilson

_SETS = {
    "jelly": (buffers.JELLY,),
    "crates": (buffers.CRATES,),
    "locks": (buffers.LOCKS,),
    "spreaders": (buffers.SPREADERS,),
    "blockers": (buffers.CRATES, buffers.LOCKS, buffers.SPREADERS),
    "items": (buffers.ITEMS,),
}
_GOALS, _UNTOUCHED = "goals", "untouched"
_TABLE_ROWS, _NAMED_CELLS = 15, 4


@dataclass(frozen=True)
class LeftCell:
    row: int
    column: int
    """Both from 0."""
    code: str
    """What the layout starts it with."""
    games: int
    """The lost games that left it uncleared."""

    @property
    def name(self) -> str:
        return cell_name((self.row, self.column))


@dataclass(frozen=True)
class Uncleared:
    bot: str
    games: int
    lost: int
    kinds: tuple[str, ...]
    """What counts as uncleared. With none, it is a cell that no line or blast ever hit."""
    width: int
    height: int
    cells: tuple[LeftCell, ...] = field(repr=False)
    notes: tuple[str, ...]

    def share(self, cell: LeftCell) -> Rate:
        return wilson(cell.games, self.lost)

    def to_frame(self) -> DataFrame:
        """One row for each cell that is no hole."""
        shares = [cell.games / self.lost if self.lost else None for cell in self.cells]
        frame = DataFrame(
            [(c.name, c.code, c.games) for c in self.cells], columns=["cell", "code", "games"]
        )
        return frame.assign(share=shares)

    def findings(self) -> Findings:
        if not self.lost:
            return all_won(self.bot, self.games, "there is nothing to map", self.notes)
        ranked = sorted((cell for cell in self.cells if cell.games), key=lambda cell: -cell.games)
        things = " or ".join(", ".join(self.kinds).rsplit(", ", 1))
        left = f"left with {things}" if things else "never cleared"
        lost = counted(self.lost, "lost game")
        if not ranked:
            return Findings(
                sentence=f"In {lost}, no cell is {left}.", notes=self.notes, games=self.games
            )
        worst = self.share(ranked[0])
        top = [c.name for c in ranked if percent(c.games / self.lost, 0) == percent(worst.rate, 0)]
        which = "cell most often {} is" if len(top) == 1 else "cells most often {} are"
        mean = sum(cell.games for cell in ranked) / self.lost
        return Findings(
            sentence=(
                f"The {which.format(left)} {listed(top, most=_NAMED_CELLS)}, in "
                f"{percent(worst.rate, 0)} of {lost}."
            ),
            figures=(
                rate_figure(f"Lost games that leave {ranked[0].name}", worst, FULL_DETAIL),
                Figure("Cells left in a lost game", f"{mean:.1f}", "on average"),
                Figure(
                    "Games lost",
                    percent(self.lost / self.games),
                    f"{self.lost:,} of {self.games:,}",
                ),
            ),
            plots=(self._map(f"Cells {left}, as a share of lost games"),),
            table=DataFrame(
                [
                    (cell.name, parse(cell.code).words, percent(rate.rate), interval_text(rate))
                    for cell in ranked[:_TABLE_ROWS]
                    for rate in [self.share(cell)]
                ],
                columns=["Cell", "Starts as", "Left in lost games", "95% interval"],
            ),
            notes=self.notes,
            replays=(SuchGame("Watch a lost game", Ended(Result.WIN, is_other=True), self.games),),
            method=(
                f"The {self.bot} bot played {counted(self.games, 'game')}, and the last board of "
                "each lost one was read. Unless you choose, the map is of what the goals name: "
                "jelly, blockers or items. For other goals it is of the cells that no line or "
                "blast hit in the whole game. Holes are blank. Rates have Wilson intervals."
            ),
            games=self.games,
        )

    def _map(self, title: str) -> Plot:
        shares = {(cell.row, cell.column): cell.games / self.lost for cell in self.cells}
        rows = [
            (COLUMNS[x].lower(), str(y + 1), share, percent(share, 0) if share else "")
            for y in range(self.height)
            for x in range(self.width)
            for share in [shares.get((y, x))]
        ]
        data = DataFrame(rows, columns=["x", "y", "value", "label"])
        scale = Scale("Lost games", "percent")
        return Plot(
            "board", title, data, x=Scale("Column", "text"), y=Scale("Row", "text"), value=scale
        )


def _options(game: Game) -> tuple[Choice, ...]:
    told = "What the goals name, one kind of thing, or the cells that were never cleared."
    return (Choice("of", "Map", options=(_GOALS, *_SETS, _UNTOUCHED), default=_GOALS, help=told),)


@lab_study("uncleared", "Uncleared cells", "Which cells do lost games leave uncleared?", _options)
def uncleared(game: Game, sample: Sample, of: str) -> Uncleared:
    """Read the last board of every lost game."""
    level, codes = with_goals(game), codes_of(game.spec)
    named = [row["kind"] for row in level.spec.rows("goals")] if of == _GOALS else [of]
    kinds = tuple(kind for kind in _SETS if kind in named)
    sample, [ends] = GOAL_TRACER.trace([level], sample, [level.stored("moveCount")])
    is_lost = ends["result"] != WIN
    sets = [index for kind in kinds for index in _SETS[kind]] or [buffers.EVER_HIT]
    words = [
        np.bitwise_or.reduce([ends[f"set {index} {word}"][is_lost] for index in sets])
        for word in (0, 1)
    ]

    def games_leaving(row: int, column: int) -> int:
        word, bit = divmod(row * buffers.DOWN + column, 64)
        return int(np.count_nonzero((words[word] >> bit & 1) == bool(kinds)))

    return Uncleared(
        bot=game.bot,
        games=sample.seeds.count,
        lost=int(np.count_nonzero(is_lost)),
        kinds=kinds,
        width=len(codes[0]),
        height=len(codes),
        cells=tuple(
            LeftCell(y, x, code, games_leaving(y, x))
            for y, row in enumerate(codes)
            for x, code in enumerate(row)
            if parse(code).piece != HOLE
        ),
        notes=sample.notes,
    )
