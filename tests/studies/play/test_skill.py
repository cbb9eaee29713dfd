import re
import threading
from dataclasses import replace

import numpy as np
import pytest

import ashdeck
from ashdeck.core.errors import Cancelled, InputError
from ashdeck.core.outcomes import Failure, Outcomes, Result
from ashdeck.stats.means import Mean
from ashdeck.studies.play.caveats import NO_PROOF
from ashdeck.studies.play.skill import SKILL, skill
from ashdeck.studies.play.skill_judging import Measured, strongest_of, thought_of, verdict_of
from ashdeck.studies.play.skill_ladder import Entrant, Scoring
from ashdeck.studies.play.skill_result import AVERAGE, VERDICTS
from tests.sheets.rule_sheets import RUIN, document, loaded

LADDER = [Entrant("random", "random"), *(Entrant("search", "search", 8 << n) for n in range(6))]
DOORS = document(
    ("action:left", "", "x = roll(100); if x <= leftOdds { win } else { lose }"),
    ("action:right", "", "x = roll(100); if x <= rightOdds { win } else { lose }"),
    spec_version=2,
    params={"leftOdds": 100, "rightOdds": 0},
    ranges={"leftOdds": [0, 100], "rightOdds": [0, 100]},
    bots={"lefty": [{"action": "left"}], "righty": [{"action": "right"}]},
)
"""One choice between two chances of winning."""
RACE = document(
    ("action:run", "", "player.x += stride"),
    ("action:rest", "", "player.x += 0"),
    ("turn", "turn = 4 and player.x > other.x", "win"),
    ("turn", "turn = 4 and player.x < other.x", "lose"),
    ("turn", "turn = 4", "draw"),
    ("turn", "", "player = other"),
    spec_version=2,
    players=2,
    params={"stride": 1, "lead": 0},
    ranges={"stride": [0, 5], "lead": [0, 5]},
    state={"player.x": "IF(self.seat = 0, lead, 0)"},
    bots={"idler": [{"action": "rest"}]},
)
"""Two moves each, and the further seat wins."""
BY_THREE = document(
    ("turn", "player.x > 0", "win"), ("turn", "turn = 3", "draw"), ("turn", "", "player = other")
)["rules"]
HARVEST = document(
    ("action:reap", "", "score += roll(6) + 10"),
    ("action:nap", "", "score += roll(6)"),
    ("turn", "turn = 4", "end"),
    spec_version=2,
    state={"score": 0},
)
WON_HARVEST = HARVEST | {
    "rules": [*HARVEST["rules"][:2], {"trigger": "turn", "condition": "turn = 4", "effect": "win"}]
}


def measured(rates, seeds, stream=5):
    luck = np.random.default_rng(stream).random((len(rates), 1, seeds))
    return Measured((luck < np.array(rates)[:, None, None]) * 1.0, False, 0.95)


def levels(found):
    return {rung.entrant.name: found.level(rung) for rung in found.rungs}


def covers(mean, truth):
    return mean.low <= truth <= mean.high


@pytest.mark.parametrize(
    ("rates", "seeds", "trend", "at"),
    [
        ((0.3, 0.4, 0.5, 0.6, 0.7, 0.8), 2000, "rising", None),
        ((0.3, 0.6, 0.8, 0.8, 0.8, 0.8), 2000, "levels off", 32),
        ((0.3, 0.6, 0.8, 0.8, 0.8, 0.8), 30, "helps", None),
        ((0.5, 0.5, 0.5, 0.5, 0.5, 0.8), 2000, "rising", None),
        ((0.8,) * 6, 2000, "flat", 8),
        ((0.8,) * 6, 30, "unclear", None),
        ((0.8, 0.7, 0.6, 0.5, 0.4, 0.3), 2000, "falls", None),
    ],
)
def test_thought_levels_off_only_where_the_sample_shows_it(rates, seeds, trend, at):
    found = thought_of(LADDER, measured((0.05, *rates), seeds))
    assert (found.trend, found.levels_off_at) == (trend, at)
    assert covers(found.per_doubling, np.polyfit(range(6), rates, 1)[0])


def test_a_bot_is_the_strongest_only_if_it_leads_by_more_than_luck():
    entrants = [LADDER[0], *(Entrant("own", f"bot {n}") for n in range(8)), LADDER[-1]]
    equals = (measured([0.5] * 10, 100, stream) for stream in range(100))
    assert sum(strongest_of(entrants, each, has_opponent=False) != 9 for each in equals) <= 5
    assert strongest_of(entrants, measured([0.5, 0.9, *[0.5] * 8], 100), has_opponent=False) == 1


