import json

import pytest

from ashdeck.checks.baseline import freeze, parse_baseline, read_baseline
from ashdeck.checks.contract import Control, EntryPoint, check_contract, read_contract
from ashdeck.checks.gate import run_gate
from ashdeck.checks.regression import regress
from ashdeck.checks.standing import BaselineStanding
from ashdeck.checks.verification import negative_control
from ashdeck.core.errors import InputError
from ashdeck.genres.presets import builtin
from tests.checks import broken
from tests.checks.broken import dice


def moved(before, after):
    baseline = parse_baseline(freeze(before).to_json().encode(), "baseline.json")
    return regress(run_gate(after), baseline.games[before.info.name])


@pytest.mark.slow
def test_each_layer_names_what_moved_in_it():
    assert moved(dice(), dice()).passed
    assert [str(move) for move in moved(dice(), dice(paint=1)).moves] == ["params.paint 0 → 1"]
    [digest] = moved(dice(), dice(broken.Seedless)).layer("digests")[:1]
    assert str(digest) == "dealt 42 → 140 (seed 1 and 15 other cases)"
    [verdict] = moved(dice(), dice(broken.Dipping)).moves
    assert (verdict.layer, str(verdict)) == ("criteria", "Invariants pass → fail")


@pytest.mark.slow
def test_rows_are_followed_by_name_and_their_order_counts():
    game = builtin("deckbuilder")
    changed = moved(game, game.with_values({"cards.heavy.damage": 15}))
    assert str(changed.moves[0]) == "rules.cards.heavy.damage 14 → 15"
    reordered = moved(game, game.with_tables({"cards": game.spec.rows("cards")[::-1]}))
    assert [move.field for move in reordered.layer("spec")] == ["rules.cards"]


def standing(before, after):
    return BaselineStanding.of(after, run_gate(after), freeze(before))


@pytest.mark.slow
def test_a_standing_names_what_was_set_in_the_designers_units():
    game = builtin("platformer")
    jumpier = standing(game, game.with_values(jumpHeight=2.5))
    assert jumpier.changes == (f"jumpHeight {game.value('jumpHeight')} → 2.5",)
    assert standing(dice(), dice(paint=1)).changes == ("paint 0 → 1",)
    same = standing(game, game)
    assert (same.has_moved, same.changes) == (False, ())


def test_a_move_with_the_same_spec_is_blamed_on_the_code():
    found = standing(dice(), dice(broken.Dipping))
    assert "though its spec is the same: Invariants pass → fail" in str(found)
    assert "the code has changed" in str(found.regression)


def test_a_game_without_an_entry_has_moved():
    assert not regress(run_gate(dice()), None).passed


@pytest.mark.slow
def test_the_negative_control_fails_if_the_digests_do_not_notice():
    contract, baseline = read_contract(), read_baseline()
    assert negative_control(contract, baseline).passed
    inert = contract.model_copy(update={"negative_control": Control(path="rewardGold", value=21)})
    assert "unnoticed in the digests" in negative_control(inert, baseline).evidence


def ignoring_the_spec(source):
    return builtin("deckbuilder")


@pytest.mark.parametrize(
    ("change", "failing"),
    [
        ({}, []),
        ({"spec_version": 2}, ["Spec version"]),
        ({"digest_keys": ["won"]}, ["Digest keys"]),
        ({"rng": {"name": "minstd", "multiplier": 16807, "modulus": 2**31 - 1}}, ["Random"]),
        ({"params": ["energyMax"]}, ["Parameters"]),
        ({"digest": "{}"}, ["Baseline digest", "Entry points"]),
        *(
            ({"entry_points": {"x": EntryPoint(call=c, arguments={"source": "$path"})}}, ["Entry"])
            for c in ("ashdeck:gone", f"{__name__}:ignoring_the_spec")
        ),
    ],
)
def test_each_contract_item_can_fail(change, failing):
    items = check_contract(read_contract().model_copy(update=change))
    failed = [item.name for item in items if not item.passed]
    assert len(items) == 6
    assert [item.name for item in items if str(item).endswith("reinstall it.")] == failed
    assert all(name.startswith(start) for name, start in zip(failed, failing, strict=True))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"spec_version": 1}, "is a spec, not a baseline"),
        ({"baseline_version": 2}, "upgrade ashdeck"),
        ({"baseline_version": 1, "games": {}}, "b.json: games is"),
        ({"baseline_version": 1, "games": {"a": {"spec": {}}}}, "games.a.digests is missing"),
    ],
)
def test_a_bad_baseline_is_explained(document, message):
    with pytest.raises(InputError, match=message):
        parse_baseline(json.dumps(document).encode(), "b.json")


def test_freezing_no_game_is_explained():
    with pytest.raises(InputError, match="freeze has no game"):
        freeze()
