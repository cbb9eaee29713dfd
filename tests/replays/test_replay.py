import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.registry import GENRES
from ashdeck.replays.divergence import first_difference
from ashdeck.replays.picks import pick_games
from ashdeck.replays.replay import replay, replay_until_stuck
from ashdeck.replays.sequences import MAX_STEPS, link_text, parse_sequence
from ashdeck.workspace.loading import from_document, load
from tests.fakes import curve_game
from tests.reading import numbers


@pytest.mark.parametrize("name", GENRES)
def test_a_replay_is_the_game_that_a_batch_plays(name):
    game = load(name, bot="casual")
    watched = replay(game, seed=77)
    assert watched.digest == game.digest(77)
    again = replay(game.with_bot("random"), seed=77, actions=watched.actions)
    assert (again.digest, again.result) == (watched.digest, watched.result)
    states = list(watched.states())
    for step in watched.steps, 0, watched.steps // 2:
        moment = watched.at(step)
        assert moment.state == states[step]
        assert moment.scene.shapes
        assert all(moment.invariants.values())
        assert bool(moment.choices) == (step < watched.steps)


def test_a_moment_says_what_the_action_did():
    played = replay(load("deckbuilder"), actions=["play 2"])
    moment = played.at(1)
    assert (moment.description, played.result) == ("Play heavy", None)
    assert moment.to_frame().values.tolist()[:2] == [["energy", "1", "3"], ["enemyHp", "36", "50"]]
    assert ("not finished" in str(played), numbers(played)) == (True, [301, 1])
    with pytest.raises(InputError, match="from 0 to 1"):
        played.at(2)


def test_a_game_can_be_over_before_its_first_step():
    game = load("deckbuilder", values={"enemyFirst": 1, "enemyAttack": 60})
    played = replay(game)
    assert (played.steps, played.result, played.digest) == (0, Result.LOSS, game.digest())
    assert str(played) == "Seed 301 is lost before the first step: player died."
    assert len(played.to_frame()) == 1
    assert first_difference(game, game).step is None


def test_an_action_that_cannot_be_taken_is_named():
    game = load("deckbuilder")
    with pytest.raises(InputError, match=r"Step 2: There is no action 'ned'"):
        replay(game, actions=["end", "ned"])
    cut = replay_until_stuck(game, None, ["end"] * 9)
    assert (cut.steps, cut.result) == (6, Result.TIMEOUT)
    assert (numbers(cut.problem)[0], "ended" in cut.problem) == (7, True)


def test_a_faulty_rule_sheet_can_be_watched_up_to_its_fault():
    rules = [{"trigger": "turn", "effect": "left -= 1; share = 6 // left"}]
    rules += [{"trigger": "turn", "condition": "share > 6", "effect": "win"}]
    sheet = {"spec_version": 1, "game": "rules", "id": "x", "params": {}, "rules": rules}
    game = from_document(sheet | {"state": {"left": 3, "share": 0}}, source="x")
    played = replay(game)
    assert [state["share"] for state in played.states()] == [0, 3, 6]
    assert "divides by zero" in played.problem


def test_equal_merges_are_offered_once():
    game = load("merge", values={"maxSpawnTier": 1})
    moment = replay(game, actions=["spawn"] * 5).at(5)
    assert len(moment.choices) == 21
    assert list(moment.distinct_choices) == ["spawn", "merge 0 1"]


def test_picks_have_the_median_and_the_smallest_margin():
    game, sample = load("deckbuilder", preset="boss"), Seeds.sample(301)
    picks = pick_games(game, games=sample)
    outcomes = game.simulator.play(game.spec, game.bot, sample.array())
    margins = outcomes.metrics["margin"]
    margin_of = dict(zip(outcomes.seeds.tolist(), margins.tolist(), strict=True))
    for pick, among in ("win", outcomes.won), ("loss", ~outcomes.won):
        assert margin_of[picks.seeds[pick]] == np.quantile(margins[among], 0.5, method="lower")
        assert (replay(game, seed=picks.seeds[pick]).result is Result.WIN) == (pick == "win")
    assert abs(margin_of[picks.seeds["closest"]]) == np.abs(margins).min()
    assert pick_games(game, games=sample, runner=Runner(workers=1, cache=False)) == picks


def test_a_failed_game_is_never_picked_as_a_loss():
    picks = pick_games(curve_game([100], failing=[1, 2]), games=Seeds.between(1, 9))
    assert picks.seeds == {"win": 3}
    assert (picks.counts.errors, numbers(picks.why_not("loss"))) == (2, [7])
    with pytest.raises(InputError, match="100,000 or fewer"):
        pick_games(curve_game([100]), games=10**9)


def test_the_first_difference_of_two_tunings():
    base = load("deckbuilder", bot="script")
    harder = first_difference(base, base.with_values(enemyAttack=9))
    assert (harder.step, harder.fields, harder.action_step) == (5, ("playerHp",), None)
    assert (numbers(harder), "Player HP" in str(harder)) == ([301, 5], True)
    assert first_difference(base, base.with_values(enemyHp=51)).step == 0
    assert first_difference(base, base.with_values(rewardGold=1)).step is None
    bots = first_difference(base, base.with_bot("slot0"))
    assert (bots.step, bots.action_step) == (1, 1)
    assert [moment.step for moment in bots.at(bots.steps)] == [bots.a.steps, bots.b.steps]
    with pytest.raises(InputError, match="two tunings of one game"):
        first_difference(base, load("merge"))


@given(st.lists(st.sampled_from(["end", "play 1", "a,b", "2*x", "~", "+5%", "火"])), st.booleans())
def test_actions_survive_a_link(actions, long):
    actions = tuple(actions * (400 if long else 1))
    assert parse_sequence(link_text(actions)) == actions


def test_a_move_that_comes_again_is_read_once():
    """Files of saved games hold millions, which are counted before a refusal."""
    first, _, again = parse_sequence("play+cut,end,play+cut")
    assert first == "play cut"
    assert again is first


@pytest.mark.parametrize("text", ["end*x", "*2", "~garbled", f"end*{MAX_STEPS},end"])
def test_bad_sequences_are_refused(text):
    with pytest.raises(InputError, match="actions"):
        parse_sequence(text)
