"""Turns the six-section spec file of a built-in genre into a game."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic import Field

from ashdeck.core.digest import NAMED_KEYS
from ashdeck.core.documents import Document, parse_versioned
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.genres.genre import SPEC_VERSION
from ashdeck.genres.registry import genre

MAX_SCRIPT_ACTIONS = 10_000


class _SpecFile(Document):
    spec_version: int
    game: str
    id: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    seed: Any
    rng: dict[str, Any]
    strategy: Any
    naming: dict[str, str]
    state: dict[str, Any]
    rules: dict[str, list[dict[str, Any]]]
    params: dict[str, Any]
    invariant: list[str]


def game_from_spec_file(document: dict[str, Any], *, source: str) -> Game:
    file = parse_versioned(_SpecFile, document, "spec_version", SPEC_VERSION)
    simulator = genre(file.game)
    if file.rng != simulator.rng:
        raise InputError(
            f"rng is {shown(file.rng)}, but this game's generator is fixed. "
            f"Use {dict(simulator.rng)}."
        )
    spec = Spec(
        id=file.id,
        seed=file.seed,
        strategy=checked_strategy(file.strategy),
        params=file.params,
        tables={name: tuple(rows) for name, rows in file.rules.items()},
        naming=file.naming,
        invariants=tuple(file.invariant),
    )
    game = Game.create(simulator, spec, source=source)
    state_fields = game.simulator.state_spans(game.spec)
    checked_naming(file.naming, state_fields)
    # Only the names in `state` are read: its ranges follow from the values, and saving renews them.
    # A file that was edited may still name those of the genre's other simulator.
    _check_state_names("state", file.state, {**state_fields, **simulator.fullest().terms})
    return game


def checked_strategy(strategy: Any) -> str | tuple[str, ...]:
    if isinstance(strategy, str):
        return strategy
    is_script = isinstance(strategy, list) and all(isinstance(item, str) for item in strategy)
    if not is_script or not 1 <= len(strategy) <= MAX_SCRIPT_ACTIONS:
        raise InputError(
            f"strategy is {shown(strategy)}. Use a bot's name, or a list of 1 to "
            f"{MAX_SCRIPT_ACTIONS:,} action names."
        )
    return tuple(strategy)


def checked_naming(naming: Mapping[str, str], state_fields: Collection[str]) -> Mapping[str, str]:
    if set(naming) != set(NAMED_KEYS):
        raise InputError(
            f"naming has the keys {shown(', '.join(naming), 200)}. "
            f"Give it exactly these: {', '.join(NAMED_KEYS)}."
        )
    _check_state_names("naming", naming.values(), state_fields)
    return naming


def _check_state_names(section: str, names: Iterable[str], state_fields: Collection[str]) -> None:
    for name in names:
        if name not in state_fields:
            raise InputError(f"{section}: {unknown_name('state field', name, state_fields)}")
