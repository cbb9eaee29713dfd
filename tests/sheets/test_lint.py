import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.language.parser import parse_effect, parse_formula
from ashdeck.sheets.linting import lint_sheet
from tests.sheets.rule_sheets import RUIN, document, loaded, ruin_with

TABLE = {"enemy": [{"hp": 3}, {"hp": 4}]}
STEP, REST = ("action:step", "", "gold += 1"), ("action:rest", "turn < 3", "")


def effect(text, **sections):
    return ruin_with(("turn", "", text), **sections)


def condition(text):
    return ruin_with(("turn", text, "gold += 1"))


def bot(*lines):
    return ruin_with(STEP, REST, bots={"b": [{"action": a, "condition": c} for a, c in lines]})


def rule_of(text):
    state = {"gold": 1, "def": 2, "血量": 3}
    game = loaded(effect(text, state=state, tables=TABLE))
    return game.simulator.book.program.rules[-1].effect


ERRORS = [
    (condition("glod > 3"), "rules!B5", "no variable 'glod'. Did you mean gold?"),
    (effect("glod += 1"), "rules!C5", "Did you mean gold?"),
    (effect("wn"), "rules!C5", "Did you mean win?"),
    (effect("goal = 3"), "rules!C5", "cannot be changed"),
    (effect("gold == 3"), "rules!C5", "not an effect"),
    (effect("gold = gold = 0"), "rules!C5", "two things at once"),
    (effect("gold = 1 and gold = 2"), "rules!C5", "truth value"),
    (condition("gold + 1"), "rules!B5", "truth value"),
    (condition("gold"), "rules!B5", "truth value"),
    (effect("gold = 1 if gold else 2"), "rules!C5", "truth value"),
    (condition("gold >"), "rules!B5", "not a formula"),
    (condition("1 < roll(6) < 4"), "rules!B5", "between two comparisons"),
    (effect("gold += d6"), "rules!C5", "as 1d6"),
    (effect("gold++"), "rules!C5", "'gold++' is not an effect. Write x++ as x += 1"),
    (effect("gold += 1, gold += 2"), "rules!C5", "Separate effects with ;"),
    (effect("win if gold > 3"), "rules!C5", "in the condition column"),
    (effect("gold = rand()"), "rules!C5", "For luck, write 1d6"),
    (condition("if gold > 3"), "rules!B5", "without if or then"),
    (condition("always"), "rules!B5", "Leave the condition empty"),
    (condition("25%"), "rules!B5", "chance(25%)"),
    (condition('gold = "none"'), "rules!B5", "is text, where a number"),
    (effect("gold = min(gold, 1,000)"), "rules!C5", "comma"),
    (effect(f"gold = {2**63}"), "rules!C5", "too large"),
    (effect("gold = rol(6)"), "rules!C5", "Did you mean roll?"),
    (effect("gold = enemi.hp[0]", tables=TABLE), "rules!C5", "Did you mean enemy?"),
    (effect("gold = enemy.hps[0]", tables=TABLE), "rules!C5", "Did you mean hp?"),
    (effect("gold = enemy.hp", tables=TABLE), "rules!C5", "table.column[row]"),
    (effect("gold = e.hp[0]", tables={"e": [{"hp": 1}, {"hp": "x"}]}), "e!A3", "e.hp is 'x'"),
    (effect("gold = enemy.hp[2]", tables=TABLE), "rules!C5", "turn 1 of seed 1"),
    (effect("gold = open('f')"), "rules!C5", "no function 'open'"),
    (effect("gold = gold.real.imag"), "rules!C5", "look-up"),
    (effect("gold = " + "(" * 300 + "1" + ")" * 300), "rules!C5", "50 levels"),
    (effect("gold = " + "-" * 60 + "1"), "rules!C5", "50 levels"),
    (effect("gold = " + "1 < (" * 40 + "1" + ") < 2" * 40), "rules!C5", "too deeply"),
    (effect("gold = 1" + " " * 4000 + "+ 1"), "rules!C5", "limit is 4,000"),
    (ruin_with(*[("turn", "", "gold += 0")] * 1998), "rules!A2002", "limit is 2,000"),
    (ruin_with(*[("turn", "", "gold = min(" + "1," * 1900 + "1)")] * 60), "rules!C57", "100,000"),
    (ruin_with(("trun", "", "win")), "rules!A5", "Did you mean turn?"),
    (bot(("stpe", "")), "bots!B2", "Did you mean step?"),
    (bot(("rest", "")), "bots!C2", "turn 3 of seed 1 with bot b"),
    (ruin_with(STEP, bots={"random": [{"action": "step"}]}), "bots!A2", "built in"),
    (ruin_with(REST), "rules!B5", "no legal action"),
    (document(("turn", "", "x += 1")), "rules!A2", "no way to end"),
    (document(), "rules!A1", "no rules"),
    (ruin_with(invariant=["roll(6) > 0"]), "invariant!A2", "random"),
    (ruin_with(invariant=["gold > 0"]), "invariant!A2", "does not hold"),
    (ruin_with(state={"gold": "b", "b": 1}), "state!B2", "b has no value yet"),
    (ruin_with(state={"gold": None}), "state!B2", "no start"),
    (ruin_with(state={"gold": 1, "goal": 1}), "state!A3", "already named at params!A3"),
    (ruin_with(state={"gold": 1, "max hp": 1}), "state!A3", "cannot be a variable's name"),
    (ruin_with(params={"stake": "1.000", "goal": 40}), "params!B2", "two ways"),
    (ruin_with(ranges={"goal": [9, 3]}), "params!D3", "from 9 to 3"),
    (ruin_with(turnLimit=2_000_000), "params!B4", "1,000,000"),
    (ruin_with(seed=0), "about!B3", "seed is '0'"),
    (ruin_with(strategy="best"), "about!B3", "no bot 'best'"),
    (ruin_with(score="golf"), "about!B3", "Did you mean gold?"),
]
WARNINGS = [
    (ruin_with(params={"stake": 20, "goal": 40, "tax": 1}), "params!A4", "tax is never used"),
    (ruin_with(state={"gold": "stake", "debt": 0}), "state!A3", "debt is never used"),
    (ruin_with(tables=TABLE), "enemy!A1", "enemy is never used"),
    (condition("gold > 9 and gold < 5"), "rules!B5", "never fire"),
    (condition("gold > goal + 5"), "rules!B5", "never fire"),
    (condition("roll(6) = 7"), "rules!B5", "never fire"),
    (condition("chance(0, 6)"), "rules!B5", "never fire"),
    (ruin_with(("start", "turn > 0", "win")), "rules!B5", "never fire"),
    (ruin_with(("turn", "", "draw"), ("turn", "", "win")), "rules!A6", "always ends first"),
    (document(("turn", "", "x += 1"), ("turn", "x < 0", "win")), "rules!A3", "no way to end"),
    (document(("turn", "", "x += 1"), turnLimit=9), "rules!A2", "no way to end"),
    (effect("win; gold = 0"), "rules!C5", "never runs"),
    (effect(""), "rules!C5", "no effect"),
    (effect("gold =+ 1"), "rules!C5", "Write += to build on it"),
    (effect("gold += 1; gold =- 1"), "rules!C5", "Write -= to build on it"),
    (effect("gold = gold * 110% + 5"), "rules!C5", "not a percentage"),
    (condition("gold < 30% goal"), "rules!B5", "not a percentage"),
    (condition("chance(100, 25)"), "rules!B5", "always true"),
    (ruin_with(("", "turn = 9", "draw")), "rules!A5", "taken to be turn"),
    (ruin_with(("action:a", "turn != 9999", "")), "rules!B5", "may have no legal action"),
    (ruin_with(("action:a", "chance(1, 2)", ""), STEP), "rules!B5", "luck decides"),
    (bot(("step", ""), ("rest", "")), "bots!C3", "never take this line"),
    (bot(("step", "turn != 9999")), "bots!C2", "without an action"),
]


