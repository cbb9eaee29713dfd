"""A plain, slow game of a rule sheet: the written meaning, which the compiler must equal."""

import contextlib
from collections import deque

from ashdeck.sheets import limits
from tests.sheets.plain.arithmetic import Dice, Fault, require
from tests.sheets.plain.effects import Effects, Ended, Pile
from tests.sheets.plain.formulas import Frame, OutOfPatience, Thing
from tests.sheets.plain.parsed import source_parts

NEXT_TURN = "next", ()


class PlainMatch(Effects):
    """A move is an action's name and its arguments. `owner` is the cell at hand, as faults say."""

    def __init__(self, kinds, bot, seed, patience):
        self.kinds, self.sheet, self.bot, self.patience = kinds, kinds.sheet, bot, patience
        self.dice, self.bot_dice = Dice(seed), Dice(seed + 2**32)
        self.turn = self.depth = self.asked = self.winners = 0
        self.result = self.ending = self.offered = self.put_aside = self.player = None
        self.owner, self.fired, self.made, self.waiting = "", [], [], deque()
        self.has_acted, self.possible = False, {}

    def counted(self, times):
        for _ in range(times):
            self.patience -= 1
            if self.patience < 0:
                raise OutOfPatience
            yield

    def start(self):
        sheet = self.sheet
        self.world = self.new_thing(None)
        self.rows = {
            table: [self.new_thing(table, row, is_row=True) for row in range(len(rows))]
            for table, rows in sheet.tables.items()
        }
        rows = [sheet.params.get(f"seat_{seat + 1}", 0) for seat in range(sheet.seats)]
        self.seats = [self.new_thing("players", row) for row in rows if sheet.seats > 1]
        self._lay_piles()
        for key in sheet.variables:
            rows = self.rows[key[0]] if key[0] in self.kinds.row_tables else []
            things = [*rows, *(thing for thing in self.made if thing.table == key[0])]
            for thing in self._owners(key[0]) if key[0] in (None, "players") else things:
                self._seat(thing)
                self.start_variable(key, thing)
        self._seat(self.world)
        with contextlib.suppress(Ended):
            self.run_rows(sheet.plain["start"])
        self._settle()

    def _owners(self, owner):
        return self.seats if owner else [self.world]

    def _seat(self, thing):
        self.player = thing if thing in self.seats else next(iter(self.seats), None)

    def _lay_piles(self):
        piles = []
        for (owner, name), cells in self.sheet.piles.items():
            for thing in self._owners(owner):
                pile = Pile(cells["of"], owner and thing, cells.get("seen", "all").lower())
                thing.fields[name] = pile
                piles.append((name, thing, pile, cells))
        self.players = self.world.fields.get("players")
        self.thing_piles = [pile for _, _, pile, _ in piles if pile.table != "players"]
        for number, seat in enumerate(self.seats):
            seat.fields.setdefault("seat", number)
            self.move(seat, self.players)
        for name, thing, pile, cells in piles:
            if refill := cells.get("refill", "").removeprefix("player."):
                pile.refill = thing.fields.get(refill, self.world.fields.get(refill))
            self._seat(thing)
            if cells["size"]:
                self.owner = f"the size of {name} "
                pile.size = min(self.whole(cells["size"], Frame()), pile.size)
            self.owner = f"the start of {name} "
            for row in self.rows[pile.table] if cells["start"] else ():
                for _ in self.counted(self.whole(cells["start"], Frame((), {"self": [row]}))):
                    self.make(row, pile)
        for _, _, pile, cells in piles:
            things = sum(thing.table == pile.table for thing in self.made)
            if pile.table in self.kinds.growing and not cells["size"]:
                pile.size = limits.DEFAULT_PILE_SIZE if things <= 256 else pile.size

    def other(self):
        players, seat = self.players, self.player
        if seat in players:
            return players[(players.index(seat) + 1) % len(players)]
        for _ in self.seats:
            if (seat := seat and seat.follower) in players:
                return seat
        return players[0] if players else self.player

    def step(self, move):
        name, arguments = move
        self.has_acted, self.offered = self.has_acted or not self.offered, None
        with contextlib.suppress(Ended):
            if name in self.sheet.actions:
                boxes = [[argument] for argument in arguments]
                self.run_rows(self.sheet.actions[name].rows, boxes, is_chosen=True)
        self._settle()

    def _settle(self):
        with contextlib.suppress(Ended):
            while not self.result and not self._offer() and self.has_acted:
                self.has_acted = False
                self.run_rows(self.sheet.plain["turn"])
        if self.offered:
            return
        self.asked = 0
        self._sweep()
        for number, tree in enumerate(self.sheet.invariants, 1):
            self.owner = f"invariant {number} "
            require(self.holds(tree, Frame()), "does not hold")
        if self.result or self.turn >= self.sheet.params["turnLimit"]:
            self.result = self.result or "timeout"
            return
        self.turn += 1
        for name, action in self.sheet.actions.items():
            if not (action.sources or action.is_choice):
                self.possible[name] = list(self._moves(name))
        if len(self.possible) == len(self.sheet.actions):
            self.legal_moves()

    def _offer(self):
        while True:
            self.player, self.put_aside = self.put_aside or self.player, None
            if not self.waiting:
                return False
            names, seat = self.waiting.popleft()
            if seat:
                self.player, self.put_aside = seat, self.player
            names = [name for name in self.sheet.actions if name in names]
            if any(any(self._moves(name)) for name in names):
                self.offered = names
                return True

    def _sweep(self):
        gone = {thing for thing in self.made if thing.pile is None}
        self.made = [thing for thing in self.made if thing not in gone]
        rows = (row for rows in self.rows.values() for row in rows)
        for thing in (self.world, *self.seats, *rows, *self.made) if gone else ():
            for name, held in thing.fields.items():
                if type(held) is list:
                    held[:] = (None if each in gone else each for each in held)
                elif isinstance(held, Thing) and held in gone:
                    thing.fields[name] = None

    def _moves(self, name, frame=None, arguments=()):
        action, frame = self.sheet.actions[name], frame or Frame()
        self.owner = f"rule {action.rows[0].number} "
        if len(arguments) < len(action.sources):
            for item, inner in self.visit(action.sources[len(arguments)], frame):
                yield from self._moves(name, inner, (*arguments, item))
        elif self.holds(action.rows[0].condition, frame):
            yield name, arguments

    def _open_actions(self):
        return self.offered or [n for n, each in self.sheet.actions.items() if not each.is_choice]

    def _moves_of(self, name):
        return self.possible[name] if name in self.possible else list(self._moves(name))

    def legal_moves(self):
        names = self._open_actions()
        moves = [move for name in names for move in self._moves_of(name)] if names else [NEXT_TURN]
        self.owner = ""
        require(moves, "no legal action")
        require(len(moves) <= limits.MAX_MOVES, "offers more than")
        return moves

    def bot_move(self):
        names = self._open_actions()
        lines = [line for line in self.sheet.bots.get(self.bot, ()) if line[0] in names]
        dice, self.dice = self.dice, self.bot_dice
        for name, condition, prefer in lines:
            moves, scores = self._moves_of(name), []
            self.owner, known = f"bot {self.bot} ", self.sheet.actions[name].rows[0].arguments
            for move in moves:
                frame = Frame((), {n: [value] for n, value in zip(known, move[1], strict=True)})
                if self.holds(condition, frame):
                    scores.append((self.value(prefer, frame) if prefer else 0, move))
                    if not prefer:
                        break
            if scores:
                self.dice = dice
                return max(scores, key=lambda pair: pair[0])[1]
        self.dice, moves = dice, self.legal_moves()
        if lines or (self.bot in self.sheet.bots and names and not self.offered):
            raise Fault("has no line")
        return moves[self.bot_dice.below(len(moves))]

    def name_of(self, move):
        if not move[1]:
            return move[0]
        labels = map(self._label_from, move[1], self.sheet.actions[move[0]].sources)
        return f"{move[0]}({', '.join(labels)})"

    def _label_from(self, item, source):
        lists = [name for (_, name), variable in self.sheet.variables.items() if variable.length]
        is_listed = isinstance(item, Thing) and source_parts(source)[1].value in lists
        piles = self.owned(self.sheet.piles) if is_listed else ()
        return self._label(item) + "".join(f" in {n}" for _, n, pile in piles if pile is item.pile)

    def _label(self, item):
        if not isinstance(item, Thing) or item.pile is None:
            return str("none" if item is None else self.told(item))
        pile, name = item.pile, self.told(item)
        if pile.seen == "none" or (pile.seen == "owner" and pile.owner not in (None, self.player)):
            return f"#{pile.index(item) + 1}"
        copies = [thing for thing in pile if self.told(thing) == name]
        return f"{name} #{copies.index(item) + 1}" if copies[1:] else name

    def told(self, value):
        if isinstance(value, list):
            return [*map(self.told, value)]
        if not isinstance(value, Thing):
            return value
        return (
            f"seat {self.seats.index(value) + 1}" if value in self.seats else value.fields["name"]
        )

    def owned(self, keys):
        """The game's and the seats' own variables or piles, as (key, metric's name, value)."""
        for owner, name in (key for key in keys if key[0] in (None, "players")):
            for seat, thing in enumerate(self._owners(owner), 1):
                yield (owner, name), f"{name}_{seat}" if owner else name, thing.fields[name]

    def digest(self):
        variables = self.sheet.variables
        found = {
            name: value
            for key, name, value in self.owned(variables)
            if variables[key].is_shown and isinstance(value, int | float | str)
        }
        own = {"result": self.result} | ({"ending": self.ending} if self.ending else {})
        found |= {f"game {key}" if key in found else key: value for key, value in own.items()}
        return found | {"turn" if "turns" in found else "turns": self.turn}
