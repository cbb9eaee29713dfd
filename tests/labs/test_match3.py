import re
from collections import Counter
from dataclasses import replace
from statistics import mean, stdev

import pytest
import vl_convert

from ashdeck.charts.plots import plot_chart
from ashdeck.core.errors import InputError
from ashdeck.engine.seeds import Seeds
from ashdeck.labs.match3.cascades import cascades
from ashdeck.labs.match3.pity import pity
from ashdeck.labs.match3.rhythm import Beat, Rhythm, rhythm
from ashdeck.studies.registry import lab
from ashdeck.workspace.loading import load
from tests.genres.match3_oracle import grid_in, moved
from tests.labs.lab_studies import own_studies
from tests.reading import numbers

SMALL = {"width": 5, "height": 5, "colours": 5, "moveCount": 12, "targetScore": 500}


def recounted(game, seed):
    """The gems in each clear of each move, worked out on plain lists. A wasted move has none."""
    match, moves = game.start(seed), []
    while not match.result:
        action, rng = match.bot_action(), int(match.buffer.rng)
        moves.append([] if action == "wait" else moved(grid_in(match), action, rng, 5)[2])
        match.step(action)
    return moves


def score_of(clears):
    return sum((20 * gems - 30) * (100 + 50 * n) // 100 for n, gems in enumerate(clears))


@pytest.mark.parametrize("setting", [0, 1])
def test_cascades_match_a_recount(setting):
    game, seeds = load("match3", values=SMALL | {"pity": setting}), Seeds.sample(30)
    moves = [move for seed in seeds.array().tolist() for move in recounted(game, seed)]
    matched = [move for move in moves if move]
    found = cascades.run(game, games=seeds)
    assert {group.size: group.moves for group in found.by_clears} == Counter(map(len, matched))
    assert {group.size: group.moves for group in found.by_cells} == Counter(map(sum, matched))
    assert sum(group.points for group in found.by_clears) == sum(map(score_of, matched))
    assert found.wasted == len(moves) - len(matched)
    assert len(matched) < 30 * 12


def test_the_base_game_has_its_shape():
    found = cascades.run(load("match3"), games=2000)
    assert found.share_clearing(1) == pytest.approx(2 / 3, abs=0.02)
    assert found.share_clearing(2) == pytest.approx(0.23, abs=0.015)
    assert 5 < found.mean_cells < 6


def test_pity_matches_a_recount():
    game, seeds = load("match3", values=SMALL), Seeds.sample(30)
    found, wins = pity.run(game, games=seeds), []
    for setting, measured in enumerate((found.without, found.with_pity)):
        games = [recounted(game.with_values(pity=setting), seed) for seed in seeds.array().tolist()]
        scores = [sum(map(score_of, moves)) for moves in games]
        wins.append(sum(score >= 500 for score in scores))
        assert measured.deadlocked.wins == sum(len(moves) < 12 for moves in games)
        assert measured.stranded.wins == sum(not moves[-1] for moves in games)
        assert measured.won.wins == wins[-1]
        assert measured.score.mean == pytest.approx(mean(scores))
        assert measured.score.deviation == pytest.approx(stdev(scores))
        bins = {place: games for place, games in enumerate(measured.histogram) if games}
        assert bins == Counter(score // found.bin_width for score in scores)
    assert found.with_pity.met_dead_board == found.without.deadlocked
    assert found.without.deadlocked.wins > found.with_pity.deadlocked.wins == 0
    assert found.gain.estimate == pytest.approx((wins[1] - wins[0]) / 30)


def test_rhythm_matches_a_recount():
    game = load("match3", values=SMALL | {"moveCount": 150})
    moves, beats = recounted(game, 7), rhythm.run(game, seed=7).beats
    assert [(b.clears, b.cells, b.points) for b in beats] == [
        (len(move), sum(move), score_of(move)) for move in moves
    ]
    assert [beat.open_swaps == 0 for beat in beats] == [not move for move in moves]
    assert {beat.action for beat in beats if beat.reshuffled} == {"wait"}


def test_the_lull_and_the_winning_move():
    clears = 1, 2, 1, 0, 1, 3, 1
    beats = tuple(Beat(n, "", 1, c, 3, 10, 10 * n, False) for n, c in enumerate(clears, 1))
    found = Rhythm("skilled", 1, 45, False, beats)
    assert (found.longest_lull, found.target_move) == (3, 5)
    missed = replace(found, target_score=100)
    assert missed.target_move is None
    assert 30 in numbers(missed.findings().sentence)


def test_a_bad_seed_is_refused():
    with pytest.raises(InputError, match="seed is 0"):
        rhythm.run(load("match3"), seed=0)


@pytest.mark.parametrize("study", own_studies("match3"), ids=lambda study: study.name)
def test_each_study_answers_for_odd_games_and_refuses_another_genre(study):
    game = load("match3", values={"moveCount": 1, "pointsPerCell": 0, "bigClearBonus": 0})
    idle = game.with_spec(replace(game.spec, strategy=("wait",))).with_bot("script")
    options = {option.name: option.default for option in study.options(game)}
    for odd in game, idle:
        found = study.run(odd, games=1, **options)
        assert "nan" not in found.findings().sentence
        assert found == study.run(odd, games=1, **options)
    with pytest.raises(InputError, match="belongs to the game match3"):
        study.run(load("merge"))


def played(game, games=300):
    return game.simulator.play(game.spec, game.bot, Seeds.sample(games).array())


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["harsh", "jelly"])
def test_the_studies_of_moves_agree_with_playing_each_budget(preset):
    game = load("match3", preset=preset)
    needed, more = (
        lab(game, "moves-needed", games=300),
        lab(game, "extra-moves", games=300, extra=3),
    )
    wins = {n: played(game.with_values(moveCount=n)).won.sum() for n in (16, 24, 27)}
    assert {n: needed.won_within(n).wins for n in wins} == wins
    assert (more.won.wins, more.saved(3).wins) == (wins[24], wins[27] - wins[24])
    assert lab(game, "near-misses", games=300).lost == 300 - wins[24]
    assert lab(game, "pity", games=300).to_frame()["won"][game.value("pity")] == wins[24] / 300


@pytest.mark.slow
def test_near_misses_and_the_map_agree_with_the_last_boards():
    game, ends = load("match3", preset="jelly"), []
    for seed in Seeds.sample(40).array():
        match = game.start(int(seed))
        while not match.result:
            match.step(match.bot_action())
        ends += [] if match.result.name == "WIN" else [match.state()]
    near = [jelly <= 9 and crates <= 2 for jelly, crates in (end["goalsLeft"] for end in ends)]
    assert 0 < lab(game, "near-misses", games=40, within=25).near.wins == sum(near) < len(ends)
    one_short = sum(sum(end["goalsLeft"]) == 1 for end in ends)
    assert lab(game, "near-misses", games=40).one_short == one_short > 0
    for cell in lab(game, "uncleared", games=40).cells:
        at = 9 * cell.row + cell.column
        assert cell.games == sum(bool(end["jelly"][at] or end["crateHits"][at]) for end in ends)


@pytest.mark.slow
@pytest.mark.parametrize("study", ["moves-needed", "near-misses", "extra-moves", "uncleared"])
def test_a_level_that_is_always_or_never_won_still_has_an_answer(study):
    game = load("match3", preset="jelly")
    easy, hopeless = game.with_values(moveCount=900), game.with_values({"goals.jelly.count": 99})
    sentences = [lab(each, study, games=20).findings().sentence for each in (easy, hopeless)]
    assert "lost none of 20" in sentences[0] or "win rate is 100.0%" in sentences[0]
    assert " 0.0% " in f" {sentences[1]}" or study == "uncleared"
    assert lab(easy, study, games=20).to_frame() is not None


@pytest.mark.slow
def test_the_map_keeps_the_board_in_shape_round_its_holes():
    [plot] = lab(load("match3", preset="jelly"), "uncleared", games=40).findings().plots
    drawn = vl_convert.vegalite_to_svg(plot_chart(plot).to_dict())
    assert re.findall(r">([a-j])</text>", drawn) == list("abcdefghi")
    assert drawn.count('aria-roledescription="rect mark"') == 81 - 3


@pytest.mark.slow
def test_a_level_that_is_the_same_on_both_sides_is_about_as_hard_on_both():
    found = lab(load("match3", preset="orchard"), "uncleared", games=5000).to_frame()
    shares = found.set_index("cell")["share"]
    assert shares["a10"] == pytest.approx(shares["j10"], abs=0.06)
