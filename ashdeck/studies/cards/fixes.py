"""The smallest change to one of a row's own numbers that brings it into line with its peers."""

import functools
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.params import Number, Param
from ashdeck.core.such_games import with_values
from ashdeck.core.wording import number
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.cards.experiment import Experiment
from ashdeck.studies.cards.peers import Peers, reaches
from ashdeck.studies.cards.sheet_roles import Roles
from ashdeck.studies.cards.worth import Ranking, Worth
from ashdeck.studies.measures.fallback import is_stuck
from ashdeck.studies.measures.measured import Measured, MeasuredChange
from ashdeck.studies.variant_games import variant_games
from ashdeck.studies.variants import Standing, reporting_part, table_change

_MOST_TIMES, _NOTCHES, _CHECKED = 4, 64, 3
_SEARCH_PEERS, _CHECK_PEERS, _SEARCH_SHARE, _SEARCH_GAMES = 3, 7, 5, 1000
_AIM = 0.75
"""Of the spread. At its very edge, fresh seeds would often put the row out of line again."""
_EXACT = 1000
"""Larger whole numbers, and decimals, are tried to two digits."""
_SUPPLY = ("copies", "level")
"""An auto-battler's, which say when the shop has a unit and not what it does."""
_METHOD = """\
This is an experiment. Each of the row's own numbers is moved, alone, until one more copy is worth \
no further from its peers than rows usually are. The peers are played again each time, since the \
change may move them too, and a new cost brings new peers. The smallest change is the one that is \
the least share of the number.

The best few are then played on fresh seeds, and only those games are reported. Numbers that only \
a bot reads, switches, rarity and the number of copies are left alone. So is a change that would \
leave the game always won or always lost, where every row is worth nothing."""


@dataclass(frozen=True)
class Fix:
    path: str
    before: Number
    after: Number
    change: float
    """What one more copy is then worth, on fresh seeds, with its interval."""
    low: float
    high: float
    peers: float
    fits: bool
    """True if that interval reaches within the usual spread of its peers."""

    @property
    def size(self) -> float:
        return _size(self.before, self.after)

    def __str__(self) -> str:
        return f"{self.path.rpartition('.')[2]} {number(self.before)} → {number(self.after)}"


@dataclass(frozen=True)
class Fixes:
    standing: Standing
    row: Worth | None
    """None if no row was named and none stands out."""
    worth: MeasuredChange | None = None
    options: tuple[Fix, ...] = ()
    """Those that fit come first, the smallest first."""
    checks: dict[Fix, tuple[MeasuredChange, Measured]] = field(default_factory=dict, hash=False)
    """A copy's worth after each, and the game's own measure."""

    def __str__(self) -> str:
        row = self.row
        if row is None or self.worth is None:
            told = "No row stands out from its peers, so there is nothing to bring into line."
        elif row.peers is None:
            told = f"{row.name} has no peers to be brought into line with."
        elif is_in_line(row):
            told = f"{row.name} is in line with its peers already, as far as these games can tell."
        elif not self.options or not self.options[0].fits:
            told = f"No one number of {row.name} brings it into line. Try two."
        else:
            best = self.options[0]
            after, way = self.checks[best][0], "up" if best.change > row.change else "down"
            told = (
                f"{row.name} comes into line with {best}: one more copy then changes the "
                f"{after.measure.name} by {after.text}, {way} from "
                f"{self.worth.written(row.change)}. For its peers it is "
                f"{after.written(best.peers)}."
            )
        return self.standing.told(told)

    def to_document(self) -> dict[str, Any]:
        return {"name": self.row and self.row.name, "options": self.options}

    def findings(self) -> Findings:
        row, measure = self.row, self.standing.measure
        if not (row and self.worth and self.options):
            return Findings(sentence=str(self), method=_METHOD)
        best = self.options[0]
        worth, level = self.checks[best]
        now = [("As it is", row.change, row.low, row.high)]
        plot = intervals_plot(
            f"One more {row.name}, before and after (experiment)",
            now + [(str(fix), fix.change, fix.low, fix.high) for fix in self.options],
            measure.change_scale,
            Marker("x", best.peers, "peers"),
        )
        unit = " (points)" if measure.is_share else ""
        table = DataFrame(
            {
                "Change": str(fix),
                f"One more copy{unit}, experiment": table_change(measure, fix.change),
                "Interval": self.checks[fix][0].range_text,
                "Peers": table_change(measure, fix.peers),
                measure.title: self.checks[fix][1].text,
                "In line": "yes" if fix.fits else "no",
            }
            for fix in self.options
        )
        return Findings(
            sentence=str(self),
            figures=(
                self.worth.figure("One more copy now (experiment)"),
                worth.figure(f"With {best} (experiment)"),
                Figure(f"{measure.title} then", level.text, f"now {self.standing.measured.text}"),
            ),
            plots=(plot,),
            table=table,
            table_games=variant_games(
                [
                    (f"{row.name}: {fix}", with_values({fix.path: fix.after}), 0)
                    for fix in self.options
                ],
                measure,
                worth.games,
            ),
            notes=("Each change was checked on fresh seeds. Apply one of them, not several.",),
            method=_METHOD,
            games=worth.games,
        )


def is_in_line(row: Worth) -> bool:
    return row.peers is None or reaches(row.low, row.high, row.peers, row.spread)


