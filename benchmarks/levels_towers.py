"""Tower defense beside the released commit, and at ten times the enemies or the towers."""

import time
from collections.abc import Iterator
from dataclasses import replace

import ashdeck
from ashdeck import Game, Seeds
from benchmarks.against import RELEASED, presets_against
from benchmarks.measures import Row

_MOST_SLOWER = 1.25
_MOST_GROWTH = 11.5
_ROUNDS, _TURN_SECONDS = 5, 0.1


def towers() -> Iterator[Row]:
    yield from presets_against(RELEASED, "tower-defense", ("base", "boss", "swarm"), _MOST_SLOWER)
    yield from growth()


def level(*, enemies: int, slots: int, hp: int, waves: int = 5, seconds: int = 30) -> Game:
    """The crossroads map, with every slot built on at once. A wave enters within `seconds`.

    A quarter each of its enemies split, fly, hide or are plain, and the towers are of all kinds.
    """
    game = ashdeck.load("tower-defense", preset="crossroads")
    kinds, towers = ("grunt", "slime", "bat", "shade"), game.spec.names("towers")
    groups = [
        {"name": f"{kind} {wave}", "wave": wave, "enemy": kind, "count": enemies // 4}
        | {"end": 100 * seconds}
        for wave in range(1, waves + 1)
        for kind in kinds
    ]
    # Each four are spread over the map, so that few towers have as much to do as many.
    spots = [
        {"name": f"spot {n}", "x": 55 + 50 * (n % 4) + n // 4 * 3, "y": 45 + (n * 23) % 60}
        for n in range(slots)
    ]
    values = {f"enemies.{kind}.hp": hp for kind in kinds}
    values |= {"waveCount": waves, "waveHpStep": 0, "startGold": 10**6, "startLives": 10**6}
    game = game.with_tables({"waves": [], "groups": groups, "spots": spots}).with_values(values)
    builds = [f"build {n} {towers[(n + n // 5) % len(towers)]}" for n in range(slots)]
    spec = replace(game.spec, strategy=(*builds, *["wave"] * waves))
    return game.with_spec(spec).with_bot("script")


def growth() -> Iterator[Row]:
    for who, hp in ("weak", 20), ("tough", 2000):
        full = level(enemies=1000, slots=40, hp=hp)
        few_enemies = level(enemies=100, slots=40, hp=hp)
        pairs = {
            "enemies, for ten times as long": (
                few_enemies,
                level(enemies=1000, slots=40, hp=hp, seconds=300),
            ),
            "enemies, ten times as dense": (few_enemies, full),
            "towers (4 to 40)": (level(enemies=1000, slots=4, hp=hp), full),
        }
        for what, pair in pairs.items():
            few, many = _seconds(*pair)
            measured = (
                f"{many / few:.1f}× the time ({1000 * few:.2f} to {1000 * many:.1f} ms a game)"
            )
            met = many <= _MOST_GROWTH * few
            yield Row(
                f"Ten times the {what}, {who} enemies", measured, f"at most {_MOST_GROWTH}×", met
            )
    largest = level(enemies=1000, slots=40, hp=20, waves=100).with_bot("skilled")
    crossroads = ashdeck.load("tower-defense", preset="crossroads")
    large, usual = _seconds(largest, crossroads)
    yield Row("100 waves of 1,000 enemies, 40 slots, skilled bot", f"{large:.2f} s a game")
    yield Row("Tower defense, crossroads, one core", f"{round(1 / usual, -2):,.0f} games/s")


def _seconds(*games: Game) -> list[float]:
    """The CPU time of one game of each. They take turns, and the shortest counts."""

    def timed(game: Game, count: int) -> float:
        started = time.process_time()
        outcomes = game.simulator.play(game.spec, game.bot, Seeds.sample(count).array())
        if outcomes.failures:
            raise SystemExit(outcomes.failures[0].message)
        return (time.process_time() - started) / count

    timed(games[0], 1)
    counts = [max(1, int(_TURN_SECONDS / timed(game, 2))) for game in games]
    rounds = [[timed(*each) for each in zip(games, counts, strict=True)] for _ in range(_ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]
