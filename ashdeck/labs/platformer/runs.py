"""What the platformer's studies share: values, practice courses and sample scripts."""

from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.platformer.genre import GENRE
from ashdeck.genres.platformer.kernel import MAX_FRAMES
from ashdeck.genres.platformer.plan import planned_presses

MAX_SCRIPTS = 2000
_WIDEST_MISS = 12


def values_of(game: Game, **stored: int) -> Any:
    """The kernel's values for the game, with some parameters replaced by stored integers."""
    shown = {name: game.param(name).to_shown(value) for name, value in stored.items()}
    return GENRE.pack(game.with_values(shown).spec)


def values_with_jumps(game: Game) -> Any:
    values = values_of(game)
    if not planned_presses(values):
        raise InputError(
            "This level needs no jump, so there is no timing to study. "
            "Give a row of platforms a wider gap or a greater height."
        )
    return values


def course(game: Game, *, gap: int, height: int, width: int, **stored: int) -> Any:
    """Values with the game's physics, on a course of a runway and one platform."""
    row = {"name": "far side", "gap": gap, "width": width, "height": height}
    return values_of(game.with_tables({"platforms": [row]}), frameLimit=MAX_FRAMES, **stored)


def sample_scripts(values: Any, seeds: Seeds) -> tuple[list[list[int]], tuple[str, ...]]:
    """Lists of press frames, and a note if the sample was cut to its budget.

    Each is the flawless run, mistimed by its own amount; half also hold stray presses.
    """
    planned = list(planned_presses(values).values())
    length = min(values.frame_limit, values.right[values.platforms_rows] // values.run_speed)
    scripts = []
    for seed in seeds.head(MAX_SCRIPTS).array().tolist():
        style, *draws = Seeds.sample(2 * len(planned) + 2, stream=seed).array().tolist()
        reach, has_strays = divmod(style % (2 * _WIDEST_MISS + 2), 2)
        frames = {max(0, frame + draws.pop() % (2 * reach + 1) - reach) for frame in planned}
        scripts.append(sorted(frames | {draw % int(length) for draw in draws if has_strays}))
    cut = f"Played {MAX_SCRIPTS:,} of the {seeds.count:,} scripts asked for, which is the budget."
    return scripts, (cut,) if seeds.count > MAX_SCRIPTS else ()


def milliseconds(frames: int, frame_rate: int) -> float:
    return round(1000 * frames / frame_rate, 1)
