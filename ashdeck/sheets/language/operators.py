"""Every function and form of the language, for the checker, the manual and the syntax reminder.

A function's `name` is its operator in the program, unless `calls.py` spells it out in others.
"""

from typing import NamedTuple

from ashdeck.sheets.limits import MAX_FORMULA_LENGTH

_MANY = MAX_FORMULA_LENGTH
NUMBERS, MATHS, LUCK, TESTS = "Numbers and text", "Functions", "Luck", "Conditions"
THINGS, TOTALS, MOVING = "Things and piles", "Totals", "Moving things"
STATEMENTS, TRIGGERS, SEATS = "Effects", "Triggers", "Players"


class Form(NamedTuple):
    group: str
    usage: str
    meaning: str
    example: str
    gives: str
    """In the sheet of docs/sheet-reference.md, where a test plays it. An effect's is `x is 3`."""
    name: str = ""
    """A function's."""
    fewest: int = 1
    most: int = 1
    spellings: tuple[str, ...] = ()
    is_exact: bool = False
    """True if / does not round down inside it."""


def _function(group: str, usage: str, meaning: str, example: str, gives: str, fewest: int = 1,
              most: int = 0, *spellings: str, is_exact: bool = False) -> Form:  # fmt: skip
    name, most = usage.partition("(")[0].lower(), most or fewest
    return Form(group, usage, meaning, example, gives, name, fewest, most, spellings, is_exact)


def _exact(usage: str, meaning: str, example: str, gives: str, most: int = 1,
           *spellings: str) -> Form:  # fmt: skip
    return _function(MATHS, usage, meaning, example, gives, 1, most, *spellings, is_exact=True)


