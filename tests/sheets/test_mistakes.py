"""Each mistake that the second version of the language allows names its cell and a remedy."""

import pytest

from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet
from ashdeck.sheets.workbook.sheet import sheet_from_rows

CARDS = [
    {"name": "Cut", "cost": 1, "type": "attack", "effect(target)": "hp -= 6 / self.cost"},
    {"name": "Brace", "cost": 2, "type": "skill", "effect(target)": "hp -= 6 / self.cost"},
]
NUMBERED = {"cards": [card | {"name": number} for number, card in enumerate(CARDS, 1)]}
PILES = {
    "deck": {"of": "cards", "start": 2, "seen": "none"},
    "table": {"of": "cards", "size": 3},
    "player.hand": {"of": "cards", "start": 1, "seen": "owner"},
}
STATE = {"hp": 9, "board[3]": 0, "mood": '"calm"', "held": "none", "player.coins": 0}
RULES = [
    ("action:play(card in player.hand)", "", "card.effect(none); held = card; player.coins += 1"),
    ("action:steal(card in other.hand)", "", 'board[0] = count(table); mood = "sly"'),
    ("turn", "turn = 3", "shuffle(deck); win"),
]
LAST = "rules!C5"
FIVE_THINGS = ", ".join(f"{name} in table" for name in "abcde")


def sheet(*rules, **sections):
    keys = "trigger", "condition", "effect"
    return {
        "spec_version": 2,
        "game": "rules",
        "players": 2,
        "tables": {"cards": CARDS},
        "piles": PILES,
        "state": STATE,
        "rules": [dict(zip(keys, rule, strict=True)) for rule in (*RULES, *rules)],
    } | sections


def effect(text, *more, **sections):
    return sheet(("turn", "", text), *more, **sections)


def bot(condition, action="play", **sections):
    lines = [{"action": action, "condition": condition}, {"action": "play"}]
    return sheet(bots={"b": lines}, **sections)


def findings(spec, *, trial=False):
    return lint_sheet(sheet_from_document(spec), trial=trial).findings


