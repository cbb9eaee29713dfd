"""Declares a sheet's columns, seats, state, piles and named formulas."""

import re
from dataclasses import replace

from ashdeck.core.errors import shown
from ashdeck.core.params import Choice, Param
from ashdeck.core.seats import PLAYERS
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell, Cell, no_such
from ashdeck.sheets.language.kinds import DECIMAL, NO_TABLE, TEXT, WHOLE
from ashdeck.sheets.language.names import (
    PLAYER,
    CodeColumn,
    NamedFormula,
    Names,
    PileRow,
    TableNames,
    VariableRow,
    signature,
)
from ashdeck.sheets.language.rulebook import Column, seat_param
from ashdeck.sheets.language.tables import ReadTable
from ashdeck.sheets.language.tokens import is_name
from ashdeck.sheets.language.values import SEATS, SheetValues
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised

_OWNED = re.compile(r"(?:([^.\[]*?)\s*\.\s*)?([^.\[]*?)\s*(?:\[([^\]]*)\])?")
_YES, _NO = ("yes", "y", "true", "1", "x", "是"), ("no", "n", "false", "0", "否")
_SEEN = ("all", "owner", "none")


def declare_tables(tables: list[ReadTable], names: Names, values: SheetValues) -> None:
    """Every column of numbers comes first, as the first version of the language has them."""
    for table in tables:
        rows = tuple(normalised(row["name"]) for row in table.rows)
        names.tables.append(TableNames(table.schema.name, rows, has_things=table.has_things))
        for param in table.schema.numbers.values():
            names.tables[-1].columns[param.name] = len(names.columns)
            kind = DECIMAL if param.is_real else WHOLE
            names.columns.append(Column(table.schema.name, param.name, kind))
    for table, known in zip(tables, names.tables, strict=True):
        for column in Choice("name", "", options=known.rows), *table.schema.columns:
            if isinstance(column, Choice) and is_name(column.name):
                known.columns[column.name] = len(names.columns)
                names.texts[len(names.columns)] = set(map(normalised, column.options))
                names.columns.append(Column(known.name, column.name, TEXT))
    if values.seats > 1:
        _declare_seats(tables, names, values)
    for index, param in enumerate(values.params):
        names.params[param.name] = index, DECIMAL if param.is_real else WHOLE


def _declare_seats(tables: list[ReadTable], names: Names, values: SheetValues) -> None:
    names.seats, names.seat_table = values.seats, names.table(PLAYERS)
    if names.seat_table is None:
        names.seat_table = len(names.tables)
        names.tables.append(TableNames(PLAYERS))
        return
    rows, heading = names.tables[names.seat_table].rows, values.declared[f"{PLAYERS}."]
    for seat in range(values.seats):
        cell, name = values.settings.get(SEATS[seat], heading._replace(text="")), seat_param(seat)
        chosen = normalised(cell.text) or rows[0]
        if chosen not in rows:
            values.report(cell, no_such("row of players named", chosen, rows, "Choose another."))
        values.declare(cell, name)
        values.numbers[name] = rows.index(chosen) if chosen in rows else 0
        param = Param(name, f"Seat {seat + 1}", 0, limits.MAX_TABLE_ROWS - 1)
        told = "Its row of the players table, from 0."
        values.params.insert(-1, replace(param, slider=(0, len(rows) - 1), help=told))


def declare_code(tables: list[ReadTable], names: Names, values: SheetValues) -> None:
    for table, known in zip(tables, names.tables, strict=False):
        for column in table.schema.columns:
            if not isinstance(column, Choice) or not (head := signature(column.name, bare=False)):
                continue
            heading = values.declared[f"{known.name}."]
            if not values.declare(heading, head[0], owner=f"{known.name}()"):
                continue
            firsts: dict[str, tuple[str, Cell]] = {}
            for row, cells in zip(table.rows, table.cells, strict=True):
                firsts.setdefault(row[column.name], (row["name"], cells[column.name]))
            sites = [
                names.site(f"the {head[0]} of {firsts[text][0]}", firsts[text][1])
                for text in column.options[1:]
            ]
            known.code[head[0]] = CodeColumn(head[1], len(names.columns), tuple(sites))
            names.columns.append(Column(known.name, column.name, WHOLE, column.options))


def _owned_name(cell: Cell, names: Names, values: SheetValues) -> tuple[int, str, str] | None:
    """The owner, the name, and what stands in square brackets."""
    found = _OWNED.fullmatch(normalised(cell.text))
    if not found or not (found[1] or found[3] is not None):
        name = values.declare(cell)
        return (NO_TABLE, name, "") if name else None
    values.has_new_forms, owner = True, NO_TABLE if found[1] is None else names.table(found[1])
    if found[1] == PLAYER and names.seats > 1:
        owner = names.seat_table
    if found[1] == PLAYER and owner is None:
        remedy = "Set players in the about sheet, from 2 to 8."
        values.report(cell, BadCell("Each seat has this, but there are no seats.", remedy))
        return None
    if owner is None:
        known = [table.name for table in names.tables]
        values.report(cell, no_such("table", found[1], known, "Add a sheet with that name."))
        return None
    prefix = "" if owner == NO_TABLE else PLAYER if owner == names.seat_table else found[1]
    name = values.declare(cell, found[2], owner=prefix)
    return (owner, name, "" if found[3] is None else found[3].strip() or "?") if name else None


