"""How far apart games are, by their features. It is a proxy, good for comparing and no more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.findings import Figure, Findings, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.engine.runner import Runner
from ashdeck.genres.registry import GENRES
from ashdeck.studies.insight.features import FEATURES, SAMPLE, Feature, features_of

FULL_SCALE = 1000
_ALIKE_WITHIN, _NAMED = 100, 3
TUNED = "Your tuning"
Rows = tuple[tuple[int, ...], ...]
Pair = tuple[str, str]

METHOD = f"""\
Each game is described by up to ten whole numbers. Six are counted from its spec, and four are \
measured by playing it on the same {SAMPLE.count} seeds every time.

Each feature is scaled from 0, for the lowest game shown, to 1,000 for the highest. The distance \
of two games is the sum of their gaps, scaled again so that the farthest pair is 1,000. So adding \
a game, or turning a feature off, can move every cell. Ways to play, positions and the variety of \
outcomes are scaled by their logarithms, so that every tenfold step is as wide as the last. \
Rounding down costs at most 20 on a sum of gaps.

The result is a proxy. It says which games are alike in these respects, and nothing about how \
they feel to play."""


@dataclass(frozen=True)
class Omission:
    """What happens to the matrix without one feature."""

    feature: str
    largest_move: int
    mean_move: float
    nearest: Pair
    nearest_changed: bool


@dataclass(frozen=True)
class Distances:
    """Make one with `distances` from games, or with `Distances.of` from numbers."""

    games: tuple[str, ...]
    used: tuple[Feature, ...]
    features: Rows
    """A row a game, with a value for each of `used`."""
    scaled: Rows
    l1: Rows
    matrix: Rows
    tuned_from: str | None
    """If the last game is a tuning of another, that one. The two do not count as a pair."""

    @classmethod
    def of(
        cls,
        features: Mapping[str, Sequence[int]],
        used: Sequence[Feature],
        *,
        tuned_from: str | None = None,
    ) -> "Distances":
        rows = tuple(tuple(row) for row in features.values())
        scaled = tuple(zip(*map(_scaled, zip(*rows, strict=True)), strict=True))
        l1 = tuple(
            tuple(sum(abs(x - y) for x, y in zip(a, b, strict=True)) for b in scaled)
            for a in scaled
        )
        farthest = max(map(max, l1)) or 1
        matrix = tuple(tuple(FULL_SCALE * d // farthest for d in row) for row in l1)
        return cls(tuple(features), tuple(used), rows, scaled, l1, matrix, tuned_from)

    @property
    def pairs(self) -> list[Pair]:
        """Of different games."""
        return [pair for pair in combinations(self.games, 2) if pair != (self.tuned_from, TUNED)]

    @property
    def nearest(self) -> Pair:
        return min(self.pairs, key=lambda pair: self._cell(self.l1, *pair))

    @property
    def farthest(self) -> Pair:
        return max(self.pairs, key=lambda pair: self._cell(self.l1, *pair))

    def between(self, first: str, second: str) -> int:
        return self._cell(self.matrix, first, second)

    def tied_with(self, pair: Pair) -> list[Pair]:
        """This pair, then any other that the matrix shows as just as far apart."""
        apart = self.between(*pair)
        return [pair, *(p for p in self.pairs if p != pair and self.between(*p) == apart)]

    def checks(self) -> dict[str, bool]:
        """Whether the numbers behave as distances should."""
        places = range(len(self.games))
        return {
            "symmetric": all(
                self.matrix[a][b] == self.matrix[b][a] for a in places for b in places
            ),
            "positive": all(self.between(*pair) > 0 for pair in self.pairs),
            "triangle": all(
                rows[a][c] <= rows[a][b] + rows[b][c] + slack
                for rows, slack in ((self.l1, 0), (self.matrix, 1))
                for a, b, c in permutations(places, 3)
            ),
        }

    def leave_one_out(self) -> tuple[Omission, ...]:
        """Nothing, if there is only one feature."""
        found, nearest = [], self.nearest
        for index, feature in enumerate(self.used if len(self.used) > 1 else ()):
            rows = (row[:index] + row[index + 1 :] for row in self.features)
            without = Distances.of(
                dict(zip(self.games, rows, strict=True)),
                [other for other in self.used if other != feature],
                tuned_from=self.tuned_from,
            )
            cells = combinations(self.games, 2)
            moves = [abs(without.between(*pair) - self.between(*pair)) for pair in cells]
            mean, changed = sum(moves) / len(moves), without.nearest != nearest
            found.append(Omission(feature.name, max(moves), mean, without.nearest, changed))
        return tuple(found)

    def likeness(self, first: str, second: str) -> str:
        """The features in which two games are within a tenth of the scale, the closest first."""
        a, b = self._place(first), self._place(second)
        gaps = [abs(x - y) for x, y in zip(self.scaled[a], self.scaled[b], strict=True)]
        close = sorted((gap, index) for index, gap in enumerate(gaps) if gap <= _ALIKE_WITHIN)
        if not close:
            return f"{first} and {second} are close in none of these features."
        told = []
        for _, index in close[:_NAMED]:
            feature = self.used[index]
            x, y = (feature.text(self.features[game][index]) for game in (a, b))
            told.append(f"{feature.label.lower()} ({f'both {x}' if x == y else f'{x} and {y}'})")
        told += [counted(len(close) - _NAMED, "other feature")] if close[_NAMED:] else []
        return f"{first} and {second} are close in {and_list(told)}."

    def separation(self, first: str, second: str) -> Findings:
        """Which features set two games apart, the widest gap first."""
        a, b = self._place(first), self._place(second)
        gaps = [abs(x - y) for x, y in zip(self.scaled[a], self.scaled[b], strict=True)]
        order = sorted(range(len(gaps)), key=lambda index: -gaps[index])
        sentence = f"None of these features separates {first} from {second}."
        if total := sum(gaps):
            top, (x, y) = self.used[order[0]], (self.features[g][order[0]] for g in (a, b))
            sentence = (
                f"The widest gap is in {top.label.lower()}, {percent(gaps[order[0]] / total, 0)} "
                f"of the distance: {top.text(x)} in {first}, {top.text(y)} in {second}."
            )
            if tied := [self.used[n].label.lower() for n in order[1:] if gaps[n] == max(gaps)]:
                sentence += f" It is just as wide in {and_list(tied)}."
        bars = [(gaps[index], self.used[index].label) for index in order]
        gap = Scale("Gap, out of 1,000", domain=(0, FULL_SCALE))
        title = f"{first} and {second}: {self.between(first, second):,} apart"
        return Findings(sentence=sentence, plots=(bars_plot(title, bars, gap),))

    def __str__(self) -> str:
        if not any(map(any, self.matrix)):
            return "These features do not tell the games apart. Turn more of them on."
        if self.tuned_from:
            moved = self.between(self.tuned_from, TUNED)
            other = min((p for p in self.pairs if TUNED in p), key=lambda p: self.between(*p))
            start = f"has moved {moved:,} from" if moved else "has not moved from"
            return (
                f"Your tuning {start} {self.tuned_from}; the nearest other genre is "
                f"{other[0]}, at {self.between(*other):,}."
            )
        near, far = (self._with_ties(pair) for pair in (self.nearest, self.farthest))
        return f"{near} are the most alike; {far} are the least."

    def figures(self) -> tuple[Figure, ...]:
        omissions, near, far = self.leave_one_out(), self.nearest, self.farthest
        kept = sum(not omission.nearest_changed for omission in omissions)
        steadiness = Figure(
            "Nearest pair stays nearest",
            f"{kept} of {len(omissions)}",
            "with one feature left out",
        )
        return (
            Figure("Nearest pair", f"{self.between(*near):,}", self._with_ties(near)),
            Figure("Farthest pair", f"{self.between(*far):,}", self._with_ties(far)),
            *[steadiness] * bool(omissions),
        )

    def findings(self) -> Findings:
        alike = "These features do not tell some of the games apart. Turn more of them on."
        return Findings(
            sentence=str(self),
            figures=self.figures(),
            table=self.to_frame(),
            notes=(self.likeness(*self.nearest),),
            warnings=() if self.checks()["positive"] else (alike,),
            method=METHOD,
        )

    def to_document(self) -> dict[str, Any]:
        names = {entry.title: name for name, entry in GENRES.items()}

        def named(titles: tuple[str, ...]) -> list[str]:
            return [names.get(title, "tuned") for title in titles]

        omissions = [vars(one) | {"nearest": named(one.nearest)} for one in self.leave_one_out()]
        return {
            "games": named(self.games),
            "feature_names": [feature.name for feature in self.used],
            "features": self.features,
            "scaled": self.scaled,
            "matrix": self.matrix,
            "nearest": named(self.nearest),
            "farthest": named(self.farthest),
            "checks": self.checks(),
            "leave_one_out": omissions,
        }

    def to_frame(self) -> DataFrame:
        """The matrix, with the games' names in its first column."""
        rows = [(name, *row) for name, row in zip(self.games, self.matrix, strict=True)]
        return DataFrame(rows, columns=["Game", *self.games])

    def features_frame(self) -> DataFrame:
        """A row a feature and a column a game, as a designer reads them."""
        columns = zip(*self.features, strict=True)
        rows = [(f.label, *map(f.text, row)) for f, row in zip(self.used, columns, strict=True)]
        return DataFrame(rows, columns=["Feature", *self.games])

    def glossary_frame(self) -> DataFrame:
        rows = [(feature.label, feature.meaning, feature.source) for feature in self.used]
        return DataFrame(rows, columns=["Feature", "What it means", "How it is got"])

    def omissions_frame(self) -> DataFrame:
        labels = {feature.name: feature.label for feature in self.used}
        return DataFrame(
            {
                "Left out": labels[omission.feature],
                "Largest move of a cell": omission.largest_move,
                "Mean move": round(omission.mean_move),
                "Nearest pair": " and ".join(omission.nearest),
                "Changed": "yes" if omission.nearest_changed else "no",
            }
            for omission in self.leave_one_out()
        )

    def _with_ties(self, pair: Pair) -> str:
        named, *others = (" and ".join(each) for each in self.tied_with(pair))
        if not others:
            return named
        tied = counted(len(others), "other pair") if others[1:] else others[0]
        return f"{named} (tied with {tied})"

    def _place(self, game: str) -> int:
        if game not in self.games:
            raise unknown_name("game", game, self.games)
        return self.games.index(game)

    def _cell(self, rows: Rows, first: str, second: str) -> int:
        return rows[self._place(first)][self._place(second)]


def distances(
    games: Mapping[str, Game],
    *,
    tuned: Game | None = None,
    without: Sequence[str] = (),
    runner: Runner | None = None,
) -> Distances:
    """The distances between named games and a `tuned` one, by all the features but `without`."""
    names = [feature.name for feature in FEATURES]
    for name in without:
        if name not in names:
            raise unknown_name("feature", name, names)
    kept = [index for index, name in enumerate(names) if name not in without]
    if not kept:
        raise InputError("Every feature is turned off. Turn at least one on.")
    if len(games) < 2:
        raise InputError(f"A distance needs two games, and there are {len(games)}. Add more.")
    origin = next((n for n, g in games.items() if tuned and g.info.name == tuned.info.name), None)
    everyone = {**games, **({TUNED: tuned} if tuned else {})}
    rows = {name: features_of(game, runner=runner) for name, game in everyone.items()}
    return Distances.of(
        {name: [row[index] for index in kept] for name, row in rows.items()},
        [FEATURES[index] for index in kept],
        tuned_from=origin,
    )


def _scaled(values: Sequence[int]) -> list[int]:
    low, span = min(values), max(values) - min(values)
    return [FULL_SCALE * (value - low) // span if span else 0 for value in values]
