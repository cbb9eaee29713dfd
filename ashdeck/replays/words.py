"""A game's state, and what differs between two tunings, in the designer's words and units."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ashdeck.core.changes import Change
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.spec import Spec
from ashdeck.core.terms import Term
from ashdeck.core.wording import listed, number
from ashdeck.genres.genre import Genre
from ashdeck.replays.moments import Moment, State, differing_fields, value_text
from ashdeck.sheets.simulator import RuleSimulator
from ashdeck.sheets.story import value_words
from ashdeck.sheets.terms import terms_of

_LISTED_ITEMS, _LISTED_PLACES = 8, 3
_KEY = re.compile(r"\b[a-z]+[A-Z]\w*")


@dataclass(frozen=True)
class Words:
    terms: Mapping[str, Term]
    spec: Spec

    @classmethod
    def of(cls, game: Game) -> "Words":
        simulator, terms = game.simulator, dict[str, Term]()
        if isinstance(simulator, RuleSimulator):
            terms = terms_of(simulator.position(simulator.buffers(game.spec)[0], game.spec))
        elif isinstance(simulator, Genre):
            terms = dict(simulator.terms)
        return cls(terms, game.spec)

    def term(self, field: str) -> Term:
        return self.terms.get(field) or Term(field)

    def listed(self, fields: Iterable[str]) -> list[str]:
        return [field for field in fields if self.term(field).is_listed]

    def value(self, field: str, value: Any, only: Iterable[int] | None = None) -> str:
        """`only` picks some of a list's items."""
        term = self.term(field)
        if not isinstance(value, list):
            is_amount = isinstance(value, int | float) and not term.write
            return term.with_unit(_item(term, value)) if is_amount else _item(term, value)
        items = [_item(term, item) for item in value]
        if term.places:
            pairs = zip(term.places(self.spec), items, strict=False)
            named = [f"{place}: {item}" for place, item in pairs]
            items = named
        items = items if only is None else [items[at] for at in only if at < len(items)]
        if value and isinstance(value[0], int) and term.decimals:
            return term.with_unit(", ".join(items))
        return ", ".join(items) or "(empty)"

    def change(self, field: str, old: Any, new: Any) -> tuple[str, str]:
        """What it was and what it is. For a list, nothing and what became of it, in a line."""
        term = self.term(field)
        if not isinstance(new, list) or not isinstance(old, list):
            return _item(term, old), self.value(field, new)
        if term.places and len(moved := _moved_places(old, new)) <= _LISTED_PLACES:
            return "", self.value(field, new, moved)
        if len(new) <= _LISTED_ITEMS:
            return "", self.value(field, new)
        if len(new) == len(old):  # the start of a long board would hide what moved
            return "", f"{len(_moved_places(old, new))} of {len(new)} changed"
        return "", listed([_item(term, item) for item in new], most=_LISTED_ITEMS)

    def state_table(self, moment: Moment) -> DataFrame:
        """A row a field, those that changed first."""
        was = {name: self.value(name, (moment.before or {})[name]) for name in moment.changed}
        rows = [
            (self.term(name).label, self.value(name, moment.state[name]), was.get(name, ""))
            for name in self.listed({**was, **moment.state})
        ]
        return DataFrame(rows, columns=["What", "Now", "Was"])


def differences(a: Words, in_a: State, b: Words, in_b: State) -> DataFrame:
    """Each side has its own words, since two versions of a sheet may differ in their fields."""
    rows = []
    for name in b.listed(differing_fields(in_a, in_b)):
        first, second = in_a.get(name), in_b.get(name)
        term = (b if name in in_b else a).term(name)
        is_placed = isinstance(first, list) and isinstance(second, list)
        is_placed = is_placed and (term.places is not None or _are_same_things(first, second))
        only = _moved_places(first, second) if is_placed else None
        cells = [
            words.value(name, state[name], only) if name in state else ""
            for words, state in ((a, in_a), (b, in_b))
        ]
        if cells[0] == cells[1] and isinstance(first, float):  # it is past the usual digits
            cells = [term.with_unit(repr(value)) for value in (first, second)]
        rows.append((term.label, *cells))
    return DataFrame(rows, columns=["What", "A", "B"])


def metric_term(game: Game, metric: str) -> Term:
    own = game.simulator.metric_terms if isinstance(game.simulator, Genre) else {}
    return own.get(metric) or Term(game.info.metric_label(metric))


def invariant_text(game: Game, name: str) -> str:
    """A genre's descriptions name its parameters by their keys, as its manual does."""
    told = game.info.invariants.get(name, name)
    if not isinstance(game.simulator, Genre):
        return told
    labels = {param.name: f"“{param.label}”" for param in game.info.params}
    return _KEY.sub(lambda key: labels.get(key[0], key[0]), told)


def change_texts(a: Game, b: Game) -> list[str]:
    """From A to B, apart from the bots."""
    own = {param.name for param in b.info.params}
    changes = [c for c in b.changes(since=a) if c.path in own or not c.path.startswith("bot.")]
    return [_change_text(a, b, change) for change in changes]


def _change_text(a: Game, b: Game, change: Change) -> str:
    table, _, rest = change.path.partition(".")
    schemas = {schema.name: schema for schema in (*a.info.tables, *b.info.tables)}
    if change.before is None or change.after is None:
        verb = "added to" if change.before is None else "removed from"
        return f"{rest} {verb} {schemas[table].label}" if table in schemas and rest else str(change)
    row, _, column = rest.rpartition(".")
    declared: Any = next((p for p in b.info.params if p.name == change.path), None)
    label = declared.label if declared else change.path
    if not declared and table in schemas and row:
        declared = next(each for each in schemas[table].columns if each.name == column)
        label = f"{row}: {declared.label}"
    unit = declared.unit if isinstance(declared, Param) else ""
    values = change.before, change.after
    if unit == "‰":
        before, after = (f"{number(float(value) / 10)}%" for value in values)
        return f"{label} {before} → {after}"
    before, after = (value if isinstance(value, str) else number(value) for value in values)
    if unit == "%":
        return f"{label} {before}% → {after}%"
    is_said = unit.lower() in label.lower()
    return f"{label} {before} → {after if is_said else Term(label, unit).with_unit(after)}"


def _are_same_things(a: Any, b: Any) -> bool:
    """True for a sheet's things that differ only in their fields."""
    names = [[isinstance(item, dict) and item["name"] for item in side] for side in (a, b)]
    return names[0] == names[1] and all(names[0])


def _moved_places(old: Any, new: Any) -> list[int]:
    return [at for at in range(max(len(old), len(new))) if old[at : at + 1] != new[at : at + 1]]


def _item(term: Term, value: Any) -> str:
    if term.write:
        return term.write(value)
    if isinstance(value, dict) and "name" in value:
        own = (f"{key} {_item(Term(key), part)}" for key, part in value.items() if key != "name")
        return f"{value_text(value['name'])} ({', '.join(own)})"
    if isinstance(value, int):
        return term.amount(value)
    told = value_text(value_words(value))
    return f"−{told[1:]}" if isinstance(value, float) and value < 0 else told
