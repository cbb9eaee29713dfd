"""The two protocols of a game: playing a batch of seeds and, optionally, stepping through one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.scene import Scene
from ashdeck.core.spec import FrozenDict, Spec


@dataclass(frozen=True)
class GateCase:
    """One game along the axis on which a game claims to vary."""

    label: str
    spec: Spec
    seed: int


class Span(NamedTuple):
    """The range of one state field. A list holds up to `items` values, each in that range."""

    low: int
    high: int
    items: int = 1


class Match(ABC):
    """One game in progress. Actions are short names, as in a spec's script."""

    @property
    @abstractmethod
    def result(self) -> Result | None:
        """None until the game ends."""

    @abstractmethod
    def legal_actions(self) -> list[str]: ...

    @abstractmethod
    def bot_action(self) -> str:
        """What the bot does next. This advances the bot's own random stream."""

    @abstractmethod
    def step(self, action: str) -> None: ...

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """The full state as JSON values, under the names of the spec's `state` section."""

    @abstractmethod
    def invariants(self) -> dict[str, bool]:
        """Whether each invariant that the spec lists holds now."""

    @abstractmethod
    def digest(self) -> dict[str, Any]: ...

    def describe(self, action: str) -> str:
        """What `action` would do now, in the game's own words."""
        return action

    def scene(self) -> Scene | None:
        return None


class Simulator(ABC):
    """A game's rules. It is picklable, and `play` may be called from several threads at once."""

    info: GameInfo
    default_games = 10_000
    """The size of a sample when the caller names none."""
    slow = False
    """True if curves should scan and bisect by default."""
    ready_made_bots: Mapping[str, str] = FrozenDict()
    """The bots that ashdeck brings to it, by name and description."""
    can_step = False
    can_script = False
    conservation: str | None = None
    """In a game with the standard digest, the invariant that it reports as `damageConserved`."""

    @abstractmethod
    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes: ...

    @abstractmethod
    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        """How one game ends, as JSON values."""

    @abstractmethod
    def document(self, spec: Spec) -> dict[str, Any]:
        """The spec as its file holds it."""

    def suited_to(self, spec: Spec) -> "Simulator":
        """Which of a game's simulators plays this spec, if it has a quick one and a full one."""
        return self

    @property
    def ready(self) -> bool:
        """False while the first game would have to wait for `prepare`."""
        return True

    def prepare(self, spec: Spec) -> None:  # noqa: B027
        """Compile, or start workers, so that the time of `play` is the time of playing."""

    def sample_size(self, spec: Spec, bot: str) -> int:
        """`default_games`, or fewer for a bot that thinks long."""
        return self.default_games

    def bot_warnings(self, spec: Spec, bot: str) -> list[str]:
        """What a designer should know before these bots play."""
        return []

    def check(self, spec: Spec) -> None:  # noqa: B027
        """Refuse what single limits cannot: values that are only wrong together."""

    def warnings(self, spec: Spec) -> list[str]:
        """What a designer should know about a spec that is allowed, but probably not meant."""
        return []

    def step_limit(self, spec: Spec) -> int | None:
        """The most actions that one game can take, if that is known."""
        return None

    def actions(self, spec: Spec) -> Sequence[str]:
        """Every action's name, in a game that can step."""
        return ()

    def state_spans(self, spec: Spec) -> dict[str, Span]:
        """The range of each state field, if declared. A list of names counts by their indices."""
        return {}

    def start(self, spec: Spec, bot: str, seed: int) -> Match:
        raise InputError(f"{self.info.title} plays whole games only, so it cannot be stepped.")

    def gate_cases(self, spec: Spec, size: int | None = None) -> list[GateCase]:
        """The games on the declared axis: `size` of them, or the game's usual number."""
        first = min(spec.seed, 2**31 - 1 - (size or 16))
        return [GateCase(f"seed {seed}", spec, seed) for seed in range(first, first + (size or 16))]
