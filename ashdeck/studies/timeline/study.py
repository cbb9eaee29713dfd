"""The timeline study: on which day is the wall?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ashdeck.core.errors import unknown_name
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Endings
from ashdeck.machine.buffers import Array
from ashdeck.sheets.compiler.buffers import LOG_ENTRIES
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.following import suited_games
from ashdeck.studies.study import Study
from ashdeck.studies.timeline.clocks import Clock
from ashdeck.studies.timeline.measured import (
    Spread,
    TimedEnding,
    curve_of,
)
from ashdeck.studies.timeline.playing import Courses, Played, Watch, Watching
from ashdeck.studies.timeline.result import Timeline
from ashdeck.studies.timeline.subjects import events_named, readings_named, require_sheet
from ashdeck.studies.timeline.waits import counted_event, typical_game
from ashdeck.studies.tuning.endings import endings_of

DEFAULT_GAMES, MAX_GAMES = 500, 10_000
SCALES = ("auto", "linear", "log")
_INTERVALS, _MOST_CURVES = 240, 6

VARIABLE = Flag(
    "variable", "text", "The variable to follow. By default, the first tracked one.", metavar="NAME"
)
EVENT = Flag(
    "event", "texts", "An action, an on: event or a rule's note that ends a wait. Repeatable. "
    "By default, the actions that spend something.", metavar="NAME",
)  # fmt: skip
BY_ENDING = Flag("by_ending", "switch", "Draw a curve for each ending.", default=False)
KEEP_ENDED = Flag(
    "keep_ended", "switch", "Keep a game that has ended in the curve, at its last value.",
    default=False,
)  # fmt: skip
SCALE = Flag("scale", "word", "Of the variable's axis.", default="auto", metavar="|".join(SCALES))


def default_games(game: Game) -> int:
    return suited_games(game, DEFAULT_GAMES)


def timeline(
    game: Game,
    variable: str | None = None,
    *,
    event: str | Sequence[str] = (),
    by_ending: bool = BY_ENDING.default,
    keep_ended: bool = KEEP_ENDED.default,
    scale: str = SCALE.default,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
) -> Timeline:
    """Follow a rule sheet's variable along its clock, and find the longest waits between events.

    Args:
        game: A rule sheet, as tuned.
        variable: Any number variable. By default, the first that the sheet tracks.
        event: What ends a wait: one or more actions, `on:` events or rules' notes. By default,
            the actions that spend something.
        by_ending: A curve for each ending, in place of one for all games.
        keep_ended: A game that has ended stays in the curve, at its last value.
        scale: "auto", "linear" or "log", for the chart.
        games: A number of games, or `Seeds`. By default 500, or fewer for search; at most 10,000.
        runner: How the games are played.

    >>> import json, ashdeck
    >>> rules = [{"trigger": "turn", "effect": "gold += 1"}]
    >>> rules += [{"trigger": "turn", "condition": "gold % 7 = 0", "effect": "gold += 3"}]
    >>> sheet = {"spec_version": 1, "game": "rules", "state": {"gold": 0}, "rules": rules}
    >>> with open("saving.json", "w") as file:
    ...     json.dump(sheet | {"turnLimit": 30}, file)
    >>> ashdeck.timeline(ashdeck.load("saving.json"), "gold").longest_wait.median
    7.0
    """
    book, asked, runner = (
        require_sheet(game),
        Seeds.of(games, default_games(game)),
        runner or Runner(),
    )
    if scale not in SCALES:
        raise unknown_name("scale", scale, SCALES)
    readings, events = readings_named(book, variable), events_named(book, EVENT.read(event))
    seeds = asked.head(MAX_GAMES)

    def play(watch: Watch, is_last: bool = False) -> Courses:
        def progress(done: int, total: int) -> None:
            runner.report(seeds.count * (1 + is_last) - total + done, 2 * seeds.count)

        watch.play(game, seeds.array(0, 0))  # so that the runner never times the compiler
        task = Watching((game,), seeds, Played, watch)
        return replace(runner, progress=progress).run([task])[0].joined()

    # Every game is played twice: the first time only shows how far the clock runs.
    clock, watch, lengths, warnings = _working_clock(book, play)
    times = _times(lengths.courses)
    rules = tuple(sorted({rule for each in events for rule in each.rules}))
    readings = readings[:1] if by_ending else readings
    played = play(replace(watch, rules=rules, readings=readings, times=times), is_last=True)

    courses, longest = played.courses, played.waits[:, 0]
    has_begun = courses["start"][:, None] <= times
    going = has_begun & (courses["end"][:, None] >= times)
    endings = list(_endings(game, played, times))
    counted_in, curves = has_begun if keep_ended else going, {}
    for line, reading in enumerate(readings):
        groups: Any = {reading.metric.label: slice(None)}
        if by_ending:
            ranked = sorted(endings, key=lambda pair: -pair[0].games)[:_MOST_CURVES]
            groups = {ending.label: among for ending, among in ranked}
        for name, among in groups.items():
            curves[name] = curve_of(times, played.values[among, line], counted_in[among])
    name, label = (readings[0].metric.name, readings[0].metric.label) if readings else (None, "")
    if len(readings) > 1:
        name, _, label, *_ = book.variables[readings[0].variable]
    notes = [f"Played {MAX_GAMES:,} games, the most that a timeline takes."] * (asked != seeds)
    if by_ending and len(endings) > _MOST_CURVES:
        notes.append(f"Only the {_MOST_CURVES} commonest of {len(endings)} endings have a curve.")
    return Timeline(
        games=seeds.count,
        clock=clock,
        variable=name,
        label=label,
        times=times,
        going=tuple(going.sum(axis=0).tolist()),
        curves=curves,
        waiting=curve_of(times, played.waiting, going),
        longest_wait=Spread.of(longest["length"]),
        longest_wait_begins=Spread.of(longest["begins"]),
        cut_short=int(longest["is_cut_short"].sum()),
        typical=typical_game(game, played, events),
        game_ends=Spread.of(courses["end"]),
        events=tuple(counted_event(each, events, played) for each in events),
        endings=tuple(ending for ending, _ in endings),
        keep_ended=keep_ended,
        scale=scale,
        warnings=(*warnings, *_clock_warnings(clock, courses)),
        notes=tuple(notes),
    )


def _working_clock(book: Rulebook, play: Any) -> tuple[Clock, Watch, Courses, list[str]]:
    """The sheet's clock, forwards or else backwards. If it stands still, the turns."""
    name, unit = book.clock
    warnings = []
    for reading in (each for each in book.readings if each.metric.name == name):
        for direction in (1, -1) if reading.kind.is_number else ():
            watch = Watch(reading, direction)
            played = play(watch)
            if (played.courses["end"] > played.courses["start"]).any():
                variable = book.variables[reading.variable]
                return Clock.of(name, variable, unit, is_countdown=direction < 0), watch, played, []
            if not played.courses["setbacks"].any():
                break
        fault = "never moves" if reading.kind.is_number else "is not a number"
        warnings.append(
            f"The clock, {name}, {fault}, so time is counted in turns. Add to it in a rule, or "
            "name another clock in the about sheet."
        )
    return Clock(book.turns_name, "Turns", "turns"), Watch(None), play(Watch(None)), warnings


