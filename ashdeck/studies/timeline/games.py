"""The games behind a timeline's tables."""

from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import AnyGame, Ended, SuchGame, extremes
from ashdeck.engine.seeds import Seeds
from ashdeck.replays.occasions import Fires
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.studies.timeline.result import Timeline
from ashdeck.studies.timeline.subjects import events_of


def of_waits(found: Timeline) -> list[SuchGame]:
    seed = Seeds.between(found.typical.seed, found.typical.seed)
    labels = (
        f"Where the typical game's wait of {length} ends, at {to}"
        for length, _, to, _ in found.waits_frame().itertuples(index=False)
    )
    return [
        SuchGame(label, AnyGame(), seed, row=row, step=wait.step)
        for row, (label, wait) in enumerate(zip(labels, found.typical.waits, strict=True))
    ]


def of_events(found: Timeline, game: Game) -> list[SuchGame]:
    known = events_of(rule_simulator(game).book)
    return [
        SuchGame(
            event.label,
            Fires(f"“{event.label}” happens", rules=known[event.name].rules),
            found.games,
            row=row,
        )
        for row, event in enumerate(found.events)
        if event.per_game and event.name in known
    ]


def of_endings(found: Timeline, game: Game) -> list[SuchGame]:
    info, clock = game.info, rule_simulator(game).book.clock[0]
    ways = {info.ending(result, "other"): Ended(result, "") for result in Result}
    ways |= {
        info.ending(r, name): Ended(r, name) for r in Result for name in ("", *info.ending_names)
    }
    is_timed = any(metric.name == clock for metric in info.metrics)
    return [
        *(
            SuchGame(ending.label, ways[ending.label], found.games, row=row)
            for row, ending in enumerate(found.endings)
        ),
        *(extremes(info, clock, found.games) if is_timed else ()),
    ]
