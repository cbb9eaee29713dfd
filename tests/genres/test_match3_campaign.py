"""The twenty levels that ship."""

from itertools import pairwise

import pytest

import ashdeck
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.locations import EXAMPLES
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.shapes import shaped
from tests.pages import click, open_page, told

pytestmark = pytest.mark.slow
FILE = EXAMPLES / "campaigns" / "match3-levels.xlsx"


def test_each_level_is_sound_and_has_a_board_of_its_own():
    source = read_levels(ashdeck.load("match3"), FILE)
    assert not source.warnings
    assert len({repr(game.spec.rows("layout")) for game in source.games}) == 20
    assert all(game.spec.rows("goals") and not game.warnings() for game in source.games)


def test_the_curve_is_a_saw_tooth_and_the_solver_finds_it_again():
    game = ashdeck.load("match3")
    levels = ashdeck.campaign(game, FILE, games=1000).levels
    rates = [level.rate for level in levels]
    assert rates == pytest.approx(shaped("sawtooth", 20, 0.95, 0.35), abs=0.06)
    assert [n for n, (a, b) in enumerate(pairwise(rates), 2) if b > a] == [6, 11, 16]
    solved = ashdeck.campaign(game, FILE, solve="moveCount=8:60", games=300).levels
    moves = [each.value("moveCount") for each in read_levels(game, FILE).games]
    assert [level.solved.value for level in solved] == pytest.approx(moves, abs=2)


def test_every_level_orders_the_bots_by_skill():
    seeds = ashdeck.Seeds.sample(200).array()
    for game in read_levels(ashdeck.load("match3"), FILE).games:
        played = [game.simulator.play(game.spec, bot, seeds) for bot in SKILL_LEVELS]
        margins = [each.metric("goalMargin").mean() for each in played]
        assert margins == sorted(margins)


def test_it_opens_from_the_campaign_page():
    app = click(open_page("campaign", {"campaign.games": "100", "campaign.skills": "0"}), "Open 20")
    assert "Over 20 levels" in told(app)
