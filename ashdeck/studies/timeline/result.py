"""A timeline as a designer reads it."""

from dataclasses import asdict, dataclass
from typing import Any

from ashdeck.core.captions import shortened
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import abridged, and_list, percent, short_number
from ashdeck.studies.timeline.measured import Measured, Point, Spread, Wait

STILL_GOING = "Still going"
_FEWEST_GAMES, _MOST_ENDINGS, _NAMED_EVENTS = 10, 7, 8
_STANDS_OUT, _SCATTERED = 1.25, 1 / 3
_MOST_DRAWN = 1e308
METHOD = """\
The bot plays every game, and the variable is read after each step. At each time, the line is the \
median of the games and the band holds the middle 80% of them: it shows how players differ, and \
does not narrow with more games. A line stops where fewer than 10 games are left, or fewer than a \
tenth of a small sample.

A wait is the time from one counted event to the next, from the start to the first, or from the \
last to the game's end. An event is timed when its row has run. Unless you choose, the actions \
that subtract from a variable count, as purchases do.

The typical game is a real one: its longest wait is nearest to the median, both in length and in \
when it begins. Times are as the clock reads them, so day 2.5 is two and a half days from 0."""


@dataclass(frozen=True, kw_only=True)
class Timeline(Measured):
    def __str__(self) -> str:
        if wait := self._wall_wait:
            return (
                f"In a typical game the longest wait is {self.clock.length(wait.length)}, from "
                f"{self._moment(wait.begins)} to {self._moment(wait.ends)}. It ends with "
                f"{wait.ended_by}."
            )
        if not self.typical.waits:
            waits = "A typical game ends before its clock moves."
        elif self._has_events:
            longest = self.clock.length(self.typical.waits[0].length)
            waits = f"No wait stands out: a typical game's longest is {longest}."
        else:
            waits = "No counted event ever happens."
        return f"{self._course()} {waits}".strip()

    def _course(self) -> str:
        """The first curve, for as long as half of its games are in it."""
        for name, curve in self.curves.items():
            most = max((point.games for point in curve), default=0)
            if points := [point for point in self._sound(curve) if 2 * point.games >= most]:
                ends = {
                    p.time: f"{short_number(p.median)} at {self._moment(p.time)}" for p in points
                }
                told = dict.fromkeys([ends[points[0].time], ends[points[-1].time]])
                subject = name if name.startswith(self.label) else f"{self.label}, {name}"
                among = " among games still going" if points[-1].games < most else ""
                return f"{subject}: the median is {and_list(told)}{among}."
        return ""

    def to_frame(self) -> DataFrame:
        """One row for each curve and time."""
        rows = [(name, *vars(p).values()) for name, curve in self.curves.items() for p in curve]
        return DataFrame(rows, columns=["curve", "time", "games", "low", "median", "high"])

    def to_document(self) -> dict[str, Any]:
        return {"sentence": str(self)} | asdict(self)

    def findings(self) -> Findings:
        return Findings(
            sentence=str(self),
            figures=self._figures(),
            plots=tuple(filter(None, [self.variable_plot(), self.wait_plot(), self.going_plot()])),
            table=self.waits_frame() if self._wall_wait else self.endings_frame(),
            warnings=(*self.warnings, *self._doubts()),
            notes=(*self._readings(), *self.notes),
            method=METHOD,
            games=self.games,
        )

    def waits_frame(self) -> DataFrame:
        """The typical game's longest waits."""
        rows = [
            (self.clock.length(w.length), self._moment(w.begins), self._moment(w.ends), w.ended_by)
            for w in self.typical.waits
        ]
        heading = f"Longest waits, seed {self.typical.seed}"
        return DataFrame(rows, columns=[heading, "From", "To", "Ended by"])

    def events_frame(self) -> DataFrame:
        """The counted events."""
        rows = [(e.label, short_number(e.per_game), e.ends_longest) for e in self.events]
        rows += [("The game ends first", "", self.cut_short)] if self.cut_short else []
        told = [(label, times, percent(games / self.games)) for label, times, games in rows]
        return DataFrame(told, columns=["Event", "Times a game", "Ends the longest wait in"])

    def endings_frame(self) -> DataFrame:
        """How the games ended, and when."""
        rows = []
        for each in self.endings:
            share = f"{percent(each.share)} ({percent(each.low)} to {percent(each.high)})"
            when = self._moment(each.time.median), self._period(each.time)
            rows.append((each.label, each.games, share, *when))
        return DataFrame(rows, columns=["Ending", "Games", "Share", "Median", "Middle 80%"])

    def variable_plot(self) -> Plot | None:
        if not (rows := [(n, p) for n, curve in self.curves.items() for p in self._sound(curve)]):
            return None
        y = _scale(self.label, [point.median for _, point in rows], self.scale)
        data = self._band([point for _, point in rows])
        if list(self.curves) != [self.label]:
            data["series"] = [name for name, _ in rows]
        markers = self._wall()
        if self._thins_out and not self.keep_ended:
            markers += (Marker("x", self.game_ends.median / self._size, "Half have ended"),)
        among = "all games" if self.keep_ended else "the games still going"
        title = f"{self.label}: median and middle 80% of {among}"
        return Plot("step", title, data, x=self._across, y=y, markers=markers)

    def wait_plot(self) -> Plot | None:
        if not self._wall_wait or not (points := self._sound(self.waiting)):
            return None
        most = max(point.high for point in points)
        data = self._band(points, self.clock.suited_to(most)[1])
        title = "Length of the wait under way: median and middle 80%"
        y = Scale(f"Wait ({self.clock.title(most)})")
        return Plot("step", title, data, x=self._across, y=y)

    def going_plot(self) -> Plot:
        ended = zip(*(ending.ended for ending in self.endings), strict=True)
        lines = {STILL_GOING: tuple(self.games - sum(games) for games in ended)}
        ranked = sorted(self.endings, key=lambda ending: -ending.games)
        lines |= {ending.label: ending.ended for ending in ranked[:_MOST_ENDINGS]}
        if others := [ending.ended for ending in ranked[_MOST_ENDINGS:]]:
            lines["Other endings"] = tuple(map(sum, zip(*others, strict=True)))
        if ranked[0].label in self.curves:  # so that an ending has one colour in both charts
            lines[STILL_GOING] = lines.pop(STILL_GOING)
        rows = [
            (time / self._size, games / self.games, name)
            for name, line in lines.items()
            for time, games in zip(self.times, line, strict=True)
        ]
        data, y = DataFrame(rows, columns=["x", "y", "series"]), Scale("Games", "percent", (0, 1))
        return Plot("step", "Games still going, and how the rest ended", data, x=self._across, y=y)

    @property
    def _size(self) -> float:
        return self.clock.suited_to(self.times[-1])[1]

    @property
    def _across(self) -> Scale:
        title = self.clock.title(self.times[-1])
        title = title[:1].upper() + title[1:] + (" gone" if self.clock.is_countdown else "")
        first, last = self.times[0] / self._size, self.times[-1] / self._size
        return Scale(title, domain=(first, last) if first < last else None)

    @property
    def _is_even(self) -> bool:
        typical = self.typical
        # One or two waits have none to stand out from, and are told unless each is a single tick.
        is_single = typical.wait_count < 3 and typical.lasts != typical.wait_count
        mean = typical.lasts / typical.wait_count
        return not is_single and typical.waits[0].length <= _STANDS_OUT * mean

    @property
    def _wall_wait(self) -> Wait | None:
        waits = self.typical.waits
        return waits[0] if waits and self._has_events and not self._is_even else None

    @property
    def _has_events(self) -> bool:
        return any(event.per_game for event in self.events)

    @property
    def _thins_out(self) -> bool:
        return self.game_ends.median < self.times[-1]

    def _moment(self, time: float) -> str:
        return self.clock.moment(time, self.times[-1])

    def _period(self, spread: Spread) -> str:
        return self.clock.moments(spread.low, spread.high, self.times[-1])

    def _sound(self, curve: tuple[Point, ...]) -> list[Point]:
        return [p for p in curve if p.games >= min(_FEWEST_GAMES, self.games / 10)]

    def _band(self, points: list[Point], unit: float = 1) -> DataFrame:
        rows = [(p.time / self._size, p.median / unit, p.low / unit, p.high / unit) for p in points]
        return DataFrame(rows, columns=["x", "y", "low", "high"]).clip(-_MOST_DRAWN, _MOST_DRAWN)

    def _wall(self) -> tuple[Marker, ...]:
        if (wait := self._wall_wait) is None or wait.begins > self.times[-1]:
            return ()
        return (Marker("x", wait.begins / self._size, "Longest wait begins"),)

    def _figures(self) -> tuple[Figure, ...]:
        shown, longest = [], self.longest_wait
        for wait in self.typical.waits[:1]:
            lengths = self.clock.lengths(longest.low, longest.high)
            shown += [("Longest wait", self.clock.length(wait.length), lengths)]
        if wall := self._wall_wait:
            begins = self._period(self.longest_wait_begins)
            shown += [("It begins", self._moment(wall.begins), begins)]
        ends = self.game_ends
        shown += [("Half have ended by", self._moment(ends.median), self._period(ends))]
        return tuple(Figure(label, value, f"8 in 10: {span}") for label, value, span in shown)

    def _doubts(self) -> list[str]:
        begins, doubts = self.longest_wait_begins, []
        reach = self.game_ends.median - self.times[0]
        if self._wall_wait and begins.high - begins.low > _SCATTERED * reach:
            doubts.append(
                "There is no one wall: the longest wait begins at very different times in "
                f"different games ({self._period(begins)} in 8 of 10)."
            )
        if self._wall_wait and 4 * self.cut_short >= self.games:
            doubts.append(
                f"{percent(self.cut_short / self.games)} of games end during their longest wait, "
                "which could otherwise have been longer."
            )
        return doubts

    def _readings(self) -> list[str]:
        labels = [shortened(event.label, 40) for event in self.events]
        counts = f"Waits are between these events: {'; '.join(abridged(labels, _NAMED_EVENTS))}."
        advice = "" if self._wall_wait else " To look for a wall, count rarer ones."
        notes = [counts + advice * self._has_events] if labels else []
        if self.curves and self.game_ends.low < self.times[-1]:
            half = self._moment(self.game_ends.median)
            notes.append(
                f"Half of the games have ended by {half}, and each keeps its last value."
                if self.keep_ended
                else f"Half of the games have ended by {half}. The curve shows only those still "
                "going, so it can move just because others have dropped out."
            )
        return notes


def _scale(title: str, medians: list[float], scale: str) -> Scale:
    if scale == "auto":
        return Scale.suiting(title, medians)
    if scale == "linear" or max(medians) <= 0:
        return Scale(title)
    return Scale(
        f"{title} (log scale{', 0 or less not drawn' if min(medians) <= 0 else ''})", "log"
    )
