"""The built-in genres on one map."""

from collections.abc import Sequence

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.genres.presets import builtin, opening_preset
from ashdeck.genres.registry import GENRES
from ashdeck.studies.insight.distance import Distances, distances

_OPTIONAL = "merge"


def mapped_genres(*, merge: bool = False, tuned: Game | None = None) -> dict[str, Game]:
    """Each genre by its title, as the dashboard opens it. A tuning brings its own genre along."""
    return {
        entry.title: builtin(name, opening_preset(name))
        for name, entry in GENRES.items()
        if name != _OPTIONAL or merge or (tuned and tuned.info.name == name)
    }


def preset_notes(tuned: Game | None) -> list[str]:
    """A game of another preset is away from its genre before anything is tuned."""
    if tuned is None or tuned.info.name not in GENRES:
        return []
    mapped = builtin(tuned.info.name, opening_preset(tuned.info.name))
    if tuned.origin == mapped.spec:
        return []
    return [
        f"{mapped.info.title} stands on the map in its preset {mapped.preset}, so the move also "
        "counts what your starting point changes from that."
    ]


def genre_distance(
    *,
    merge: bool = False,
    tuned: Game | None = None,
    without: Sequence[str] = (),
    runner: Runner | None = None,
) -> Distances:
    """The distances between the six genres, and `merge` and a `tuned` game if they are added.

    `without` names features to turn off.
    """
    genres = mapped_genres(merge=merge, tuned=tuned)
    return distances(genres, tuned=tuned, without=without, runner=runner)