@pytest.mark.parametrize(
    ("severity", "spec", "place", "words"),
    [("error", *case) for case in ERRORS] + [("warning", *case) for case in WARNINGS],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_finding_names_its_cell(severity, spec, place, words):
    found = lint_sheet(sheet_from_document(spec), trial=severity == "error")
    assert found.passed == (severity == "warning")
    texts = [str(finding) for finding in found.findings if finding.severity == severity]
    assert any(text.startswith(f"{place}: ") and words in text for text in texts), texts


def test_lint_lists_every_error_and_loading_raises_the_first():
    spec = ruin_with(("turn", "glod > 1", "wn"), ("turn", "gold", "win"))
    found = lint_sheet(sheet_from_document(spec))
    assert found.to_frame()["cell"].tolist() == ["B5", "C5", "B6"]
    with pytest.raises(InputError, match=r"rules!B5: .*Did you mean gold.*2 more errors"):
        loaded(spec)


def test_a_negative_value_and_a_remainder_are_not_taken_for_slips():
    spec = effect("gold = -1; gold=-1; gold = gold%2 + 7 % 4 if gold >=-1 else 0")
    assert [
        f for f in lint_sheet(sheet_from_document(spec), trial=False).findings if f.cell == "C5"
    ] == []


def test_warnings_follow_the_tuned_values():
    game = loaded(ruin_with(("turn", "gold = 50", "draw")))
    assert "Rule 4 can never fire" in game.warnings()[0]
    assert game.with_values(goal=60).warnings() == []


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("gold = 3 AND NOT def <> 2 Or goal => 1", "gold == 3 and not def != 2 or goal >= 1"),
        ("（血量≥１０）＆＆ｇｏｌｄ≠２", "血量 >= 10 and gold != 2"),
        (
            "血量 ≤ 0 或 MAX（gold，enemy。hp【0】）×2 ＞ 3",
            "血量 <= 0 or max(gold, enemy.hp[0]) * 2 > 3",
        ),
        ("=IF(AND(gold > 1, TRUE), 7 ÷ 2, −1)", "7 // 2 if gold > 1 and True else -1"),
        ("回合 ＝ 3", "turn == 3"),
        ("1 if (gold > 1) and (def > 2) else 0", "1 if gold > 1 and def > 2 else 0"),
    ],
)
def test_formulas_as_designers_type_them(typed, plain):
    assert rule_of(f"gold = ({typed.removeprefix('=')})") == rule_of(f"gold = ({plain})")


