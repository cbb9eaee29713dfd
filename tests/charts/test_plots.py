import pytest
import vl_convert
from pandas import DataFrame

from ashdeck.charts.markers import marker_rows
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Marker, Plot, Scale


@pytest.mark.slow
@pytest.mark.parametrize("columns", [{"y": ["constructor", "__proto__"]}, {"y": "deck"}])
def test_bars_may_bear_names_that_javascript_reserves(columns):
    data = DataFrame({"x": [1, 2], "series": ["constructor", "__proto__"], **columns})
    plot = Plot("bar", "Cards", data, x=Scale("Copies"), y=Scale("", "text"))
    drawn = vl_convert.vegalite_to_svg(plot_chart(plot).to_dict())
    assert drawn.count('aria-roledescription="bar"') == 2
    assert ">constructor<" in drawn


def test_only_labels_that_would_collide_step_outwards():
    markers = Marker("x", 51, "you"), Marker("x", 50, "boundary 50"), Marker("x", 90, "target")
    data = DataFrame({"x": [0, 100], "y": [0, 1]})
    rows = marker_rows(Plot("line", "Curve", data, x=Scale("x"), y=Scale("y"), markers=markers))
    assert dict(zip(rows["note"], rows["level"], strict=True)) == {
        "boundary 50": 0,
        "you": 1,
        "target": 0,
    }


def test_labels_that_clear_each_other_on_a_screen_step_outwards_on_a_phone():
    markers = Marker("x", 40, "first wall"), Marker("x", 60, "second wall")
    data = DataFrame({"x": [0, 100], "y": [0, 1]})
    rows = marker_rows(Plot("line", "Curve", data, x=Scale("x"), y=Scale("y"), markers=markers))
    assert (rows["shift"].tolist(), rows["phone_shift"].tolist()) == ([0, 0], [0, 14])
