import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.exports.record_files import RECORD_KINDS, record_bytes
from ashdeck.genres.registry import GENRES
from ashdeck.replays.record_check import check_record
from ashdeck.replays.record_reading import read_record
from ashdeck.replays.records import MAX_RECORD_STEPS
from ashdeck.replays.replay import replay
from ashdeck.workspace.loading import load
from tests.reading import about, numbers

BASE = load("deckbuilder", bot="script")
PAPER = """\
Step,Action,Enemy HP,hand,Remarks
0,start,50,guard heavy heavy jab guard,
1,Play heavy,36,"guard, heavy, jab, guard",big hit
2,Play Jab,32,,
3,END,-,,
"""


def checked(content, game=BASE, **options):
    content = json.dumps(content) if isinstance(content, dict | list) else content
    content = content.encode() if isinstance(content, str) else content
    return check_record(game, read_record(content), **options)


def document_of(game=BASE, seed=None):
    return json.loads(record_bytes(replay(game, seed=seed), kind="json"))


def test_step_7_miscopied_by_one_point_is_found_exactly():
    document = document_of()
    assert checked(document).passed
    right = document["steps"][7]["state"]["enemyHp"]
    document["steps"][7]["state"]["enemyHp"] += 1
    [found] = checked(document).differences
    assert (found.step, found.field, found.recorded) == (7, "enemyHp", right + 1)
    assert (found.simulated, numbers(found)[-2:]) == (right, [right + 1, right])

    table = replay(BASE).to_frame()[["action", "playerHp", "enemyHp"]]
    table.loc[7, "playerHp"] -= 1
    [found] = checked(table.to_csv(index=False)).differences
    assert (found.step, found.field, found.row) == (7, "playerHp", 9)


@pytest.mark.parametrize("name", GENRES)
def test_every_games_record_checks_in_every_form(name):
    game = load(name)
    played = replay(game, seed=5, actions=replay(game, seed=5).actions[:30])
    for kind in RECORD_KINDS:
        result = checked(record_bytes(played, kind=kind), game)
        assert result.passed, result
        assert (result.seed, result.actions) == (5, played.actions)
        assert set(result.fields) == set(played.at(0).state)
        assert result.values >= len(result.fields) * (played.steps + 1)


def test_awkward_names_survive_a_table():
    names = ["=1+1", "a, b", "火球", "none", "7"]
    game = BASE.with_tables({"cards": [{"name": name, "cost": 1} for name in names]})
    for kind in RECORD_KINDS:
        assert checked(record_bytes(replay(game), kind=kind), game).passed


def test_lists_may_be_spaced_with_no_break_spaces():
    content = record_bytes(replay(BASE), kind="csv")
    assert b", " in content
    assert checked(content.replace(b", ", ",\xa0".encode())).passed


def test_a_paper_record_in_the_games_own_words():
    result = checked(PAPER)
    assert result.passed, result
    assert (result.actions, result.values) == (("play 1", "play 2", "end"), 5)
    assert about("'Remarks'", result.notes)
    assert "names no seed" in " ".join(result.notes)
    assert checked(PAPER, seed=302).first.step == 0
    assert checked(PAPER.replace("heavy, jab,", "jab, heavy,")).first.field == "hand"


def test_json_may_spell_numbers_and_names_loosely():
    state = {"enemyHp": "36", "hand": ["GUARD", " heavy ", "jab", "guard"]}
    steps = [{"step": 1.0, "action": "play 2", "state": state}]
    assert checked({"record_version": 1, "seed": "301", "steps": steps}).passed


def test_a_long_list_is_reported_by_its_first_wrong_item():
    document = document_of()
    pile = document["steps"][0]["state"]["draw"]
    pile.pop()
    told = str(checked(document).first)
    assert ("length" in told, numbers(told)[-2:]) == (True, [6, 7])
    pile[2] = "junk"
    assert "draw[2] is junk" in str(checked(document).first)


def test_an_engines_log_in_json_lines():
    steps = document_of()["steps"]
    result = checked("\n".join(map(json.dumps, steps)))
    assert result.passed, result
    assert set(result.fields) == set(steps[0]["state"])


def test_an_action_after_the_end_and_a_wrong_digest_are_differences():
    document = document_of()
    document["digest"]["won"] = False
    assert checked(document).first.field == "digest.won"
    document["steps"].append({"action": "end"})
    first = checked(document).first
    assert (first.step, first.field) == (len(document["steps"]) - 1, "action")


def test_another_tuning_is_named_as_the_likely_cause():
    result = checked(document_of(), BASE.with_values(enemyAttack=9))
    assert (result.first.step, result.first.field) == (5, "playerHp")
    assert "differs in enemyAttack" in result.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("move,turn\nend,2\n", "no column 'action'"),
        ("action,mood\nend,good\n", "no value to compare"),
        ("action,turn\nend,two\n", r"Row 2, column 'turn'"),
        ("step,action,turn\n1,end,2\n3,end,3\n", "Row 3 says step 3, but it is step 2"),
        ("action,turn\nend,2\n,3\n", "Row 3 has no action"),
        ("seed,action,turn\n1,end,2\n2,end,3\n", "A record is one game"),
        ({"record_version": 2, "steps": []}, "reads up to version 1"),
        ({"record_version": 1, "steps": []}, "no steps"),
        ({"record_version": 1, "seed": 0, "steps": [{}]}, "seed is 0"),
        ({"record_version": 1, "game": "merge", "steps": [{}]}, "of the game 'merge'"),
        ({"record_version": 1, "steps": [{}] * (MAX_RECORD_STEPS + 2)}, "at most 50,000"),
        ('{"record_version": 1, "steps": [', "not valid JSON"),
        ('```json\n{"record_version": 1, "steps": []}\n```', "not valid JSON at line 1"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_bad_records_are_explained(content, message):
    with pytest.raises(InputError, match=message):
        checked(content)


@given(seed=st.integers(1, 2**31 - 2), data=st.data())
def test_any_one_wrong_value_is_found_where_it_is(seed, data):
    game = BASE.with_bot("random")
    document = document_of(game, seed)
    step = data.draw(st.sampled_from(document["steps"]))
    field = data.draw(st.sampled_from(sorted(step["state"])))
    step["state"][field] += ["junk"] if isinstance(step["state"][field], list) else 1
    [found] = checked(document, game).differences
    assert (found.step, found.field) == (step["step"], field)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)


@given(place=st.sampled_from(["seed", "spec", "digest", "action", "state", "hand"]), value=JSON)
def test_any_value_anywhere_gives_a_verdict_or_a_message(place, value):
    step = {"action": "end", "state": {"turn": 2}}
    document = {"record_version": 1, "steps": [step]}
    {"action": step, "state": step, "hand": step["state"]}.get(place, document)[place] = value
    with contextlib.suppress(InputError):
        result = checked(document)
        assert result.passed == ("matches" in str(result))
        assert len(result.to_frame()) == len(result.differences)


def test_actions_as_written_on_paper_are_found_or_answered_with_the_choices():
    result = checked("action,Enemy HP\nheavy,36\nJab,32\nend turn,32\n")
    assert (result.passed, result.actions) == (True, ("play 1", "play 2", "end"))
    assert str(checked("action,Enemy HP\nPlay junk,50\n")).endswith(
        "the choices at this step are: Play guard; Play heavy; Play jab; End the turn."
    )
