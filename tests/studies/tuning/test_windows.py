import pytest

from ashdeck.charts.cropping import cropped
from ashdeck.core.params import Param, real_param
from ashdeck.studies.tuning.windows import Mark, Outline, Window

WHOLE = Param("hp", "HP", 0, 100)


def falling(start, end, here=50, **options):
    """From 100% at `start` to 0% at `end`."""
    line = [Mark(x, min(1, max(0, (end - x) / (end - start)))) for x in range(101)]
    return Outline.of(WHOLE, here, [line], is_share=True, **options)


def test_a_view_holds_the_change_the_present_value_and_landmarks():
    assert falling(40, 60).fitted() == (35, 65)
    assert falling(40, 60, here=80).fitted() == (35, 85)
    assert falling(40, 60, landmarks=[20]).fitted() == (15, 65)


@pytest.mark.parametrize("outline", [falling(5, 90), falling(200, 300)], ids=["wide", "flat"])
def test_the_whole_range_is_shown_where_fitting_gains_little(outline):
    assert outline.fitted() == (0, 100)


def test_luck_on_a_plateau_is_no_change():
    line = [Mark(x, (0.8 + 0.02 * (x % 2)) * (x < 50), 0.05) for x in range(101)]
    assert Outline.of(WHOLE, 50, [line], is_share=True).changing == (49, 50)


def test_a_view_keeps_still_until_it_must_widen():
    seen = falling(40, 60).fitted()
    assert falling(44, 63, here=36).grown(seen) == falling(200, 300).grown(seen) == seen
    assert falling(55, 75).grown(seen) == (35, 80)
    assert falling(55, 75).grown(seen, is_rough=True) == seen
    assert falling(40, 60, here=3).grown(seen, is_rough=True) == (0, 65)


@pytest.mark.parametrize("unit", [1e-9, 1e300])
def test_decimals_of_any_size_are_fitted(unit):
    line = [Mark(x * unit, -1e308 if x < 50 else 1e308) for x in range(101)]
    param = real_param("gain", "Gain", [50 * unit])
    low, high = Outline.of(param, 50 * unit, [line], is_share=False).fitted()
    assert 30 * unit < low < 49 * unit < 50 * unit < high < 70 * unit


def test_a_line_is_cut_where_it_leaves_the_view():
    line = [{"x": 0, "y": 0.0}, {"x": 10, "y": 1.0}, {"x": 20, "y": 0.0}]
    edge = {"x": 5, "y": 0.5, "is_edge": True}
    assert cropped(line, Window(5, 10), "x", ["y"]) == [edge, line[1]]