ERRORS = [
    (effect("hp = deck"), LAST, "is a pile of cards, where a number"),
    (effect("hp = deck[0]"), LAST, "'hp' holds a number"),
    (effect('hp += "x"'), LAST, "is text, where a number is needed"),
    (effect("held = player"), LAST, "'held' holds a thing of cards"),
    (effect("hp = deck[0].cots"), LAST, "Did you mean cost?"),
    (effect("hp = deck.cost"), LAST, "Choose one"),
    (effect('add(deck, "Cutt")'), LAST, "Did you mean Cut?"),
    (effect("add(deck, Cut)"), LAST, 'in quotes: "Cut"'),
    (effect("coins += 1"), LAST, "write player.coins"),
    (effect("hp *= 0.5", ("turn", "", "board[hp] = 1")), "rules!C6", "rules!C5 stores one in it"),
    (effect("hp = chance(15%, 100)"), LAST, "write chance(p)"),
    (effect("board = 1"), LAST, "Set one place"),
    (effect('deck[0].name = "x"'), LAST, "name cannot change"),
    (effect("for n in 1..3 { n = 1 }"), LAST, "Copy it first"),
    (effect("for c in hp { }"), LAST, "a pile, a table, a list or a range"),
    (effect("for c in deck hp = 1"), LAST, "in braces"),
    (effect("if hp > 1 { hp = 1"), LAST, "Close each {"),
    (effect("if hp { hp = 1 }"), LAST, "truth value"),
    (effect("if hp > 0 { let a = 1 }; hp = a"), LAST, "no variable 'a'"),
    (effect('mood = "cross'), LAST, "not closed"),
    (effect("move(player, deck)"), LAST, "things of one table"),
    (effect("hp = 1 + deal(deck, table)"), LAST, "changes the game"),
    (effect("count(deck)"), LAST, "changes nothing"),
    (effect("hp = sum(deck)"), LAST, "Say which number"),
    (effect("hurt(1, 2)", ("on:hurt(n)", "", "hp -= n")), LAST, "Write hurt(n)"),
    (effect("hp = hurt(1)", ("on:hurt(n)", "", "hp -= n")), LAST, "gives no value"),
    (effect("hurts(1)", ("on:hurt(n)", "", "hp -= n")), LAST, "Did you mean hurt?"),
    (effect("deck[0].efect(none)"), LAST, "Did you mean effect?"),
    (effect("ask burn"), LAST, "choice:burn"),
    (effect("win hp"), LAST, "a seat is needed"),
    (effect("held = pick(deck, 1d6)"), LAST, "cannot draw"),
    (sheet(("on:hurt(n)", "", "hp -= m")), LAST, "no variable 'm'"),
    (sheet(("on:a(n)", "", "a(1)"), ("on:a(n, m)", "", "win")), "rules!A6", "Write on:a(n)"),
    (sheet(("action:play(c in table)", "", "")), "rules!A5", "another trigger"),
    (sheet(("action:go(table)", "", "")), "rules!A5", "card in hand"),
    (sheet(("action:go(c in tabel)", "", "")), "rules!A5", "Did you mean table?"),
    (sheet(("action:go(n in 1..3)", "chance(50%)", "")), "rules!B5", "Luck cannot decide"),
    (sheet((f"action:go({FIVE_THINGS})", "", "")), "rules!A5", "one move"),
    (sheet(piles=PILES | {"bin": {"of": "card"}}), "piles!B5", "Did you mean cards?"),
    (sheet(piles=PILES | {"bin": {"of": "cards", "seen": "owner"}}), "piles!D5", "no owner"),
    (sheet(piles=PILES | {"bin": {"of": "cards", "refill": "dekc"}}), "piles!E5", "mean deck?"),
    (sheet(state=STATE | {"row[x]": 0}), "state!A7", "board[9]"),
    (sheet(state=STATE | {"foes.hp": 0}), "state!A7", "no table 'foes'"),
    (sheet(players=1), "state!A6", "Set players"),
    (sheet(tables={"cards": [*CARDS, CARDS[0]]}), "cards!A4", "Two rows of cards"),
    (sheet(tables={"cards": [*CARDS, {"name": "X", "cost": "X"}]}), "cards!B4", "cost is 'X'"),
    (bot("deck[0].cost = 1"), "bots!C2", "things in deck"),
    (bot('"Cut" in other.hand'), "bots!C2", "another seat's hand"),
    (bot("card.cost = 1", "steal"), "bots!C2", "Read player.hand"),
    (bot("top(other).cost > 0", formulas={"top(p)": "p.hand[0]"}), "bots!C2", "cannot see"),
    (bot("a(deck) > 0", formulas={"a(p)": "b(p)", "b(p)": "sum(p, cost)"}), "bots!C2", "in deck"),
    (sheet(piles=PILES | {"deck": {"of": "cards", "start": "hp"}}), "piles!C2", "no value yet"),
    (sheet(piles=PILES | {"table": {"of": "cards", "size": "cap"}}, formulas={"cap": "hp + 1"}),
     "piles!F3", "hp has no value yet"),
    (effect("hp = sum(c in deck, cost)"), LAST, "Say whose it is: c.cost."),
    (effect("hp = count(deck where type = attack)"), LAST, 'in quotes: "attack"'),
    (effect("hp = count(deck, cost > 1)"), LAST, "count(c in hand where"),
    (effect("hp = sum(deck.cost)"), LAST, "sum(hand, cost)"),
    (effect("draw(deck, table)"), LAST, "write deal("),
    (effect("deal(deck, 2, table)"), LAST, "Write deal(from, to, n)"),
    (effect('move("Cut", table)'), LAST, 'where c = "Cut"'),
    (effect("if player = 1 { win }"), LAST, "player.seat = 0"),
    (effect("if held.type = none { win }"), LAST, 'is "".'),
    (effect("if held.type { win }"), LAST, "TRUE and FALSE"),
    (effect("for each c in deck { hp = 1 }"), LAST, "Leave that word out"),
    (effect("hp = ROUND(hp / 2; 0)"), LAST, "with commas"),
    (effect('if mood in ("sly", "calm") { win }'), LAST, "Compare with each"),
    (effect("if held.name = 1 { win }", tables=NUMBERED), LAST, 'in quotes: "1"'),
    (sheet(piles=PILES | {"deck": {"of": "cards", "refill": "player.hand"}}), "piles!E2", "share"),
    (effect("ask burn(2)"), LAST, "name alone"),
    (effect("hp = AVERAGE(hp, 1)"), LAST, "(a + b) / 2.0"),
    (effect("hp = IFS(hp > 1, 1)"), LAST, "one IF in another"),
    (sheet(state=STATE | {"board[3]": "[1, 2, 3]"}), "state!B3", "it is the place"),
    (effect('add(deck, "Cut")', tables={"cards": [{"card": "Cut", "effect(target)": ""}]}),
     LAST, "the heading name"),
    ({"spec_version": 2, "game": "rules", "rules": [{"trigger": "turn", "effect": "lose decked"}]},
     "rules!C2", 'lose "decked"'),
]  # fmt: skip
WARNINGS = [
    (effect("add(deck, 1)", tables=NUMBERED), LAST, "1 is the row named '2'"),
    (effect("hp = cards[1].cost", tables=NUMBERED), LAST, 'in quotes, as in "1"'),
    (effect("hp *= 3 / 2"), LAST, "rounds down to 1. Write it as a decimal, 1.5."),
    (effect("held = pick(deck, 1 / cost)"), LAST, "'1 / cost' rounds down"),
    (
        sheet(bots={"b": [{"action": "play", "prefer": "-(hp / card.cost)"}]}),
        "bots!E2",
        "rounds down",
    ),
    (effect("hp = ceil(half)", formulas={"half": "hp / 2"}), LAST, "half is a formula of its own"),
    (effect("hp = chance(crit)", params={"crit": 15}), LAST, "chance(crit, 100)"),
    (effect("if hp < 30% { win }"), LAST, "30% * maxHp"),
    (
        effect("for deck { cost -= 1 }; cost += 1", state=STATE | {"cost": 0}),
        LAST,
        "not the state variable",
    ),
    (
        sheet(state={"a": "twice"} | STATE, formulas={"twice": "2 * hp"}),
        "state!B2",
        "Put hp in a row above",
    ),
    (sheet(tables={"cards": [{"name": "Skills"}, *CARDS]}), "cards!A2", "If it is a title"),
    (bot("", "play(Cut)"), "bots!B2", 'card = "Cut"'),
    (
        sheet(tables={"cards": [*CARDS, {"name": "Total", "cost": 3}]}),
        "cards!A4",
        "counts as one of the cards",
    ),
    (
        sheet(tables={"cards": [card | {"Mana Cost": 1} for card in CARDS]}),
        "cards!E2",
        "heading of one word",
    ),
    (
        effect(
            'hp = count(deck where type = "attack")',
            tables={"cards": [CARDS[0], CARDS[1] | {"type": "Attack"}]},
        ),
        "cards!C3",
        "different texts",
    ),
    (effect('if held.type = "atack" { win }'), LAST, "Did you mean attack?"),
    (effect('if held = "Cutt" { win }'), LAST, "never matches"),
    (effect('if mood = "slyy" { win }'), LAST, "Did you mean sly?"),
    (effect("hp = chance(15)"), LAST, "always true"),
    (sheet(("turn", "count(deck) < 0 or 2d6 > 12", "lose")), "rules!B5", "never fire"),
    (
        effect("if turn = 1 { hp = 3 } else { hp = 1d8 }", ("turn", "hp > 9", "lose")),
        "rules!B6",
        "never fire",
    ),
    (effect("hp = hp * cut / 100", params={"cut": "15%"}), "params!B2", "write 15."),
    (effect("stop; hp = 1"), LAST, "never runs"),
    (sheet(("on:hurt(n)", "", "hp -= n")), "rules!A5", "Nothing runs hurt"),
    (sheet(("choice:burn", "", "hp -= 1")), "rules!A5", "Nothing asks for burn"),
    (sheet(formulas={"twice(n)": "2 * n"}), "formulas!A2", "never used"),
    (sheet(piles=PILES | {"bin": {"of": "cards"}}), "piles!A5", "bin is never used"),
]
FAULTS = [
    (effect("hp = table[0].cost"), LAST, "has none"),
    (effect("board[turn + 1] = 1"), LAST, "turn 2 of seed 1 with bot random, rule 4"),
    (effect("deal(deck, table, 4)"), LAST, "into table, which is full at 3"),
    (effect('add(deck, "Cut", 300)'), LAST, "full at 256"),
    (effect("move(cards[0], table)"), LAST, "the row 'Cut' itself"),
    (effect("add(deck, mood)"), LAST, "a row that cards lacks"),
    (effect("while hp <> 1000 { hp = 1 }"), LAST, "still running"),
    (effect("echo()", ("on:echo()", "", "echo()")), "rules!C6", "chain of 100"),
    (effect("ask more", ("choice:more", "", "ask more")), "rules!C6", "1,000 choices"),
    (effect("hp = 1e300 ^ 2"), LAST, "10^308"),
    (effect("hp = sqrt(-turn)"), LAST, "below 0"),
    (effect("hp = pick(n in 1..0)"), LAST, "Test any"),
    (sheet(("action:go(n in 1..20000)", "", "")), "rules!A5", "10,000 moves"),
    (sheet(tables={"cards": [CARDS[0], CARDS[1] | {"cost": 0}]}), "cards!D3", "effect of Brace"),
]


