"""Reads a rule sheet into a `Rulebook`, collecting a finding for every cell that is wrong."""

from collections.abc import Iterator
from dataclasses import replace

from ashdeck.core.errors import shown
from ashdeck.core.params import Param
from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import Spec
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets import limits
from ashdeck.sheets.findings import Cell, Finding, Lint, no_such
from ashdeck.sheets.language import declaring
from ashdeck.sheets.language.bot_settings import every_bot, read_bot_values
from ashdeck.sheets.language.checker import Checker, TooLarge
from ashdeck.sheets.language.kinds import NO_TABLE, WHOLE
from ashdeck.sheets.language.names import PLAYER, Names, VariableRow, signature
from ashdeck.sheets.language.numbers import default_slider
from ashdeck.sheets.language.program import Program
from ashdeck.sheets.language.rulebook import Rulebook, VariableText
from ashdeck.sheets.language.tables import read_tables
from ashdeck.sheets.language.triggers import Triggers
from ashdeck.sheets.language.values import read_values
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import with_failures_named

_DESCRIBING: tuple[str, ...] = "title", "summary", "kind"
_MOST_ROWS = {"rules": limits.MAX_RULES, "piles": limits.MAX_PILES}


def read_sheet(sheet: RuleSheet) -> tuple[Rulebook | None, list[Finding]]:
    """A cell that cannot be read is left out of the rulebook. None if the sheet is too large.

    A sheet is read as the first version of the language reads it, unless that meets anything new.
    """
    if oversized := list(_size_findings(sheet)):
        return None, [*sheet.notes, *oversized]
    try:
        reader = _Reader(sheet, is_classic=not sheet.tabs["piles"].rows)
        if (book := reader.rulebook()) is None:
            reader = _Reader(sheet, is_classic=False)
            book = reader.rulebook()
    except TooLarge as refusal:
        return None, [*sheet.notes, refusal.finding]
    return book, with_failures_named(sheet, reader.values.findings)


def _size_findings(sheet: RuleSheet) -> Iterator[Finding]:
    cells, tables = 0, sheet.tables
    for name, tab in sheet.tabs.items():
        is_table = any(tab is table for table in tables.values())
        most = limits.MAX_TABLE_ROWS if is_table else _MOST_ROWS.get(name, limits.MAX_ROWS)
        if len(tab.rows) > most:
            cell = tab.cell("", 0, tab.rows[most][0])
            message = f"This sheet has {len(tab.rows):,} rows; the limit is {most:,}."
            yield cell.error(message, "Merge or remove rows.")
    for count, tab in enumerate(tables.values(), 1):
        cells += len(tab.rows) * len(tab.columns)
        if count > limits.MAX_TABLES or cells > limits.MAX_TABLE_CELLS:
            most_text = f"{limits.MAX_TABLES} tables and {limits.MAX_TABLE_CELLS:,} cells"
            message = f"The tables are over their limit of {most_text}."
            yield tab.heading().error(message, "Remove what the rules do not use.")
            break
    if not sheet.tabs["rules"].rows:
        remedy = "Add a sheet called rules, with the columns trigger, condition and effect."
        if sheet.tabs["rules"].header_row:
            remedy = "Write the first under the headings, with a trigger such as start or turn."
        yield sheet.tabs["rules"].heading().error("There are no rules.", remedy)


