import json
import pickle
import threading

import numpy as np
import pytest

import ashdeck
from ashdeck import InputError, Runner, Seeds, matchups
from ashdeck.cli.main import main
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.play.matchups import MATCHUPS
from ashdeck.studies.play.matchups_sentence import circle_of
from tests.sheets.rule_sheets import document, loaded

RULES = [
    ("start", "", "mine = players[0].hand; theirs = players[1].hand"),
    ("turn", "players[0].shaky > 0 and chance(players[0].shaky, 100)", "x = 1 // x"),
    ("turn", "chance(drawn, 100)", "draw"),
    ("turn", "chance(headStart, 100)", "win players[0]"),
    ("turn", "", "let a = players[0]; let b = players[1]; x = 50 + a.power - b.power"),
    ("turn", "(mine + 1) % 3 = theirs", "x += players[0].edge; stake = players[0].edge"),
    ("turn", "(theirs + 1) % 3 = mine", "x -= players[1].edge; stake = players[1].edge"),
    ("turn", "chance(x, 100)", "players[0].gain = stake; win players[0]"),
    ("turn", "", "players[1].gain = stake; win players[1]"),
]
ROCK, SCISSORS, PAPER = range(3)


def row(name, hand=ROCK, edge=0, power=0, shaky=0):
    """It beats the next hand with a chance of 50 + edge in 100. Power adds to every chance."""
    return {"name": name, "hand": hand, "edge": edge, "power": power, "shaky": shaky}


def sheet(*rows):
    state = {"x": 0, "mine": 0, "theirs": 0, "stake": 1, "player.gain": 0}
    about = {"spec_version": 2, "id": "hands", "players": 2, "score": "gain"}
    params = {"drawn": 0, "headStart": 0}
    return document(*RULES, state=state, params=params, tables={"players": list(rows)}, **about)


def hands(*rows, **values):
    return loaded(sheet(*rows)).with_values(values)


UNEQUAL = row("Rock", ROCK, 40), row("Scissors", SCISSORS, 10), row("Paper", PAPER, 20)
# Against the mix (r, s, p), Rock gains 40s - 20p, Scissors 10p - 40r and Paper 20r - 10s. All three
# are 0 where r : s : p = 10 : 20 : 40.
UNEQUAL_MIX = np.array([1, 2, 4]) / 7
UNEQUAL_MATRIX = np.array([[0.5, 0.9, 0.3], [0.1, 0.5, 0.6], [0.7, 0.4, 0.5]])


def verdicts(result):
    return [pick.verdict for pick in result.standings.picks]


def test_unequal_stakes_give_the_mix_derived_by_hand():
    result = matchups(hands(*UNEQUAL), games=20_000)
    found = result.to_document()
    assert found["names"] == ["Rock", "Scissors", "Paper"]
    assert found["matrix"] == pytest.approx(UNEQUAL_MATRIX, abs=0.01)
    assert found["mix"] == pytest.approx(UNEQUAL_MIX, abs=0.015)
    assert (found["mix_low"] <= UNEQUAL_MIX).all()
    assert (found["mix_high"] >= UNEQUAL_MIX).all()
    assert found["first_seat_low"] < 0.5 < found["first_seat_high"]
    assert circle_of(result.standings) == [0, 1, 2]
    assert verdicts(result) == [1, 1, 1]
    assert "healthy" in str(result)
    assert not result.findings().warnings


def test_by_score_each_win_counts_for_its_stake():
    # The winner gains the edge, so the mean leads are 40 * 0.8, 10 * 0.2 and 20 * 0.4.
    found = matchups(hands(*UNEQUAL), by="score", games=20_000).to_document()
    assert found["lead"] == pytest.approx(np.array([[0, 32, -8], [-32, 0, 2], [8, -2, 0]]), abs=0.3)
    assert found["mix"] == pytest.approx(np.array([2, 8, 32]) / 42, abs=0.015)
    assert found["matrix"] == pytest.approx(UNEQUAL_MATRIX, abs=0.01)


def test_a_draw_is_half_a_point_and_a_head_start_cancels_out():
    result = matchups(hands(row("A", power=20), row("B"), drawn=20, headStart=50), games=20_000)
    cell = result.standings.table[0][1]
    # Of 100 games, 20 are drawn, 40 go to the first seat, and A wins 70% of the other 40.
    seen = cell.draws, cell.going_first, cell.going_second, cell.share.value, result.first_seat
    assert seen == pytest.approx((0.2, 0.78, 0.38, 0.58, 0.7), abs=0.01)
    assert result.mix == [1, 0]
    assert "70%" in str(result)


