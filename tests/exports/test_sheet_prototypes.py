"""A sheet's prototype, under Node, names, hides and tells all just as Python does."""

import json
import random
import subprocess
from pathlib import Path

import pytest

import ashdeck
from ashdeck.core.digest import digest_text
from ashdeck.exports.prototype.page import asset, prototype_html, rules_script, setups_of
from ashdeck.exports.prototype.runtimes import node_path
from ashdeck.exports.prototype.sheet.cells import cells_of
from ashdeck.exports.prototype.sheet.opponents import lineups_of, opponents_notice
from ashdeck.exports.prototype.sheet.part import part_of
from ashdeck.replays.replay import replay_until_stuck
from ashdeck.replays.sequences import parse_sequence, sequence_text
from ashdeck.replays.specs import from_document
from ashdeck.sheets.examples import examples
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.sights import take_in_sight
from ashdeck.sheets.story import tell, value_words
from tests.exports.programs import needed

SEALED_BIDS = Path(__file__).parents[1] / "released" / "sheets-2" / "sealed-bids.json"
ODD_NAMES = ["Cut, deep", "5*", "a+b ~ 100%", "<b>x</b> (y", "斩", "__proto__"]


def node(script, given):
    ran = subprocess.run(
        [needed(node_path(), "Node"), script],
        input=json.dumps(given), capture_output=True, encoding="utf-8", timeout=120,
    )  # fmt: skip
    assert not ran.returncode, ran.stderr
    return json.loads(ran.stdout)


def play(folder, games, plays):
    parts = [part_of(game) for game in games]
    driver = Path(__file__).with_name("sheet_driver.js").read_text("utf-8")
    (script := folder / "play.cjs").write_text(rules_script(parts[0]) + driver, "utf-8")
    return node(script, {"setups": setups_of([(None, g) for g in games], parts), "plays": plays})


def sheet(rules, **sections):
    rows = [dict(zip(("trigger", "condition", "effect"), rule, strict=True)) for rule in rules]
    document = {"spec_version": 2, "game": "rules", "rules": rows, **sections}
    return from_document(document, source="test")


def by_hand(game, seed, seat, most):
    """Random moves of that seat, against the game's bots."""
    luck, moves, match = random.Random(seed), [], game.start(seed)
    while not match.result and len(moves) < most:
        if game.info.seats > 1 and match.position.seat != seat:
            match.step(match.bot_action())
            continue
        match.overrule_bot()
        moves.append(luck.choice(match.legal_actions()))
        match.step(moves[-1])
    return {"seed": seed, "seat": seat, "moves": moves}


def retuned(game, luck):
    """Some numbers a step away, if the sheet still runs so."""
    for path in luck.sample(game.paths(), min(3, len(game.paths()))):
        value = game.value(path)
        try:
            moved = value * 1.07 if isinstance(value, float) else value + 1
            if not ashdeck.replay(tuned := game.with_values({path: moved})).problem:
                game = tuned
        except ashdeck.InputError:
            continue
    return game


def assert_as_in_python(game, given, seen):
    seed, seat = given["seed"], given["seat"]
    played = replay_until_stuck(game, seed, given["moves"], seat if game.info.seats > 1 else None)
    assert tuple(seen["actions"]) == played.actions == tuple(seen["reopened"])
    assert seen["sequence"] == sequence_text(played.actions)
    assert parse_sequence(seen["sequence"]) == played.actions
    match = game.start(seed)
    for action, step in zip((None, *played.actions), seen["steps"], strict=True):
        told = (match.position.seat, take_in_sight(match, action, seat)) if action else (None, None)
        assert (step["mover"], step["move"]) == told
        assert step["story"] == [list(line) for line in tell(Happenings(match.position, seat))]
        assert step["legal"] == match.legal_actions()
        assert step["digest"] == digest_text(match.digest())
    states = [json.dumps(step["state"]) for step in json.loads(seen["record"])["steps"]]
    assert states == [json.dumps(state) for state in played.states()]
    record = ashdeck.read_record(seen["record"].encode())
    assert json.dumps(record.spec) == json.dumps(game.to_document())
    assert ashdeck.check_record(game, record).passed


@pytest.mark.slow
@pytest.mark.parametrize("name", examples())
def test_every_example_plays_as_in_python(name, tmp_path):
    game = ashdeck.load(name)
    games = [game, retuned(game, random.Random(name))]
    plays = [by_hand(each, 11 + n, n % game.info.seats, 14) for n, each in enumerate(games)]
    for each in zip(games, plays, play(tmp_path, games, plays), strict=True):
        assert_as_in_python(*each)
    assert len(prototype_html(game).encode()) < 300_000


