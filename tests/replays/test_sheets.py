import pytest

from ashdeck.exports.record_files import record_bytes
from ashdeck.replays.divergence import first_difference
from ashdeck.replays.record_check import check_record
from ashdeck.replays.record_reading import read_record
from ashdeck.replays.replay import replay, replay_until_stuck
from ashdeck.replays.sequences import link_text, parse_sequence
from ashdeck.sheets.boards import board_of
from ashdeck.sheets.compiler.buffers import RNG
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.sights import HIDDEN_MOVE, watch
from ashdeck.sheets.story import change_words
from ashdeck.sheets.walkthrough import walk_through, walk_to
from ashdeck.workspace.loading import from_document
from tests.replays.secrets import secrets_game

GAME = secrets_game()


def sheet(rules, **parts):
    rules = [{"trigger": trigger, "effect": effect} for trigger, effect in rules]
    document = {"spec_version": 2, "game": "rules", "id": "test", "rules": rules, **parts}
    return from_document(document, source="test")


def words(scene):
    return [shape.text for shape in scene.shapes if hasattr(shape, "text")]


def lines(story):
    return ["  " * depth + (lead or text) for depth, lead, text in story]


def test_a_step_is_told_with_its_events_nested_and_a_choice_is_a_step_of_its_turn():
    walk = walk_through(GAME, seed=3)
    told = lines(walk.at(1).story)
    assert told[:3] == ["Row 3", "  Basalt goes from seat 1's hand to shown", "  board[0] 0 → 1"]
    assert told[3:8] == [
        "  Basalt's effect(seat 1)",
        "    praise(seat 1, 2)",
        "      Row 10",
        "        seat 1's fame 0 → 2",
        "    the player is asked to choose: scrap",
    ]
    assert walk.title(2, walk.at(2)) == "Step 2 of 11, in turn 1: seat 1 chose scrap(Amber #2)"
    assert "  Amber is removed from seat 1's hand" in lines(walk.at(2).story)
    assert str(walk) == "Won by seat 1 (most fame) after 8 turns."


def test_the_table_shows_seats_piles_stocks_and_values_of_every_kind():
    drawn = set(words(replay(GAME, seed=3).at(3).scene))
    assert {"Seat 1 · to act", "Seat 2", "hand · 3", "board", "stock 2 → 1"} <= drawn
    assert {"5.4e26 → 6.21e26", "calm", "none"} <= drawn
    assert change_words(1e30, 1.0000001e30) == "1e30 (up 1e23)"


def test_a_large_pile_is_counted_by_name_and_stays_inside_the_picture():
    rows = [{"name": f"{n} " + "long name " * 6} for n in range(50)]
    piles = {"heap": {"of": "junk", "start": 30}}
    game = sheet([("turn", "shuffle(heap); win")], tables={"junk": rows}, piles=piles)
    scene = replay(game).at(1).scene
    assert {"heap · 1,500, of 50 kinds", "and 780 more"} <= set(words(scene))
    assert sum(text.endswith("×30") for text in words(scene)) == 24
    assert max(shape.x + getattr(shape, "width", 0) for shape in scene.shapes) <= scene.width


@pytest.mark.parametrize(
    ("name", "place", "note", "board"),
    [
        ("cells[24]", "turn * 8 + 1", "", (8, False)),
        ("cells[24]", "turn", "4 wide, from the bottom", (4, True)),
        ("board[9]", "turn", "", (3, False)),
        ("board[42]", "turn", "", (7, False)),
        ("scores[9]", "turn", "", None),
    ],
)
def test_a_boards_width_is_told_from_its_note_its_rules_or_its_name(name, place, note, board):
    rule = "turn", f"{name.partition('[')[0]}[{place}] = 1; win"
    game = sheet([rule], state={name: 0}, naming={name: note} if note else {})
    assert board_of(game.simulator.book, 0) == board


