import pytest
import vl_convert

import ashdeck
from ashdeck.charts.results import _drawn
from tests.reading import code_words


def boss():
    return ashdeck.load("deckbuilder", preset="boss")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "words"),
    [
        (lambda: ashdeck.simulate(boss(), games=100), "Enemy defeated"),
        (lambda: ashdeck.sweep(boss(), games=100), "boundary 3"),
        (lambda: ashdeck.phase_map(boss(), "energyMax", "enemyHp", games=10), "rate crosses 50%"),
        (lambda: ashdeck.audit(boss(), games=100), "heavy"),
        (lambda: ashdeck.compare_counts((3, 8), (6, 8)), "interval"),
    ],
)
def test_a_result_draws_as_a_valid_altair_chart(study, words):
    result = study()
    assert words in vl_convert.vegalite_to_svg(ashdeck.chart(result).to_dict())
    assert code_words(_drawn(result).spreadsheet()) == []


def test_a_result_with_no_chart_says_so():
    with pytest.raises(ashdeck.InputError, match="to_frame"):
        ashdeck.chart(ashdeck.wilson(1, 2))
