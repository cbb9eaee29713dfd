"""Runs effects, events and cells of code, and moves things between piles, which are lists."""

import contextlib
from dataclasses import replace

from ashdeck.sheets import limits
from tests.sheets.plain.arithmetic import require, whole
from tests.sheets.plain.formulas import Formulas, Frame, Thing, present, stored
from tests.sheets.plain.kinds import NUMBERS

ENDINGS = {"win": "win", "lose": "loss", "loss": "loss", "draw": "draw", "end": "draw"}


class Stop(Exception):
    pass


class Ended(Exception):
    pass


class Pile(list):
    size, refill = limits.MAX_THINGS, None

    def __init__(self, table, owner=None, seen="all"):
        self.table, self.owner, self.seen = table, owner, seen


class Effects(Formulas):
    """A part of `PlainMatch`."""

    def run(self, key, tree, frame, values):
        given, sheet, (sort, name) = self.kinds.callees[frame.given, tree], self.sheet, key
        boxes = [[stored(v, self.kinds[key, given, at])] for at, v in enumerate(values)]
        require(self.depth < limits.MAX_NESTING, "continues a chain")
        outer, self.depth, found = self.owner, self.depth + 1, None
        if sort == "event":
            self.run_rows(sheet.events[name], boxes, given)
        else:
            if sort == "formula":
                (names, body), self.owner = sheet.formulas[name], f"the formula {name} "
            else:
                names = sheet.code[name][0]
                body = sheet.cells(*name, is_effect=sort == "effects")[values[0].row]
                self.owner = f"the {name[1]} of {values[0].fields['name']} "
            inner = Frame(given, dict(zip(names, boxes, strict=True)))
            if sort == "effects":
                with contextlib.suppress(Stop):
                    self.effect(body, inner)
            else:
                found = self.value(body, inner) if body else self.blank((key, given))
        self.owner, self.depth = outer, self.depth - 1
        return found

    def blank(self, slot):
        kind = self.kinds.get(slot)
        return "" if kind == "text" else stored(0, kind) if kind in NUMBERS else None

    def run_rows(self, rows, boxes=(), given=(), *, is_chosen=False):
        with contextlib.suppress(Stop):
            for row in rows:
                self.owner = f"rule {row.number} "
                frame = Frame(given, dict(zip(row.arguments, boxes, strict=True)))
                if (is_chosen and row is rows[0]) or self.holds(row.condition, frame):
                    self.fired.append(row.number)
                    self.effect(row.effect, frame)

    def effect(self, tree, frame):
        args = tree.args
        match tree.op:
            case "block":
                frame = replace(frame, locals=dict(frame.locals))
                for statement in args:
                    self.effect(statement, frame)
            case "let":
                kind = self.kinds["let", frame.given, tree]
                frame.locals[tree.value] = [stored(self.value(args[0], frame), kind)]
            case "assign":
                self._assign(tree, frame)
            case "when":
                pairs = zip(args[::2], args[1::2], strict=False)
                block = next((block for test, block in pairs if self.holds(test, frame)), None)
                if block or len(args) % 2:
                    self.effect(block or args[-1], frame)
            case "for" | "repeat" | "while":
                with contextlib.suppress(Stop):
                    for inner in self._rounds(tree.op, args[0], frame):
                        self.effect(args[1], inner)
            case "ask":
                seat = present(self.value(args[0], frame)) if args else None
                is_crowded = len(self.waiting) >= limits.MAX_WAITING
                require(not is_crowded and self.asked < limits.MAX_CHOICES, "asks for more than")
                self.waiting.append((tree.value, seat))
                self.asked += 1
            case "word" if tree.value.lower() in ENDINGS:
                self._end(ENDINGS[tree.value.lower()], args, frame)
            case "word" if tree.value in self.sheet.events:
                self.run(("event", tree.value), tree, frame, [])
            case "word":
                raise Stop
            case _:
                self.call(tree, frame, is_effect=True)

    def _rounds(self, op, head, frame):
        if op == "for":
            yield from (inner for _, inner in self.visit(head, frame))
        elif op == "repeat":
            yield from (frame for _ in self.counted(self.whole(head, frame)))
        else:
            while self.holds(head, frame):
                yield frame

    def _assign(self, tree, frame):
        target, given = tree.args
        if target.op == "index":
            holder, key = self.list_place(target, frame)
        elif target.op == "field":
            holder, key = present(self.value(target.args[0], frame)).fields, target.value
        elif target.value in frame.locals:
            holder, key = frame.locals[target.value], 0
        elif thing := self.holder(target.value, frame):
            holder, key = thing.fields, target.value
        else:
            self.player = present(self.value(given, frame))
            return
        old, new = holder[key], self.value(given, frame)
        new = new if tree.value == "=" else self.combined(tree.value[:-1], tree, frame, old, new)
        holder[key] = stored(new, self.kinds[frame.given, target])

    def _end(self, result, args, frame):
        seats = [arg for arg in args if arg.op != "text"]
        if self.seats and result != "draw":
            seat = present(self.value(seats[0], frame)) if seats else self.player
            winners = [seat] if result == "win" else [s for s in self.players if s is not seat]
            self.winners = sum(1 << self.seats.index(winner) for winner in winners)
            result = "win" if self.winners & 1 else "loss"
        self.result, self.ending = result, args[-1].value if len(args) > len(seats) else None
        raise Ended

    def moving(self, name, args, frame):
        values = (self.value(arg, frame) for arg in args)
        if name == "sort":
            keys = {item: self.value(args[1], inner) for item, inner in self.visit(args[0], frame)}
            return keys and next(iter(keys)).pile.sort(key=keys.get)
        first = next(values)
        if name == "shuffle":
            return self.dice.shuffle(first)
        if name == "remove":
            return self.move(first, None)
        second = self.row(first.table, next(values)) if name == "add" else next(values)
        if name == "move":
            return self.move(first, second, *map(whole, values))
        count, last = whole(next(values, 1)), None
        for _ in self.counted(0 if second is None else count):
            if name == "add":
                last = self.make(second, first)
                for key in (key for key in self.sheet.variables if key[0] == first.table):
                    self.start_variable(key, last)
                continue
            if not first and first.refill:
                for thing in list(first.refill):
                    self.move(thing, first)
                self.dice.shuffle(first)
            if not first:
                break
            self.move(last := first[0], second)
        return last

    def move(self, thing, pile, place=limits.MAX_THINGS):
        """To no pile is out of the game."""
        if thing is None:
            return
        require(not thing.is_row, "moves the row")
        if (old := thing.pile) is not None:
            if old is self.players:
                thing.follower = [*old, None][old.index(thing) + 1]
            old.remove(thing)
        thing.pile = pile
        if pile is not None:
            require(len(pile) < pile.size, "which is full")
            pile.insert(max(place, 0), thing)

    def make(self, row, pile):
        require(sum(map(len, self.thing_piles)) < limits.MAX_THINGS, "makes more than")
        self.made.append(thing := self.new_thing(row.table, row.row))
        self.move(thing, pile)
        return thing

    def new_thing(self, table, row=0, **more):
        cells = self.sheet.tables[table][row] if table else {}
        fields = {name: stored(cell, self.kinds[table, name]) for name, cell in cells.items()}
        for (owner, name), variable in self.sheet.variables.items():
            if owner == table:
                blank = self.blank((owner, name))
                fields.setdefault(name, [blank] * variable.length if variable.length else blank)
        return Thing(table, row, fields, **more)

    def start_variable(self, key, thing):
        variable, outer = self.sheet.variables[key], self.owner
        self.owner, known = f"the start of {key[1]} ", {"self": [thing]} if key[0] else {}
        for place in range(variable.length or 1):
            frame = Frame((), known | ({"it": [place]} if variable.length else {}))
            holder, at = (
                (thing.fields[key[1]], place) if variable.length else (thing.fields, key[1])
            )
            holder[at] = stored(self.value(variable.start, frame), self.kinds[key])
        self.owner = outer
