"""Every function and form of the language, for the checker, the manual and the syntax reminder.

A function's `name` is its operator in the program, unless `calls.py` spells it out in others.
"""

from typing import NamedTuple

from ashdeck.sheets.limits import MAX_FORMULA_LENGTH

_MANY = MAX_FORMULA_LENGTH
NUMBERS, LUCK, TESTS, TEXT = "Numbers", "Luck", "Tests", "Text"
THINGS, TOTALS, MOVING = "Things and piles", "Totals", "Moving things"
STATEMENTS, TRIGGERS, SEATS = "Effects", "Triggers", "Players"


class Form(NamedTuple):
    group: str
    usage: str
    meaning: str
    example: str
    """A test reads each in the sheet that the manual gives beside the reference."""
    name: str = ""
    """A function's."""
    fewest: int = 1
    most: int = 1
    spellings: tuple[str, ...] = ()
    is_exact: bool = False
    """True if / does not round down inside it."""


def _function(group: str, usage: str, meaning: str, example: str, fewest: int = 1, most: int = 0,
              *spellings: str, is_exact: bool = False) -> Form:  # fmt: skip
    name = usage.partition("(")[0].lower()
    return Form(group, usage, meaning, example, name, fewest, most or fewest, spellings, is_exact)


def _exact(usage: str, meaning: str, example: str, most: int = 1, *spellings: str) -> Form:
    return _function(NUMBERS, usage, meaning, example, 1, most, *spellings, is_exact=True)


