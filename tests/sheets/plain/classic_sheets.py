"""Makes sheets at random in the first version of the language, which compiles differently."""


def classic_sheet(rng, *, rows, risk):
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
