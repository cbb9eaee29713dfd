"""What a sheet's designer calls each field of its state: a variable's label, or a pile's name."""

from ashdeck.core.seats import PLAYERS
from ashdeck.core.terms import Term
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.names import PLAYER
from ashdeck.sheets.positions import Position
from ashdeck.sheets.story import pile_words, short_label


def terms_of(position: Position) -> dict[str, Term]:
    """For the fields of `Position.view`."""
    book, program = position.book, position.program
    clock, unit = book.clock
    terms = {book.turns_name: Term("Turns")}
    for each in book.readings:
        label = each.metric.label
        is_timed = each.metric.name == clock and unit.lower() not in label.lower()
        terms[each.metric.name] = Term(label, unit if is_timed else "")
    for variable, text in zip(program.variables, book.variables, strict=True):
        if variable.length and variable.owner == NO_TABLE:
            terms[text.name] = _list_term(short_label(text), variable.length)
        elif variable.length:
            for seat in range(1, program.seats + 1):
                label = f"{short_label(text)}, seat {seat}"
                terms[f"{text.name}_{seat}"] = _list_term(label, variable.length)
    terms |= {pile.key: Term(pile_words(pile), "hidden") for pile in position.piles.values()}
    if program.seats > 1:
        terms |= {PLAYERS: Term("Seats in play"), PLAYER: Term("To act")}
    return terms


def _list_term(label: str, length: int) -> Term:
    return Term(label, places=lambda spec: [f"place {place}" for place in range(length)])
