"""The result of the matchups study: its numbers, its charts and its JSON."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from typing import Any

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.such_games import SeatWins, SuchGame
from ashdeck.core.wording import counted, percent, round_percent, signed
from ashdeck.engine.tallies import Counts
from ashdeck.studies.play.matchups_seating import seating
from ashdeck.studies.play.matchups_sentence import most_uneven, sentence_of, short
from ashdeck.studies.play.matchups_standings import Estimate, Matchup, Standings

UNCERTAIN_MIX = 0.25
"""The width of a share's interval beyond which the mix is called uncertain."""
_LEAST_REACH = 0.2
_VERDICTS = {1: "Ahead", 0: "Within luck", -1: "Behind"}
_PICKS = {1: "Yes", 0: "Cannot tell", -1: "Never"}
_MOST_WITH_UNITS = 10
METHOD = """\
Each pair plays the same seeds twice, once in each seat order, so that neither gains from the \
seats or the deal. A game is worth one point, which its winners share: a draw is half each. The \
two games of a seed count as one observation in the intervals. A matchup is called uneven only if \
it stays so after allowing for how many matchups were looked at.

The sensible field is the mix of picks against which no single pick comes out ahead: where players \
end up if each picks, unseen, what does best against the rest. Its intervals show how it moves \
when the seeds are drawn again from those played. Real players also pick what they enjoy.

The first seat's share is over every seating, with each name also meeting itself."""