@pytest.mark.slow
def test_intervals_follow_the_pairing_of_seeds():
    """Twins on the same seeds split every pair of games, though each game is a toss of a coin."""
    result = matchups(hands(row("A"), row("B")), games=1000)
    share, first = result.standings.table[0][1].share, result.standings.first_seat
    assert share.low < share.value == 0.5 < share.high < 0.503
    # All four seatings repeat the same 1,000 tosses, and so are worth no more than those.
    assert first.high - first.low == pytest.approx(2 * 1.96 * (0.25 / 1000) ** 0.5, rel=0.02)
    assert result.mix == [0.5, 0.5]
    assert not result.standings.has_one_mix
    assert "evenly matched" in str(result)


@pytest.mark.slow
def test_intervals_hold_the_truth_about_as_often_as_they_say():
    game, held = hands(*UNEQUAL), []
    for stream in range(1, 31):
        found = matchups(game, games=Seeds.sample(200, stream=stream)).to_document()
        for key, truth in ("matrix", UNEQUAL_MATRIX[0]), ("mix", UNEQUAL_MIX):
            low, high = (np.ravel(found[f"{key}_{end}"])[1:3] for end in ("low", "high"))
            held.append((low <= truth[1:]) & (truth[1:] <= high))
    assert 0.89 < np.mean(held[0::2]) < 1
    assert 0.89 < np.mean(held[1::2]) < 1


def test_a_row_that_the_field_beats_is_never_worth_picking():
    result = matchups(hands(*UNEQUAL, row("Pebble", ROCK, 40, power=-8)), games=4000)
    assert verdicts(result) == [1, 1, 1, -1]
    assert result.mix[3] == 0
    assert result.standings.table[3][1].verdict == 1, "though it beats Scissors"
    assert str(result).startswith("Pebble is never")
    assert "healthy" not in str(result)


@pytest.mark.slow
def test_a_pick_that_is_nearly_beyond_luck_has_no_certain_share():
    result = matchups(ashdeck.load("pig-duel"), games=100)
    doubtful = [pick.share for pick in result.standings.picks if not pick.verdict]
    assert [(share.low, share.high) for share in doubtful] == [(0, 1), (0, 1)]
    assert not result.is_mix_certain


@pytest.mark.parametrize("games", [1, 3, 25])
def test_a_small_sample_claims_nothing(games):
    result = matchups(hands(row("A", power=2), row("B", power=1), row("C")), games=games)
    found = result.to_document()
    assert not np.any(found["verdicts"])
    assert not found["never_picked"]
    assert not any(name in str(result).split() for name in "ABC")
    assert "evenly" not in str(result)
    assert not found["mix_certain"]
    assert result.findings().warnings


@pytest.mark.slow
def test_class_duel_agrees_with_simulate_and_its_sentence_with_its_chart():
    game = ashdeck.load("class-duel")
    result = matchups(game, games=300)
    paths = game.info.seat_params
    first, second = (
        ashdeck.simulate(game.with_values(dict(zip(paths, rows, strict=True))), games=300).counts
        for rows in (("Witch", "Poacher"), ("Poacher", "Witch"))
    )
    assert result.matrix[1][2] == pytest.approx((first.wins + second.losses) / 600)
    cells = result.findings().plots[0].data
    witch = cells[(cells.y == "Witch") & (cells.x != "Witch")]
    assert witch.is_sure.all()
    assert result.mix == [0, 1, 0]
    closest = witch.loc[witch.value.idxmin()]
    assert str(result).startswith("Witch dominates")
    assert not result.findings().warnings, "its score is only the HP that are left"
    assert f"{closest.label} of the points even against {closest.x}" in str(result)
    assert len(ashdeck.chart(result).to_dict()["layer"]) == 3


@pytest.mark.slow
def test_bots_meet_where_there_is_no_table_and_a_misleading_win_rate_is_flagged():
    game = ashdeck.load("kuhn-poker")
    on_wins, on_score = (matchups(game, by=by, games=5000) for by in ("wins", "score"))
    assert on_wins.of == "bots"
    assert on_wins.names == ["balanced", "honest", "random"]
    assert on_wins.mix == [0, 0, 1]
    assert "judge by score" in on_wins.findings().warnings[0]
    assert on_score.to_document()["never_picked"] == ["random"]
    assert "by score" in matchups(game, games=20).findings().warnings[0], "however few the games"
    assert {field.default for field in MATCHUPS.page_fields(game)[:-1]} == {"score"}


