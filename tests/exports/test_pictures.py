import io
from xml.etree import ElementTree

import pytest
import vl_convert
from pandas import DataFrame
from PIL import Image

from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.exports import fonts
from ashdeck.exports.images import png_bytes, svg_text, wrapped
from ashdeck.exports.slide import slide_png, slide_svg


def chart_of(*names):
    data = DataFrame({"y": names, "x": range(len(names))})
    return plot_chart(Plot("bar", "Cards", data, x=Scale("Worth"), y=Scale("", "text")))


def words(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.slow
def test_the_summary_is_16_by_9_and_holds_every_part():
    findings = Findings(sentence="It <b>is</b> real.", figures=(Figure("Rate", "57%", "a & b"),))
    chart = chart_of("jab", "bell\a", "😀" * 50)
    svg = slide_svg(findings, chart, footer="2,000 games")
    for part in "It <b>is</b> real.", "57%", "a & b", "jab", "Worth", "2,000 games":
        assert part in words(svg)
    assert Image.open(io.BytesIO(slide_png(findings, chart))).size == (1920, 1080)


@pytest.mark.slow
@pytest.mark.parametrize("has_font", [True, False])
def test_a_picture_names_the_font_only_if_it_is_missing(has_font, monkeypatch):
    monkeypatch.setattr(fonts, "can_draw", lambda letter: has_font)
    monkeypatch.setattr(vl_convert, "svg_to_png", lambda svg, scale: svg)
    chart = chart_of("火球", "jab")
    for drawn in png_bytes(chart), slide_png(Findings(sentence="Plain."), chart):
        assert "火球" in words(drawn)
        assert ("Install Noto Sans CJK" in words(drawn)) != has_font
    assert "Install" not in words(svg_text(chart))


def test_the_probe_tells_letters_from_boxes():
    assert fonts.can_draw("Ж")
    assert "U+50000" in fonts.font_notice("a letter that no font has: \U00050000")
    assert fonts.font_notice("Δ = −2 · 3 → 4") is None


def test_chinese_wraps_at_half_as_many_letters():
    assert wrapped("火" * 10, 8) == ["火" * 4, "火" * 4, "火" * 2]
