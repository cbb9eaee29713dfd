"""The ten whole numbers by which genres are compared. Each is counted or measured, none typed."""

import threading
from dataclasses import dataclass
from typing import cast

from cachetools import LRUCache

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import choices_text
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.machine.buffers import Array
from ashdeck.machine.machine import Machine
from ashdeck.stats.dominance import log_millibits
from ashdeck.studies.following import plainly_played
from ashdeck.studies.insight.strategies import score_matrix
from ashdeck.studies.measures.measure import WIN_RATE
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.sweep import sweep

SAMPLE = Seeds.sample(100)
_SLIDER_POINTS = 33


@dataclass(frozen=True)
class Feature:
    name: str
    label: str
    meaning: str
    source: str
    """How it is got."""
    unit: str = ""
    """Blank for a count; "bits" and "share" are held in thousandths."""

    def text(self, value: int) -> str:
        if self.unit == "share":
            return f"{value / 10:g}%"
        return choices_text(value) if self.unit == "bits" else f"{value:,}"


_ON = f"on {SAMPLE.count} seeds"
# fmt: off
FEATURES = (
    Feature("mechanics", "Mechanics", "How many rules there are to learn.",
            "Counted: the mechanics that the genre declares."),
    Feature("state_fields", "Things tracked", "How many things the game keeps track of.",
            "Counted: the fields in the spec's state section."),
    Feature("depth", "Most moves", "The most decisions that one game can hold.",
            "Counted: the game's limit on actions, from its spec."),
    Feature("strategy_space", "Ways to play", "At most how many ways there are to play one game.",
            "Counted: the number of actions, to the power of the most moves.", "bits"),
    Feature("state_space", "Positions", "At most how many positions the game could be in.",
            "Counted: the ranges of the things tracked, multiplied together.", "bits"),
    Feature("random_mechanics", "Mechanics with luck", "How many of the rules involve luck.",
            "Counted: the declared mechanics that draw random numbers."),
    Feature("entropy", "Variety of outcomes",
            "Endings and scores are as varied as this many equally likely ones.",
            f"Measured: from the entropy of the outcomes of all the bots {_ON}.", "bits"),
    Feature("non_dominated", "Bots not dominated",
            "A bot is dominated if another never does worse, and sometimes does better.",
            f"Measured: the share of the bots that no other dominates {_ON}.", "share"),
    Feature("band", "Transition band", "How gently the game tips from won to lost.",
            f"Measured: the share of the main slider where 10% to 90% are won, {_ON}.", "share"),
    Feature("mean_steps", "Average moves", "How long a typical game runs.",
            f"Measured: the actions that the default bot takes in a game, {_ON}."),
)
# fmt: on

_KNOWN: LRUCache[str, tuple[int, ...]] = LRUCache(256)
_KNOWN_LOCK = threading.Lock()


def has_features(game: Game) -> bool:
    """Only a built-in genre declares mechanics and the ranges of its state."""
    return bool(game.info.mechanics)


def features_of(game: Game, *, runner: Runner | None = None) -> tuple[int, ...]:
    """A value for each of FEATURES. The bot and its values make no difference."""
    genre, spec, runner = cast(Machine, game.simulator), game.spec, runner or Runner()
    if not has_features(game):
        raise InputError(
            f"{game.info.title} declares no mechanics and no ranges of its state, so it has no "
            "place among the genres. Choose a built-in game, or a spec of one."
        )
    game = plainly_played(game)
    with _KNOWN_LOCK:
        known = _KNOWN.get(game.fingerprint) if runner.cache else None
    if known:
        return known

    spans, depth = genre.state_spans(spec).values(), genre.step_limit(spec)
    matrix = score_matrix(game, list(game.info.bots), games=SAMPLE, runner=runner)
    axis = Axis.of(game, None, points=_SLIDER_POINTS)
    points = sweep(game, axis, games=SAMPLE, metric=WIN_RATE, runner=runner).points
    found = {
        "mechanics": len(game.info.mechanics),
        "state_fields": len(spans),
        "depth": depth,
        "strategy_space": depth * log_millibits(len(genre.actions(spec))),
        "state_space": sum(s.items * log_millibits(int(s.high - s.low + 1)) for s in spans),
        "random_mechanics": sum(mechanic.random for mechanic in game.info.mechanics),
        "entropy": matrix.entropy,
        "non_dominated": 1000 * len(matrix.non_dominated) // len(matrix.strategies),
        "band": 1000 * sum(point.in_transition for point in points) // len(points),
        "mean_steps": total_steps(game, SAMPLE.array()) // SAMPLE.count,
    }
    values = tuple(int(found[feature.name]) for feature in FEATURES)
    with _KNOWN_LOCK:
        _KNOWN[game.fingerprint] = values
    return values


def total_steps(game: Game, seeds: Array) -> int:
    """The actions taken in all these games."""
    machine = cast(Machine, game.simulator)
    batch = machine.new_batch(game.spec, game.bot, seeds)
    return machine.kernel.play(*machine.buffers(game.spec), batch)
