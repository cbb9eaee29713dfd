"""How a game describes itself."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param, TableSchema

SCRIPT_BOT = "script"
SKILL_LEVELS = ("random", "casual", "skilled", "expert")
PLAIN_ENDINGS = {
    Result.WIN: "Won",
    Result.LOSS: "Lost",
    Result.DRAW: "Drawn",
    Result.TIMEOUT: "Out of time",
    Result.ERROR: "Failed to run",
}


@dataclass(frozen=True)
class Metric:
    """A number that every game reports."""

    name: str
    label: str
    help: str = ""


@dataclass(frozen=True)
class Mechanic:
    """One rule of the game, with what drives it and what guards it."""

    name: str
    help: str
    _: KW_ONLY
    fields: tuple[str, ...]
    """Parameter names, and table columns as table.column."""
    invariant: str
    random: bool = False


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    """The one declaration that pages, commands, validation and docs all read."""

    name: str
    title: str
    summary: str
    version: str
    """Moves whenever the same spec, bot and seed could give another outcome."""
    params: tuple[Param, ...]
    tables: tuple[TableSchema, ...] = ()
    bots: Mapping[str, str]
    """Name to description. A spec whose strategy is a script adds the bot `script`."""
    default_bot: str = "skilled"
    metrics: tuple[Metric, ...] = ()
    score: str | None = None
    """The metric by which strategies are ranked; higher is better."""
    length: str | None = None
    """The metric that says how long a game lasted."""
    margin: str | None = None
    """The metric that says how narrowly a game was won or lost; near zero is close."""
    axes: tuple[str, ...] = ()
    """The main slider, then its partner on the phase map."""
    endings: Mapping[Result, str] = field(default_factory=dict)
    mechanics: tuple[Mechanic, ...] = ()
    invariants: Mapping[str, str] = field(default_factory=dict)
    """Name to description of each check that a spec may list."""
    playable: bool = False
    """True if a person can sensibly play it action by action."""
    ending_names: tuple[str, ...] = ()
    """What a sheet calls its endings, as in lose "decked"."""
    seats: int = 1
    """Results are the first seat's."""
    seat_params: tuple[str, ...] = ()
    """For each seat, the parameter that holds its row of the `players` table, from 0."""
    has_only_score: bool = False
    """True if it can be neither won nor lost, so that its win rate says nothing."""

    def ending(self, result: Result, name: str | None = None) -> str:
        """Such as "Lost", or with one of `ending_names`, "Lost (decked)"."""
        words = self.endings.get(result, PLAIN_ENDINGS[result])
        if self.has_only_score and result == Result.DRAW:
            words = "Ended"
        elif self.seats > 1 and result in (Result.WIN, Result.LOSS):
            words = f"Seat 1 {words.lower()}"
        return f"{words} ({name})" if name else words

    def metric_label(self, name: str) -> str:
        return next((metric.label for metric in self.metrics if metric.name == name), name)