def _clock_warnings(clock: Clock, courses: Array) -> Iterator[str]:
    if games := np.count_nonzero(courses["setbacks"]):
        yield (
            f"The clock, {clock.name}, is set back in {counted(int(games), 'game')}. Time goes on "
            "from where it stood, so it is the time played, and not the clock's reading."
        )
    if games := np.count_nonzero(courses["unlogged"]):
        yield (
            f"In {counted(int(games), 'game')} a turn does more than {LOG_ENTRIES:,} things. Its "
            "later events are timed at its end, so waits there can seem longer than they are."
        )


def _times(courses: Array) -> tuple[float, ...]:
    """Evenly spread, and whole if the games' own are. A few very long games do not stretch them."""
    ends = np.sort(courses["end"])
    first, last = float(courses["start"].min()), float(ends[-1 - len(ends) // 100])
    last = float(ends[-1]) if ends[-1] / 2 - first / 2 <= 0.75 * (last - first) else last
    last = last if last > first else float(ends[-1])
    steps = np.arange(_INTERVALS + 1)
    times = np.clip(first + (last / _INTERVALS - first / _INTERVALS) * steps, first, last)
    times[-1] = last
    is_whole = not (ends % 1).any() and not (courses["start"] % 1).any()
    return tuple(np.unique(np.round(times) if is_whole else times).tolist())


def _endings(game: Game, played: Courses, times: Sequence[float]) -> Iterator[tuple[Any, Array]]:
    """Each that was met, with its games."""
    outcomes, names = played.outcomes, (None, *game.info.ending_names)
    for each in endings_of(
        game.info, Counts.of(outcomes), Endings.of(outcomes), CONFIDENCE.default
    ):
        if each.games:
            among = (outcomes.results == each.result) & (outcomes.endings == names.index(each.name))
            ends = np.sort(played.courses["end"][among])
            ended = tuple(np.searchsorted(ends, times, side="right").tolist())
            shares = each.share, each.low, each.high
            yield TimedEnding(each.label, each.games, *shares, Spread.of(ends), ended), among


TIMELINE = Study(
    "timeline",
    "Timeline",
    "How does a variable move over the game's clock, and on which day is the wall?",
    timeline,
    about=GAME,
    flags=(VARIABLE, EVENT, BY_ENDING, KEEP_ENDED, SCALE),
    on_page={"games": default_games},
)