@pytest.mark.parametrize(
    ("gain", "verdict"),
    [((5, 7), "skill"), ((3, 7), "both"), ((1, 2), "luck"), ((-1, 2), "luck"),
     ((-1, 5), "unclear"), ((-2, -1), "backwards"), ((0, 0), "no difference")],
)  # fmt: skip
def test_one_outweighs_the_other_only_if_their_intervals_lie_apart(gain, verdict):
    gained, luck = (Mean(50, sum(ends) / 2, *ends, 0.95, None) for ends in (gain, (3, 4)))
    assert verdict_of(gained, luck, has_luck=True) == verdict


def test_a_seed_on_which_one_rung_fails_is_left_out_for_all():
    seeds, failure = np.array([7, 8, 9]), Failure(8, "overflow")
    sound = Outcomes(seeds, np.array([Result.WIN, Result.WIN, Result.DRAW]), {})
    failing = Outcomes(seeds, np.array([Result.TIMEOUT, Result.ERROR, Result.WIN]), {}, (failure,))
    found = Scoring(1, ()).of(sound, failing)
    assert found.points.tolist() == [[1, 0.5], [0, 1]]
    assert (found.counts.errors, found.counts.failures) == (1, (failure,))


def test_a_game_without_choices_is_all_luck():
    assert skill(loaded(RUIN)).to_document()["verdict"] == "no choices"


@pytest.mark.parametrize(
    ("sheet", "options", "named"),
    [
        (DOORS, {"playouts": 3}, "playouts"),
        (DOORS, {"games": 100_001}, "100,000"),
        (DOORS, {"opponent": "lefty"}, "opponent"),
        (DOORS, {"confidence": 1}, "confidence"),
        (RACE, {"opponent": "idle"}, "idler"),
        (DOORS | {"bots": {"search": [{"action": "left"}]}}, {}, "another name"),
    ],
)
def test_bad_input_is_refused_by_name(sheet, options, named):
    with pytest.raises(InputError, match=named):
        skill(loaded(sheet), **options)


def agrees_with_its_charts(found):
    findings = found.findings()
    ladder, thought = (plot.data.set_index("y") for plot in findings.plots)
    first, second = re.split(r"(?<=[\d%a-z])\. ", findings.sentence)
    assert first.startswith(VERDICTS[found.verdict])

    def said(text):
        text = re.sub(r"\d+ playouts", "", text).replace("−", "-")
        return re.findall(r"-?\d+(?:\.\d+)?", text)

    def is_rounded(text, value, is_score):
        half = 0.5 * 10 ** -len(text.partition(".")[2])
        return abs(float(text) - value * (1 if is_score else 100)) <= half + 1e-9

    drawn = ladder.x["random"], ladder.x[found.strongest.entrant.name]
    assert found.strongest.entrant.told in first
    assert all(is_rounded(*p, found.is_score) for p in zip(said(first), drawn, strict=True))
    assert is_rounded(said(findings.figures[0].value)[0], drawn[1] - drawn[0], found.is_score)
    searching = ladder.x[ladder.index.str.startswith("search,")]
    if found.thought.trend != "flat":
        pairs = zip(said(second), thought.loc[AVERAGE], strict=True)
        assert all(is_rounded(*pair, found.thought.is_score) for pair in pairs)
    if found.thought.is_score == found.is_score:
        if found.thought.trend == "flat":
            assert found.thought.most_left >= searching.max() - searching.iloc[0]
        assert thought.x.iloc[:-1].tolist() == pytest.approx(np.diff(searching).tolist())
    assert findings.table["Player"].tolist() == ladder.index.tolist()
    return True


