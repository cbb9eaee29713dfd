"""What `blunders` found, and how it is told."""

import math
from dataclasses import dataclass
from typing import Any

from ashdeck.core.captions import clipped
from ashdeck.core.findings import Figure, Findings, Marker, Plot, ReplayLink, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.lineup import FOR_SCORE
from ashdeck.core.wording import and_list, counted, listed
from ashdeck.engine.tallies import Counts
from ashdeck.replays.adviser import bot_called
from ashdeck.replays.leads import Estimate, amount, span, with_unit
from ashdeck.replays.opinions import ADVICE_KEY, AIM_KEY, PLAYOUTS_KEY
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.play.blunders_lines import Line
from ashdeck.studies.play.caveats import search_caveat

_NEARLY_ALWAYS = 0.9
_LINE_LETTERS = 70
_COSTS = "cost", "low", "high", "a_game", "a_game_low", "a_game_high"
_METHOD = """\
The bot plays its games, and search is asked for its own move at a random sample of the decisions, \
seeing only what the bot saw. Where the two differ, both moves are played out on the same luck. \
The cost is how much better search's move does.

The largest of many noisy costs is flattered. So search chooses on one lot of luck, the suspects \
are ranked on a second, and those on the shortlist are measured on a third. Only the third is \
reported. A mistake is clear if its cost is above zero even after allowing for the length of the \
shortlist. Ranges are 95% intervals.

A habit is one kind of move, from one line of a sheet's list. Its cost a game is scaled from the \
sample to all the decisions of one seat. Costs do not simply add: where a game offers the same \
chance twice, mending either decision wins it only once."""


@dataclass(frozen=True, kw_only=True)
class Blunder:
    """One decision: the move after `step`. Costs in wins are shares, from 0 to 1."""

    seed: int
    step: int
    seat: int
    """From 1."""
    made: str
    better: str
    line: Line | None
    cost: Estimate
    playouts: int
    is_clear: bool


@dataclass(frozen=True, kw_only=True)
class Habit:
    made: str
    better: tuple[tuple[str, int], ...]
    """What search did instead and how often, the commonest first."""
    line: Line | None
    times: int
    """Among the decisions that were examined."""
    each_time: Estimate
    a_game: Estimate
    """For one seat, over all its decisions."""
    example: Blunder
    is_clear: bool

    @property
    def instead(self) -> str:
        name, times = self.better[0]
        name = f"{self.other_than(name)}“{name}”"
        if times >= _NEARLY_ALWAYS * self.times:
            return name
        return f"another move, most often {name},"

    def other_than(self, name: str) -> str:
        """Two moves of one kind have one name."""
        return "a different " if name == self.made else ""

    @property
    def label(self) -> str:
        return self.made + (f", line {self.line.number}" if self.line else "")


