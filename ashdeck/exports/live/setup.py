"""All that the page's JavaScript is told: the machine, the sliders, the measure and fixed words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.exports.live.question import Question
from ashdeck.exports.live.refusals import Refusals
from ashdeck.exports.live.sliders import Slider
from ashdeck.exports.wasm.sending import batch_machine, stepped_machine
from ashdeck.genres.genre import Genre
from ashdeck.machine.buffers import Array, words_of
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.packing import packed
from ashdeck.sheets.faults import FAULT_WORDS
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.sheets.simulator import rule_simulator, rulebook_of
from ashdeck.stats.means import FEW_GAMES
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.points import level_text
from ashdeck.studies.tuning.skill_axes import is_playouts, is_skill

_UNNAMED = {"value": "{value}", "pile": "a pile", "thing": "of a thing", "table": "its table"}


def setup_of(question: Question) -> dict[str, Any]:
    """The first call for a game compiles it, which takes some seconds."""
    game, measure, level = question.game, question.measure, question.threshold
    sliders = [Slider.of(game, path) for path in question.paths]
    refusals = Refusals(game, sliders)
    sent = _sent_game(game, sliders, list(refusals.extremes()))
    is_varied = not game.lineup.is_plain or any(is_skill(game, path) for path in question.paths)
    score, book = None if question.metric else score_measure(game), rulebook_of(game)
    return {
        "machine": batch_machine(sent, thinks=is_varied),
        "faults": book and _faults(book, stepped_machine(sent, thinks=is_varied)),
        "sliders": [each.to_document(game) | {"word": _word(sent, each)} for each in sliders],
        "refusals": refusals.to_document(),
        "seeds": vars(question.seeds),
        "measure": _measure(game, measure),
        "score": score and _measure(game, score),
        "threshold": level,
        "level": None if level is None else level_text(measure, level),
        "method": question.method,
        "thinks": thinks(game),
        "seats": [
            f"seat {seat}" + (f" ({player.bot})" if player.bot != game.bot else "")
            for seat, player in enumerate(game.lineup.players[1:], 2)
        ],
        "z": z_value(CONFIDENCE.default),
        "fewGames": FEW_GAMES,
    }


def _sent_game(game: Game, sliders: Sequence[Slider], extremes: Sequence[Game]) -> Game:
    """One whose machine serves every setting: the fuller kernel, and room for the most playouts."""
    simulator, sent = game.simulator, game
    if isinstance(simulator, Genre):
        sent = next((each for each in extremes if each.simulator is simulator.fullest()), game)
        for other in extremes if game.bot == SCRIPT_BOT else ():
            if not np.array_equal(simulator.script(other.spec), simulator.script(game.spec)):
                raise InputError(
                    f"{other.changes(since=game)[0].path} changes which actions there are, so the "
                    "script cannot follow its slider. Leave it out, or choose another bot."
                )
    most = {each.path: each.stops[-1] for each in sliders if is_playouts(game, each.path)}
    return sent.with_values(most)


def _word(game: Game, slider: Slider) -> int | None:
    """Where the slider's value lies among the packed values."""
    if is_skill(game, slider.path):
        return None

    def words(stored: int) -> Array:
        spec, simulator = slider.set_in(game, stored), game.simulator
        if isinstance(simulator, Genre):
            return words_of(simulator.underived(spec))
        return packed(rule_simulator(game).book, spec)

    [word] = np.flatnonzero(words(1) != words(2))
    return int(word)


def _measure(game: Game, measure: Measure) -> dict[str, Any]:
    names = [metric.name for metric in game.info.metrics]
    row = names.index(measure.metric) if measure.metric else 0
    reading = rule_simulator(game).measured[row] if rulebook_of(game) else None
    return vars(measure) | {
        "title": measure.title,
        "isWinRate": measure.is_win_rate,
        "row": row,
        "isReal": bool(reading and reading.kind.is_real),
    }


def _faults(book: Rulebook, machine: dict[str, Any]) -> dict[str, Any]:
    """A traced build, and the words for its faults. Rows with the same code share a site."""
    sites = [
        (f"{cell.sheet}!{cell.address}: ", owner, shown(cell.text, 120) if cell.text else "")
        for owner, cell in ((site.owner, site.cell) for site in book.sites)
    ]
    for routine, name in zip(book.program.routines, book.routines, strict=True):
        for formula in routine.formulas if routine.column is not None else ():
            sites[formula.site] = "", f"the {name} of a row", sites[formula.site][2]
    return {
        "machine": machine,
        "sites": sites,
        "problems": {
            int(fault): told.format(**_UNNAMED) for fault, (told, _) in FAULT_WORDS.items()
        },
        "words": [slots.FAULT, slots.FAULT_SITE, slots.FAULT_VALUE, slots.TURN_COUNT],
    }
