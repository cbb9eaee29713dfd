"""Writes what a stepped kernel notes of hidden things, so that `hiding` can redraw just those.

A thing's POOL is the hidden things that it could be taken for. Its SECRET says which seats do not
know which of its parts. Neither changes a game, and a kernel for batches keeps neither.
"""

from collections.abc import Sequence
from typing import Any

from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import BLIND, PILE, POOL, SECRET
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import Value
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.secrecy import Doubt

SEATS = 2**limits.MAX_PLAYERS - 1
_ROW_ORIGINS, _FIELD_PARTS = 7, 5
ROW_PART, _FIRST_FIELD = _ROW_ORIGINS * (SEATS + 1), (_ROW_ORIGINS + 1) * (SEATS + 1)
"""A SECRET has a bit for each seat, a number for where its row was drawn, and a bit a field."""


def row_parts(out: Frame) -> dict[int, int]:
    """By pile. Beyond the last number, a table's piles share it."""
    assert out.module.secrecy
    tables = {index: out.program.piles[index].table for index in out.module.secrecy.rows}
    ranks = {i: sum(at <= i and tables[at] == tables[i] for at in tables) for i in tables}
    return {index: min(rank, _ROW_ORIGINS) * (SEATS + 1) for index, rank in ranks.items()}


def field_part(out: Frame, index: int) -> int:
    """Beyond the last bit, a table's secret fields share it."""
    assert out.module.secrecy
    variables, secret = out.program.variables, out.module.secrecy.fields
    earlier = sum(at < index and variables[at].owner == variables[index].owner for at in secret)
    return _FIRST_FIELD << min(earlier, _FIELD_PARTS - 1)


def lay_piles(out: Frame) -> None:
    program = out.program
    for index in out.module.secrecy.hidden if out.module.secrecy else ():
        declared = program.piles[index]
        for seat in range(program.seats if declared.is_for_each_seat else 1):
            pile, blind = out.layout.piles[index] + seat, 2**program.seats - 1
            if declared.is_for_each_seat:
                out.link(pile, slots.OWNER).set(out.layout.first_seat + seat)
            if declared.seen == "owner":
                blind = blind - 2**seat if declared.is_for_each_seat else 0
            out.link(pile, BLIND).set(blind)


def note_made(out: Frame, table: int, thing: Any, home: Any) -> None:
    if out.module.secrecy and table != out.program.seat_table:
        out.link(thing, POOL).set(home)
        out.link(thing, SECRET).set(0)


def note_moved(out: Frame, thing: Value, source: Any, pile: Any) -> None:
    """Whoever sees the pile now knows it. From plain sight, it joins that pile's own pool."""
    if not out.module.secrecy:
        return
    with out.when(thing >= out.layout.first_row):  # a seat has other uses for these parts
        pool, secret = out.link(thing, POOL), out.link(thing, SECRET)
        pool.set(out.select(out.link(source, BLIND).get().equals(0), pile, pool.get()))
        seats = secret.get() & out.link(pile, BLIND).get()
        secret.set(out.select(seats.equals(0), 0, secret.get() & ~SEATS | seats))


def note_added(out: Frame, thing: Value, site: Sequence[Node]) -> None:
    secrecy = out.module.secrecy
    if secrecy and (doubt := secrecy.doubts.get(tuple(site))):
        pile = out.link(thing, PILE).get()
        for index, part in row_parts(out).items():
            size = out.program.seats if out.program.piles[index].is_for_each_seat else 1
            with out.when(~(pile - out.layout.piles[index]).is_outside(size)):
                _keep_secret(out, thing, part, doubt)


def note_started(out: Frame, thing: Value, index: int) -> None:
    if out.module.secrecy and index in out.module.secrecy.lucky_starts:
        _keep_secret(out, thing, field_part(out, index), Doubt.LUCK)


def note_set(out: Frame, thing: Any, place: Node, value: Node) -> None:
    secrecy = out.module.secrecy
    if not (secrecy and place.op == "field" and place.value in secrecy.fields):
        return
    part = field_part(out, place.value)
    if doubt := secrecy.doubts.get((place, value)):
        _keep_secret(out, thing, part, doubt)
    elif part < _FIRST_FIELD << _FIELD_PARTS - 1 and not any(
        node.op == "old" for node in value.walk()
    ):
        out.link(thing, SECRET).set(out.link(thing, SECRET).get() & ~part)


def _keep_secret(out: Frame, thing: Value, part: int, doubt: Doubt) -> None:
    seats, secret = out.link(out.link(thing, PILE).get(), BLIND).get(), out.link(thing, SECRET)
    if doubt == Doubt.PRIVATE:
        seats = seats & ((1 << out.at(slots.PLAYER).get() - out.layout.first_seat) ^ SEATS)
    with out.when(seats.differs(0)):
        secret.set(secret.get() | seats | part)
