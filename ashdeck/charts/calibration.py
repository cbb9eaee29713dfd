"""What the bots said of each live level, against what players did."""

import functools

import altair as alt
from pandas import DataFrame

from ashdeck.charts.chart import Chart, VegaSpec, rows_of, spec_of
from ashdeck.charts.theme import BLUE, GREY, INK, RED
from ashdeck.core.captions import clipped
from ashdeck.studies.campaigns.players.audience import Audience
from ashdeck.studies.campaigns.players.report import disagreements, expectations

_LABELLED, _LONGEST_LABEL = 3, 24
_LABEL_WIDTH, _LABEL_HEIGHT = 0.12, 0.05
_INSIDE, _OUTSIDE = "Inside its 95% interval", "Outside it"
_ACTUAL = "Players' pass rate"


def calibration_chart(audience: Audience) -> Chart | None:
    """Without a calibration, the bot's own rate stands in for the prediction."""
    labelled = _labelled(audience)
    rows = []
    for at, said in expectations(audience).items():
        actual, forecast = audience.actual[at], audience.forecasts.get(at)
        name = audience.names[at]
        rows.append(
            {
                "kind": "level",
                "name": name,
                "said": said,
                "actual": actual.rate,
                "attempts": actual.attempts,
                "low": forecast and forecast.low,
                "high": forecast and forecast.high,
                "verdict": _OUTSIDE if forecast and not forecast.holds(actual.rate) else _INSIDE,
                "label": clipped(name, _LONGEST_LABEL) if at in labelled else "",
            }
        )
    if not rows:
        return None
    levels = DataFrame(rows).astype({"low": float, "high": float})
    rates = levels[["said", "actual"]].to_numpy()
    ends = max(0, rates.min() - 0.03), min(1, rates.max() + 0.03)
    diagonal = [{"kind": "equal", "said": end, "actual": end} for end in ends]
    title, across = "The bot against players, on each live level", "The bot's pass rate"
    if audience.calibration:
        title, across = "Predicted against actual, on each live level", "Predicted pass rate"
        across += ", without seeing the level" if audience.fit else ""
    headings = {"name": "Level", "said": across, "actual": _ACTUAL, "attempts": "Attempts"}
    headings |= {"low": "Interval from", "high": "Interval to"} if audience.calibration else {}
    data = DataFrame([*rows, *diagonal]).astype({"low": float, "high": float})
    spec = _spec(across, has_intervals=bool(audience.calibration))
    return Chart(title, spec, data, levels[list(headings)].rename(columns=headings))


def _labelled(audience: Audience) -> dict[int, tuple[float, float]]:
    """The largest disagreements, but for one whose label would cover a larger one's."""
    found: dict[int, tuple[float, float]] = {}
    for at, gap in disagreements(audience, _LABELLED):
        x, y = audience.actual[at].rate - gap, audience.actual[at].rate
        if all(abs(x - a) > _LABEL_WIDTH or abs(y - b) > _LABEL_HEIGHT for a, b in found.values()):
            found[at] = x, y
    return found


@functools.cache
def _spec(across: str, *, has_intervals: bool) -> VegaSpec:
    axis, scale = alt.Axis(format=".0%", tickCount=6), alt.Scale(zero=False, nice=False)
    x = alt.X("said:Q", title=across, axis=axis, scale=scale)
    y = alt.Y("actual:Q", title=_ACTUAL, axis=axis, scale=scale)
    tips = [
        alt.Tooltip("name:N", title="Level"),
        alt.Tooltip("actual:Q", title=_ACTUAL, format=".1%"),
        alt.Tooltip("attempts:Q", title="Attempts", format=","),
        alt.Tooltip("said:Q", title=across.partition(",")[0], format=".1%"),
    ]
    levels = rows_of("level").encode(x=x, y=y)
    dots = levels.mark_point(filled=True, size=70, opacity=0.8, color=BLUE)
    if has_intervals:
        tips += [
            alt.Tooltip("low:Q", title="Interval from", format=".1%"),
            alt.Tooltip("high:Q", title="Interval to", format=".1%"),
        ]
        legend, names = alt.Legend(orient="top", title=None), [_INSIDE, _OUTSIDE]
        hues = alt.Scale(domain=names, range=[BLUE, RED])
        shapes = alt.Scale(domain=names, range=["circle", "diamond"])
        dots = dots.encode(
            color=alt.Color("verdict:N", scale=hues, legend=legend),
            shape=alt.Shape("verdict:N", scale=shapes, legend=legend),
        )
    return spec_of(
        rows_of("equal").mark_line(color=GREY, strokeDash=[4, 4]).encode(x=x, y=y),
        dots.encode(tooltip=tips),
        levels.mark_text(color=INK, dy=-12, fontSize=12).encode(text="label:N"),
        height=380,
    )
