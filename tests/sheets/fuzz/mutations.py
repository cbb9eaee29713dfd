"""Spoils sheets at random. It imports nothing of the product, so it serves any release."""

import copy
import re

_TOKEN = re.compile(r'"[^"]*"|\d+\.\d+|\w+|\.\.|[-+*/%<>=!]=|<>|//|\S')
_SIGNS = "+ - * / // % ^ ** = == <> != < <= > >= => += -= *= /= %= ( ) [ ] { } , . .. ; ! && || :"
_WORDS = """
    and or not if else true FALSE in where for repeat while let stop ask win lose draw end
    none it self turn player other players seat name min max sum abs clamp mod floor ceil
    round sqrt exp ln roll between chance uniform normal IF AND count any best pick place
    deal move shuffle sort add remove 且 非 胜利 （ ） × − ≥ ２ é " ' "Cut" "" $ \\ #
"""
_NUMBERS = """
    0 1 2 -1 3 8 255 256 1999 2001 8192 65535 65536 100000 2.0 0.5 1e3 1e308 5e-324 200% 5%
    1,000 007 2d6 1000d9 4294967296 999999999999999 9223372036854775807 9223372036854775808
    1_0 0x1 .5 5.
"""
NUMBERS = _NUMBERS.split()
TOKENS = [*_SIGNS.split(), *_WORDS.split(), *NUMBERS, "\n"]
_VALUES = (
    None,
    "",
    " ",
    True,
    0,
    -1,
    2,
    9,
    2.0,
    0.5,
    1e300,
    10**15,
    10**30,
    [],
    {},
    [1, 2],
    "x" * 300,
)
_KIN = [
    group.split()
    for group in (
        *("+ - * / // % ^", "= <> < <= > >=", "= += -= *= /= %=", "and or", "min max sum"),
        *("count any pick", "best pick min", "floor ceil round abs sqrt exp ln roll", _NUMBERS),
        *("deal move add", "shuffle remove", "win lose draw end stop", "player other none"),
    )
]


def soup(rng, names=()):
    tokens = rng.choices([*TOKENS, *names, *names], k=rng.choice([1, 2, 3, 3, 5, 8, 20]))
    return rng.choice([" ", " ", ""]).join(tokens)


def _cells(part):
    for key, value in part.items() if isinstance(part, dict) else enumerate(part):
        yield part, key
        if isinstance(value, dict | list):
            yield from _cells(value)


def _retyped(rng, text, names, *, is_gentle):
    """With one token changed. A gentle change often leaves the formula valid."""
    if not (tokens := [*_TOKEN.finditer(text)]):
        return soup(rng, names)
    token = rng.choice(tokens)
    if is_gentle:
        kin = [group for group in (*_KIN, names) if token[0] in group]
        new = rng.choice(NUMBERS if token[0][0].isdigit() else rng.choice(kin or [[token[0]]]))
    else:
        other = rng.choice([*TOKENS, *names])
        new = rng.choice(["", other, f"{token[0]} {other}", other + token[0], token[0] * 2])
    return text[: token.start()] + new + text[token.end() :]


def mutant(spec, rng):
    spec = copy.deepcopy(spec)
    is_gentle = rng.random() < 0.6
    names = [str(key) for section in ("params", "state", "piles") for key in spec.get(section, ())]
    names = [re.sub(r".*\.|\[.*", "", name) for name in names]
    for _ in range(rng.choice([1, 1, 2, 4])):
        cells = [cell for cell in _cells(spec) if cell[1] not in ("game", "spec_version", "note")]
        texts = [part[key] for part, key in cells if isinstance(part[key], str)] or [""]
        part, key = rng.choice(cells)
        value, way = part[key], rng.random()
        if isinstance(value, str) and (is_gentle or way < 0.6):
            part[key] = _retyped(rng, value, names, is_gentle=is_gentle)
        elif is_gentle and isinstance(value, int | float):
            part[key] = rng.choice(NUMBERS)
        elif is_gentle or way < 0.1:
            del part[key]
        elif way < 0.25 and isinstance(part, dict):
            part[_retyped(rng, key, names, is_gentle=False)] = part.pop(key)
        else:
            values = soup(rng, names), rng.choice(texts), rng.choice(NUMBERS), rng.choice(_VALUES)
            part[key] = copy.deepcopy(rng.choice(values))
    return spec


def renamed(spec, rng):
    """With one of its own names changed everywhere, to a word of the language."""
    names = [name for section in ("params", "state", "tables") for name in spec.get(section, ())]
    old, new = re.escape(rng.choice(names or ["x"])), rng.choice(_WORDS.split()[:-9])

    def changed(part):
        if isinstance(part, dict):
            return {changed(key): changed(value) for key, value in part.items()}
        if isinstance(part, list):
            return [*map(changed, part)]
        return re.sub(rf"\b{old}\b", new, part) if isinstance(part, str) else part

    return changed(spec)


def soup_sheet(rng):
    """A small classic sheet, with soup in one cell."""
    cells = {
        "condition": "x < 9",
        "effect": "x += p",
        "value": 3,
        "start": 1,
        "cell": 2,
        "name": "go",
    }
    text, key = soup(rng, ["x", "p", "t.v[0]", "x", "p", "1", "7"] * 6), rng.choice([*cells])
    if key in ("value", "cell"):
        text = "".join(rng.choices([*NUMBERS, *"-+%.,e0 '", "true"], k=rng.choice([1, 1, 2, 3])))
    cells[key] = rng.choice([f"x = {text}", f"x = {text}", text]) if key == "effect" else text
    rule = {"trigger": f"action:{cells['name']}", "effect": cells["effect"]}
    return {
        "spec_version": 1,
        "game": "rules",
        "turnLimit": 5,
        "params": {"p": cells["value"]},
        "state": {"x": cells["start"]},
        "tables": {"t": [{"v": cells["cell"]}, {"v": 4}]},
        "rules": [rule, {"trigger": "turn", "condition": cells["condition"], "effect": "win"}],
    }
