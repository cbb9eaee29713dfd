"""How a lab study is declared, so that one page and one command can run them all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param

if TYPE_CHECKING:
    from pandas import DataFrame

Option = Param | Choice


class StudyResult(Protocol):
    """A frozen dataclass of plain values."""

    def findings(self) -> Findings: ...

    def to_frame(self) -> "DataFrame": ...


def no_options(game: Game, path: str = "") -> tuple[Option, ...]:
    return ()


@dataclass(frozen=True)
class Study:
    name: str
    """As typed in `ashdeck lab GAME STUDY`."""
    title: str
    question: str
    run: Callable[..., StudyResult]
    """run(game, *, games=None, runner=None, **options). It calls `runner.report` as it goes."""
    options: Callable[[Game], tuple[Option, ...]] = no_options
    """The keyword options that a designer can set, each with its `default`."""
    range_options: Callable[[Game, str], tuple[Option, ...]] = no_options
    """More options, which depend on the path that the option `along` names."""
    samples: bool = True
    """False if the answer is exact, so that the number of games changes nothing."""

    def settled(self, game: Game, given: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value in the designer's units: checked if given, else its default."""
        values = {o.name: option_value(o, given.get(o.name)) for o in self.options(game)}
        if "along" in values:
            ranges = self.range_options(game, values["along"])
            values |= {o.name: option_value(o, given.get(o.name)) for o in ranges}
        for name in given:
            if not values:
                raise InputError(f"The study {self.name} has no options. Leave out {shown(name)}.")
            if name not in values:
                raise unknown_name(f"{self.name} option", name, values)
        return values


def stored_option(option: Param, given: object) -> int:
    """A study's own argument as a kernel takes it; None stands for the default."""
    return (option.default or 0) if given is None else option.to_stored(given)


def option_value(option: Option, given: object = None) -> Any:
    if isinstance(option, Param):
        stored = option.default if given is None else option.to_stored(given)
        return None if stored is None else option.to_shown(stored)
    if given is not None and given not in option.options:
        raise unknown_name(f"value of {option.name} called", given, option.options)
    return option.default if given is None else given
