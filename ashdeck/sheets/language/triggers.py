"""Sorts the rows of the rules sheet by their triggers, and the lines of bots by their actions."""

import contextlib
import re

from ashdeck.core.errors import shown
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets.findings import BadCell, Cell, no_such
from ashdeck.sheets.language.names import ActionRows, BotLine, Names, RuleRow, signature
from ashdeck.sheets.language.parser import Tree, parse_formula
from ashdeck.sheets.language.program import EVENT, START, TURN
from ashdeck.sheets.language.rulebook import RANDOM_BOT_NAME, RuleText
from ashdeck.sheets.language.tokens import is_name
from ashdeck.sheets.language.values import SheetValues
from ashdeck.sheets.limits import MAX_ARGUMENTS
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised

_PLAIN = dict.fromkeys(("start", "开始", "开局"), START)
_PLAIN |= dict.fromkeys(("turn", "回合", "每回合"), TURN)
_PREFIXES = {"action": "action", "动作": "action", "行动": "action", "on": "on", "事件": "on"}
_PREFIXES |= {"choice": "choice", "选择": "choice"}
_PREFIXED = re.compile(rf"({'|'.join(_PREFIXES)})\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)


class Triggers:
    def __init__(self, names: Names, values: SheetValues) -> None:
        self.names, self.values = names, values
        self.texts: list[RuleText] = []
        self.bot_texts: dict[str, tuple[dict[str, str], ...]] = {}
        self._actions: dict[str, int] = {}

    def read_rules(self, tab: Tab) -> None:
        warn = self.values.findings.append
        for number, (text, _, effect_text, _) in tab.above:
            typed = normalised(text)
            if effect_text and (typed.lower() in _PLAIN or _PREFIXED.fullmatch(typed)):
                message = "This rule is above the headings, so it is not read."
                warn(tab.cell(text, 0, number).warning(message, "Move it down."))
        for row in tab.cells():
            cell, condition, effect = row["trigger"], row["condition"], row["effect"]
            if not (cell.text or condition.text or effect.text):
                continue
            if not cell.text and self.texts:
                cell = cell._replace(text=self.texts[-1].trigger)
                message = f"The trigger is empty, so it is taken to be {cell.text}, as above."
                warn(cell.warning(message, "Fill it in."))
            number = len(self.texts) + 1
            sites = [self.names.site(f"rule {number}", part) for part in (condition, effect)]
            rule = RuleRow(number - 1, TURN, (), *sites)
            try:
                trigger = self._file(rule, cell)
            except BadCell as fault:
                self.values.report(cell, fault)
                trigger = "turn"
            texts = trigger, condition.text, effect.text, row["note"].text
            self.texts.append(RuleText(number, cell, *texts))

    def _file(self, rule: RuleRow, cell: Cell) -> str:
        """Put the rule with the others of its trigger, and return that in its plain form."""
        text = normalised(cell.text)
        if text.lower() in _PLAIN:
            self.names.rules.append(rule._replace(trigger=_PLAIN[text.lower()]))
            return "start" if _PLAIN[text.lower()] == START else "turn"
        if not (match := _PREFIXED.fullmatch(text)) or not match[2]:
            known = ["start", "turn", *dict.fromkeys(text.trigger for text in self.texts)]
            remedy = "Write start, turn, action:NAME, choice:NAME or on:NAME."
            raise no_such("trigger", text, dict.fromkeys(known), remedy)
        prefix = _PREFIXES[match[1].lower()]
        if prefix == "on":
            self._file_event(rule, match[2])
        else:
            self._file_action(rule, cell, match[2], is_choice=prefix == "choice")
        self.values.has_new_forms |= prefix != "action"
        return f"{prefix}:{match[2]}"

    def _file_event(self, rule: RuleRow, text: str) -> None:
        if not (head := signature(text)) or len(head[1]) > MAX_ARGUMENTS:
            remedy = f"Write on:hit(target, amount), with at most {MAX_ARGUMENTS} different names."
            raise BadCell(f"{shown(text)} is not an event's name and arguments.", remedy)
        name, arguments = head
        if rows := self.names.events.setdefault(name, []):
            first = rows[0].arguments
            arguments = arguments if "(" in text else first
            if len(arguments) != len(first):
                remedy = f"Write on:{name}({', '.join(first)}) here too."
                raise BadCell(f"The first row of {name} has other arguments.", remedy)
        rows.append(rule._replace(trigger=EVENT, arguments=arguments))

    def _file_action(self, rule: RuleRow, cell: Cell, text: str, *, is_choice: bool) -> None:
        name, sources = self._action_head(text, is_choice)
        if not (len(name) <= MAX_NAME_LENGTH and name.isprintable()):
            remedy = f"Use at most {MAX_NAME_LENGTH} characters, on one line."
            raise BadCell(f"{shown(name)} cannot be an action's name.", remedy)
        index = self._actions.setdefault(name, len(self._actions))
        if index == len(self.names.actions):
            site = self.names.site(f"rule {rule.number + 1}", cell) if sources else None
            self.names.actions.append(ActionRows(name, is_choice, sources, site))
        action = self.names.actions[index]
        typed, first = ([s.text.split() for s in each] for each in (sources, action.sources))
        arguments = tuple(_bound_name(source) or "" for source in action.sources)
        if action.is_choice != is_choice or (sources and typed != first):
            trigger = self.texts[action.rows[0].number].trigger
            raise BadCell(f"The first row of {name} has another trigger.", f"Write {trigger}.")
        action.rows.append(rule._replace(trigger=index, arguments=arguments))

    def _action_head(self, text: str, is_choice: bool) -> tuple[str, tuple[Tree, ...]]:
        """In the first version of the language any words name an action: `stay (stay in town)`."""
        is_classic = self.values.is_classic and not is_choice
        tree = None
        with contextlib.suppress(BadCell):
            tree = parse_formula(text)
        names = (
            [_bound_name(source) for source in tree.args] if tree and tree.op == "call" else None
        )
        if tree and names is not None and all(names):
            if is_classic and not (names and self._is_source(tree.args[0])):
                return text, ()
            self.values.has_new_forms = True
            if len(set(names)) == len(names) <= MAX_ARGUMENTS:
                return tree.value, tree.args
        elif is_classic or (not is_choice and not re.match(r"\w+\(", text)) or is_name(text):
            return text, ()
        raise BadCell(
            f"{shown(text)} is not a name and its sources.",
            f"Write play(card in hand, n in 1..3), with at most {MAX_ARGUMENTS} different names.",
        )

    def _is_source(self, tree: Tree) -> bool:
        domain = (tree.args[0] if tree.op == "where" else tree).args[1]
        lists = [row.name for row in self.names.variables if row.length]
        return domain.op == ".." or domain.text in lists or self.values.has_new_forms

    def read_bots(self, tab: Tab) -> None:
        name = ""
        for row in tab.cells():
            if not (row["bot"].text or row["action"].text or row["condition"].text):
                continue
            name = normalised(row["bot"].text) or name
            action = normalised(row["action"].text)
            if (match := _PREFIXED.fullmatch(action)) and action not in self._actions:
                action = match[2]
            if action not in self._actions:
                action, _, given = action.partition("(")
                action = action.strip() or normalised(row["action"].text)
                self._check_given(row["action"], action, given)
            condition = self.names.site(f"bot {name}", row["condition"])
            if name in ("", RANDOM_BOT_NAME, SCRIPT_BOT) or len(name) > MAX_NAME_LENGTH:
                remedy = "Give it a short name other than random and script, which are built in."
                self.values.report(row["bot"], BadCell(f"A bot is called {shown(name)}.", remedy))
            elif action not in self._actions:
                remedy = "Add a rule whose trigger is action: and that name."
                self.values.report(row["action"], no_such("action", action, self._actions, remedy))
            else:
                self._add_line(name, action, condition, row)

    def _check_given(self, cell: Cell, action: str, given: str) -> None:
        """A line may repeat its action's arguments, but `play(Cut)` would not play only Cut."""
        if action not in self._actions:
            return
        own = self.names.actions[self._actions[action]].rows[0].arguments
        first = given.partition(",")[0].strip(" )").partition(" in ")[0]
        if own and first and first not in own:
            value = first if first.isdigit() else '"' + first.strip('"“”') + '"'
            message = f"{shown(first)} is ignored: this line takes any move of {action}."
            remedy = f"Write {action} here, and a condition such as {own[0]} = {value}."
            self.values.findings.append(cell.warning(message, remedy))

    def _add_line(self, bot: str, action: str, condition: int, row: dict[str, Cell]) -> None:
        index, prefer = self._actions[action], None
        if self.names.actions[index].sources:
            prefer = self.names.site_if_filled(f"bot {bot}", row["prefer"])
        elif row["prefer"].text:
            message = f"{action} has one move, so there is nothing to prefer."
            self.values.findings.append(row["prefer"].warning(message, "Clear this cell."))
        self.names.bots.setdefault(bot, []).append(BotLine(index, condition, prefer))
        keys = ("condition", "note") if prefer is None else ("condition", "prefer", "note")
        line = {"action": action} | {key: row[key].text for key in keys if row[key].text}
        self.bot_texts[bot] = (*self.bot_texts.get(bot, ()), line)


def _bound_name(source: Tree) -> str | None:
    binding = source.args[0] if source.op == "where" else source
    return binding.args[0].value if binding.op == "in" and binding.args[0].op == "name" else None