def test_effects_as_designers_type_them():
    typed = rule_of("=血量－＝１；gold = max(1,\n2)\ndef /= 2; WIN；")
    assert typed == rule_of("血量 = 血量 - 1; gold = max(1, 2); def = def // 2; win")


def test_variables_may_share_a_name_with_endings_functions_and_digest_keys():
    state = {"draw": 1, "roll": 0, "turns": 5, "result": 6}
    game = loaded(
        document(("turn", "", "draw += turns + result; roll = roll(1); draw"), state=state)
    )
    expected = state | {"draw": 12, "roll": 1, "turn": 1, "game result": "draw"}
    assert json.loads(game.digest()) == expected


WORDS = "gold goal enemy . hp [ ] ( ) , 1 07 - + * / % = < == and or not if else min roll ; win += "
TEXTS = st.text() | st.lists(st.sampled_from([*WORDS.split(), "\n", "TRUE", "lambda"])).map(
    " ".join
)


@pytest.mark.slow
@settings(max_examples=400)
@given(TEXTS)
def test_any_text_is_parsed_or_refused_with_a_remedy(text):
    for parse, cell in (
        (parse_formula, text),
        (parse_effect, text),
        (parse_effect, f"gold={text}"),
    ):
        try:
            parse(cell)
        except BadCell as fault:
            assert fault.remedy  # noqa: PT017


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["gold", "name", "trigger", "action", ""]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from([*RUIN, "tables", "bots", "ranges", "naming", "seed", "turnLimit"]), JSON)
def test_any_spec_loads_exactly_when_lint_passes(key, value):
    passed = loads = False
    with contextlib.suppress(InputError):
        passed = lint_sheet(sheet_from_document(RUIN | {key: value}), trial=False).passed
    with contextlib.suppress(InputError):
        loads = bool(loaded(RUIN | {key: value}))
    assert passed == loads
