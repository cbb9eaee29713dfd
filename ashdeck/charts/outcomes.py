"""How a sample's games ended, and the spread of a metric over them."""

import functools
from collections.abc import Sequence

import altair as alt
from pandas import DataFrame

from ashdeck.charts.chart import RATE_TIPS, Chart, VegaSpec, spec_of
from ashdeck.charts.plots import plot_chart
from ashdeck.charts.spread import spread_chart
from ashdeck.charts.theme import BLUE, GREY, INK, ORANGE, PURPLE, RED
from ashdeck.core.captions import shortened
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.headings import with_interval
from ashdeck.core.such_games import Ended, SeatWins, SuchGame, extremes
from ashdeck.core.wording import percent
from ashdeck.studies.mean_scores import mean_text
from ashdeck.studies.measure_names import capitalised, mean_name, seat_scores
from ashdeck.studies.tuning.endings import Ending
from ashdeck.studies.tuning.simulation import Simulation

_HEIGHT, _ENDING_HEIGHT = 190, 38
_LABEL_LETTERS = 60
_RESULT_COLOURS = {"win": BLUE, "loss": RED, "draw": PURPLE, "timeout": ORANGE, "error": GREY}


def endings_chart(result: Simulation) -> Chart:
    table = result.endings_frame()
    labels = [f"{row.ending}: {percent(row.share)}" for row in table.itertuples()]
    height = _HEIGHT
    if has_range := "low" in table:
        labels, height = list(map(_with_range, result.endings)), 50 + _ENDING_HEIGHT * len(table)
    games = tuple(
        SuchGame(e.label, Ended(e.result, e.name or ""), result.seeds, row=row)
        for row, e in enumerate(result.endings)
        if e.games
    )
    spec = _endings_spec(height, has_range)
    words = with_interval("share", "Share of games")
    return Chart("How games end", spec, table.assign(label=labels), table, games, words)


def _with_range(ending: Ending) -> str:
    interval = f"{percent(ending.low)} to {percent(ending.high)}"
    return f"{shortened(ending.label, _LABEL_LETTERS)}: {percent(ending.share)} ({interval})"


def outcome_rows(result: Simulation) -> list[list[Chart]]:
    """All of a sample's charts, the most telling first. Those of a row fit side by side."""
    endings = endings_chart(result)
    spreads = [spread_chart(result, name) for name in result.telling_metrics]
    if result.game.info.ending_names:  # their labels need the page's width
        rows = [spreads, [endings]] if result.score else [[endings], spreads]
    elif result.score:
        rows = [spreads + [endings] * (len(result.endings) > 1)]
    else:
        rows = [[endings, *spreads]]
    return list(filter(None, [seat_charts(result), *rows]))


def seat_charts(result: Simulation) -> list[Chart]:
    """Each seat's win rate and each seat's mean score, as far as the game has them."""
    info, plots = result.game.info, []
    rates = {str(seat): seat.win_rate for seat in result.seats if seat.win_rate}
    means = {str(seat): seat.score for seat in result.seats if seat.score}
    if rates:
        rows = [(f"Seat {n}: {percent(r.rate)}", r.rate, r.low, r.high) for n, r in rates.items()]
        games = [
            SuchGame(f"Seat {seat} wins", SeatWins(seat.seat), result.seeds, row=seat.seat - 1)
            for seat in result.seats
            if seat.win_rate and seat.win_rate.wins
        ]
        plots.append(_by_seat(Scale("Win rate", "percent", (0, 1)), rows, games))
    if means and info.score:
        scores = [
            (f"Seat {n}: {mean_text(m)}", m.estimate, m.low, m.high) for n, m in means.items()
        ]
        games = [
            such
            for row, metric in enumerate(seat_scores(info))
            for such in extremes(info, metric, result.seeds, row=row)
        ]
        plots.append(_by_seat(Scale(capitalised(mean_name(info, info.score))), scores, games))
    return [plot_chart(plot) for plot in plots]


def _by_seat(measure: Scale, rows: Sequence[tuple[object, ...]], games: list[SuchGame]) -> Plot:
    data = DataFrame(rows, columns=["y", "x", "low", "high"]).astype({"low": float, "high": float})
    return Plot("bar", f"{measure.title} by seat", data, x=measure, games=tuple(games))


@functools.cache
def _endings_spec(height: int, has_range: bool) -> VegaSpec:
    colours = alt.Scale(domain=list(_RESULT_COLOURS), range=list(_RESULT_COLOURS.values()))
    rows = alt.Chart().encode(y=alt.Y("ending:N", sort=None, axis=None))
    bars = rows.mark_bar(height=14, yOffset=10, cornerRadius=3).encode(
        x=alt.X("share:Q", scale=alt.Scale(domain=[0, 1]), axis=None, stack=None),
        color=alt.Color("result:N", scale=colours, legend=None),
        tooltip=[
            alt.Tooltip("ending:N", title="Ending"),
            alt.Tooltip("games:Q", title="Games", format=","),
            *(RATE_TIPS[1:3] if has_range else ()),
        ],
    )
    whiskers = rows.mark_rule(color=INK, yOffset=10, strokeWidth=2).encode(x="low:Q", x2="high")
    labels = rows.mark_text(align="left", x=0, dy=-9, color=INK, fontSize=13)
    return spec_of(bars, *[whiskers] * has_range, labels.encode(text="label:N"), height=height)