def find_fixes(experiment: Experiment, ranking: Ranking, name: str | None) -> Fixes:
    """For the row of that name, or else the furthest outlier."""
    rows = [row for row in ranking.rows if row.name == name] if name else ranking.outliers
    if not rows:
        return Fixes(ranking.standing, None)
    row = rows[0]
    found = Fixes(ranking.standing, row, ranking.changes[row.name])
    if is_in_line(row):
        return found
    columns, moves = (
        _own_numbers(experiment.copies, ranking, row.name),
        list[tuple[str, Number, Number]](),
    )
    seeds = experiment.seeds.head(max(experiment.seeds.count // _SEARCH_SHARE, _SEARCH_GAMES))
    for place, column in enumerate(columns):
        runner = reporting_part(experiment.runner, place, len(columns) + 1)
        moves += _Search(replace(experiment, seeds=seeds, runner=runner), ranking, row).moves(
            column
        )
    moves.sort(key=lambda move: _size(*move[1:]))
    runner = reporting_part(experiment.runner, len(columns), len(columns) + 1)
    check = _Search(replace(experiment, runner=runner).fresh(), ranking, row)
    checks: dict[Fix, tuple[MeasuredChange, Measured]] = {}
    for path, before, after in moves:
        if sum(fix.fits for fix in checks) < _CHECKED and (
            tried := check.tried(path, after, _CHECK_PEERS)
        ):
            worth, peers, level = tried
            fits = reaches(worth.low, worth.high, peers, row.spread)
            fix = Fix(path, before, after, worth.estimate, worth.low, worth.high, peers, fits)
            checks[fix] = worth, level
    options = sorted(checks, key=lambda fix: (not fix.fits, fix.size))[:_CHECKED]
    return replace(found, options=tuple(options), checks=checks)


@dataclass(frozen=True)
class _Search:
    experiment: Experiment
    ranking: Ranking
    row: Worth

    def moves(self, column: Param) -> Iterator[tuple[str, Number, Number]]:
        """The nearest value, down and up, at which the gap to its peers has closed."""
        copies = self.experiment.copies
        path = f"{copies.table}.{self.row.name}.{column.name}"

        @functools.cache
        def gap_at(value: Number) -> float | None:
            """Above 0 on the side where the row began."""
            tried = self.tried(path, value, _SEARCH_PEERS)
            return tried and (tried[0].estimate - tried[1]) * (1 if self.row.gap > 0 else -1)

        def is_far_enough(value: Number) -> bool:
            """Too far may break the game, which bounds the search as a closed gap does."""
            return (gap_at(value) or 0) <= _AIM * self.row.spread

        for values in _either_way(column, copies.game.stored(path)):
            if values and is_far_enough(values[-1]):
                at = bisect_left(values, True, hi=len(values) - 1, key=is_far_enough)
                # One step of a small whole number may overshoot by more than it had to go.
                ends = [
                    (abs(gap), v)
                    for v in values[max(at - 1, 0) : at + 1]
                    if (gap := gap_at(v)) is not None
                ]
                if ends:
                    yield path, copies.game.value(path), min(ends)[1]

    def tried(
        self, path: str, value: Number, most_peers: int
    ) -> tuple[MeasuredChange, float, Measured] | None:
        """The row's worth, its peers' and the game's measure. None if that breaks the game."""
        try:
            copies = self.experiment.copies.tuned(path, value)
        except InputError:
            return None
        group = Peers(copies).of(self.row.name)
        known = {row.name: row.change for row in self.ranking.rows}
        ordered = sorted(group.scales.keys() & known, key=lambda n: (known[n] * group.scales[n], n))
        skipped = max(len(ordered) - most_peers, 0) // 2
        peers = ordered[skipped : len(ordered) - skipped]
        gifts = [(name,) for name in (self.row.name, *peers)]
        own, *others = replace(self.experiment, copies=copies).played(gifts)[0][0]
        if not own or not own.games:
            return None
        level = self.experiment.confidence
        now, pairs = own.a.measured(level), zip(peers, others, strict=True)
        worths = {name: one.change().estimate for name, one in pairs if one and one.games}
        if (usual := group.usual(worths, now)) is None:
            return None
        is_by_rate = self.experiment.measure.is_win_rate
        if is_by_rate and is_stuck(own.a.counts) and not is_stuck(self.ranking.standing.counts):
            return None
        return own.change(level), usual, now


def _own_numbers(copies: Copies, ranking: Ranking, name: str) -> list[Param]:
    """Those that say what the row does. A 0 is an effect that it does not have, or its cost."""
    game, peers = ranking.standing.game, Peers(copies)
    book, rows = rulebook_of(game), game.spec.rows(copies.table)
    numbers = game.schema(copies.table).numbers
    usable = Roles(book, copies.table).columns_in_play() if book else {*numbers} - {*_SUPPLY}
    usable -= {copies.count_column, peers.rarity, peers.cost if copies.is_free else None}

    def is_amount(column: Param) -> bool:
        cells = {row.get(column.name, column.default) for row in rows}
        has_it = game.stored(f"{copies.table}.{name}.{column.name}") and not cells <= {0, 1}
        return column.name == peers.cost or bool(has_it)

    return [column for column in numbers.values() if column.name in usable and is_amount(column)]


def _either_way(column: Param, stored: Any) -> Iterator[list[Number]]:
    """Round values from the nearest outwards: to 0, and to several times the number."""
    for end in 0, _MOST_TIMES * stored or _MOST_TIMES:
        end = min(max(end, column.low), column.high)
        notches = [stored + (end - stored) * n / _NOTCHES for n in range(1, _NOTCHES + 1)]
        rounded = (float(f"{n:.2g}") if column.is_real or abs(n) > _EXACT else n for n in notches)
        values: Any = dict.fromkeys(value if column.is_real else round(value) for value in rounded)
        yield [column.to_shown(v) for v in values if (v - stored) * (end - stored) > 0]


def _size(before: Number, after: Number) -> float:
    return abs(after - before) / (abs(before) or 1)
