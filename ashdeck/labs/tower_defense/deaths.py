"""Where on the map enemies die."""

from collections import Counter
from dataclasses import dataclass
from math import dist

from ashdeck.core.findings import Figure, Findings, Plot, Scale, bars_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.such_games import SuchGame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.genres.tower_defense.limits import CELL
from ashdeck.genres.tower_defense.maps import (
    Point,
    length_of,
    paths_of,
    point_along,
    slot_names,
    slot_points,
)
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import leaders
from ashdeck.labs.tower_defense.drivers import FELL, FOUGHT, LEAKS, Driver
from ashdeck.replays.occasions import Moves

_FIFTHS = ("0–20%", "20–40%", "40–60%", "60–80%", "80–100%")
_DISCS_ACROSS = 30
_KILLS = Scale("Share of kills", "percent")


@dataclass(frozen=True)
class Stretch:
    """A short piece of one path. Lengths and places are in cells."""

    path: str
    walked: float
    """From the path's start to the middle of the piece."""
    progress: float
    """The same, as a share of the path."""
    x: float
    y: float
    nearest_slot: str
    kills: int
    """The total over all games."""


@dataclass(frozen=True)
class Deaths:
    bot: str
    games: int
    wave: int
    """0 for all waves."""
    fought: int
    """The games that reached it."""
    leaks: int
    stretches: tuple[Stretch, ...]
    paths: dict[str, list[Point]]
    slots: dict[str, Point]

    @property
    def kills(self) -> int:
        return sum(stretch.kills for stretch in self.stretches)

    def to_frame(self) -> DataFrame:
        """One row for each piece of path."""
        return DataFrame(map(vars, self.stretches))

    def findings(self) -> Findings:
        fifths, slots = dict.fromkeys(_FIFTHS, 0), dict.fromkeys(self.slots, 0)
        for stretch in filter(lambda stretch: stretch.kills, self.stretches):
            fifths[_FIFTHS[min(int(5 * stretch.progress), 4)]] += stretch.kills
            slots[stretch.nearest_slot] += stretch.kills
        ended = max(1, self.kills + self.leaks)
        leaked = percent(self.leaks / ended)
        ends = [(n / ended, f"Killed at {name} of the way") for name, n in fifths.items()]
        ends.append((self.leaks / ended, "Leaked"))
        when = f" in wave {self.wave}" if self.wave else ""
        figures = [
            Figure("Leaked", leaked, f"of {counted(self.kills + self.leaks, 'enemy', 'enemies')}")
        ]
        sentence = f"The {self.bot} bot kills no enemy{when}."
        if not self.fought:
            sentence, figures = f"No game of {self.games:,} reaches wave {self.wave}.", []
        elif self.kills:
            near, near_share = leaders(slots, "kills")
            part, part_share = leaders(fifths, "enemies", ended)
            sentence = (
                f"Against the {self.bot} bot{when}, enemies die most near {and_list(near)}: "
                f"{near_share}. They fall most at {and_list(part)} of the way: {part_share}. "
                f"Of all enemies, {leaked} leak."
            )
            figures[:0] = [
                Figure("Most kills near", and_list(near), near_share),
                Figure("Deadliest part of the way", and_list(part), part_share),
            ]
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=(
                self._map(),
                bars_plot("How far enemies get", ends, Scale("Share of enemies", "percent")),
            ),
            table=DataFrame(
                {
                    "Nearest slot": name,
                    "Kills a game": round(kills / max(1, self.fought), 1),
                    "Share of kills": percent(kills / max(1, self.kills), 0),
                }
                for name, kills in sorted(slots.items(), key=lambda pair: -pair[1])
            ),
            replays=self._games(),
            method=(
                "The bot plays each seed to its end, and each kill is counted on the short piece "
                "of path where it fell. Enemies that others leave count too. A piece belongs to "
                "the nearest slot, whichever tower fired. Kills a game are over the games that "
                "reach the wave. If enemies all die at the start, the rest of the map goes unused; "
                "if many die at the very end, the level is close."
            ),
            games=self.games,
        )

    def _games(self) -> tuple[SuchGame, ...]:
        wave = (("wave", self.wave),) if self.wave else ()
        leak = Moves("an enemy leaks", field="leaks", leaving=wave)
        return (SuchGame("A leak", leak, self.games),) if self.leaks else ()

    def _map(self) -> Plot:
        """Pieces that lie together, as where two paths share a road, are one disc."""
        points = [point for corners in self.paths.values() for point in corners]
        side = (
            max(1, *(max(each) - min(each) for each in zip(*points, strict=True))) / _DISCS_ACROSS
        )
        discs: Counter[Point] = Counter()
        for stretch in sorted(self.stretches, key=lambda stretch: -stretch.kills):
            point = stretch.x, stretch.y
            discs[next((disc for disc in discs if dist(disc, point) < side), point)] += (
                stretch.kills
            )
        rows: list[tuple] = []
        for name, corners in self.paths.items():
            start = f"Start {name}" if len(self.paths) > 1 else "Start"
            rows += [("path", *corner, name, None) for corner in corners]
            rows += [("end", *corners[0], start, None), ("end", *corners[-1], "Base", None)]
        rows += [("place", *point, name, None) for name, point in self.slots.items()]
        rows += [("amount", *point, "", n / self.kills) for point, n in discs.items() if n]
        data = DataFrame(rows, columns=["part", "x", "y", "label", "value"])
        data = data[~(data.duplicated() & (data["part"] == "end"))].astype({"value": float})
        return Plot(
            "map", "Where enemies die", data, x=Scale("Across"), y=Scale("Down"), value=_KILLS
        )


def death_options(game: Game) -> tuple[Param, ...]:
    waves = game.spec.params["waveCount"]
    return (
        Param("wave", "Wave (0 for all)", 0, waves, default=0, help="0 counts all waves together."),
    )


@lab_study("deaths", "Where enemies die", "Where on the map do enemies die?", death_options)
def where_enemies_die(game: Game, sample: Sample, wave: int) -> Deaths:
    """Play with the game's bot, and count the kills on each piece of path."""
    driver = Driver(game)
    notes = driver.notes(sample)[max(wave - 1, 0) : wave or None]
    totals, size = notes.sum(axis=0).tolist(), driver.values.bin_size / CELL
    paths = paths_of(game.spec)
    slots = dict(zip(slot_names(game.spec), slot_points(game.spec), strict=True))
    firsts = [*driver.values.path_bin[: len(paths)].tolist(), len(totals) - FELL]
    stretches = []
    for n, (name, corners) in enumerate(paths.items()):
        length = length_of(corners)
        for piece, kills in enumerate(totals[FELL + firsts[n] : FELL + firsts[n + 1]]):
            if piece * size <= length:
                walked = min((piece + 0.5) * size, length)
                x, y = point_along(corners, walked)
                nearest = min(slots, key=lambda slot: dist(slots[slot], (x, y)), default="")
                stretches.append(
                    Stretch(name, walked, walked / (length or 1), x, y, nearest, kills)
                )
    fought, leaks = int(notes[0, FOUGHT]), sum(totals[LEAKS:FELL])
    return Deaths(game.bot, sample.seeds.count, wave, fought, leaks, tuple(stretches), paths, slots)