@dataclass(frozen=True)
class Matchups:
    of: str
    """Either "players" or "bots"."""
    standings: Standings = field(repr=False)
    seats: int
    seeds: int
    confidence: float
    counts: Counts = field(repr=False)
    played_by: str
    is_played_for_score: bool
    notes: tuple[str, ...] = field(repr=False)

    @property
    def names(self) -> list[str]:
        return [pick.name for pick in self.standings.picks]

    @property
    def matrix(self) -> list[list[float]]:
        """The row's share of the points against the column. A draw is a half."""
        return self._grid(lambda cell: cell.share.value)

    @property
    def first_seat(self) -> float:
        """That seat's share of the points."""
        return self.standings.first_seat.value

    @property
    def mix(self) -> list[float]:
        """Each name's share of a field in which nobody gains by picking another."""
        return [pick.share.value for pick in self.standings.picks]

    @property
    def is_mix_certain(self) -> bool:
        return all(p.share.high - p.share.low <= UNCERTAIN_MIX for p in self.standings.picks)

    def __str__(self) -> str:
        return sentence_of(self.standings, self.seats)

    def to_frame(self) -> DataFrame:
        """One row for each name against each."""
        return DataFrame(
            {"name": cell.name, "rival": cell.rival, "games": cell.games}
            | _columns("share", cell.share)
            | {key: getattr(cell, key) for key in ("going_first", "going_second", "draws")}
            | (_columns("lead", cell.lead) if cell.lead else {})
            | {"verdict": cell.verdict, "mix": pick.share.value}
            for row, pick in zip(self.standings.table, self.standings.picks, strict=True)
            for cell in row
        )

    def to_document(self) -> dict[str, Any]:
        found, picks = self.standings, self.standings.picks
        document = {
            "of": self.of,
            "names": self.names,
            "matrix": self.matrix,
            "matrix_low": self._grid(lambda cell: cell.share.low),
            "matrix_high": self._grid(lambda cell: cell.share.high),
            "draws": self._grid(lambda cell: cell.draws),
            "going_first": self._grid(lambda cell: cell.going_first),
            "verdicts": self._grid(lambda cell: cell.verdict),
            **_columns("first_seat", found.first_seat),
            "mix": self.mix,
            "mix_low": [pick.share.low for pick in picks],
            "mix_high": [pick.share.high for pick in picks],
            "mix_certain": self.is_mix_certain,
            "never_picked": [pick.name for pick in picks if pick.verdict < 0],
        }
        if self._is_by_score:
            document |= {
                "lead": self._grid(lambda cell: cell.lead.value),
                "lead_low": self._grid(lambda cell: cell.lead.low),
                "lead_high": self._grid(lambda cell: cell.lead.high),
            }
        sample = {"seeds": self.seeds, "games": self.counts.games}
        told = {"sentence": str(self), "warnings": self._warnings(), "notes": self._notes()}
        return document | sample | {"confidence": self.confidence} | told

    def findings(self) -> Findings:
        has_rivals = len(self.names) > 1
        return Findings(
            sentence=str(self),
            figures=self._figures(),
            plots=(self._crosstable(), self._field()) if has_rivals else (self._seats(),),
            table=self._pairs_table() if has_rivals else None,
            table_games=self._games(self._ahead(), is_both_ways=True),
            warnings=self._warnings(),
            notes=self._notes(),
            method=METHOD,
            games=self.counts.games,
        )

    def field_table(self) -> DataFrame:
        """The mix, as a designer reads it."""
        rows = [
            (p.name, percent(p.share.value, 0), _span(p.share, _whole_percent), _PICKS[p.verdict])
            for p in self.standings.picks
        ]
        return DataFrame(rows, columns=["Name", "Sensible field", self._interval, "Worth picking"])

    @property
    def _is_by_score(self) -> bool:
        return self.standings.table[0][0].lead is not None

    @property
    def _interval(self) -> str:
        return f"{round_percent(self.confidence)} interval"

    def _grid(self, read: Callable[[Any], Any]) -> list[list[Any]]:
        return [[read(cell) for cell in row] for row in self.standings.table]

    def _figures(self) -> tuple[Figure, ...]:
        found, first = self.standings, self.standings.first_seat
        seat = f"{_span(first, percent)}; {_whole_percent(1 / self.seats)} is fair"
        figures = [
            Figure("First seat's share", percent(first.value), seat),
            Figure("Draws", percent(found.draws), f"of {counted(self.counts.games, 'game')}"),
        ]
        if len(self.names) == 1:
            return tuple(figures)
        cell = most_uneven(found.table)
        value, span = _judged(cell)
        pair = f"{short(cell.name)} against {short(cell.rival)}, {span}"
        return Figure("Most uneven matchup", value, pair), *figures

    def _disagreement(self) -> list[str]:
        torn = (cell for row in self.standings.table for cell in row if cell.wins_yet_trails)
        if self._is_by_score or not (cell := next(torn, None)):
            return []
        return [
            f"{short(cell.name)} wins more often than {short(cell.rival)}, yet scores less. "
            "If the score is what counts, judge by score."
        ]

    def _warnings(self) -> tuple[str, ...]:
        warnings = []
        if self.is_played_for_score and not self._is_by_score:
            warnings += self._disagreement() or [
                "This game is played for score, but these verdicts count only who wins. "
                "Judge by score before you act on them."
            ]
        if not self.is_mix_certain:
            pick = max(self.standings.picks, key=lambda one: one.share.high - one.share.low)
            warnings.append(
                f"These games leave the mix uncertain: {short(pick.name)} could be anywhere from "
                f"{_span(pick.share, _whole_percent)} of a sensible field. More games narrow "
                "that, unless some matchups are truly even."
            )
        return tuple(warnings)

    def _notes(self) -> tuple[str, ...]:
        notes = [*self.notes, *([] if self.is_played_for_score else self._disagreement())]
        if not self.standings.has_one_mix:
            notes.append("Other mixes may do as well as the one given, which is the most even.")
        return tuple(notes)

    def _crosstable(self) -> Plot:
        cells = [cell for row in self.standings.table for cell in row]
        reach = max(abs(cell.edge) for cell in cells)
        if self._is_by_score:
            title, even, reach = "Mean lead in score", 0.0, reach or 1
        else:
            title, even, reach = (
                "Share of points",
                0.5,
                max(_LEAST_REACH, math.ceil(10 * reach) / 10),
            )
        data = DataFrame(
            {
                "y": cell.name,
                "x": cell.rival,
                "value": (cell.lead or cell.share).value,
                "label": self._label(cell),
                "is_sure": bool(cell.verdict),
                "interval": _judged(cell)[1],
                "draws": percent(cell.draws),
                "going_first": percent(cell.going_first),
                "games": f"{cell.games:,}",
            }
            for cell in cells
        )
        span = even - reach, even + reach
        return Plot(
            "crosstable",
            f"The row's {title.lower()} against the column (bold: beyond luck)",
            data,
            x=Scale("Against", "text"),
            y=Scale("Name", "text"),
            value=Scale(title, "number" if self._is_by_score else "percent", span),
            tips=(
                ("interval", self._interval),
                ("draws", "Draws"),
                ("going_first", "Share when first"),
                ("games", "Games"),
            ),
            games=self._games(cells),
        )

    def _games(self, cells: list[Matchup], *, is_both_ways: bool = False) -> tuple[SuchGame, ...]:
        """For each cell, a game that the side which is ahead wins."""
        games = []
        for row, cell in enumerate(cells):
            orders = [(cell.name, cell.rival), (cell.rival, cell.name)][: 1 + is_both_ways]
            winner = cell.name if cell.edge >= 0 else cell.rival
            for first, second in orders:
                wanted = SeatWins(1 if first == winner else 2, or_any=True)
                seat = partial(seating, of=self.of, first=first, second=second)
                label = f"{first} in seat 1, against {second}"
                games.append(SuchGame(label, wanted, self.seeds, row=row, vary=seat))
        return tuple(games)

    def _label(self, cell: Matchup) -> str:
        if cell.name == cell.rival:
            return ""
        if cell.lead:
            return signed(float(f"{cell.lead.value:.2g}"))
        if len(self.names) > _MOST_WITH_UNITS:
            return f"{100 * cell.share.value:.0f}"
        return _whole_percent(cell.share.value)

    def _field(self) -> Plot:
        rows = [(p.name, p.share.value, p.share.low, p.share.high) for p in self.standings.picks]
        data = DataFrame(rows, columns=["y", "x", "low", "high"])
        share = Scale(f"Share of the field, with its {self._interval}", "percent", (0, 1))
        return Plot("bar", "What a sensible field would pick", data, x=share)

    def _seats(self) -> Plot:
        first = self.standings.first_seat
        return intervals_plot(
            "What the first seat takes",
            [("First seat", first.value, first.low, first.high)],
            Scale("Share of points", "percent", (0, 1)),
            Marker("x", 1 / self.seats, "Fair"),
        )

    def _ahead(self) -> list[Matchup]:
        """Each pair once, from the side that is ahead, the most uneven first."""
        table = self.standings.table
        pairs = combinations(range(len(table)), 2)
        ahead = [max(table[a][b], table[b][a], key=lambda cell: cell.edge) for a, b in pairs]
        return sorted(ahead, key=lambda cell: -cell.edge)

    def _pairs_table(self) -> DataFrame:
        heading = "Lead" if self._is_by_score else "Share"
        return DataFrame(
            {"Name": cell.name, "Against": cell.rival}
            | dict(zip((heading, self._interval), _judged(cell), strict=True))
            | {"Verdict": _VERDICTS[cell.verdict], "Draws": percent(cell.draws)}
            | {"When first": percent(cell.going_first)}
            | {"When second": percent(cell.going_second), "Games": f"{cell.games:,}"}
            for cell in self._ahead()
        )


def _columns(key: str, found: Estimate) -> dict[str, float]:
    return {key: found.value, f"{key}_low": found.low, f"{key}_high": found.high}


def _judged(cell: Matchup) -> tuple[str, str]:
    """The number that the matchup is judged by, and its interval."""
    found, write = (cell.lead, signed) if cell.lead else (cell.share, percent)
    return write(found.value), _span(found, write)


def _span(found: Estimate, write: Callable[[float], str]) -> str:
    return (
        "too few games" if math.isinf(found.low) else f"{write(found.low)} to {write(found.high)}"
    )


def _whole_percent(share: float) -> str:
    return percent(share, 0)
