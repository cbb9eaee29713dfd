"""How a study is declared. Its command, JSON, page and pin follow from that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.params import Choice, Param
from ashdeck.studies.flags import Flag

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds

Option = Param | Choice


@dataclass(frozen=True)
class Several:
    """A page's widget for a repeatable flag: any of `options`, where none means the usual ones."""

    name: str
    label: str
    options: tuple[str, ...]
    _: KW_ONLY
    default: tuple[str, ...] = ()
    scope: str = ""
    """Each scope remembers a choice of its own."""


PageField = Option | Several | Callable[[Mapping[str, Any]], Option | Several]
"""A function gets the values of the fields before it."""


class StudyResult(Protocol):
    """A frozen dataclass of plain values.

    It may also have `to_document()`, for JSON of its own, `counts` of the games played, and
    `played_by`, which says who played if the results are not just the first seat's.
    """

    def findings(self) -> Findings: ...

    def to_frame(self) -> DataFrame: ...


Found = TypeVar("Found", bound=StudyResult)


def no_options(game: "Game", path: str = "") -> tuple[Option, ...]:
    return ()


@dataclass(frozen=True)
class Study(Generic[Found]):
    name: str
    title: str
    question: str
    run: Callable[..., Found]
    """run(game, *, games=None, runner=None, **options). It calls `runner.report` as it goes."""
    options: Callable[["Game"], tuple[Option, ...]] = no_options
    """The keywords that depend on the game, each with its `default`. The lab sets them."""
    range_options: Callable[["Game", str], tuple[Option, ...]] = no_options
    """More options, which depend on the path that the option `along` names."""
    _: KW_ONLY
    samples: bool = True
    """False if the number of games changes nothing."""
    about: Flag | None = None
    """What the study's own command is given, such as GAME. None if only the lab runs it."""
    flags: tuple[Flag, ...] = ()
    judging: tuple[Flag, ...] = ()
    """More flags, which say how the sample is judged. --help lists them after its size."""
    review: Callable[[Mapping[str, Any]], Iterable[str]] = lambda typed: ()
    """Given a command's arguments as typed, it refuses a bad mix or yields warnings."""
    cautions: Callable[[Found], Iterable[str]] = lambda result: ()
    """What the command warns of after its answer, even beside JSON."""
    on_page: Mapping[str, Any] = field(default_factory=dict)
    """Where a page starts apart from the command on purpose: values, or functions of the game."""
    refusal: Callable[["Game"], str | None] = lambda game: None
    """Why it does not suit a game, in a plain sentence. Its page then does not offer it."""
    sizes: tuple[int, ...] = (100, 1000, 10_000, 100_000)
    """The numbers of games that its page offers, beside the function's own default."""
    page_fields: Callable[["Game"], tuple[PageField, ...]] | None = None
    """The page's widgets for its flags, by the flags' names, in place of a box for each flag."""

    @property
    def all_flags(self) -> dict[str, Flag]:
        return {flag.name: flag for flag in (*self.flags, *self.judging)}

    def page_default(self, name: str, game: "Game | None" = None) -> Any:
        """What a page's widget for a flag, or for "games", starts at."""
        if name in self.on_page:
            start = self.on_page[name]
            return start(game) if callable(start) else start
        if name == "games" and game:
            return game.default_games
        return self.all_flags[name].default

    def settled(self, game: "Game", given: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value in the designer's units: checked if given, else its default."""
        values = {name: flag.read(given.get(name)) for name, flag in self.all_flags.items()}
        values |= {o.name: option_value(o, given.get(o.name)) for o in self.options(game)}
        if "along" in values:
            ranges = self.range_options(game, values["along"])
            values |= {o.name: option_value(o, given.get(o.name)) for o in ranges}
        for name in given:
            if not values:
                raise InputError(f"The study {self.name} has no options. Leave out {shown(name)}.")
            if name not in values:
                raise unknown_name(f"{self.name} option", name, values)
        return values

    def ask(self, *about: Any, **arguments: Any) -> "Answer[Found]":
        result = self.run(*about, **arguments)
        arguments.pop("runner", None)  # it never changes a result
        return Answer(self, about, arguments, result)

    def ask_in_lab(
        self,
        game: "Game",
        given: Mapping[str, object],
        games: "int | Seeds | None",
        runner: "Runner | None",
    ) -> "Answer[Found]":
        from ashdeck.engine.seeds import Seeds

        seeds = None if games is None else Seeds.of(games, 1)
        return self.ask(game, **self.settled(game, given), games=seeds, runner=runner)


@dataclass(frozen=True)
class Answer(Generic[Found]):
    """A result with the very arguments that gave it, from which its command line is written."""

    study: Study[Found]
    about: tuple[Any, ...]
    arguments: Mapping[str, Any]
    result: Found

    @property
    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self.arguments.items() if name != "games"}

    def to_document(self) -> dict[str, Any]:
        if hasattr(self.result, "to_document"):
            return self.result.to_document()
        findings = self.result.findings()
        told = {key: getattr(findings, key) for key in ("sentence", "figures", "notes", "games")}
        asked = {"study": self.study.name, "options": self.options}
        return asked | told | {"rows": self.result.to_frame(), "result": self.result}


def option_value(option: Option, given: object = None) -> Any:
    if isinstance(option, Param):
        stored = option.default if given is None else option.to_stored(given)
        return None if stored is None else option.to_shown(stored)
    if given is not None and given not in option.options:
        raise unknown_name(f"value of {option.name} called", given, option.options)
    return option.default if given is None else given
