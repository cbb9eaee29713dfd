"""A whole match-3 level on plain objects, cell by cell, from the manual's rules.

It shares no code with the kernel that it checks, not even the reading of codes.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

COLOURS = "red", "blue", "yellow", "green", "purple", "orange", "sky", "brown"
KINDS = "", "H", "V", "W", "B", "I", "C", "S", "X", "empty"


@dataclass(eq=False)
class Piece:
    kind: str = ""
    colour: int = 0
    primed: int = 0
    """The reach of the second burst that it waits for."""
    is_fresh: bool = False


def sides(cell):
    y, x = cell
    return {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}


def square(cell, reach):
    span = range(-reach, reach + 1)
    return {(cell[0] + down, cell[1] + right) for down in span for right in span}


class Twin:
    def __init__(self, spec, seed):
        self.p, self.rng, self.seen = spec.params, seed, Counter()
        self.cells, self.pieces, self.jelly, self.crates = [], {}, Counter(), Counter()
        self.locks, self.spreaders, self.got = set(), set(), Counter()
        self.move = self.stuck = self.grown = self.cleared = 0
        self.result = None
        rows = [*spec.rows("layout"), *[{}] * 10]
        for y in range(self.p["height"]):
            for x in range(self.p["width"]):
                self.lay((y, x), rows[y].get("ABCDEFGHIJ"[x], "").split())
        columns = [[c for c in self.cells if c[1] == x] for x in range(self.p["width"])]
        self.columns = [column for column in columns if column]
        given = {row["colour"]: row.get("weight", 100) for row in spec.rows("weights")}
        self.weights = [given.get(colour, 100) for colour in COLOURS[: self.p["colours"]]]
        self.at_start = {
            "jelly": self.jelly.total(),
            "crates": len(self.crates),
            "locks": len(self.locks),
            "spreaders": len(self.spreaders),
            "blockers": len(self.crates) + len(self.locks) + len(self.spreaders),
            "items": len(self.of_kind("I")),
            "score": self.p["targetScore"],
        }
        self.goals = [(row["kind"], row.get("count", 0)) for row in spec.rows("goals")]
        self.deal([c for c in self.of_kind("", "H", "V", "W") if not self.pieces[c].colour])

    def lay(self, cell, parts):
        if parts == ["X"]:
            return
        self.cells.append(cell)
        piece = self.pieces[cell] = Piece()
        for part in parts:
            if part in COLOURS:
                piece.colour = COLOURS.index(part) + 1
            elif part[0] in "JC":
                (self.jelly if part[0] == "J" else self.crates)[cell] = int(part[1:] or 1)
            elif part in "LS":
                (self.locks if part == "L" else self.spreaders).add(cell)
            else:
                piece.kind = part
        if cell in self.crates or cell in self.spreaders:
            del self.pieces[cell]

    def of_kind(self, *kinds):
        return sorted(cell for cell, piece in self.pieces.items() if piece.kind in kinds)

    def plain(self):
        return [cell for cell in self.of_kind("") if cell not in self.locks]

    def of_colour(self, colour):
        return {cell for cell, piece in self.pieces.items() if piece.colour == colour}

    def is_loose(self, cell):
        return cell in self.pieces and cell not in self.locks

    def is_empty(self, cell):
        return not (cell in self.pieces or cell in self.crates or cell in self.spreaders)

    def roll(self, bound):
        self.rng = self.rng * 48271 % 2147483647
        return self.rng % bound

    def draw(self, cells, is_even=False):
        for cell in sorted(cells):
            weights = (
                [1] * len(self.weights) if is_even or len({*self.weights}) == 1 else self.weights
            )
            ticket, colour = self.roll(sum(weights)), 0
            while ticket >= 0:
                ticket -= weights[colour]
                colour += 1
            self.pieces[cell].colour = colour

    def lines(self, through=None):
        def colour(cell):
            piece = self.pieces.get(cell)
            return piece.colour if piece and not piece.primed else 0

        ys, xs = range(self.p["height"]), range(self.p["width"])
        lanes = [[(y, x) for x in xs] for y in ({y for y, _ in through} if through else ys)]
        lanes += [[(y, x) for y in ys] for x in ({x for _, x in through} if through else xs)]
        runs = [list(run) for lane in lanes for has, run in groupby(lane, colour) if has]
        return [run for run in runs if len(run) >= 3]

    def breakers(self, loose):
        threes = [line[n : n + 3] for line in self.lines() for n in range(len(line) - 2)]
        return {next((cell for cell in three if cell in loose), three[0]) for three in threes}

    def exchange(self, a, b):
        self.pieces[a], self.pieces[b] = self.pieces[b], self.pieces[a]

    def combine(self, a, b):
        kinds = {self.pieces[a].kind, self.pieces[b].kind}
        return "I" not in kinds and ("B" in kinds or "" not in kinds)

    def swaps(self):
        for a in self.cells:
            for b in (a[0], a[1] + 1), (a[0] + 1, a[1]):
                if self.is_loose(a) and self.is_loose(b):
                    self.exchange(a, b)
                    is_open = self.combine(a, b) or self.lines((a, b))
                    self.exchange(a, b)
                    if is_open:
                        yield a, b

    def is_dead(self):
        return not any(self.swaps())

    def deal(self, loose):
        is_strained = False
        for _ in range(200):
            self.draw(loose, is_strained)
            rounds = 1
            while True:
                is_strained |= rounds == 100
                if not (redrawn := self.breakers(loose if rounds < 100 else ())):
                    break
                self.draw(redrawn, is_strained)
                rounds += 1
            if not self.is_dead():
                return

    def reshuffle(self):
        self.seen["shuffle"] += 1
        self.stuck, moved = 0, self.plain()
        loose = moved
        for _ in range(40):
            for here in sorted(moved):
                there = self.roll(self.p["height"]), self.roll(self.p["width"])
                if there in loose:
                    self.exchange(here, there)
            moved = self.breakers(loose)
            if not moved and not self.is_dead():
                return
            moved = moved or loose
        self.deal(loose)

    def left(self):
        def need(kind, count):
            grown = self.grown if kind in ("spreaders", "blockers") else 0
            return count or self.at_start.get(kind, 0) + grown

        return [max(need(kind, count) - self.got[kind], 0) for kind, count in self.goals]

    def step(self, action):
        self.move += 1
        pair = tuple((int(cell[1:]) - 1, ord(cell[0]) - 97) for cell in action.split()[1:])
        spreaders = self.got["spreaders"]
        if pair in self.swaps():
            self.cascade(pair)
        else:
            self.stuck += self.is_dead()
        has_score = self.got["score"] >= self.p["targetScore"]
        if self.goals and has_score and not any(self.left()):
            self.result = "WIN"
            return
        prey = [cell for cell in self.plain() if sides(cell) & self.spreaders]
        if prey and self.got["spreaders"] == spreaders:
            self.spreaders.add(taken := prey[self.roll(len(prey))])
            del self.pieces[taken]
            self.grown += 1
            self.seen["growth"] += 1
        if self.move == self.p["moveCount"]:
            self.result = "TIMEOUT"
        elif self.is_dead():
            is_due = self.p["pity"] and self.stuck >= self.p["pityAfter"]
            if is_due:
                self.reshuffle()
            if not self.p["pity"] or (is_due and self.is_dead()):
                self.result = "LOSS"
        if self.result and has_score and not self.goals:
            self.result = "WIN"

    def cascade(self, pair):
        self.exchange(*pair)
        for clears in range(51):
            if not (pair or self.lines() or any(p.primed for p in self.pieces.values())):
                return
            if clears < 50:
                self.clear(pair, clears)
                self.settle()
                self.refill()
                pair = ()
        self.seen["endless"] += 1
        for piece in self.pieces.values():
            piece.kind = "" if piece.primed == 1 else piece.kind
            piece.primed = 0
        self.deal(self.plain())

    def cross(self, rows, columns):
        return {cell for cell in self.cells if cell[0] in rows or cell[1] in columns}

    def combination(self, pair):
        """What it blasts, what it sweeps, and which of the two do no more."""
        (y, x), kinds = pair[1], "".join(sorted(self.pieces[cell].kind for cell in pair))
        self.seen[kinds.replace("V", "H") + " swap"] += 1
        if kinds == "BB":
            return set(self.cells), set(), set(pair)
        if "B" in kinds:
            bomb, other = sorted(pair, key=lambda cell: self.pieces[cell].kind != "B")
            swept = self.of_colour(self.pieces[other].colour)
            for cell in swept.intersection(self.plain()) if kinds != "B" else ():
                self.pieces[cell].kind = "W" if kinds == "BW" else "HV"[sum(cell) % 2]
            return set(pair), swept, {bomb}
        if kinds == "WW":
            return square(pair[0], 2) | square(pair[1], 2), set(), set()
        span = (-1, 0, 1) if "W" in kinds else (0,)
        return self.cross([y + n for n in span], [x + n for n in span]), set(), set(pair)

    def blast(self, cell):
        kind = self.pieces[cell].kind
        self.seen[kind + " fired"] += 1
        if kind == "B":
            return max((self.of_colour(colour) for colour in range(1, 9)), key=len)
        if kind == "W":
            return square(cell, 1)
        return self.cross([cell[0]], []) if kind == "H" else self.cross([], [cell[1]])

    def earned(self, lines, pair):
        shapes = []
        for line in lines:
            joined = [shape for shape in shapes if any({*line} & {*other} for other in shape)]
            shapes = [shape for shape in shapes if shape not in joined]
            shapes.append([line, *(other for shape in joined for other in shape)])
        for shape in shapes:
            uses, longest = Counter(cell for line in shape for cell in line), max(map(len, shape))
            free = [cell for cell in self.plain() if cell in uses]
            if free and len(uses) > 3:
                free = free if self.move % 2 else free[::-1]
                cell = min(free, key=lambda cell: (cell not in pair, uses[cell] < 2))
                stripe = "V" if shape[0][0][0] == shape[0][1][0] else "H"
                kind = "B" if longest >= 5 else "W" if len(shape) > 1 else stripe
                self.seen[kind + " made"] += 1
                yield cell, Piece(kind, 0 if kind == "B" else self.pieces[cell].colour)

    def clear(self, pair, earlier):
        lines, is_wide = self.lines(), pair and all(self.pieces[c].kind == "W" for c in pair)
        hit, near, done = set(), set(), set()
        if pair and self.combine(*pair):
            hit, near, done = self.combination(pair)
        near |= {cell for line in lines for cell in line}
        hit |= near
        for cell, piece in self.pieces.items():
            if piece.primed:
                hit |= square(cell, piece.primed)
                done.add(cell)
        burst = set()
        while lit := hit.intersection(self.of_kind(*"HVWB")) - self.locks - done:
            done.add(cell := min(lit))
            hit |= self.blast(cell)
            burst |= {cell} if self.pieces[cell].kind == "W" else set()
        made = dict(self.earned(lines, pair)) if self.p.get("specials") else {}
        gone = hit.intersection(self.of_kind("", *"HVWB")) - self.locks - burst
        for cell in gone:
            if colour := self.pieces.pop(cell).colour:
                self.got[COLOURS[colour - 1]] += 1
        for cell in burst:
            self.pieces[cell].primed = 2 if is_wide and cell in pair else 1
        self.pieces |= made
        self.cleared += len(gone)
        plain = (
            len(gone) * self.p["pointsPerCell"] + max(len(gone) - 3, 0) * self.p["bigClearBonus"]
        )
        self.got["score"] += plain * (100 + earlier * self.p["cascadeBonus"]) // 100
        self.wear(hit, hit.union(*map(sides, near)))

    def wear(self, hit, shaken):
        for cell in self.cells:
            broken = None
            if cell in self.crates:
                self.crates -= Counter([cell] if cell in shaken else [])
                broken = None if cell in self.crates else "crates"
            elif cell in self.spreaders & shaken:
                self.spreaders.remove(cell)
                broken = "spreaders"
            elif cell in self.locks & hit:
                self.locks.remove(cell)
                broken = "locks"
            elif cell in hit and self.jelly[cell]:
                self.jelly[cell] -= 1
                self.got["jelly"] += 1
            if broken:
                self.got.update([broken, "blockers"])
                self.seen[broken] += 1

    def drop(self):
        for column in self.columns:
            while True:
                if self.is_empty(column[0]):
                    self.pieces[column[0]] = Piece(is_fresh=True)
                steps = pairwise(column)
                step = next((s for s in steps if self.is_loose(s[0]) and self.is_empty(s[1])), None)
                if not step:
                    break
                self.pieces[step[1]] = self.pieces.pop(step[0])
                self.seen["past a hole"] += step[1][0] - step[0][0] > 1

    def settle(self):
        while True:
            self.drop()
            if leaving := [c[-1] for c in self.columns if c[-1] in self.of_kind("I")]:
                for cell in leaving:
                    del self.pieces[cell]
                self.got["items"] += len(leaving)
                self.seen["item out"] += 1
                continue
            for side in (-1, 1) if self.move % 2 else (1, -1):
                slides = [((y - 1, x + side), (y, x)) for y, x in self.cells]
                if slides := [s for s in slides if self.is_loose(s[0]) and self.is_empty(s[1])]:
                    break
            else:
                return
            for source, cell in slides:
                self.pieces[cell] = self.pieces.pop(source)
                self.seen["slide"] += 1

    def refill(self):
        fresh = sorted(cell for cell, piece in self.pieces.items() if piece.is_fresh)
        self.pieces |= {cell: Piece() for cell in fresh}
        placed, items = self.at_start["items"], len(self.of_kind("I"))
        wanted = max((count or placed for kind, count in self.goals if kind == "items"), default=0)
        tops = [cell for cell in fresh if any(cell == column[0] for column in self.columns)]
        if tops and items < max(placed, 1) and items + self.got["items"] < wanted:
            fresh.remove(cell := tops[self.roll(len(tops))])
            self.pieces[cell] = Piece("I")
            self.seen["item in"] += 1
        self.draw(fresh)

    def state(self):
        """Under the kernel's names."""
        every = [(y, x) for y in range(self.p["height"]) for x in range(self.p["width"])]

        def kind(cell):
            if cell in self.pieces:
                return self.pieces[cell].kind
            blocker = "C" if cell in self.crates else "S" if cell in self.spreaders else "empty"
            return blocker if cell in self.cells else "X"

        return {
            "board": [self.pieces.get(cell, Piece()).colour for cell in every],
            "pieces": [KINDS.index(kind(cell)) for cell in every],
            "jelly": [self.jelly[cell] for cell in every],
            "crateHits": [self.crates[cell] for cell in every],
            "locks": [int(cell in self.locks) for cell in every],
            "score": self.got["score"],
            "dealt": self.cleared,
            "itemsOut": self.got["items"],
            "goalsLeft": self.left(),
        }

    def legal_actions(self):
        names = ([f"{chr(97 + x)}{y + 1}" for y, x in pair] for pair in self.swaps())
        return [f"swap {a} {b}" for a, b in names] or ["wait"]
