"""How often each row is drawn, played and left unplayed. None of this is an experiment."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.findings import Figure, Findings, Plot, ReplayLink, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.wording import percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Summed
from ashdeck.engine.tasks import Task
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.cards.counting import PLAYING_CARDS, Counted, Way
from ashdeck.studies.cards.worth import few
from ashdeck.studies.following import followed
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.measures.sampling import Sampled, Sampling
from ashdeck.studies.variants import Standing

_MOST_GAMES, _GENRE_STEPS, _FEWEST_GAMES = 2000, 30_000, 100
_CHARTED_ROWS, _FEWEST_CHANCES = 48, 20
_METHOD = """\
These are counts of what the bot did in the game as it is, with no copy added. A card counts each \
time that it reaches the hand or is offered, whether or not it could be paid for. Where there is \
no hand or shop, "Chances" are the decisions at which the move was legal.

The result when a row is used is only a correlation. A card that comes late is played only in \
games that last, so it looks strong whatever it does. For what a card causes, see what one more \
copy is worth."""


@dataclass(frozen=True)
class Use:
    name: str
    counts: dict[str, float] = field(hash=False)
    """For each way: how often it came and was used, a game, and the share left."""
    games: int
    """Those in which it was used."""
    when_used: Measured | None
    """The measure in those games: a correlation."""
    seed: int | None
    step: int | None
    """One use to watch."""
    verb: str = ""


@dataclass(frozen=True)
class Usage:
    standing: Standing
    table: str
    ways: tuple[Way, ...]
    rows: tuple[Use, ...]
    overall: Measured

    def to_document(self) -> dict[str, Any]:
        return {"games": self.overall.games, "rows": self.rows}

    def link(self, name: str) -> ReplayLink | None:
        use = next(row for row in self.rows if row.name == name)
        label = f"A game in which {name} is {use.verb}"
        return None if use.seed is None else ReplayLink(label, use.seed, use.step)

    @property
    def _left(self) -> dict[str, float]:
        """By the first way, the most often left first, of the rows that came often enough."""
        way, games = self.ways[0], self.overall.games
        fewest = min(_FEWEST_CHANCES, games) / games
        often = [row for row in self.rows if row.counts[_key(way.came)] >= fewest]
        shares = {row.name: row.counts[_key(way.left)] for row in often}
        return dict(sorted(shares.items(), key=lambda each: -each[1]))

    def __str__(self) -> str:
        way, left = self.ways[0], self._left
        if not any(left.values()):
            return f"None of the {self.table} was {way.left.lower()} often enough to tell."
        most = max(self.rows, key=lambda row: row.counts[_key(way.used)])
        times = most.counts[_key(way.used)]
        worst = [name for name, share in left.items() if share == max(left.values())]
        lead = (
            f"{most.name} is {way.used.lower()} most, {times:,.1f} times a game. " if times else ""
        )
        return (
            f"{lead}{few(worst)} {'is' if len(worst) == 1 else 'are'} {way.left.lower()} most: "
            f"{percent(left[worst[0]])} of the time."
        )

    def findings(self) -> Findings:
        way, measure = self.ways[0], self.overall.measure
        when = "when " + " or ".join(each.used.lower() for each in self.ways)
        table = []
        for row in self.rows:
            cells: dict[str, Any] = {"Name": row.name}
            for each in self.ways:
                came, used, left = (row.counts[_key(word)] for word in each)
                cells |= {each.came: round(came, 2), each.used: round(used, 2)}
                cells[f"{each.left} (%)"] = round(100 * left, 1) if came else None
            cells[f"Correlation: {measure.name} {when}"] = str(row.when_used or "")
            table.append(cells | {"In games": row.games})
        bars = DataFrame([*self._left.items()][:_CHARTED_ROWS], columns=["y", "x"])
        share = Scale(way.left, "percent", (0, 1))
        never = [row.name for row in self.rows if not row.games]
        notes = ["Counts are for one game, on average" + _whose(self.standing.game)]
        if (counted := self.overall.games) < (played := self.standing.measured.games):
            notes.append(f"Counting is slow, so it follows {counted:,} of the {played:,} games.")
        if way == PLAYING_CARDS and 1 in self._left.values():
            notes.append(
                "A card that is never played may still count by being held, as money does."
            )
        verbs = " or ".join(each.used.lower() for each in self.ways)
        return Findings(
            sentence=str(self),
            figures=(
                self.overall.figure(),
                Figure(
                    f"Never {verbs} (count)",
                    str(len(never)),
                    few(never) if never else "all are used",
                ),
            ),
            plots=(Plot("bar", f"{way.left} (count)", bars, x=share),) if len(bars) else (),
            table=DataFrame(table),
            notes=tuple(notes),
            method=_METHOD,
            games=self.overall.games,
        )


@dataclass(frozen=True)
class _First:
    """A use in the earliest game, by the first way that has any."""

    way: int = 1 << 30
    seed: int | None = None
    step: int | None = None

    def __add__(self, other: "_First") -> "_First":
        return other if other.way < self.way else self


@dataclass(frozen=True)
class _Tally(Summed):
    came: tuple[int, ...]
    used: tuple[int, ...]
    """Both by way, then by row."""
    when_used: tuple[Sampled, ...]
    firsts: tuple[_First, ...]
    overall: Sampled


@dataclass(frozen=True)
class _Counting:
    table: str
    measure: Measure


@dataclass(frozen=True)
class _CountingTask(Task[Any]):
    def play(self, seeds: NDArray[np.int64]) -> _Tally:
        (game,), asked = self.games, self.tally
        assert isinstance(asked, _Counting)
        outcomes = game.simulator.play(game.spec, game.bot, seeds)
        counter, rows = _counter(game, asked.table), len(game.spec.rows(asked.table))
        found, done = Counted.empty(len(seeds), len(counter.ways), rows), 0
        for bot, some in followed(game, seeds):
            part, done = slice(done, done + len(some)), done + len(some)
            counter.count(bot, some, Counted(found.came, found.used[part], found.first[part]))
        sampling, firsts = Sampling(asked.measure), []
        for row in range(rows):
            ways, games = found.first[:, :, row].T.nonzero()
            step = int(found.first[games[0], ways[0], row]) if len(ways) else None
            firsts.append(_First(int(ways[0]), int(seeds[games[0]]), step) if step else _First())
        return _Tally(
            tuple(found.came.ravel().tolist()),
            tuple(found.used.sum(0).ravel().tolist()),
            tuple(sampling.of(_only(outcomes, is_used)) for is_used in found.used.any(1).T),
            tuple(firsts),
            sampling.of(outcomes),
        )


def count_usage(
    standing: Standing, table: str, order: list[str], seeds: Seeds, runner: Runner
) -> Usage | None:
    """None if no move plays or buys a row, or if the game's moves cannot be followed."""
    game, confidence = standing.game, standing.measured.confidence
    if not (counter := _counter(game, table)) or not counter.ways:
        return None
    most = _MOST_GAMES
    if not rulebook_of(game) and isinstance(game.simulator, ThinkingMachine):
        steps = max(game.simulator.effort(game.spec)[0], 1)  # a genre is followed from Python
        most = min(most, max(int(_GENRE_STEPS / steps) // 100 * 100, _FEWEST_GAMES))
    asked: Any = _Counting(table, standing.measure)
    seeds = seeds.head(most)
    [found] = runner.run([_CountingTask((game,), seeds, asked)])
    if not found.overall.games:
        return None
    places = {name: place for place, name in enumerate(game.spec.names(table))}
    rows = []
    for name in order:
        counts, place = dict[str, float](), places[name]
        for at, way in enumerate(counter.ways):
            came, used = (each[at * len(places) + place] for each in (found.came, found.used))
            shares = came / seeds.count, used / seeds.count, max(1 - used / came, 0) if came else 0
            counts |= dict(zip(map(_key, way), shares, strict=True))
        sample, first = found.when_used[place], found.firsts[place]
        verb = counter.ways[first.way].used.lower() if first.seed else ""
        measured = sample.measured(confidence) if sample.games else None
        rows.append(Use(name, counts, sample.games, measured, first.seed, first.step, verb))
    return Usage(standing, table, counter.ways, tuple(rows), found.overall.measured(confidence))


def _counter(game: Game, table: str) -> Any:
    """Imported late, since each brings its own kernels."""
    if rulebook_of(game):
        from ashdeck.studies.cards.counting_sheets import SheetCounter

        return SheetCounter(game, table)
    if not isinstance(game.simulator, ThinkingMachine):
        return None
    from ashdeck.studies.cards.counting_genres import COUNTERS

    return COUNTERS[game.info.name](game, table) if game.info.name in COUNTERS else None


def _only(outcomes: Outcomes, chosen: NDArray[np.bool_]) -> Outcomes:
    metrics = {name: column[chosen] for name, column in outcomes.metrics.items()}
    endings = None if outcomes.endings is None else outcomes.endings[chosen]
    return Outcomes(outcomes.seeds[chosen], outcomes.results[chosen], metrics, endings=endings)


def _key(words: str) -> str:
    return words.lower().replace(" ", "_")


def _whose(game: Game) -> str:
    return ", and for the first seat." if game.info.seats > 1 else "."
