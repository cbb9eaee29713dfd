"""A plain evaluator of rule sheets, and a maker of random ones. It shares no code with the product.

Python's own `eval` gives the meaning of each formula.
"""

import ast
import functools
from types import SimpleNamespace

MASK = 2**64 - 1


class Stop(Exception):
    """A run-time error; the text is a part of the product's message for it."""


def mixed(value):
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & MASK
    return value ^ value >> 31


def checked(number):
    if not -(2**63) <= number < 2**63:
        raise Stop("gives a number beyond")
    return number


class Dice:
    def __init__(self, seed):
        self.counter = mixed(seed)

    def below(self, bound):
        if bound < 1:
            raise Stop(f"draws from {bound} possibilities")
        self.counter = self.counter + 0x9E3779B97F4A7C15 & MASK
        return mixed(self.counter) * bound >> 64

    def roll(self, sides):
        return self.below(sides) + 1

    def chance(self, k, n):
        return self.below(n) < k

    def between(self, low, high):
        if low > high:
            raise Stop(f"draws between {low} and")
        return low + self.below(checked(high - low) + 1)


class Column(list):
    def __getitem__(self, row):
        if not 0 <= row < len(self):
            raise Stop(f"looks up row {int(row)},")
        return super().__getitem__(row)


class _Checking(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("checked", ast.Load()), [self.generic_visit(node)], [])

    visit_UnaryOp = visit_BinOp


@functools.cache
def _code(text):
    tree = _Checking().visit(ast.parse(text, mode="eval"))
    return compile(ast.fix_missing_locations(tree), "formula", "eval")


class Evaluation:
    """Plays one game. `outcome` is its result, or the text of its run-time error."""

    def __init__(self, spec, bot, seed):
        self.spec, self.bot = spec, bot
        self.dice, self.bot_dice = Dice(seed), Dice(seed + 2**32)
        self.state, self.turn, self.fired, self.owner = {}, 0, [], ""
        self.fixed = dict(spec["params"], checked=checked, abs=lambda x: checked(abs(x)))
        for name, rows in spec["tables"].items():
            columns = {key: Column(row[key] for row in rows) for key in rows[0]}
            self.fixed[name] = SimpleNamespace(**columns)
        self.failed = False
        try:
            self.outcome = self._play()
        except Stop as stop:
            self.failed, self.outcome = True, str(stop)

    def _value(self, text, dice=None):
        dice = dice or self.dice
        random = {"roll": dice.roll, "chance": dice.chance, "between": dice.between}
        try:
            return int(
                eval(_code(str(text)), self.fixed | random | self.state, {"turn": self.turn})
            )
        except ZeroDivisionError:
            raise Stop("divides by zero") from None

    def _rows(self, trigger):
        return [(n, r) for n, r in enumerate(self.spec["rules"], 1) if r["trigger"] == trigger]

    def _holds(self, number, rule):
        self.owner = f"rule {number} "
        return self._value(rule["condition"] or True)

    def _run(self, trigger):
        for position, (number, rule) in enumerate(self._rows(trigger)):
            self.owner = f"rule {number} "
            if (trigger.startswith("action") and position == 0) or self._holds(number, rule):
                self.fired.append(number)
                for statement in rule["effect"].split("; "):
                    if statement in ("win", "lose", "draw"):
                        return statement.replace("lose", "loss")
                    name, operator, text = statement.split(" ", 2)
                    text = text if operator == "=" else f"{name} {operator[:-1]} ({text})"
                    self.state[name] = self._value(text)
        return None

    def _action(self, actions):
        legal = [name for name in actions if self._holds(*self._rows(name)[0])]
        self.owner = ""
        if not legal:
            raise Stop("no legal action")
        if self.bot == "random":
            return legal[self.bot_dice.below(len(legal))]
        for line in self.spec["bots"][self.bot]:
            name = f"action:{line['action']}"
            if name in legal and self._value(line["condition"] or True, self.bot_dice):
                return name
        raise Stop("has no line")

    def _play(self):
        triggers = dict.fromkeys(rule["trigger"] for rule in self.spec["rules"])
        actions = [trigger for trigger in triggers if trigger.startswith("action")]
        for name, text in self.spec["state"].items():
            self.state[name] = self._value(text)
        result = self._run("start")
        while True:
            for number, text in enumerate(self.spec["invariant"], 1):
                self.owner = f"invariant {number} "
                if not self._value(text):
                    raise Stop("does not hold")
            if result or self.turn >= self.spec["turnLimit"]:
                return result or "timeout"
            self.turn += 1
            result = (actions and self._run(self._action(actions))) or self._run("turn")