# fmt: off
FORMS = (
    Form(TRIGGERS, "start", "Runs once, before the first turn", "start", ""),
    Form(TRIGGERS, "turn", "Runs every turn, after the action and its choices", "turn", ""),
    Form(TRIGGERS, "action:name(sources)", "A move for each combination that meets its first "
         "row's condition. Sources are optional", "action:play(card in hand, target in foes)", ""),
    Form(TRIGGERS, "choice:name(sources)", "An action that is open only when a rule asks for it",
         "choice:burn(card in hand)", ""),
    Form(TRIGGERS, "on:name(arguments)", "An event. Its rows share the arguments, and may change "
         "them", "on:hit(target, amount)", ""),
    Form(STATEMENTS, "=, +=, -=, *=, /=, %=", "Sets a variable, a field or a list's place. A `;` "
         "joins effects", "hp -= 3; foes[0].hp = hp", "foes[0].hp is 9"),
    Form(STATEMENTS, "win, lose, draw, end", "Ends the game, with a name if you like. `end` is for "
         "a game that has only a score", 'lose "decked"', "Lost (decked)"),
    Form(STATEMENTS, "if c { … } else { … }", "The `else` is optional, and may be `else if`",
         "if hp < 5 { hp += 2 } else { gold += 1 }", "gold is 5"),
    Form(STATEMENTS, "for source { … }", "Once for each that was there when it began",
         "for e in foes where e.hp < 10 { remove(e) }", "count(foes) is 1"),
    Form(STATEMENTS, "repeat n { … }", "That many times", "repeat 3 { gold *= 2 }", "gold is 32"),
    Form(STATEMENTS, "while c { … }", "As long as the condition holds",
         "while hp < 17 { hp += 4 }", "hp is 20"),
    Form(STATEMENTS, "stop", "Leaves the loop; outside one, the event, action or cell",
         "for c in hand { if c.cost > 1 { stop }; gold += 1 }", "gold is 5"),
    Form(STATEMENTS, "let x = …", "A name up to the end of its braces or cell. `deal` and `add` "
         "give their last thing", "let c = deal(deck, hand); gold += c.cost", "gold is 5"),
    Form(STATEMENTS, "event(values)", "Runs that event's rows, from the top", "hit(foes[1], 8)",
         "foes[1].hp is 14"),
    Form(STATEMENTS, "ask choice", "Queues a decision. Also `ask a or b`, and `ask a for seat`",
         "ask burn", "burn(Cut), burn(Guard), burn(Spark)"),
    Form(TESTS, "=, <>, <, <=, >, >=", "Comparisons, which may be chained. Also `==` and `!=`",
         "1 <= hp <= 5", "FALSE"),
    Form(TESTS, "and, or, not", "Joined conditions", "hp > 0 and not gold = 0", "TRUE"),
    _function(TESTS, "AND(a, b)", "True if all are", "AND(hp > 0, gold > 9)", "FALSE", 2, _MANY),
    _function(TESTS, "OR(a, b)", "True if any is", "OR(hp > 0, gold > 9)", "TRUE", 2, _MANY),
    _function(TESTS, "IF(condition, then, otherwise)", "One of two values. Also `a if c else b`",
              "IF(hp > 5, 2, 1)", "2", 3),
    Form(TESTS, "x in source", "True if a pile, list or range holds it. Also `not in`",
         '"Cut" in hand', "TRUE"),
    Form(NUMBERS, "12, 0.15, 15%, 5.4e26", "Whole numbers, and decimals up to 1e308", "gold * 15%",
         "0.6"),
    Form(NUMBERS, "+, -, *, ^", "Arithmetic and powers", "15 * 1.15 ^ gold", "26.23…"),
    Form(NUMBERS, "a / b", "Rounds down, unless a decimal takes part in the formula: `7 / 2` is 3",
         "hp / 5.0", "2.4"),
    Form(NUMBERS, "a // b, a % b", "Division that always rounds down, and its remainder",
         "hp // 5.0 + hp % 5", "4"),
    Form(NUMBERS, '"attack"', "Text, which is compared with `=` and `<>`",
         'hand[0].type = "attack"', "TRUE"),
    Form(NUMBERS, "table.column[row]", "A look-up, by a row's name or its number from 0",
         'cards.cost["Guard"]', "2"),
    Form(NUMBERS, "list[place]", "One place of a list, from 0", "board[4]", "40"),
    Form(NUMBERS, "formula(values)", "A row of the formulas sheet", "total(hand)", "3"),
    Form(NUMBERS, "turn", "The turn's number, from 1", "turn * 2", "2"),
    Form(LUCK, "3d6", "The total of three six-sided dice", "2d6 + 1", "3 to 13"),
    _function(LUCK, "roll(sides)", "One die", "roll(6)", "1 to 6"),
    _function(LUCK, "between(low, high)", "A whole number, both ends included", "between(3, 7)",
              "3 to 7", 2),
    _function(LUCK, "chance(p) or chance(k, n)", "True with the chance p, or k times in n",
              "chance(15%)", "TRUE or FALSE", 1, 2),
    _function(LUCK, "uniform(a, b)", "A decimal from a to b", "uniform(0.9, 1.1)", "0.9 to 1.1", 2,
              is_exact=True),
    _function(LUCK, "normal(mean, sd)", "A decimal on a bell curve", "normal(100, 15)",
              "around 100", 2, is_exact=True),
    _function(MATHS, "min(a, b)", "The smallest of two or more", "min(hp, 10)", "10", 1, _MANY),
    _function(MATHS, "max(a, b)", "The largest of two or more", "max(hp - 20, 0)", "0", 1, _MANY),
    _function(MATHS, "sum(a, b)", "The total of two or more", "sum(hp, gold, 3)", "19", 1, _MANY),
    _function(MATHS, "abs(x)", "Without its sign", "abs(gold - 10)", "6"),
    _function(MATHS, "clamp(x, low, high)", "Held within both ends", "clamp(hp, 0, 9)", "9", 3),
    _function(MATHS, "mod(a, b)", "The same as `a % b`", "MOD(-1, 3)", "2", 2),
    _function(MATHS, "power(a, b)", "The same as `a ^ b`", "POWER(2, gold)", "16", 2),
    _exact("floor(x, step)", "Down to a whole number, or to a multiple of the step",
           "floor(100 * 1.15)", "115", 2, "int"),
    _exact("ceil(x, step)", "Up to a whole number, or to a multiple of the step", "ceil(hp / 5)",
           "3", 2, "ceiling"),
    _exact("round(x, digits)", "To the nearest, with or without digits. A half goes away from zero",
           "round(hp / 8)", "2", 2),
    _exact("roundup(x, digits)", "Away from zero", "ROUNDUP(gold / 3, 1)", "1.4", 2),
    _exact("rounddown(x, digits)", "Toward zero", "ROUNDDOWN(-hp / 5, 0)", "-2", 2, "trunc"),
    _exact("sqrt(x)", "The square root", "sqrt(gold)", "2"),
    _exact("exp(x)", "e to the power x", "exp(-turn / 10)", "0.904…"),
    _exact("ln(x)", "The natural logarithm", "ln(gold)", "1.386…"),
    _exact("log10(x)", "The logarithm to base 10", "log10(gold)", "0.602…"),
    Form(THINGS, "pile[place]", "Place 0 is the top. Beyond the pile it is `none`",
         "hand[3] = none", "TRUE"),
    Form(THINGS, "thing.column", "Its row's cell, or its own field. `name` is its row's name",
         "hand[1].cost", "2"),
    Form(THINGS, 'thing = "name"', "True for any copy of that row", 'hand[1] = "Guard"', "TRUE"),
    Form(THINGS, "table[row]", "A row as a thing, by name or number. It equals its copies",
         'hand[0] = cards["Cut"]', "TRUE"),
    Form(THINGS, "thing.column(values)", "Runs its cell of a column headed that way. There, the "
         "thing is `self`", "hand[0].effect(foes[0])", "foes[0].hp is 2"),
    _function(THINGS, "place(thing)", "Where it lies in its pile, or -1", "place(hand[1])", "1"),
    _function(MOVING, "deal(from, to, n)", "From the top of one to the bottom of the other, while "
              "there are any. Without n, one", "deal(deck, hand, 2)", "count(hand) is 5", 2, 3),
    _function(MOVING, "move(thing, pile, place)", "To the bottom, or to a place such as 0",
              "move(hand[1], deck, 0)", "deck[0] is Guard", 2, 3),
    _function(MOVING, "shuffle(pile)", "Into a random order", "shuffle(deck)",
              "deck[0] is Cut or Guard or Spark"),
    _function(MOVING, "sort(source, key)", "Orders a pile, with the smallest key on top",
              "sort(e in foes, -e.hp)", "foes[0] is Ogre", 2),
    _function(MOVING, "add(pile, row, n)", "Makes new things, at the bottom. Without n, one",
              'add(deck, "Cut", 2)', "count(deck) is 8", 2, 3),
    _function(MOVING, "remove(thing)", "Out of the game", "remove(foes[0])", "foes[0] is Ogre"),
    Form(TOTALS, "x in source where condition", "A source is a pile, a table, a list or "
         "`low..high`. The `where` is optional", "count(n in 1..9 where n > gold)", "5"),
    Form(TOTALS, "source where condition", "Without a name, the item is `it`, and its fields may "
         "stand alone", "count(hand where cost = 0)", "1"),
    _function(TOTALS, "count(source)", "How many", "count(hand)", "3"),
    _function(TOTALS, "any(source)", "True if there is one", "any(e in foes where e.hp > 9)",
              "TRUE"),
    Form(TOTALS, "sum(source, x)", "The total of x. Of nothing, 0", "sum(c in hand, c.cost)", "3"),
    Form(TOTALS, "min(source, x)", "The lowest x. Of nothing, 0", "min(e in foes, e.hp)", "8"),
    Form(TOTALS, "max(source, x)", "The highest x. Of nothing, 0", "max(hand, cost)", "2"),
    _function(TOTALS, "best(source, score)", "The first with the highest score, or `none`",
              "best(e in foes, -e.hp)", "Rat", 2),
    _function(TOTALS, "pick(source, weight)", "One at random, or `none`. Without a weight, evenly",
              "pick(c in hand, c.cost)", "Cut or Guard", 1, 2),
    Form(SEATS, "player, other", "The seat that acts, and the next", "player = other",
         "player.seat is 1"),
    Form(SEATS, "player.name", "A state row or a pile that each seat has", "other.coins += 1",
         "other.coins is 6"),
    Form(SEATS, "players", "The pile of seats. `p.seat` counts from 0",
         "best(p in players, p.coins).seat", "1"),
    Form(SEATS, "win seat", "A win for that seat. Results are told for the first seat",
         'win other "folded"', "Lost (folded)"),
)
# fmt: on
FUNCTIONS = {
    spelling: form for form in FORMS if form.name for spelling in (form.name, *form.spellings)
}
CLASSIC_FUNCTIONS = ("min", "max", "abs", "roll", "between", "chance", "if", "and", "or")


def forms_by_group() -> dict[str, list[Form]]:
    groups: dict[str, list[Form]] = {}
    for form in FORMS:
        groups.setdefault(form.group, []).append(form)
    return groups
