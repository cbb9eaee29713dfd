import base64
import contextlib
import hashlib
import zlib
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ashdeck
from ashdeck import InputError
from ashdeck.genres.registry import GENRES
from ashdeck.workspace import catalog, store
from ashdeck.workspace.links import link_fields, open_link
from tests.reading import about


def big_deck():
    names = [hashlib.md5(bytes([n])).hexdigest() for n in range(120)]
    rows = [{"name": name, "cost": 1, "damage": 5, "block": 0, "count": 1} for name in names]
    return ashdeck.load("deckbuilder").with_tables({"cards": rows})


@pytest.mark.parametrize("name", GENRES)
def test_a_link_spells_out_every_parameter_and_reproduces_the_game(name):
    game = catalog.open_game(name).with_bot("casual")
    path = game.info.axes[0]
    game = game.with_values({path: game.param(path).to_shown(game.stored(path) + 1)})
    fields = link_fields(game)
    assert {f"p.{param.name}" for param in game.info.params} <= set(fields)
    opened = open_link(fields | {"games": "500"})
    assert (opened.game.fingerprint, opened.game.preset) == (game.fingerprint, game.preset)
    assert (opened.view, opened.ignored) == ({"games": "500"}, ())


def test_a_version_one_link_opens():
    link = "v=1&game=deckbuilder&preset=base&bot=script&p.energyMax=1&p.cards.junk.count=0"
    opened = open_link(dict(parse_qsl(link)))
    assert '"dealt":18,"enemyHp":32' in opened.game.digest()


def test_edited_tables_and_seeds_travel_in_the_link():
    game = ashdeck.load("deckbuilder", values={"cards.jab.damage": 5})
    game = game.with_spec(replace(game.spec, seed=9, strategy=("play 0", "end")))
    assert open_link(link_fields(game)).game.spec == game.spec


def test_what_is_too_long_for_a_link_is_saved_under_its_hash():
    fields = link_fields(big_deck())
    assert "edits" not in fields
    assert open_link(fields).game.fingerprint == big_deck().fingerprint
    path = store.document_path("edits", fields["saved"])
    path.write_bytes(path.read_bytes().replace(b'"damage": 5', b'"damage": 6'))
    assert "damaged" in open_link(fields).ignored[0]
    assert open_link(link_fields(big_deck())).ignored == ()


def test_each_bad_part_is_reported_and_the_rest_is_used():
    fields = {
        "game": "deckbuilder",
        "bot": "x",
        "p.energyMax": "-1",
        "p.enemyHp": "70",
        "edits": "!",
    }
    opened = open_link(fields)
    assert (opened.game.value("enemyHp"), opened.game.value("energyMax")) == (70, 3)
    for cause, message in zip(
        ["garbled", "energyMax is '-1'", "no bot"], opened.ignored, strict=True
    ):
        assert cause in message


def test_a_compression_bomb_is_refused():
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode()
    assert "2 MB" in about("limit", open_link({"edits": bomb}).ignored)


def test_a_link_cannot_name_a_path(tmp_path):
    (tmp_path / "mine.json").write_text(ashdeck.load("deckbuilder").to_json())
    for game_id in str(tmp_path / "mine.json"), f"file:{tmp_path}/mine.json", "saved:../../mine":
        with pytest.raises(InputError):
            open_link({"game": game_id})


def test_a_newer_link_says_so():
    with pytest.raises(InputError, match="upgrade"):
        open_link({"v": "2"})


@given(st.data(), st.text(max_size=12))
def test_a_garbled_field_gives_a_valid_game_or_a_message(data, garble):
    fields = link_fields(ashdeck.load("deckbuilder", values={"cards.jab.damage": 5}))
    key = data.draw(st.sampled_from([*fields, "saved"]))
    kept = data.draw(st.integers(0, len(fields.get(key, ""))))
    with contextlib.suppress(InputError):
        game = open_link(fields | {key: fields.get(key, "")[:kept] + garble}).game
        assert game.with_spec(game.spec).fingerprint == game.fingerprint


def test_an_unwritable_workspace_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "file"))
    with pytest.raises(InputError, match="ASHDECK_WORKSPACE"):
        link_fields(big_deck())