@dataclass(frozen=True, kw_only=True)
class Blunders:
    game: Game
    aim: str
    """What the costs are in: "win" or "score"."""
    searched_for: str
    score_label: str | None
    playouts: int
    plays_on: str
    """Who finishes the imagined games, in words."""
    has_hidden_hands: bool
    is_searched_on: bool
    seats: tuple[int, ...]
    """Those that were judged, from 0."""
    counts: Counts
    decisions: int
    examined: int
    suspects: int
    habits: tuple[Habit, ...]
    """The clear ones, the dearest first."""
    doubtful: tuple[Habit, ...]
    """The rest of the shortlist, less those that did no harm when measured."""
    worst: tuple[Blunder, ...]

    @property
    def played_by(self) -> str:
        return self.game.bot

    @property
    def moments(self) -> tuple[Blunder, ...]:
        """The worst decisions, then an example of each habit that has none among them."""
        return tuple(dict.fromkeys((*self.worst, *(habit.example for habit in self.habits))))

    def _cost(self, value: float, per: str = "") -> str:
        told = with_unit(value, self.aim)
        return (
            f"{told}{per} in {self.score_label}"
            if self.aim == FOR_SCORE
            else f"{told} of win rate{per}"
        )

    def _with_span(self, estimate: Estimate) -> str:
        return f"{amount(estimate.mean, self.aim)} ({span(estimate, self.aim)})"

    def _overlaps(self, habit: Habit) -> bool:
        """True if it comes up again and again, and adds up to much of all that there is to gain."""
        counts = self.counts
        to_gain = 0.5 if self.game.info.seats > 1 else 1 - counts.wins / (counts.games + 1)
        return self.aim != FOR_SCORE and habit.a_game.mean > max(to_gain / 2, habit.each_time.high)

    def _leading_cost(self, habit: Habit) -> tuple[str, Estimate]:
        """Its cost a game, unless that overlaps, or rests on too few games to tell from none."""
        if self._overlaps(habit) or habit.a_game.low <= 0:
            return "each time", habit.each_time
        return "a game", habit.a_game

    def __str__(self) -> str:
        bot, examined = f"the {bot_called(self.game.bot)}", counted(self.examined, "decision")
        if self.habits:
            top = self.habits[0]
            per, estimate = self._leading_cost(top)
            cost = self._cost(_roughly(estimate.mean), f" {per}")
            line = f" (line {top.line.number} of its list)" if top.line else ""
            return (
                f"T{bot[1:]} chooses “{top.made}” where {top.instead} is better{line}: "
                f"{counted(top.times, 'time')} in {examined}, costing about {cost}."
            )
        if self.worst:
            first = self.worst[0]
            return (
                f"No habit of {bot} is clearly costly. Its worst single decision was "
                f"“{first.made}” in place of “{first.better}”, which cost about "
                f"{self._cost(_roughly(first.cost.mean))}."
            )
        if not self.examined:
            games = counted(self.counts.games, "finished game")
            return f"T{bot[1:]} had no choice to make in {games}, so there is nothing to judge."
        return f"Search found no clear mistake in {examined} of {bot}."

    def findings(self) -> Findings:
        return Findings(
            sentence=str(self),
            figures=self._figures(),
            plots=self._plots(),
            table=self._table() if self.habits or self.doubtful else None,
            warnings=tuple(self._warnings()),
            notes=tuple(self._notes()),
            replays=tuple(map(self.link, self.moments)),
            method=_METHOD,
            games=self.counts.games,
        )

    def link(self, blunder: Blunder) -> ReplayLink:
        seat = f", seat {blunder.seat}" if self.game.info.seats > 1 else ""
        cost = f"costs {self._cost(blunder.cost.mean)} ({span(blunder.cost, self.aim)})"
        cost = cost if blunder.is_clear else "is an example of a habit, not clear by itself"
        label = (
            f"“{blunder.made}” in place of “{blunder.better}” {cost}. "
            f"Seed {blunder.seed}, step {blunder.step:,}{seat}."
        )
        settings = {ADVICE_KEY: 1, PLAYOUTS_KEY: self.playouts, AIM_KEY: self.searched_for}
        return ReplayLink(label, blunder.seed, blunder.step, settings=settings)

    def _figures(self) -> tuple[Figure, ...]:
        games = counted(self.counts.games, "game")
        figures = [
            Figure("Decisions examined", f"{self.examined:,}", f"of {self.decisions:,} in {games}")
        ]
        if self.habits:
            top = self.habits[0]
            title, cost = self._leading_cost(top)
            value = with_unit(_roughly(cost.mean), self.aim)
            figures.append(Figure(f"The dearest habit, {title}", value, span(cost, self.aim)))
        else:
            figures.append(
                Figure("Clear habits", "0", f"search differed {counted(self.suspects, 'time')}")
            )
        if self.worst:
            cost = self.worst[0].cost
            figures.append(
                Figure("The worst decision", with_unit(cost.mean, self.aim), span(cost, self.aim))
            )
        return tuple(figures)

    def _plots(self) -> tuple[Plot, ...]:
        """The first shows the cost that the sentence gives."""
        habits, plots = (*self.habits, *self.doubtful), {}
        labels = [habit.label + ("" if habit.is_clear else " (not clear)") for habit in habits]
        costs = {"a game": [h.a_game for h in habits], "each time": [h.each_time for h in habits]}
        for per, estimates in costs.items() if habits else ():
            rows = [(n, *map(_finite, cost)) for n, cost in zip(labels, estimates, strict=True)]
            if self.aim == FOR_SCORE:
                scale = Scale(f"Cost {per}, in {self.score_label}")
            else:
                scale = Scale(f"Points of win rate lost {per}", "points")
            title = f"What each {'' if self.habits else 'suspected '}habit costs {per}"
            plots[per] = intervals_plot(title, rows, scale, Marker("x", 0, "no cost"))
        if self.habits and self._leading_cost(self.habits[0])[0] == "each time":
            return plots["each time"], plots["a game"]
        return (plots["a game"],) if plots else ()

    def _table(self) -> DataFrame:
        unit = "" if self.aim == FOR_SCORE else " (points)"
        rows = [
            {
                "The bot chooses": habit.made,
                "Search prefers": listed(
                    [f"{habit.other_than(name)}{name} ×{n:,}" for name, n in habit.better]
                ),
                "Chosen by": self._chooser(habit.line),
                "Times": habit.times,
                f"Cost each time{unit}": self._with_span(habit.each_time),
                f"Cost a game{unit}": self._with_span(habit.a_game),
                "Clear": "yes" if habit.is_clear else "no",
            }
            for habit in (*self.habits, *self.doubtful)
        ]
        return DataFrame(rows).dropna(axis=1, how="all")

    def _chooser(self, line: Line | None) -> str | None:
        if line:
            return f"line {line.number} (bots, row {line.row}): {clipped(line.text, _LINE_LETTERS)}"
        book = rulebook_of(self.game)
        return "no line: at random" if book and self.game.bot in book.bots else None

    def _warnings(self) -> list[str]:
        told = []
        if self.moments and self.has_hidden_hands:
            told.append(
                "Search deals hidden things at random, whatever the other seats have done. Habits "
                "were checked against the real deals, but a rare bluff may be blamed wrongly."
            )
        elif self.doubtful and self.has_hidden_hands:
            told.append(
                "Search deals hidden things at random, whatever the other seats have done, and the "
                "real deals did not bear out its suspicions. More games may."
            )
        if (
            self.moments
            and self.game.bot in self.game.lineup.ready_made
            and not self.is_searched_on
        ):
            told.append(
                f"These costs hold if {self.plays_on}, and it may be the weaker. A move that needs "
                f"{self.game.bot} to follow it up may be blamed wrongly."
            )
        if any(map(self._overlaps, self.habits)):
            told.append(
                "A habit comes up so often that its costs overlap, since a game is lost only once. "
                "Read the costs a game as a ranking."
            )
        return told

    def _notes(self) -> list[str]:
        info = self.game.info
        what = self.score_label if self.aim == FOR_SCORE else "win rate, with a draw as half a win,"
        notes = [
            f"A cost is what search's move adds to the {what} if {self.plays_on}. Search had "
            f"{counted(self.playouts, 'playout')} a decision, and may miss small mistakes."
        ]
        if self.aim != self.searched_for:
            notes.append("Every game had the same result, so costs are counted in the score.")
        if len(self.seats) < info.seats:
            seats = and_list(f"seat {seat + 1}" for seat in self.seats)
            notes.append(f"Only the moves of {seats} were judged.")
        return [*notes, search_caveat(self.game)]

    def to_frame(self) -> DataFrame:
        """A row for each habit on the shortlist, then for each decision that can be opened."""
        habits = [
            {"kind": "habit", "made": h.made, "better": h.better[0][0], "times": h.times}
            | {"line": h.line and h.line.number, "clear": h.is_clear}
            | dict(zip(_COSTS, (*h.each_time, *h.a_game), strict=True))
            for h in (*self.habits, *self.doubtful)
        ]
        singles = [
            {"kind": "decision", "made": b.made, "better": b.better, "times": 1}
            | {"line": b.line and b.line.number, "clear": b.is_clear}
            | dict(zip(_COSTS, b.cost, strict=False), seed=b.seed, step=b.step)
            for b in self.moments
        ]
        columns = ["kind", "made", "better", "line", "times", "seed", "step", *_COSTS, "clear"]
        frame = DataFrame(habits + singles, columns=columns)
        return frame.astype(dict.fromkeys(("line", "seed", "step"), "Int64"))

    def to_document(self) -> dict[str, Any]:
        return {
            "sentence": str(self),
            "bot": self.game.bot,
            "aim": self.aim,
            "playouts": self.playouts,
            "plays_on": self.plays_on,
            "seats": [seat + 1 for seat in self.seats],
            "games": self.counts.games,
            "decisions": self.decisions,
            "examined": self.examined,
            "habits": [_habit_document(habit) for habit in self.habits],
            "doubtful": [_habit_document(habit) for habit in self.doubtful],
            "worst": [_blunder_document(blunder) for blunder in self.moments],
            "notes": [*self._warnings(), *self._notes()],
        }


def _roughly(value: float) -> float:
    return float(f"{value:.2g}")


def _finite(value: float) -> float:
    return value if math.isfinite(value) else math.nan


def _blunder_document(blunder: Blunder) -> dict[str, Any]:
    parts = {"line": blunder.line and blunder.line._asdict(), "cost": blunder.cost._asdict()}
    return vars(blunder) | parts


def _habit_document(habit: Habit) -> dict[str, Any]:
    return vars(habit) | {
        "better": dict(habit.better),
        "line": habit.line and habit.line._asdict(),
        "each_time": habit.each_time._asdict(),
        "a_game": habit.a_game._asdict(),
        "example": {"seed": habit.example.seed, "step": habit.example.step},
    }