def assert_found(found, severity, place, words):
    texts = [str(finding) for finding in found if finding.severity == severity]
    assert any(text.startswith(f"{place}: ") and words in text for text in texts), texts


def case_id(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(("spec", "place", "words"), ERRORS, ids=case_id)
def test_an_error_is_found_without_playing(spec, place, words):
    assert_found(findings(spec), "error", place, words)


@pytest.mark.parametrize(("spec", "place", "words"), WARNINGS, ids=case_id)
def test_a_doubt_is_a_warning(spec, place, words):
    found = findings(spec)
    assert {finding.severity for finding in found} == {"warning"}
    assert_found(found, "warning", place, words)


@pytest.mark.slow
@pytest.mark.parametrize(("spec", "place", "words"), FAULTS, ids=case_id)
def test_a_fault_in_play_names_its_cell(spec, place, words):
    assert_found(findings(spec, trial=True), "error", place, words)


@pytest.mark.parametrize(
    "condition",
    [
        "count(deck) > count(other.hand) and deck[0] <> none",
        'card.cost = 1 and "Cut" in player.hand',
        "top(player).cost > 0",
    ],
)
def test_a_bot_may_read_what_its_seat_sees(condition):
    formulas = {"top(p)": "p.hand[0]"} if "top" in condition else {}
    assert findings(bot(condition, formulas=formulas)) == ()


@pytest.mark.parametrize(
    "spec",
    [
        effect("hp *= 3 // 2; hp = ceil(3 / 2) + hp * 3 / 2"),
        effect("held = pick(deck, 1.0 * 1 / cost); held = best(deck, hp // cost)"),
        effect("hp = ceil(half) + floor(t)", formulas={"half": "1.0 * hp / 2", "t": "hp // 3"}),
        effect("if chance(crit) and crit < 30% and hp < 30% * 9 { win }", params={"crit": "15%"}),
        effect("for c in deck { c.cost += 1 }; cost += sum(deck, cost)", state=STATE | {"cost": 0}),
        effect("deck[0].cost += 1", piles=PILES | {"deck": {"of": "cards", "start": "self.cost"}}),
        bot("", "play(card)"),
    ],
)  # fmt: skip
def test_a_remedy_leaves_no_doubt(spec):
    assert findings(spec) == ()


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("'=hp = 4", 4),
        ("hp = 1 +\n 2 *\n 3\nhp +=\n1", 8),
        ('hp = count(ranks where rank = "2") + 10 * count(r in ranks where r.rank <> "J")', 21),
    ],
)
def test_what_designers_type_is_read_as_meant(text, hp):
    spec = {
        "spec_version": 2,
        "game": "rules",
        "tables": {"ranks": [{"rank": 2}, {"rank": 3}, {"rank": "J"}]},
        "state": {"hp": 0},
        "rules": [{"trigger": "turn", "effect": f"{text}; win"}],
    }
    assert f'"hp":{hp},' in game_from_sheet(sheet_from_document(spec), source="test").digest()


def test_notes_in_about_leave_a_classic_sheet_as_it_was():
    def game(effect, **about):
        rules = [{"trigger": "turn", "effect": effect}]
        notes = [{"name": name, "value": value} for name, value in about.items()]
        tabs = {"state": [{"name": "x", "start": 7}], "rules": rules, "about": notes}
        return game_from_sheet(sheet_from_rows(tabs), source="test")

    plain, noted = game("x /= 2.0; win"), game("x /= 2.0; win", version=2, players=2)
    assert (noted.fingerprint, noted.digest()) == (plain.fingerprint, plain.digest())
    assert '"x":3}' in plain.digest()
    assert any("players is ignored" in warning for warning in noted.warnings())
    assert '"x":3.5' in game("x /= 2.0; win", spec_version=2).digest()
    assert game("x = 1; player = other; win", players=2).info.seats == 2
