"""Every study's headline says what its own table and charts show, on every preset."""

import functools
import re
from dataclasses import replace

import pytest

from ashdeck.charts.plots import plot_chart
from ashdeck.exports.study_numbers import HEADINGS, study_numbers
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES
from ashdeck.replays.finding import find_game
from ashdeck.studies.registry import lab, studies_of
from tests.labs.headline_readers import READERS
from tests.reading import code_words

GAMES = 200
SMALLER = {
    "anatomy": {"games": 1},
    "strategies": {"games": 50},
    "presentation": {"games": 20},
    "layouts": {"depth": 3, "seeds": 4},
    "lineups": {"budget": 2000},
}


@functools.cache
def played(game, preset, study):
    return lab(builtin(game, preset), study, **{"games": GAMES} | SMALLER.get(study, {}))


@functools.cache
def findings(game, preset, study):
    return played(game, preset, study).findings()


def unsaid(study, told):
    """What the evidence shows and the headline does not say. Any one phrase of a list will do."""

    def is_said(phrase):
        whole = rf"(?<![\w.,]){re.escape(phrase)}(?!\w|[.,]\d)"
        return re.search(whole, told.sentence, re.IGNORECASE)

    phrases = READERS[study](told.table, told.plots)
    return [p for p in phrases if not any(map(is_said, [p] if isinstance(p, str) else p))]


@pytest.mark.parametrize(
    ("game", "preset"), [(game, preset.name) for game in GENRES for preset in presets(game)]
)
def test_each_headline_agrees_with_its_evidence(game, preset):
    for study in studies_of(builtin(game, preset)):
        told = findings(game, preset, study)
        assert unsaid(study, told) == [], f"{study}: {told.sentence}"
        frame = played(game, preset, study).to_frame()
        assert set(HEADINGS.get(study, ())) <= set(frame), study
        saved = [study_numbers(study, frame, builtin(game, preset))]
        saved += [plot_chart(plot).spreadsheet() for plot in told.plots if preset == "base"]
        assert [code_words(table) for table in saved] == [[]] * len(saved), study


@pytest.mark.parametrize("game", GENRES)
def test_a_headline_with_other_numbers_is_caught(game):
    for study in studies_of(builtin(game)):
        told = findings(game, "base", study)
        wrong = told.sentence.translate(str.maketrans("0123456789", "1234567890"))
        assert unsaid(study, replace(told, sentence=wrong)), study


def test_a_chart_of_another_measure_is_caught():
    told = findings("tower-defense", "boss", "waves")
    assert told.sentence.startswith("Wave 4 costs")
    assert "wave 8 ends the most games" in told.sentence
    with pytest.raises(AssertionError):
        unsaid("waves", replace(told, plots=told.plots[1:]))


def test_the_cramped_board_draws_the_median_that_it_names():
    result = lab(builtin("merge", "cramped"), "progress")
    gold = result.moments[-1].gold
    assert (gold.median, round(gold.mean)) == (254, 222)
    assert result.findings().plots[0].data["y"].iloc[-1] == 254


@pytest.mark.parametrize("name", GENRES)
def test_each_game_that_a_study_offers_is_in_its_sample(name):
    game, offered = builtin(name), 0
    for study in studies_of(game):
        told = findings(name, "base", study)
        parts = [(plot.games, plot.data) for plot in told.plots] + [(told.table_games, told.table)]
        for games, rows in parts:
            for such in games[:1]:
                assert find_game(such, game).reason, (study, such.label)
                offered += such.row is not None and such.row < len(rows)
    assert offered