@pytest.mark.slow
class TestPlayed:
    @pytest.mark.parametrize(
        ("left", "right", "verdict"), [(100, 0, "skill"), (65, 35, "luck"), (50, 50, "luck")]
    )
    def test_each_rung_has_its_known_rate(self, left, right, verdict):
        game = loaded(DOORS).with_values(leftOdds=left, rightOdds=right)
        found = skill(game, playouts=32, games=600, confidence=0.99)
        known = {"random": (left + right) / 2, "lefty": left, "righty": right}
        known["search, 32 playouts"] = known["perfect"] = left
        assert all(covers(levels(found)[name], rate / 100) for name, rate in known.items())
        assert covers(found.skill, (left - right) / 200)
        assert covers(found.luck, np.sqrt(left * (100 - left)) / 100)
        assert found.verdict == verdict
        assert not any("may yet help" in note for note in found.notes), "search is perfect already"
        assert NO_PROOF in found.notes
        assert agrees_with_its_charts(found)

    def test_a_rung_is_what_simulate_gives_on_the_same_seeds(self):
        game = loaded(DOORS).with_values(leftOdds=40, rightOdds=70)
        found = levels(skill(game.with_values({"bot.mistakes": 0.5}), playouts=16, games=200))
        alone = game.with_bot("search").with_values({"bot.playouts": 8})
        assert (
            found["search, 8 playouts"].estimate == ashdeck.simulate(alone, games=200).win_rate.rate
        )
        assert found["lefty"].estimate == ashdeck.simulate(game, games=200).win_rate.rate

    def test_a_draw_is_half_a_win_against_the_fixed_opponent(self):
        found = skill(loaded(RACE), playouts=128, games=200)
        assert found.opponent.playouts == 16
        assert covers(levels(found)["random"], 1 / 8)  # it draws by running twice
        assert levels(found)["idler"].estimate == 0
        assert levels(found)["search, 128 playouts"].estimate == 0.5
        assert found.verdict == "no luck"
        assert agrees_with_its_charts(found)
        weak = skill(loaded(RACE), playouts=32, games=200, opponent="idler")
        assert covers(levels(weak)["random"], 7 / 8)

    def test_the_first_seats_advantage_is_not_taken_for_skill(self):
        found = skill(loaded(RACE).with_values(lead=5), playouts=8, games=30)
        assert {level.estimate for level in levels(found).values()} == {0.5}
        assert found.verdict == "unclear"

    @pytest.mark.parametrize("sheet", [HARVEST, WON_HARVEST])
    def test_the_score_is_used_where_wins_say_nothing(self, sheet):
        found = skill(loaded(sheet), playouts=64, games=200, confidence=0.99)
        assert found.is_score
        assert covers(levels(found)["random"], 4 * 8.5)
        assert covers(found.level(found.strongest), 4 * 13.5)
        assert covers(found.luck, np.sqrt(4 * 35 / 12))
        assert found.verdict == "skill"
        assert agrees_with_its_charts(found)

    def test_no_effect_on_winning_is_not_said_of_the_score(self):
        lucky = {
            "trigger": "turn",
            "condition": "turn = 4",
            "effect": "if chance(50%) { win } else { lose }",
        }
        found = skill(
            loaded(HARVEST | {"rules": [*HARVEST["rules"][:2], lucky]}), playouts=8, games=6
        )
        assert "the win rate:" in str(found)

    def test_more_thought_is_not_advised_where_it_does_worse(self, monkeypatch):
        game = ashdeck.load("kuhn-poker")
        found = skill(game, playouts=8, games=5)
        assert any("may" in note for note in found.notes)
        falling = replace(found.thought, trend="falls")
        monkeypatch.setattr("ashdeck.studies.play.skill.thought_of", lambda *_: falling)
        assert not any("may" in note for note in skill(game, playouts=8, games=5).notes)

    def test_a_sheet_that_cannot_be_solved_ends_with_search(self):
        three = RACE | {"players": 3, "rules": [*RACE["rules"][:2], *BY_THREE]}
        found = skill(loaded(three), playouts=32, games=40, opponent="idler")
        assert found.rungs[-1].entrant.playouts == 32
        assert found.counts.games == 40 * 3 * len(found.rungs)
        assert (levels(found)["idler"].estimate, found.level(found.strongest).estimate) == (0.5, 1)

    def test_workers_and_the_cache_change_nothing(self):
        game, reports = loaded(RACE), []
        runners = (
            ashdeck.Runner(workers=1, cache=False, progress=lambda *done: reports.append(done)),
            ashdeck.Runner(workers=3, unit_seconds=0.0001),
        )
        skill(game, playouts=16, games=7, runner=runners[1])
        first, second = (skill(game, playouts=16, games=25, runner=each) for each in runners)
        assert first == second
        assert reports[-1] == (first.counts.games,) * 2

    def test_it_can_be_cancelled(self):
        cancel = threading.Event()
        runner = ashdeck.Runner(cancel=cancel, progress=lambda *_: cancel.set())
        with pytest.raises(Cancelled):
            skill(loaded(HARVEST), playouts=100_000, games=1000, runner=runner)

    def test_one_seed_claims_nothing(self):
        found = skill(loaded(HARVEST), playouts=8, games=1)
        assert (found.verdict, found.thought.trend) == ("unclear", "unclear")
        assert len(found.findings().table) == len(found.rungs)
        assert found.findings().figures[1].value == "Not known"

    def test_a_pins_command_gives_the_same_json(self, rerun_pin):
        answer = SKILL.ask_in_lab(loaded(RACE), {"playouts": "16", "opponent": "idler"}, 20, None)
        told = rerun_pin(answer)
        assert told["opponent"] == "idler"
        assert "seat" not in told
        assert [rung["points"]["estimate"] for rung in told["rungs"]] == [
            level.estimate for level in levels(answer.result).values()
        ]
