import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

import ashdeck
from ashdeck.cli.blunders import blunders_document
from ashdeck.core.outcomes import Result
from ashdeck.replays.leads import Sums
from ashdeck.replays.opinions import opinion_at
from ashdeck.studies.play.blunders import blunders
from ashdeck.studies.play.blunders_judging import Shortlist
from ashdeck.studies.play.blunders_tasks import Cost, Reviewed, Suspect
from ashdeck.workspace.links import open_link
from tests.studies.play.planted import nim, planted

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def game():
    return planted().with_values({"bot.playouts": 100})


@pytest.fixture(scope="module")
def found(game):
    return blunders(game, games=200)


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_a_planted_mistake_is_found_with_its_line_and_its_cost(game, found):
    [habit] = found.habits
    bold = [s for s in ashdeck.Seeds.sample(200).array() if game.start(s).state()["mood"] == 4]
    assert (habit.made, habit.better) == ("bold", (("careful", habit.times),))
    assert (habit.line.number, habit.line.text) == (2, "bold if mood = 4")
    assert 0.9 * len(bold) <= habit.times <= len(bold)
    assert holds(habit.each_time, 0.4)
    assert habit.each_time.high - habit.each_time.low < 0.1
    assert holds(habit.a_game, 0.1)
    assert habit.a_game.low > 0.05
    assert (found.examined, found.decisions) == (800, 800)
    assert {(each.seed in bold, each.step) for each in found.worst} == {(True, 3)}


def test_the_sentence_the_chart_and_the_table_have_the_same_cost(found):
    told, cost = found.findings(), found.habits[0].a_game.mean
    assert told.plots[0].data["x"][0] == cost
    for words in told.sentence.rpartition("about ")[2], told.table["Cost a game (points)"][0]:
        assert float(words.split()[0]) == pytest.approx(100 * cost, abs=0.5)


def test_a_sample_of_the_decisions_is_scaled_up_and_the_score_can_be_the_aim(game):
    result = blunders(game, games=400, decisions=1, aim="score")
    assert (result.examined, result.decisions) == (400, 1600)
    assert holds(result.habits[0].each_time, 2)
    assert holds(result.habits[0].a_game, 0.5)


def test_a_flawless_bot_has_no_mistake(game):
    result = blunders(game.with_bot("sound"), games=60)
    assert (result.examined, result.moments) == (240, ())


def test_the_worst_of_many_noisy_costs_is_not_flattered():
    """Search has too few playouts to be sure, and the true cost is a tenth of their noise."""
    game = planted().with_values({"odds": 69, "bot.playouts": 12, "bot.mistakes": 1})
    runs = [blunders(game, games=ashdeck.Seeds.sample(80, stream=n)) for n in (1, 2, 3)]
    assert all(run.suspects > 20 for run in runs)
    assert all(each.cost.mean < 0.03 for run in runs for each in run.moments)


def test_a_move_made_at_random_is_blamed_on_no_line(game):
    result = blunders(game.with_bot("sound").with_values({"bot.mistakes": 0.5}), games=60)
    assert [(habit.made, habit.line) for habit in result.habits] == [("bold", None)]


def test_search_is_judged_by_a_longer_search(game):
    result = blunders(game.with_bot("search").with_values({"bot.mistakes": 0.5}), games=40)
    assert result.playouts == 400
    assert [habit.made for habit in result.habits] == ["bold"]


def test_in_a_game_of_pure_skill_only_a_thrown_win_counts_and_only_the_chosen_seat():
    game = nim()
    assert blunders(game, games=2).moments == ()
    [blunder] = blunders(game.with_seats("greedy", "flawless"), games=2).worst
    assert (blunder.seat, blunder.step, blunder.made, blunder.better) == (
        1,
        0,
        "take(3)",
        "take(2)",
    )
    assert blunder.cost.mean == 1


def test_an_equilibrium_is_not_blamed_for_what_a_bet_gave_away():
    poker = ashdeck.load("kuhn-poker").with_values({"bot.playouts": 60})
    balanced = blunders(poker, games=400, aim="score")
    assert balanced.suspects > 100
    assert balanced.moments == ()
    few = blunders(poker, games=20, aim="score")
    assert few.doubtful, "too few deals to refute it"
    assert few.moments == ()
    assert "real deals" in few.findings().warnings[0]
    habits = blunders(poker.with_bot("honest"), games=400, aim="score").habits
    assert [(habit.made, habit.better[0][0]) for habit in habits] == [("check", "bet")]


def test_real_deals_vouch_together_for_habits_too_rare_to_prove_alone():
    def shortlist(kind):
        named = {"moves": (0, 1), "names": (kind, "pass"), "kinds": (kind, "pass"), "line": None}
        return [Suspect(n, ord(kind), 0, sight=n, rough={"win": 0.2}, **named) for n in range(4)]

    habits = [shortlist(kind) for kind in "abcd"]
    played = [Reviewed(n, Result.WIN, np.empty(0), 4, 4) for n in range(4)]
    listed = Shortlist(played, "win", habits, [habit[0] for habit in habits])
    for real in 0, 0.2:
        costs = {s.key: Cost(Sums(500, 0.2, 0.4), real) for habit in habits for s in habit}
        assert {each.is_clear for part in listed.verdicts(costs, 1) for each in part} == {real > 0}


def test_each_link_opens_that_decision_with_the_same_advice():
    result = blunders(ashdeck.load("deckbuilder").with_values({"bot.playouts": 60}), games=6)
    assert result.aim == "score"
    assert result.counts.wins == 6
    worst = json.loads(json.dumps(blunders_document(result)))["worst"]
    assert worst
    for told in worst:
        opened = open_link(dict(parse_qsl(urlsplit(told["link"]).query)))
        view = {key.removeprefix("replay."): value for key, value in opened.view.items()}
        played = ashdeck.replay(opened.game, seed=view["seed"])
        opinion = opinion_at(played, int(view["step"]), playouts=view["playouts"], aim=view["aim"])
        assert (opinion.made.name, opinion.choice.name) == (told["made"], told["better"])


class _AsOnACluster(ThreadPoolExecutor):
    def submit(self, *call):
        return super().submit(*pickle.loads(pickle.dumps(call)))


def test_the_result_is_the_same_on_any_workers_and_a_run_can_be_cancelled(game, found):
    with _AsOnACluster(3) as pool:
        runner = ashdeck.Runner(workers=3, cache=False, executor=pool)
        assert blunders(game, games=200, runner=runner) == found
    stop = threading.Event()
    runner = ashdeck.Runner(cancel=stop, progress=lambda done, total: total and stop.set())
    with pytest.raises(ashdeck.Cancelled):
        blunders(game.with_values({"bot.playouts": 100_000}), games=5000, runner=runner)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [({"decisions": 0}, "decisions"), ({"aim": "fun"}, "fun"), ({"games": 10_001}, "10,000")],
)
def test_bad_arguments_are_named(game, arguments, named):
    with pytest.raises(ashdeck.InputError, match=named):
        blunders(game, **arguments)


def test_a_game_without_choices_is_refused():
    with pytest.raises(ashdeck.InputError, match="no choices"):
        blunders(ashdeck.load("gamblers-ruin"))