# fmt: off
FORMS = (
    Form(NUMBERS, "12, 0.15, 15%, 5.4e26", "Whole numbers, and decimals up to 1e308", "hp * 15%"),
    Form(NUMBERS, "+ - * ^", "Arithmetic and powers", "15 * 1.15 ^ gold"),
    Form(NUMBERS, "a / b", "Exact if a decimal takes part in the formula; else it rounds down",
         "hp / 2.0"),
    Form(NUMBERS, "a // b, a % b", "Division that always rounds down, and its remainder", "hp % 2"),
    Form(NUMBERS, "table.column[row]", "A look-up, by a row's name or its number from 0",
         "cards.cost[0]"),
    Form(NUMBERS, "list[place]", "One place of a list such as board[9], from 0", "board[4]"),
    Form(NUMBERS, "turn", "The turn's number, from 1", "turn * 2"),
    _function(NUMBERS, "min(a, b)", "The smallest of two or more", "min(hp, 10)", 1, _MANY),
    _function(NUMBERS, "max(a, b)", "The largest of two or more", "max(hp - 3, 0)", 1, _MANY),
    _function(NUMBERS, "sum(a, b)", "The total of two or more", "sum(hp, gold, 3)", 1, _MANY),
    _function(NUMBERS, "abs(x)", "Without its sign", "abs(hp - 10)"),
    _function(NUMBERS, "clamp(x, low, high)", "Held within both ends", "clamp(hp, 0, 20)", 3),
    _function(NUMBERS, "mod(a, b)", "The same as a % b", "MOD(turn, 3)", 2),
    _function(NUMBERS, "power(a, b)", "The same as a ^ b", "POWER(2, turn)", 2),
    _exact("floor(x, step)", "Down to a whole number, or to a multiple of the step",
           "floor(100 * 1.15)", 2, "int"),
    _exact("ceil(x, step)", "Up to a whole number, or to a multiple of the step",
           "ceil(hp / 3)", 2, "ceiling"),
    _exact("round(x, digits)", "To the nearest; a half goes away from zero", "round(hp / 3)", 2),
    _exact("roundup(x, digits)", "Away from zero", "ROUNDUP(hp / 3, 1)", 2),
    _exact("rounddown(x, digits)", "Toward zero", "ROUNDDOWN(hp / 3, 0)", 2, "trunc"),
    _exact("sqrt(x)", "The square root", "sqrt(gold)"),
    _exact("exp(x)", "e to the power x", "exp(-turn / 10)"),
    _exact("ln(x)", "The natural logarithm", "ln(gold + 1)"),
    _exact("log10(x)", "The logarithm to base 10", "log10(gold + 1)"),
    Form(LUCK, "3d6", "The total of three six-sided dice", "2d6 + 1"),
    _function(LUCK, "roll(sides)", "One die", "roll(6)"),
    _function(LUCK, "between(low, high)", "A whole number, with both ends", "between(3, 7)", 2),
    _function(LUCK, "chance(p) or chance(k, n)", "True with the chance p, or k times in n",
              "chance(0.6%)", 1, 2),
    _function(LUCK, "uniform(a, b)", "A decimal from a to b", "uniform(0.9, 1.1)", 2,
              is_exact=True),
    _function(LUCK, "normal(mean, sd)", "A decimal on a bell curve", "normal(100, 15)", 2,
              is_exact=True),
    Form(TESTS, "= <> < <= > >=", "Comparisons, which may be chained", "1 <= hp <= 5"),
    Form(TESTS, "and, or, not", "Joined tests", "hp > 0 and not gold = 0"),
    _function(TESTS, "AND(a, b)", "True if all are", "AND(hp > 0, gold > 0)", 2, _MANY),
    _function(TESTS, "OR(a, b)", "True if any is", "OR(hp > 0, gold > 0)", 2, _MANY),
    _function(TESTS, "IF(condition, then, otherwise)", "One of two values; also `a if c else b`",
              "IF(hp > 5, 2, 1)", 3),
    Form(TESTS, "x in source", "True if a pile, list or range holds it", '"Cut" in hand'),
    Form(TEXT, '"attack"', "Text, compared with = and <>", 'hand[0].type = "attack"'),
    Form(THINGS, "thing.column", "Its row's cell, or its own field; `name` is its row's name",
         "hand[0].cost"),
    Form(THINGS, "pile[place]", "Place 0 is the top. Outside the pile it is `none`",
         "hand[0] <> none"),
    Form(THINGS, "table[row]", "A row as a thing, by name or number. It equals its copies",
         'hand[0] = cards["Cut"]'),
    Form(THINGS, "thing.column(values)", "Runs its cell in a column headed so, as `self`",
         "hand[0].effect(foes[0])"),
    _function(THINGS, "place(thing)", "Where it lies in its pile, or -1", "place(hand[1])"),
    Form(TOTALS, "x in source where test", "A source is a pile, a table, a list or low..high",
         "count(n in 1..9 where n > hp)"),
    Form(TOTALS, "source where test", "Without a name, the item is `it`, and its fields stand bare",
         "count(hand where cost = 0)"),
    _function(TOTALS, "count(source)", "How many", "count(hand)"),
    _function(TOTALS, "any(source)", "True if there is one", "any(e in foes where e.hp > 0)"),
    Form(TOTALS, "sum(source, x)", "Also min and max. Of nothing, each is 0",
         "sum(c in hand, c.cost)"),
    _function(TOTALS, "best(source, score)", "The first with the highest score, or `none`",
              "best(e in foes, -e.hp)", 2),
    _function(TOTALS, "pick(source, weight)", "One at random, evenly or by weight, or `none`",
              "pick(foes)", 1, 2),
    _function(MOVING, "deal(from, to, n)", "From the top to the bottom, while there are any",
              "deal(deck, hand, 5)", 2, 3),
    _function(MOVING, "move(thing, pile, place)", "To the bottom, or to a place such as 0",
              "move(hand[0], deck, 0)", 2, 3),
    _function(MOVING, "shuffle(pile)", "Into a random order", "shuffle(deck)"),
    _function(MOVING, "sort(source, key)", "A pile, with the smallest key on top",
              "sort(e in foes, -e.hp)", 2),
    _function(MOVING, "add(pile, row, n)", "Makes new things", 'add(deck, "Cut", 2)', 2, 3),
    _function(MOVING, "remove(thing)", "Out of the game", "remove(foes[0])"),
    Form(STATEMENTS, "x = …, += -= *= /=", "Sets a variable, a field or a list's place",
         "hp -= 3; foes[0].hp = 10"),
    Form(STATEMENTS, "let x = …", "A name for the rest of the cell; deal and add give their last",
         "let c = deal(deck, hand); gold += c.cost"),
    Form(STATEMENTS, "if c { … } else { … }", "Also `else if`",
         "if hp < 5 { hp += 2 } else { gold += 1 }"),
    Form(STATEMENTS, "for source { … }", "Visits what was there when it began",
         "for e in foes where e.hp <= 0 { remove(e) }"),
    Form(STATEMENTS, "repeat n { … }", "That many times", "repeat 3 { gold += 1d6 }"),
    Form(STATEMENTS, "while c { … }", "As long as the test holds", "while hp < 17 { hp += 1d10 }"),
    Form(STATEMENTS, "stop", "Leaves the loop; outside one, the event, action or cell",
         "for c in hand { if c.cost > 2 { stop }; gold += 1 }"),
    Form(STATEMENTS, "event(values)", "Runs that event's rows, from the top", "hit(foes[0], 8)"),
    Form(STATEMENTS, "ask choice", "Queues a decision; also `ask a or b`, and `ask a for seat`",
         "ask burn"),
    Form(STATEMENTS, "win, lose, draw, end", "Ends the game, with a name if you like. `end` is for "
         "a game that has only a score", 'lose "decked"'),
    Form(TRIGGERS, "start, turn", "Once at the start; after each action and its choices", "turn"),
    Form(TRIGGERS, "action:name(sources)", "A move for each combination that meets the first "
         "row's condition", "action:play(card in hand, target in foes)"),
    Form(TRIGGERS, "choice:name(sources)", "An action that is open only when asked for",
         "choice:burn(card in hand)"),
    Form(TRIGGERS, "on:name(arguments)", "An event. Its rows share the arguments, and may change "
         "them", "on:hit(target, amount)"),
    Form(SEATS, "player, other", "The seat that acts, and the next", "player = other"),
    Form(SEATS, "player.name", "A state row or a pile that each seat has", "other.coins += 1"),
    Form(SEATS, "players", "The pile of seats. `p.seat` counts from 0",
         "best(p in players, p.coins).seat"),
    Form(SEATS, "win seat", "A win for that seat, and not for `player`", 'win other "folded"'),
)
# fmt: on
FUNCTIONS = {
    spelling: form for form in FORMS if form.name for spelling in (form.name, *form.spellings)
}
CLASSIC_FUNCTIONS = ("min", "max", "abs", "roll", "between", "chance", "if", "and", "or")