def declare_state(tab: Tab, names: Names, values: SheetValues) -> None:
    places = 0
    for row in tab.cells():
        if not (owned := _owned_name(row["name"], names, values)):
            continue
        owner, name, brackets = owned
        length = int(brackets) if re.fullmatch(r"\d{1,9}", brackets) else 0
        places += length * (1 if owner == NO_TABLE else names.seats)
        if brackets and not (length and places <= limits.MAX_LIST_PLACES):
            remedy = (
                f"Write a number, as in board[9]. Lists hold {limits.MAX_LIST_PLACES:,} in all."
            )
            values.report(row["name"], BadCell(f"{name} has {shown(brackets)} places.", remedy))
            length, places = 1, 0
        if length and owner not in (NO_TABLE, names.seat_table):
            fault = BadCell("A thing cannot have a list.", "Give it a field for each place.")
            values.report(row["name"], fault)
        start = values.without_percent(row["start"], name) if values.is_classic else row["start"]
        if not start.text:
            values.findings.append(start.error(f"{name} has no start.", "Give it one, such as 0."))
        site = names.site(f"the start of {name}", start)
        flags = _flag(row["show"], True, values), _flag(row["track"], False, values)
        texts = row["label"].text or name, row["help"].text
        names.add_variable(VariableRow(name, owner, length, site, *flags, *texts))


def _flag(cell: Cell, default: bool, values: SheetValues) -> bool:
    word = normalised(cell.text).lower()
    if word and word not in (*_YES, *_NO):
        values.findings.append(cell.warning(f"{shown(cell.text)} is ignored.", "Write yes or no."))
    is_set = word in _YES or (default and word not in _NO)
    values.has_new_forms |= is_set != default
    return is_set


def declare_piles(tab: Tab, names: Names, values: SheetValues) -> None:
    refills = {}
    for row in tab.cells():
        values.has_new_forms = True
        if not (owned := _owned_name(row["name"], names, values)):
            continue
        owner, name, brackets = owned
        of, seen = normalised(row["of"].text) or name, normalised(row["seen"].text).lower() or "all"
        if (table := names.table(of)) is None:
            known = [table.name for table in names.tables]
            values.report(row["of"], no_such("table", of, known, "Name its things' table in of."))
            continue
        if brackets or owner not in (NO_TABLE, names.seat_table):
            remedy = "Give it a plain name, or player.NAME for one that each seat has."
            values.report(row["name"], BadCell(f"{row['name'].text} cannot be a pile.", remedy))
        if seen not in _SEEN:
            values.report(row["seen"], no_such("way to be seen called", seen, _SEEN, "Choose one."))
        if seen == "owner" and owner == NO_TABLE and names.seats > 1:
            remedy = f"Call it player.{name}, or write all or none."
            values.report(row["seen"], BadCell(f"{name} has no owner to see it.", remedy))
        if table == names.seat_table and row["start"].text:
            fault = BadCell("Seats cannot be made.", "Clear this, and move seats here in a rule.")
            values.report(row["start"], fault)
        sites = (names.site_if_filled(f"the {k} of {name}", row[k]) for k in ("start", "size"))
        names.pile_at[owner, name] = len(names.piles)
        refills[len(names.piles)] = row["refill"]
        names.piles.append(PileRow(table, owner != NO_TABLE, seen, *sites))
    for index, cell in refills.items():
        try:
            names.piles[index] = names.piles[index]._replace(refill=_refill(index, cell, names))
        except BadCell as fault:
            values.report(cell, fault)
    if names.seat_table is not None:
        names.pile_at.setdefault((NO_TABLE, PLAYERS), len(names.piles))
        names.piles.append(PileRow(names.seat_table))


def _refill(index: int, cell: Cell, names: Names) -> int | None:
    if not (typed := normalised(cell.text)):
        return None
    pile, name = names.piles[index], typed.removeprefix(f"{PLAYER}.")
    owners = [names.seat_table] if pile.is_for_each_seat else []
    owners += [NO_TABLE] if name == typed else []
    fitting = {
        known: at
        for owner in reversed(owners)
        for (table, known), at in names.pile_at.items()
        if table == owner and at != index and names.piles[at].table == pile.table
    }
    if name not in fitting:
        shared = "" if pile.is_for_each_seat or names.seats == 1 else " that the seats share"
        remedy = f"Name another pile of {names.tables[pile.table].name}{shared}."
        raise no_such("pile to refill it called", typed, fitting, remedy)
    return fitting[name]


def declare_formulas(tab: Tab, names: Names, values: SheetValues) -> None:
    """A fault here is a warning, since a workbook may keep notes in a sheet of this name."""
    for row in tab.cells():
        head = signature(normalised(row["name"].text))
        if not head or len(head[1]) > limits.MAX_ARGUMENTS or not row["formula"].text:
            remedy = (
                f"Give it a name such as total(pile), with at most {limits.MAX_ARGUMENTS} "
                "arguments, and a formula."
            )
            values.findings.append(row["name"].warning("This row is ignored.", remedy))
        elif first := values.declared.get(head[0]):
            message = f"This row is ignored: {first.sheet}!{first.address} has its name."
            values.findings.append(row["name"].warning(message, "Rename one."))
        elif values.declare(row["name"], head[0]):
            site = names.site(f"the formula {head[0]}", row["formula"])
            names.formulas[head[0]] = NamedFormula(head[1], site)
