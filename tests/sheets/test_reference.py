"""The reference is current, and each of its examples gives what it says."""

import ast
import inspect
import re
import statistics
from pathlib import Path

import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.exports.rule_workbook import template_workbook
from ashdeck.sheets import language, limits
from ashdeck.sheets.compiler import buffers
from ashdeck.sheets.language import calls
from ashdeck.sheets.language.operators import FORMS, FUNCTIONS, NUMBERS, TRIGGERS, Form
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.workbook.sheet import sheet_from_rows, sheet_from_workbook
from ashdeck.workspace.rule_drafts import empty_sheet
from docs.generate import LIMITS, SHEET_REFERENCE, filled_sheet_reference
from tests.sheets.manual_sheets import typed_into

PAGE = SHEET_REFERENCE.read_text(encoding="utf-8")
SHEET = typed_into(empty_sheet(), PAGE)
PLAYED = [form for form in FORMS if form.group != TRIGGERS]
LUCKY_SEEDS = 120


def game_of(forms):
    """The reference's sheet, with an action for each form that keeps what it gave."""
    tabs = SHEET.rows()
    for at, form in enumerate(forms):
        read, _, value = form.gives.rpartition(" is ")
        if value.startswith(("Lost", "burn")):
            effect = form.example
        else:
            effect = f"after{at} = {read or form.example}"
            if read:
                effect = f"before{at} = {read}; {form.example}; {effect}"
            start = "none" if re.match("[A-Z][a-z]", value) else "0"
            names = [f"after{at}", f"before{at}"] if read else [f"after{at}"]
            tabs["state"] += [{"name": name, "start": start} for name in names]
        tabs["rules"].append({"trigger": f"action:form{at}", "effect": effect})
    return game_from_sheet(sheet_from_rows(tabs), source="reference")


def given(game, at, seed):
    match = game.start(seed)
    match.step(f"form{at}")
    if match.result:
        word = "Lost" if match.result == Result.LOSS else match.result.name
        return f"{word} ({match.book.endings[match.buffer[buffers.ENDING] - 1]})", None
    state = match.state()
    if f"after{at}" not in state:
        return ", ".join(match.legal_actions()), None
    return state[f"after{at}"], state.get(f"before{at}")


def gives_what_it_says(game, at, form):
    said = form.gives.rpartition(" is ")[2].replace("TRUE", "1").replace("FALSE", "0")
    is_lucky = re.search(" to | or |around ", said)
    seeds = range(1, LUCKY_SEEDS + 1 if is_lucky else 3)
    values, befores = zip(*(given(game, at, seed) for seed in seeds), strict=True)
    texts = {f"{value:.12g}" if isinstance(value, float) else str(value) for value in values}
    if values == befores:
        return False
    if " to " in said:
        low, high = map(float, said.split(" to "))
        near = (high - low) / 20
        return low <= min(values) < low + near and high - near < max(values) <= high
    if said.startswith("around "):
        error = statistics.stdev(values) / len(values) ** 0.5
        return abs(statistics.mean(values) - float(said.split()[1])) < 3 * error
    if said.endswith("…"):
        return all(text.startswith(said[:-1]) for text in texts)
    return texts == set(said.split(" or "))


def wrong_examples(forms, game):
    return [form.example for at, form in enumerate(forms) if not gives_what_it_says(game, at, form)]


@pytest.fixture(scope="module")
def game():
    return game_of(PLAYED)


def test_the_page_is_current_and_a_changed_limit_makes_it_stale(monkeypatch):
    assert filled_sheet_reference(PAGE) == PAGE, "Run python docs/generate.py"
    monkeypatch.setattr(limits, "MAX_PILES", 101)
    assert "| Piles | 101 |" in filled_sheet_reference(PAGE)


def test_every_limit_is_listed():
    assert set(re.findall(r"{(\w+)", "".join(LIMITS.values()))) == set(
        filter(str.isupper, vars(limits))
    )


def test_the_sheet_has_no_fault_and_shows_every_trigger():
    assert lint_sheet(SHEET, trial=False).findings == ()
    triggers = {row["trigger"] for row in SHEET.rows()["rules"]}
    assert triggers == {form.example for form in FORMS if form.group == TRIGGERS}


@pytest.mark.slow
def test_every_example_gives_what_it_says(game):
    assert wrong_examples(PLAYED, game) == []


@pytest.mark.slow
def test_a_wrong_example_is_caught():
    claims = {"hp / 5": "2.4", "roll(6)": "1 to 7", "hp += 0": "hp is 12", "pick(foes)": "Rat"}
    forms = [Form(NUMBERS, "", "", *claim) for claim in claims.items()]
    assert wrong_examples(forms, game_of(forms)) == list(claims)
    with pytest.raises(InputError, match="no function 'flor'"):
        game_of([Form(NUMBERS, "", "", "flor(1.5)", "1")])


def test_each_function_is_called_by_its_example_and_each_spelling_is_read():
    for spelling, form in FUNCTIONS.items():
        assert re.search(rf"\b{form.name}\(", form.example, re.IGNORECASE), form.usage
        if spelling != form.name:
            game_of([form._replace(example=re.sub(r"^\w+", spelling, form.example))])


@pytest.mark.slow
def test_the_table_has_every_function_that_the_checker_handles():
    tree = ast.parse(inspect.getsource(calls))
    cases = {node.value.value for node in ast.walk(tree) if isinstance(node, ast.MatchValue)}
    assert "between" in cases
    assert {*cases, *calls._ROUNDING, *calls._OVER_A_SOURCE} - set(FUNCTIONS) == set()


def test_every_operator_that_the_checker_writes_has_an_example(game):
    sources = (path.read_text("utf-8") for path in Path(language.__file__).parent.glob("*.py"))
    written = set(re.findall(r'\bNode\(\s*"([^"]+)"', "".join(sources)))
    # These only stand between others, or are another way to name a row.
    inner = {"missing", "with", "rows", "list", "row_of", "find", "row", "name"}
    assert written - set(rule_simulator(game).book.program.nodes) - inner == set()


@pytest.mark.slow
def test_the_table_of_numbers_in_writing_rules_is_right():
    page = SHEET_REFERENCE.with_name("writing-rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.*?)` \| (-?[\d.]+|FALSE) \|", page, re.MULTILINE)
    forms = [Form(NUMBERS, "", "", *row) for row in rows]
    assert len(forms) > 10
    assert wrong_examples(forms, game_of(forms)) == []


def test_the_template_offers_piles_and_formulas_and_its_notes_are_not_read():
    sheet = sheet_from_workbook(template_workbook(), name="my-game.xlsx")
    for title in "piles", "formulas":
        assert sheet.worksheets[title][1][0].startswith("# Optional")
        assert not sheet.tabs[title].rows
    assert lint_sheet(sheet, trial=False).findings == ()