class _Reader:
    def __init__(self, sheet: RuleSheet, *, is_classic: bool) -> None:
        self.sheet, self.names = sheet, Names()
        self.values = values = read_values(sheet, list(sheet.notes), is_classic=is_classic)
        self.tables = read_tables(sheet, values)
        self.triggers = Triggers(self.names, values)
        self.checker = Checker(self.names, is_classic=is_classic)
        self.checks = [row for row in sheet.tabs["invariant"].cells() if row["condition"].text]

    def _declare(self) -> None:
        names, values, tabs = self.names, self.values, self.sheet.tabs
        declaring.declare_tables(self.tables, names, values)
        declaring.declare_state(tabs["state"], names, values)
        declaring.declare_piles(tabs["piles"], names, values)
        self.triggers.read_rules(tabs["rules"])
        for number, row in enumerate(self.checks, 1):
            names.invariants.append(names.site(f"invariant {number}", row["condition"]))
        self.triggers.read_bots(tabs["bots"])
        declaring.declare_formulas(tabs["formulas"], names, values)
        declaring.declare_code(self.tables, names, values)
        values.has_new_forms |= bool(names.formulas)
        code = [site for t in names.tables for column in t.code.values() for site in column.sites]
        if (room := limits.MAX_RULES - len(self.triggers.texts)) < len(code):
            message = f"By here there are more than {limits.MAX_RULES:,} rules and cells of code."
            remedy = "Keep numbers in columns of their own, so that rows can share their code."
            raise TooLarge(names.sites[code[room]].cell.error(message, remedy))

    def rulebook(self) -> Rulebook | None:
        """None if it was read as classic, and is not."""
        names, values, checker = self.names, self.values, self.checker
        self._declare()
        about = self._about()
        if values.is_classic and values.has_new_forms:
            return None
        program = checker.program()
        is_named = program.named_rows or any(v.kind != WHOLE for v in program.variables if v.start)
        has_errors = not Lint.of([*values.findings, *checker.findings]).passed
        is_new = values.has_unread_seats if has_errors else is_named
        if values.is_classic and (checker.has_new_forms or is_new):
            return None
        if values.has_unread_seats:
            message = "players is ignored, since no rule speaks of seats."
            remedy = "Pass the turn in a rule, with player = other."
            values.findings.append(values.settings["players"].warning(message, remedy))
        values.findings += sorted(checker.findings, key=self._reading_order)
        values.findings += self._uncalled_findings()
        spec = Spec(
            id=(values.settings.get("id", Cell("", "", "")).text or self.sheet.name or "rules")[
                :MAX_NAME_LENGTH
            ],
            params=values.numbers,
            tables={table.schema.name: table.rows for table in self.tables},
            seed=values.seed,
            strategy=self._setting("strategy", "bot", every_bot(names.bots)),
            invariants=tuple(dict.fromkeys(row["condition"].text for row in self.checks)),
        )
        words = set(checker.inference.numbered("ending words"))
        book = Rulebook(
            program=program,
            spec=spec,
            about=about,
            params=tuple(self._fitted_to_tables(program)),
            variables=tuple(map(self._variable_text, names.variables)),
            tables=tuple(table.schema for table in self.tables),
            table_names=tuple(table.name for table in names.tables),
            columns=tuple(names.columns),
            named_rows=tuple(checker.inference.numbered("rows")),
            piles=_by_name(self.sheet.tabs["piles"]),
            formulas={
                typed: cells
                for typed, cells in _by_name(self.sheet.tabs["formulas"]).items()
                if (head := signature(typed)) and head[0] in names.formulas
            },
            actions=tuple(action.name for action in names.actions),
            arguments=tuple(action.rows[0].arguments for action in names.actions),
            routines=tuple(key.name for key in checker.inference.numbered("routines")),
            endings=tuple(checker.inference.numbered("endings")),
            has_only_score=words == {"end"},
            texts=tuple(checker.inference.numbered("texts")),
            rules=tuple(self.triggers.texts),
            invariants=tuple((row["condition"].text, row["note"].text) for row in self.checks),
            bots=self.triggers.bot_texts,
            sites=tuple(names.sites),
            code_cells={
                (index, row["name"]): cells[column.name]
                for index, column in enumerate(names.columns)
                for table in self.tables
                if column.code and table.schema.name == column.table
                for row, cells in zip(table.rows, table.cells, strict=True)
            },
            declared=values.declared,
            defaulted=frozenset(values.defaulted),
        )
        of_bots = read_bot_values(
            values, seats=program.seats, bots=names.bots, has_score=bool(book.score)
        )
        return replace(book, spec=replace(spec, bot_values=of_bots)) if of_bots else book

    def _reading_order(self, finding: Finding) -> tuple[int, int, str]:
        titles = [tab.title for tab in self.sheet.tabs.values()]
        row = finding.cell.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        return titles.index(finding.sheet), int(row), finding.cell

    def _uncalled_findings(self) -> Iterator[Finding]:
        names, called = self.names, self.checker.inference.numbered("routines")
        for sort, name, _ in self.checker.unused:
            if sort == "event":
                cell = self.triggers.texts[names.events[name][0].number].cell
                yield cell.warning(f"Nothing runs {name}.", f"Write {name}(…) in an effect.")
            else:
                remedy = "Use it in a rule, or remove it."
                yield self.values.declared[name].warning(f"{name} is never used.", remedy)
        run = {
            (key.arguments[0].table, key.name)
            for key in called
            if key.sort in ("effects", "values")
        }
        for index, table in enumerate(names.tables):
            for name, column in table.code.items():
                if column.sites and (index, name) not in run:
                    message = f"Nothing runs the column {names.columns[column.column].name}."
                    remedy = (
                        f"Write thing.{name}(…) in a rule, or take the brackets off its heading."
                    )
                    yield names.sites[column.sites[0]].cell.warning(message, remedy)

    def _variable_text(self, row: VariableRow) -> VariableText:
        owner = "" if row.owner == NO_TABLE else f"{self.names.tables[row.owner].name}."
        owner = f"{PLAYER}." if row.owner == self.names.seat_table else owner
        typed = f"{owner}{row.name}[{row.length}]" if row.length else owner + row.name
        typed = "" if row.start is None else typed
        return VariableText(row.name, typed, row.label, row.help, row.is_tracked)

    def _about(self) -> dict[str, str]:
        settings, seats = self.values.settings, self.names.seat_table
        about = {key: settings[key].text for key in _DESCRIBING if key in settings}
        rows = [row for row in self.names.variables if not row.length]
        known = [row.name for row in rows if row.owner in (NO_TABLE, seats)]
        known += [
            f"{row.name}_{n}"
            for row in rows
            if row.owner == seats
            for n in range(1, self.names.seats + 1)
        ]
        if score := self._setting("score", "state variable", known):
            about["score"] = score
        for key in "clock", "length":
            if key not in settings:
                continue
            typed = normalised(settings[key].text).removeprefix(f"{PLAYER}.")
            name = typed.partition("(")[0].strip() if key == "clock" else typed
            if name in (*known, "turn", "turns"):
                about[key], self.values.has_new_forms = typed, True
            else:  # it may be a note, such as 30 minutes
                fault = no_such("state variable", name, known, f"Clear the {key}.")
                message = f"{fault.message} The {key} is ignored."
                self.values.findings.append(settings[key].warning(message, fault.remedy))
        if seats is None or not self.names.tables[seats].rows:
            for cell in (cell for key, cell in settings.items() if key.startswith("seat ")):
                remedy = f"Set players, and add a table called {PLAYERS}."
                self.values.findings.append(cell.warning(f"{shown(cell.text)} is ignored.", remedy))
        return about

    def _setting(self, name: str, kind: str, known: list[str]) -> str | None:
        if not (cell := self.values.settings.get(name)):
            return None
        typed = normalised(cell.text)
        typed = typed if typed in known else typed.removeprefix(f"{PLAYER}.")
        if typed not in known:
            self.values.report(cell, no_such(kind, cell.text, known, f"Clear the {name}."))
        return typed

    def _fitted_to_tables(self, program: Program) -> list[Param]:
        """A parameter that picks a table's row gets a default slider that stays in the table."""
        values = self.values
        sizes = {table.name: len(table.rows) for table in self.names.tables}
        fitted: dict[int, tuple[int, int]] = {}
        for lookup in program.nodes.get("lookup", ()):
            row, first = lookup.args[0], 0
            if row.op == "-" and row.args[1].op == "number":  # as in hp[level - 1]
                row, first = row.args[0], row.args[1].value
            if row.op == "param" and first < limits.MAX_TABLE_ROWS:
                last = first + sizes[self.names.columns[lookup.value].table] - 1
                low, high = fitted.get(row.value, (first, last))
                fitted[row.value] = max(low, first), min(high, last)
        params = list(values.params)
        for index, (low, high) in fitted.items():
            param, value = params[index], values.numbers[params[index].name]
            is_default = param.slider == default_slider(value, value)
            if is_default and f"ranges.{param.name}" in values.defaulted and low <= value <= high:
                params[index] = replace(param, slider=(max(low, param.low), high))
        return params


def _by_name(tab: Tab) -> dict[str, dict[str, str]]:
    return {
        normalised(row["name"].text): {k: c.text for k, c in row.items() if c.text and k != "name"}
        for row in tab.cells()
    }
