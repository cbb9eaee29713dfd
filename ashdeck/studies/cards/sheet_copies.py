"""Gives a sheet a column of extra copies, which go to the first seat alone.

The sheet is rewritten as text and read again, so it is checked and compiled like any other.
"""

import re
from dataclasses import replace
from typing import Any

from ashdeck.core.game import Game
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.loading import game_from_rule_document
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.studies.cards.sheet_roles import Move, Roles

EXTRA = "extraCopiesForCardPower"


def copies_column(roles: Roles, pile: int) -> str | None:
    """The column that says how many copies the pile starts with, if one does."""
    node = _copies_node(roles, pile)
    return roles.book.columns[node.value].name if node else None


def is_column_enough(roles: Roles, pile: int) -> bool:
    """True if to raise that column gives one copy to one pile, and changes no odds in play."""
    program, node = roles.program, _copies_node(roles, pile)
    starts = [each.start.node for each in program.piles if each.start]
    if node not in starts or node is None or program.seats > 1:
        return False
    roots = starts + [part.node for rule in program.rules for part in rule[2:]]
    reads = (n for n in program.reached(roots) if n.op in ("column", "lookup"))
    return sum(read.value == node.value for read in reads) == 1


def with_starting_copies(game: Game, roles: Roles, pile: int) -> Game:
    document = game.simulator.document(game.spec)
    share = " * (player.seat = 0)" if roles.program.seats > 1 else ""
    cells = document["piles"][roles.pile_names[pile]]
    cells["start"] = f"({_formula(cells.get('start', 0))}) + self.{EXTRA}{share}"
    if column := copies_column(roles, pile):
        # A total such as the starting points is worked out from that column, and must follow.
        read = re.compile(rf"(?<![\w.\"])(\w+\.)?{re.escape(column)}(?![\w\[(\"])")
        for name, entry in document["state"].items():
            entry = document["state"][name] = entry if isinstance(entry, dict) else {"start": entry}
            if read.search(start := _formula(entry["start"])):
                entry["start"] = read.sub(rf"(\g<0> + \1{EXTRA}{share})", start)
    return _reread(game, roles, document)


def with_free_purchases(game: Game, roles: Roles, buy: Move) -> Game:
    """The action's own rows run after the start, and what they took is paid back."""
    document, book = game.simulator.document(game.spec), roles.book
    table, argument = book.table_names[roles.table], book.arguments[buy.action][0]
    for place, rule in enumerate(roles.program.triggered(buy.action)):
        text = book.rules[rule.number]
        row = {"trigger": f"on:{EXTRA}Given({argument})", "effect": text.effect}
        document["rules"].append(row | ({"condition": text.condition} if place else {}))
    kept = _paid_with(roles, buy) + (["player"] if roles.program.seats > 1 else [])
    thing = f"{EXTRA}Row" if buy.pile is None else f"add({roles.pile_names[buy.pile]}, {EXTRA}Row)"
    give = [f"let {EXTRA}{n} = {name}" for n, name in enumerate(kept)]
    give += [f"let {EXTRA}Thing = {thing}", f"{EXTRA}Given({EXTRA}Thing)"]
    give += [f"{name} = {EXTRA}{n}" for n, name in reversed(list(enumerate(kept)))]
    effect = f"for {EXTRA}Row in {table} {{ repeat {EXTRA}Row.{EXTRA} {{ {'; '.join(give)} }} }}"
    if roles.program.seats > 1:
        first = f"for {EXTRA}Seat in players where {EXTRA}Seat.seat = 0 {{ player = {EXTRA}Seat }}"
        effect = f"let {EXTRA}Was = player; {first}; {effect}; player = {EXTRA}Was"
    document["rules"].append({"trigger": "start", "effect": effect})
    return _reread(game, roles, document)


def _paid_with(roles: Roles, buy: Move) -> list[str]:
    """The variables that the purchase lowers: in its own rows, or anywhere if it needs them."""
    program, effects = roles.program, roles.effects(buy.action)
    legality = program.reached([program.actions[buy.action].legality.node])
    needed = {node.value for node in legality if node.op in ("state", "field")}
    own, paid = {node for effect in effects for node in effect.walk()}, set()
    for node in program.reached(effects):
        if node.op == "set" and node.args[0].op in ("state", "field"):
            variable, is_lowered = node.args[0].value, any(n.op == "-" for n in node.args[1].walk())
            if is_lowered and (node in own or variable in needed):
                paid.add(variable)
    prefixes = {NO_TABLE: "", program.seat_table: "player."}
    return [
        prefixes[owner] + roles.book.variables[index].name
        for index in sorted(paid)
        if (owner := program.variables[index].owner) in prefixes
    ]


def _copies_node(roles: Roles, pile: int) -> Node | None:
    start = roles.program.piles[pile].start
    nodes = [] if not start else start.node.args[1:] if start.node.op == "if" else [start.node]
    return next((n for n in nodes if n.op == "column" and n.args[0].op == "local"), None)


def _formula(cell: object) -> str:
    return normalised(str(cell)).removeprefix("=")


def _reread(game: Game, roles: Roles, document: dict[str, Any]) -> Game:
    for row in document["tables"][roles.book.table_names[roles.table]]:
        row[EXTRA] = 0
    read = game_from_rule_document(document, source=game.source)
    spec = replace(read.spec, bot_values=game.spec.bot_values)
    return replace(read, spec=spec, origin=spec, bot=game.bot)
