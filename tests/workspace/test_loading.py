import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ashdeck
from ashdeck import InputError
from ashdeck.core.documents import parse_json
from ashdeck.core.locations import CONFIG
from ashdeck.genres.registry import GENRES
from ashdeck.workspace.loading import from_document

JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("name", GENRES)
def test_each_shipped_spec_is_what_its_game_would_save(name):
    shipped = json.loads((CONFIG / GENRES[name].spec_file).read_text(encoding="utf-8"))
    assert shipped == ashdeck.load(name).to_document()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_spec_loads_again_as_editors_save_it(tmp_path, encoding):
    tuned = ashdeck.load("deckbuilder", values={"energyMax": 2, "cards.jab.cost": 0})
    path = tmp_path / "mine.json"
    path.write_text(tuned.to_json(), encoding=encoding, newline="\r\n")
    assert ashdeck.load(path).fingerprint == tuned.fingerprint


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"a": 1,\n "b" 2}', "line 2, column 6"),
        (b"", "is empty"),
        (b"[1]", "one JSON object"),
        (b'{"a": 1, "a": 2}', "'a' appears twice"),
        (b'{"a": "\xff"}', "not UTF-8"),
        (b'{"a":' * 30 + b"1" + b"}" * 30, "20 levels"),
        (b"[" * 100_000, "20 levels"),
        (b'{"a": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b" " * 2_000_001, "limit of 2 MB"),
    ],
    ids=range(9),
)
def test_broken_json_is_explained(content, message):
    with pytest.raises(InputError, match=message):
        parse_json(content, "mine.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"spec_version": 4}, "upgrade ashdeck"),
        ({"game": "deckbulder"}, "Did you mean deckbuilder"),
        ({"seed": 0}, "seed is 0"),
        ({"parms": {}}, "Did you mean params"),
        ({"params": {}}, "params has no energyMax"),
        ({"rng": {"name": "xorshift"}}, "generator is fixed"),
        ({"strategy": ["play 0"]}, "never ends the turn"),
        ({"strategy": ["play 0", "ned"]}, "action 2.*Did you mean end"),
        ({"invariant": ["funGuaranteed"]}, "no invariant 'funGuaranteed'"),
        ({"naming": {"turn": "turn"}}, "exactly these"),
        ({"state": {"mana": {}}}, "no state field 'mana'"),
    ],
)
def test_a_faulty_spec_names_its_fault(change, message):
    with pytest.raises(InputError, match=message):
        from_document(ashdeck.load("deckbuilder").to_document() | change, source="test")


def with_one_edit(data, document, value):
    document = place = json.loads(json.dumps(document))
    while True:
        key = data.draw(
            st.sampled_from(list(place if isinstance(place, dict) else range(len(place))))
        )
        if not (
            isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 3))
        ):
            break
        place = place[key]
    place[key] = value
    return document


@given(st.data(), st.sampled_from(list(GENRES)), JSON_VALUES)
def test_any_one_edit_gives_a_game_that_saves_or_a_message(data, name, value):
    document = with_one_edit(data, ashdeck.load(name).to_document(), value)
    with contextlib.suppress(InputError):
        game = from_document(document, source="test")
        assert from_document(json.loads(game.to_json()), source="test").spec == game.spec


def test_a_name_that_is_no_game_and_no_file(tmp_path):
    with pytest.raises(InputError, match="Did you mean tower-defense"):
        ashdeck.load("towerdefence")
    with pytest.raises(InputError, match="Cannot read"):
        ashdeck.load(tmp_path / "missing.json")
    with pytest.raises(InputError, match="Did you mean boss"):
        ashdeck.load("deckbuilder", preset="bos")


def test_an_example_sheet_loads_by_its_name():
    assert ashdeck.load("kuhn-poker").info.seats == 2
    with pytest.raises(InputError, match="Did you mean kuhn-poker"):
        ashdeck.load("kuhn-pokr")
