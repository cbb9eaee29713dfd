"""Reads a rule sheet into a `Rulebook`, collecting a finding for every cell that is wrong."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ashdeck.core.errors import shown
from ashdeck.core.info import SCRIPT_BOT, Metric
from ashdeck.core.params import Param
from ashdeck.core.spec import Spec
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell, Cell, Finding, no_such
from ashdeck.sheets.language.formulas import Names, ParsedEffect, parse_effect, parse_expression
from ashdeck.sheets.language.program import (
    ALWAYS,
    START,
    TURN,
    Assignment,
    Formula,
    Priority,
    Program,
    Rule,
)
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, Rulebook, RuleText, Site
from ashdeck.sheets.language.slips import misreadings
from ashdeck.sheets.language.values import default_slider, read_values
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import with_failures_named

_TRIGGERS = {
    "start": START,
    "开始": START,
    "开局": START,
    "turn": TURN,
    "回合": TURN,
    "每回合": TURN,
}
_ACTION = re.compile(r"(?:action|动作|行动)\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)


def read_sheet(sheet: RuleSheet) -> tuple[Rulebook | None, list[Finding]]:
    """A cell that cannot be read is left out of the rulebook. None if the sheet is too large."""
    findings = list(sheet.notes)
    if oversized := list(_size_findings(sheet)):
        return None, findings + oversized
    book = _Reader(sheet, findings).rulebook()
    return book, with_failures_named(sheet, findings)


def _size_findings(sheet: RuleSheet) -> Iterator[Finding]:
    cells, tables = 0, sheet.tables
    for name, tab in sheet.tabs.items():
        most = limits.MAX_RULES if name == "rules" else limits.MAX_ROWS
        most = limits.MAX_TABLE_ROWS if name in tables else most
        if len(tab.rows) > most:
            cell = tab.cell("", 0, tab.rows[most][0])
            message = f"This sheet has {len(tab.rows):,} rows; the limit is {most:,}."
            yield cell.error(message, "Merge or remove rows.")
    for count, tab in enumerate(tables.values(), 1):
        cells += len(tab.rows) * len(tab.columns)
        if count > limits.MAX_TABLES or cells > limits.MAX_TABLE_CELLS:
            most_text = f"{limits.MAX_TABLES} tables and {limits.MAX_TABLE_CELLS:,} cells"
            message = f"The look-up tables are over their limit of {most_text}."
            yield tab.heading().error(message, "Remove what the rules do not use.")
            break
    if not sheet.tabs["rules"].rows:
        remedy = "Add a sheet called rules, with the columns trigger, condition and effect."
        yield sheet.tabs["rules"].heading().error("There are no rules.", remedy)


class _Reader:
    def __init__(self, sheet: RuleSheet, findings: list[Finding]) -> None:
        self.sheet, self.findings = sheet, findings
        self.values = read_values(sheet, findings)
        named = [(self.values.declare(row["name"]), row) for row in sheet.tabs["state"].cells()]
        self.state = {name: row for name, row in named if name}
        self.names = Names(
            [param.name for param in self.values.params],
            list(self.state),
            [(table.name, column) for table in self.values.schemas for column in table.numbers],
        )
        self.sites: list[Site] = []
        self.actions: list[str] = []
        self.texts: list[RuleText] = []
        self.bot_texts: dict[str, tuple[dict[str, str], ...]] = {}

    def rulebook(self) -> Rulebook:
        values = self.values
        initial = tuple(self._initial())
        rules = tuple(self._rules())
        checks = [row for row in self.sheet.tabs["invariant"].cells() if row["condition"].text]
        program = Program(
            params=len(values.params),
            columns=len(self.names.columns),
            actions=len(self.actions),
            initial=initial,
            rules=rules,
            invariants=tuple(
                self._formula(f"invariant {number}", row["condition"])
                for number, row in enumerate(checks, 1)
            ),
            bots=self._bots(),
        )
        about = {name: cell.text for name, cell in values.settings.items()}
        about["score"] = self._setting("score", "state variable", list(self.state)) or ""
        spec = Spec(
            id=(about.get("id") or self.sheet.name or "rules")[:MAX_NAME_LENGTH],
            params=values.numbers,
            tables=values.tables,
            seed=values.seed,
            strategy=self._setting("strategy", "bot", [*self.bot_texts, RANDOM_BOT_NAME]),
            invariants=tuple(dict.fromkeys(row["condition"].text for row in checks)),
        )
        return Rulebook(
            program=program,
            spec=spec,
            about={key: about[key] for key in ("title", "summary", "score") if about.get(key)},
            params=tuple(self._fitted_to_tables(program)),
            state=tuple(
                Metric(name, row["label"].text or name, row["help"].text)
                for name, row in self.state.items()
            ),
            tables=tuple(values.schemas),
            actions=tuple(self.actions),
            rules=tuple(self.texts),
            invariants=tuple((row["condition"].text, row["note"].text) for row in checks),
            bots=self.bot_texts,
            sites=tuple(self.sites),
            declared=values.declared,
            defaulted=frozenset(values.defaulted),
        )

    def _fitted_to_tables(self, program: Program) -> list[Param]:
        """A parameter that picks a table's row gets a default slider that stays in the table."""
        values = self.values
        fitted: dict[int, tuple[int, int]] = {}
        nodes = (node for formula in program.formulas() for node in formula.node.walk())
        for lookup in (node for node in nodes if node.op == "lookup"):
            row, first = lookup.args[0], 0
            if row.op == "-" and row.args[1].op == "number":  # as in hp[level - 1]
                row, first = row.args[0], row.args[1].value
            if row.op == "param" and first < limits.MAX_TABLE_ROWS:
                last = first + len(values.tables[self.names.columns[lookup.value][0]]) - 1
                low, high = fitted.get(row.value, (first, last))
                fitted[row.value] = max(low, first), min(high, last)
        params = list(values.params)
        for index, (low, high) in fitted.items():
            param, value = params[index], values.numbers[params[index].name]
            is_default = param.slider == default_slider(value, value)
            if is_default and f"ranges.{param.name}" in values.defaulted and low <= value <= high:
                params[index] = replace(param, slider=(max(low, param.low), high))
        return params

    def _setting(self, name: str, kind: str, known: list[str]) -> str | None:
        cell = self.values.settings.get(name)
        if cell and normalised(cell.text) not in known:
            self.values.report(cell, no_such(kind, cell.text, known, f"Clear the {name}."))
        return normalised(cell.text) if cell else None

    def _site(self, owner: str, cell: Cell) -> int:
        self.sites.append(Site(owner, cell))
        return len(self.sites) - 1

    def _formula(self, owner: str, cell: Cell) -> Formula:
        try:
            node = parse_expression(cell.text, self.names) if cell.text else ALWAYS
        except BadCell as fault:
            self.values.report(cell, fault)
            node = ALWAYS
        else:
            self.findings += misreadings(cell, is_effect=False)
        return Formula(node, self._site(owner, cell))

    def _initial(self) -> Iterator[Formula]:
        for index, (name, row) in enumerate(self.state.items()):
            cell = self.values.without_percent(row["start"], name)
            if not cell.text:
                self.findings.append(cell.error(f"{name} has no start.", "Give it one, such as 0."))
            formula = self._formula(f"the start of {name}", cell)
            later = [n.value for n in formula.node.walk() if n.op == "state" and n.value >= index]
            if later:
                message = f"{self.names.state[later[0]]} has no value yet."
                remedy = "Use parameters, and state variables from the rows above."
                self.findings.append(cell.error(message, remedy))
            yield formula

    def _trigger(self, cell: Cell) -> tuple[int, str]:
        text = normalised(cell.text)
        if text.lower() in _TRIGGERS:
            trigger = _TRIGGERS[text.lower()]
            return trigger, "start" if trigger == START else "turn"
        match = _ACTION.fullmatch(text)
        if match and 0 < len(match[1]) <= MAX_NAME_LENGTH and match[1].isprintable():
            if match[1] not in self.actions:
                self.actions.append(match[1])
            return self.actions.index(match[1]), f"action:{match[1]}"
        known = ["start", "turn", *(f"action:{action}" for action in self.actions)]
        fault = no_such("trigger", text, known, "Write start, turn or action:NAME.")
        self.values.report(cell, fault)
        return TURN, "turn"

    def _rules(self) -> Iterator[Rule]:
        tab = self.sheet.tabs["rules"]
        for number, (text, _, effect_text, _) in tab.above:
            typed = normalised(text)
            if effect_text and (typed.lower() in _TRIGGERS or _ACTION.fullmatch(typed)):
                message = "This rule is above the headings, so it is not read."
                self.findings.append(tab.cell(text, 0, number).warning(message, "Move it down."))
        for row in tab.cells():
            cell, condition, effect_cell = row["trigger"], row["condition"], row["effect"]
            if not (cell.text or condition.text or effect_cell.text):
                continue
            if not cell.text and self.texts:
                cell = cell._replace(text=self.texts[-1].trigger)
                message = f"The trigger is empty, so it is taken to be {cell.text}, as above."
                self.findings.append(cell.warning(message, "Fill it in."))
            trigger, trigger_text = self._trigger(cell)
            number = len(self.texts) + 1
            texts = trigger_text, condition.text, effect_cell.text, row["note"].text
            self.texts.append(RuleText(number, cell, *texts))
            formula = self._formula(f"rule {number}", condition)
            site = self._site(f"rule {number}", effect_cell)
            effect = self._effect(effect_cell, may_be_empty=trigger >= 0)
            changes = (Assignment(at, Formula(node, site)) for at, node in effect.assignments)
            yield Rule(trigger, formula, tuple(changes), effect.ending)

    def _effect(self, cell: Cell, *, may_be_empty: bool) -> ParsedEffect:
        try:
            effect = parse_effect(cell.text, self.names)
        except BadCell as fault:
            self.values.report(cell, fault)
            return ParsedEffect((), None, False)
        self.findings += misreadings(cell, is_effect=True)
        if effect.has_dead_end:
            message = "What follows win, lose or draw never runs."
            self.findings.append(cell.warning(message, "Put the ending last."))
        if not (effect.assignments or effect.ending or may_be_empty):
            self.findings.append(cell.warning("This rule has no effect.", "Add one, or remove it."))
        return effect

    def _bots(self) -> tuple[tuple[Priority, ...], ...]:
        bots: dict[str, list[Priority]] = {}
        name = ""
        for row in self.sheet.tabs["bots"].cells():
            if not (row["bot"].text or row["action"].text or row["condition"].text):
                continue
            name = normalised(row["bot"].text) or name
            action = normalised(row["action"].text)
            action = match[1] if (match := _ACTION.fullmatch(action)) else action
            condition = self._formula(f"bot {name}", row["condition"])
            if name in ("", RANDOM_BOT_NAME, SCRIPT_BOT) or len(name) > MAX_NAME_LENGTH:
                remedy = "Give it a short name other than random and script, which are built in."
                self.findings.append(row["bot"].error(f"A bot is called {shown(name)}.", remedy))
            elif action not in self.actions:
                remedy = "Add a rule whose trigger is action: and that name."
                self.values.report(row["action"], no_such("action", action, self.actions, remedy))
            else:
                bots.setdefault(name, []).append(Priority(self.actions.index(action), condition))
                line = {key: row[key].text for key in ("condition", "note") if row[key].text}
                self.bot_texts[name] = (*self.bot_texts.get(name, ()), {"action": action} | line)
        return tuple(tuple(lines) for lines in bots.values())