def random_sheet(rng, *, rows, risk):
    """`risk` is how often a divisor, a die or a row is left free to be out of range."""
    variables = ["a", "b", "c", "d", "e"]

    def positive(depth):
        return number(depth) if rng.random() < risk else f"(abs({number(depth)}) % 5 + 1)"

    def number(depth):
        if depth <= 0:
            if rng.random() < risk / 2:
                return rng.choice(["9223372036854775807", "(-9223372036854775807 - 1)"])
            return rng.choice([*variables, "p", "q", "turn", str(rng.randint(-9, 9))])
        depth -= rng.randint(1, 2)
        makers = [
            lambda: f"({number(depth)} {rng.choice('+-+-*')} {number(depth)})",
            lambda: (
                f"({number(depth)} {rng.choice(['//', '%'])} {rng.choice('+-')}{positive(depth)})"
            ),
            lambda: f"{rng.choice(['min', 'max'])}({number(depth)}, {number(depth)}, {number(0)})",
            lambda: f"({number(depth)} if {truth(depth)} else {number(depth)})",
            lambda: f"(-{number(depth)} + ({truth(depth)}))",
            lambda: f"roll({positive(depth)})",
            lambda: f"between(-{positive(depth)}, {positive(depth)})",
            lambda: f"t.{rng.choice('uv')}[{positive(depth)}]",
        ]
        return rng.choice(makers)()

    def truth(depth):
        comparison = rng.choice(["==", "!=", "<", "<=", ">", ">="])
        makers = [
            lambda: f"{number(depth - 1)} {comparison} {number(depth - 1)}",
            lambda: f"{number(0)} {comparison} {number(0)} <= {number(depth - 1)}",
            lambda: f"chance({number(depth - 1)}, {positive(depth - 1)})",
            lambda: f"({truth(depth - 1)} {rng.choice(['and', 'or'])} {truth(depth - 1)})",
            lambda: f"(not {truth(depth - 1)})",
        ]
        return rng.choice(makers if depth > 0 else makers[:1])()

    def effect():
        name = rng.choice(variables)
        change = f"{name} {rng.choice(['=', '+=', '-=', '*='])} {number(3)}"
        return change if rng.random() < risk else f"{change}; {name} %= 23; {name} -= 11"

    def condition():
        return truth(2) if rng.random() < 0.7 else ""

    triggers = ["start", "turn", "turn", *(["action:x", "action:y"] * (rng.random() < 0.8))]
    rules = [(rng.choice(triggers), condition(), effect()) for _ in range(rows)]
    for ending in "win", "lose", "draw":
        rule = rng.choice(triggers[1:]), f"{truth(1)} and chance(1, 5)", f"{effect()}; {ending}"
        rules.insert(rng.randint(rows // 2, rows), rule)
    if len(triggers) > 3 and rng.random() >= 10 * risk:
        rules.append(("action:z", "", effect()))
    actions = sorted({rule[0][7:] for rule in rules if rule[0].startswith("action")})
    lines = [{"action": name, "condition": condition() * (name != "z")} for name in actions]
    return {
        "spec_version": 1,
        "game": "rules",
        "turnLimit": 8,
        "params": {"p": rng.randint(-5, 5), "q": rng.randint(1, 9)},
        "state": {"a": "p", "b": "between(-9, 9)", "c": "b + roll(q)", "d": "t.u[2]", "e": -3},
        "tables": {"t": [{"u": rng.randint(-9, 9), "v": rng.randint(0, 9)} for _ in range(6)]},
        "rules": [dict(zip(("trigger", "condition", "effect"), r, strict=True)) for r in rules],
        "invariant": ["turn >= 0", "a != 7 or b < 0" if risk else "a < 12"],
        "bots": {"listed": lines} if lines else {},
    }
