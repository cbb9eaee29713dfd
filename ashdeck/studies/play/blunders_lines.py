"""What a designer would edit to mend a move: its kind, and the line of the list that chose it."""

from dataclasses import replace
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from ashdeck.core.game import Game
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.native import Code
from ashdeck.replays.adviser import Adviser
from ashdeck.sheets.compiler.buffers import VARIABLES
from ashdeck.sheets.compiler.kernel import kernel_for
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.simulator import _told_line, rule_simulator, rulebook_of
from ashdeck.studies.play.moves_naming import Naming, SheetNaming

ANY_NUMBER = "…"


class Line(NamedTuple):
    """Of a sheet's priority list."""

    number: int
    """In that bot's list, from 1."""
    row: int
    """In the bots sheet."""
    text: str


class Kinds:
    """A move's name, less what differs from game to game, such as a place or a price."""

    def __init__(self, adviser: Adviser) -> None:
        match, self._is_sheet = adviser.match, isinstance(adviser.match, RuleMatch)
        naming: type[Naming] = SheetNaming
        if not self._is_sheet:
            from ashdeck.studies.play.moves_genres import NAMINGS, GenreNaming  # all seven

            naming = NAMINGS.get(match.machine.info.name, GenreNaming)
        self._naming = naming(match.machine, match.spec, match.buffer, match.values)

    def of(self, move: int) -> str:
        [name] = self._naming.names([move])
        if self._is_sheet and not name.is_whole_action:
            return f"{name.action}({name.thing or ANY_NUMBER})"
        return str(name)


class Lines:
    """The first seat's list, with each line compiled as a bot of its own, to be asked in turn."""

    def __init__(self, game: Game) -> None:
        self._game, book = game, rulebook_of(game)
        self._lines = book.bots.get(game.bot, ()) if book else ()

    def chooser_of(self, adviser: Adviser, move: int) -> Line | None:
        """None if no line chose the move that the bot is about to make: it came at random."""
        if not self._lines:
            return None
        book, state = rule_simulator(self._game).book, adviser.state
        lines = book.program.bots[list(book.bots).index(self._game.bot)]
        at = state.ctypes.data, adviser.outline.values.numbers.ctypes.data
        memory, header = adviser.memory.copy(), state[:VARIABLES].copy()
        for place, line in enumerate(lines):
            luck = memory[: adviser.outline.kept_memory].copy()
            answer = self._code.choose(*at, len(book.bots) + place, memory.ctypes.data)
            has_answered = adviser.result == PLAYING
            state[:VARIABLES] = header
            if has_answered and adviser.match.position.action_of(answer) == line.action:
                row = book.sites[line.condition.site].cell.address.lstrip(ascii_uppercase)
                found = Line(place + 1, int(row), _told_line(self._lines[place]))
                return found if answer == move else None
            if has_answered:  # at random, for a choice of which the line does not speak
                memory[: len(luck)] = luck
        return None

    @cached_property
    def _code(self) -> Code:
        book = rule_simulator(self._game).book
        lines = book.program.bots[list(book.bots).index(self._game.bot)]
        bots = (*book.program.bots, *((line,) for line in lines))
        return kernel_for(replace(book.program, bots=bots), stepped=True).code