def differing_sights(viewer, *, shown_to):
    """Each move is made twice, the second time with the viewer's hidden things redrawn."""
    compared = differing = 0
    for seed in range(1, 7):
        actions = replay(GAME, seed=seed).actions
        for step, action in enumerate(actions):
            real, other = GAME.start(seed), GAME.start(seed)
            for earlier in actions[:step]:
                real.step(earlier)
                other.step(earlier)
            other.machine.kernel.resample(other.buffer, other.values, viewer, step)
            other.buffer[RNG] = real.buffer[RNG]
            renamed = other.position.move_names([real.move(action)])[0]
            sights = watch(real, action, shown_to), watch(other, renamed, shown_to)
            if real.position.view(viewer) == other.position.view(viewer):
                compared, differing = compared + 1, differing + (sights[0] != sights[1])
    assert compared > 20
    return differing


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_nothing_that_a_seat_is_shown_depends_on_what_it_cannot_see(seat):
    assert differing_sights(seat, shown_to=seat) == 0
    assert differing_sights(seat, shown_to=None) > 20


@pytest.mark.parametrize(
    ("action", "named"),
    [
        ("bid(72)", "bid(hidden)"),
        ("bluff", HIDDEN_MOVE),
        ("hide(Basalt)", "hide(hidden)"),
        ("show(Basalt, 1)", "show(Basalt, 1)"),
        ("buy(Coral)", "buy(Coral)"),
    ],
)
def test_another_seats_move_is_named_only_as_far_as_it_was_seen(action, named):
    played = replay(GAME, seed=3, actions=[action])
    theirs = played.at(1, 1)
    assert (played.at(1, 0).action, theirs.action) == (action, named)
    assert "72" not in str((theirs.story, theirs.state, theirs.description, words(theirs.scene)))
    assert theirs.state["hand_1"] == 3
    assert played.at(0, 1).choices == {}


def test_a_seat_that_makes_the_bots_moves_meets_the_same_game():
    watched = replay(GAME, seed=3)
    for seat in 0, 1:
        own = watched.moves_of(seat, watched.steps)
        assert 0 < len(own) < watched.steps
        assert replay_until_stuck(GAME, 3, own, seat).actions == watched.actions
    waiting = replay_until_stuck(GAME, 3, (), 1)
    assert waiting.replies(waiting.steps, 1) == "seat 1 chose show(Basalt, 0), scrap(hidden)"


@pytest.mark.slow
def test_an_error_leads_to_its_step_with_the_values_that_failed():
    game = secrets_game({"trigger": "turn", "condition": "turn = 3", "effect": "price /= markup"})
    with pytest.raises(RuleError) as caught:
        game.with_values(markup=0).digest(3)
    walk = walk_to(caught.value)
    assert (str(walk.error), walk.steps[-1].turn) == (str(caught.value), 3)
    assert lines(walk.at(walk.last).story)[-1] == "Row 13"
    played = replay(game.with_values(markup=0), seed=3)
    assert played.at(played.last_step).story == walk.at(walk.last).story


def test_an_error_in_setting_up_is_shown_as_far_as_it_got():
    game = sheet([("start", "n = 5; n = n // (n - 5)"), ("turn", "win")], state={"n": 0})
    walk = walk_through(game)
    assert (walk.last, lines(walk.at(0).story)) == (0, ["Row 2", "  n 0 → 5"])
    assert "divides by zero" in str(walk.error)


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
def test_a_record_holds_things_decimals_and_text(kind):
    content = record_bytes(replay(GAME, seed=3), kind=kind)
    record = read_record(content, name=f"record.{kind}")
    assert check_record(GAME, record).passed
    richer = GAME.with_values({"relics.Flint.worth": 7})
    assert not check_record(richer, record).passed


def test_a_paper_record_may_give_things_by_name_and_decimals_to_a_spreadsheets_digits():
    def first(row):
        table = f"action,shown,price,last\nbuy(Amber),amber,,none\nbuy(Coral),{row}\n"
        return check_record(GAME, read_record(table.encode()), seed=3).first

    assert first("Amber; Coral,7.1415e26,none") is None
    assert first("Amber; Basalt,7.1415e26,none").field == "shown"
    assert first("Amber; Coral,7.1416e26,none").field == "price"
    assert first("Amber; Coral,7.1415e26,Coral").field == "last"


def test_moves_with_arguments_go_into_links_and_options():
    moves = ("show(Amber #2, 1)", "bluff", "bluff", "buy(Coral)")
    assert parse_sequence(link_text(moves)) == moves
    assert parse_sequence("show(Amber #2, 1),bluff*2,buy(Coral)") == moves


def test_two_tunings_part_at_the_first_decimal_that_differs():
    parted = first_difference(GAME, GAME.with_values(markup=1.2), seed=3)
    assert (parted.step, parted.fields) == (3, ("price",))