@pytest.mark.slow
def test_search_takes_part_once_it_has_a_seat():
    game = ashdeck.load("tic-tac-toe").with_values({"bot.playouts": 50})
    assert "search" not in matchups(game, games=1).names
    assert matchups(game.with_seats("random", "search"), games=1).names[-1] == "search"
    result = matchups(game, only=["random", "search"], games=20)
    assert result.mix == [0, 1]
    assert result.matrix[1][0] > 0.8
    assert "no proof" in result.notes[-1]


@pytest.mark.slow
def test_with_three_seats_and_only_a_score_the_highest_scores_share_the_point():
    rules = [("turn", "", "for p in players { p.gain = p.power }; end")]
    about = {
        "spec_version": 2,
        "turnLimit": 1,
        "players": 3,
        "score": "gain",
        "state": {"player.gain": 0},
    }
    rows = [{"name": "High", "power": 2}, {"name": "Low", "power": 1}, {"name": "Too", "power": 2}]
    game = loaded(document(*rules, tables={"players": rows}, **about))
    result = matchups(game, games=30)
    assert game.info.has_only_score
    assert result.matrix == pytest.approx(np.array([[0.5, 1, 0.5], [0, 0.5, 0], [0.5, 1, 0.5]]))
    # The first seat has a third in five seatings, a half in two, and nothing in two.
    assert result.first_seat == pytest.approx((5 / 3 + 1) / 9)
    assert result.mix == [0.5, 0, 0.5]
    with pytest.raises(InputError, match="no scores"):
        matchups(
            loaded(document(("turn", "", "x += 1; end"), spec_version=2, players=2, score="x"))
        )


def test_one_row_still_measures_the_first_seat():
    result = matchups(hands(row("Only"), headStart=100), games=50)
    assert (result.matrix, result.mix, result.first_seat) == ([[0.5]], [1], 1)
    assert result.findings().plots[0].data.x.tolist() == [1]


def test_rows_named_by_numbers_keep_their_own_values():
    result = matchups(hands(row("1", power=50), row("0")), games=30)
    assert result.names == ["1", "0"]
    assert result.matrix[0][1] == 1


def test_a_fault_stops_the_study_and_names_the_seating_that_failed():
    with pytest.raises(RuleError, match="divides by zero") as raised:
        matchups(hands(row("A"), row("B", shaky=30)), games=200)
    assert raised.value.tuning[1].params["seat_1"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"of": "cards"}, "'cards'. Use players or bots"),
        ({"by": "luck"}, "'luck'. Use wins or score"),
        ({"only": ["r1", "r 2"]}, "Did you mean r2"),
        ({"only": ["random"]}, "--of bots"),
        ({}, "at most 24 players, and there are 25"),
        ({"only": ["r1", "r2"], "games": 10**7}, "2,500,000 or fewer"),
    ],
)
def test_bad_input_names_the_remedy(arguments, message):
    with pytest.raises(InputError, match=message):
        matchups(hands(*(row(f"r{n}") for n in range(25))), **arguments)


def test_the_result_does_not_depend_on_the_runner_and_a_run_can_be_cancelled():
    game, stop = hands(*UNEQUAL, drawn=10), threading.Event()
    one, many = (
        matchups(game, by="score", games=700, runner=Runner(cache=False, **settings))
        for settings in ({"workers": 1}, {"workers": 3, "unit_seconds": 1e-6})
    )
    assert one == many == pickle.loads(pickle.dumps(one))
    stop.set()
    with pytest.raises(ashdeck.Cancelled):
        matchups(game, runner=Runner(cancel=stop))


def test_the_command_and_the_lab_give_the_same_json(tmp_path, capsys):
    (path := tmp_path / "hands.json").write_text(json.dumps(sheet(*UNEQUAL)))
    found = []
    for words in ["matchups", str(path)], ["lab", str(path), "matchups"]:
        with pytest.raises(SystemExit, match="0"):
            main([*words, "-n", "50", "--json"])
        found.append(json.loads(capsys.readouterr().out))
    assert found[0] == found[1]
    assert "seat" not in found[0]
    assert found[0]["mix"] == ashdeck.lab(hands(*UNEQUAL), "matchups", games=50).mix
