"""The built-in genres on one map."""

from collections.abc import Mapping, Sequence
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.genres.presets import builtin, opening_preset
from ashdeck.genres.registry import GENRES
from ashdeck.studies.flags import Flag
from ashdeck.studies.insight.distance import Distances, distances
from ashdeck.studies.study import Study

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
    """Measure how far apart the six genres are.

    Args:
        merge: Add the merge game.
        tuned: Add this tuning of a built-in game.
        without: The names of features to turn off.
        runner: How the games are played.

    >>> import ashdeck
    >>> found = ashdeck.genre_distance()
    >>> found.between(*found.farthest)
    1000
    """
    genres = mapped_genres(merge=merge, tuned=tuned)
    return distances(genres, tuned=tuned, without=without, runner=runner)


def _review(typed: Mapping[str, Any]) -> list[str]:
    if typed["game"] is None and (typed["values"] or typed["preset"] or typed["bot"]):
        raise InputError("--set, --preset and --bot need a game. Name one, such as deckbuilder.")
    return []


DISTANCE = Study(
    "distance",
    "Genres",
    "How alike are the genres?",
    lambda game, **options: genre_distance(tuned=game, **options),
    samples=False,
    about=Flag("game", "game", "A built-in game or a spec to add, as tuned.", positional=True),
    flags=(
        Flag("merge", "switch", "Add the merge game.", default=False),
        Flag("without", "texts", "Turn a feature off. Repeatable.", metavar="FEATURE"),
    ),
    review=_review,
    cautions=lambda result: result.findings().warnings,
)