@pytest.mark.slow
def test_secrets_stay_out_of_the_words_and_the_address_whatever_the_names(tmp_path):
    document = json.loads(SEALED_BIDS.read_text("utf-8"))
    for row, name in zip(document["tables"]["relics"], ODD_NAMES, strict=True):
        row["name"] = name
    game = from_document(document, source="test")
    plays = [by_hand(game, seed, seed % 2, 20) for seed in range(1, 7)]
    seen = play(tmp_path, [game] * len(plays), plays)
    for given, found in zip(plays, seen, strict=True):
        assert_as_in_python(game, given, found)
        for step, written in zip(found["steps"][1:], parse_sequence(found["address"]), strict=True):
            assert written in (step["move"], "?")
            assert step["mover"] == given["seat"] or "bid(7" not in written + str(step["brief"])
    assert {"bid(hidden)", "hide(hidden)", "a hidden move"} <= {
        step["move"] for found in seen for step in found["steps"]
    }
    assert {found["ending"]["text"].partition(":")[2] for found in seen} == {" most fame"}
    assert {found["ending"]["won"] for found in seen} == {True, False}

    searching = game.with_values({"bot.playouts": 30})
    given = by_hand(searching.with_bot("search"), 3, 1, 1)
    [found] = play(tmp_path, [searching], [given | {"lineup": 1}])
    assert found["opponents"] == "search (30 playouts)"
    assert_as_in_python(searching.with_bot("search"), given, found)

    mixed = searching.with_seats("random", "search").with_values({"bot.mistakes": 0.3})
    given = by_hand(mixed, 4, 0, 20)
    assert_as_in_python(mixed, given, *play(tmp_path, [mixed], [given]))


@pytest.mark.slow
def test_a_fault_is_one_message_in_pythons_words(tmp_path):
    rules = [("action:spend", "", "gold -= 1; share = 6 / gold"), ("turn", "share > 9", "win")]
    game = sheet(rules, state={"gold": 2, "share": 0})
    [seen] = play(tmp_path, [game], [{"seed": 5, "seat": 0, "moves": ["spend"] * 2}])
    problem = replay_until_stuck(game, 5, ["spend"] * 2).problem
    assert seen["fault"] == problem.removeprefix("Step 2: ").replace(" with bot random", "")
    assert seen["ending"]["won"] is None


def test_decimals_are_written_as_python_writes_them(tmp_path):
    luck = random.Random(1)
    values = [0.0, 1.0, 0.1 + 0.2, 1e15, 1e16, 1e-4, 1e-5, 5e-324, 1.7e308, 999999.7, 123456.0]
    values += [luck.uniform(-1, 1) * 10 ** luck.randint(-9, 25) for _ in range(500)]
    printing = """const given = JSON.parse(require("fs").readFileSync(0, "utf8"));
        console.log(JSON.stringify(given.map((n) => [decimalJson(n), valueWords(n)])));"""
    (script := tmp_path / "write.cjs").write_text(asset("sheet/numbers.js") + printing, "utf-8")
    assert node(script, values) == [[repr(value), value_words(value)] for value in values]


def test_the_perfect_bot_is_replaced_and_the_designer_is_told():
    game = ashdeck.load("tic-tac-toe").with_seats("random", "perfect")
    assert lineups_of(game)[0]["opponents"] == ["search (500 playouts)", "random"]
    assert "perfect cannot be sent, so search plays in its place" in opponents_notice(game)
    assert opponents_notice(ashdeck.load("pig")) is None


@pytest.mark.parametrize(
    ("trigger", "effect", "expected"),
    [
        ("put(n in 1..12)", "board[n - 1] = 1", [(0, [1], -1, False)]),
        ("put(r in 0..2, c in 0..3)", "let at = r * wide + c; mark(at)", [(0, [4, 1], 0, False)]),
        ("put(c in 0..3)", "board[board[c] * wide + c] = 1", [(0, [1], 0, True)]),
        ("put(a in 0..9, b in 0..9)", "board[b] = board[a]", [(n, [1], 0, False) for n in (0, 1)]),
        ("put(n in 0..3)", "board[n * n] = 1", []),
    ],
)  # fmt: skip
def test_a_moves_numbers_are_traced_to_the_board(trigger, effect, expected):
    rules = [(f"action:{trigger}", "", effect), ("on:mark(p)", "", "board[p] = 1")]
    rules.append(("turn", "turn > 3", "mark(0); win"))
    game = sheet(rules, params={"wide": 4}, state={"board[12]": 0})
    found = cells_of(game.simulator.book, game.spec, 0)
    assert [tuple(cell.values())[1:] for cell in found] == expected
