"""Tune: move a slider, and see the win rate, or another measure, and where the game tips over."""

from dataclasses import replace
from functools import partial
from itertools import count

import streamlit as st

from ashdeck.charts.curves import curve_title
from ashdeck.charts.outcomes import outcome_rows
from ashdeck.exports.images import footer
from ashdeck.studies.play.caveats import caveats_of
from ashdeck.studies.play.exact_result import METHOD as EXACT_METHOD
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.simulation import failure_notice, simulate
from ashdeck.ui import cards, fields, journal, live_report, session, text, tune, welcome
from ashdeck.ui.campaign import players_on_tune
from ashdeck.ui.curve_view import CurveView
from ashdeck.ui.exact_tune import show_exact
from ashdeck.ui.faults import show_notes
from ashdeck.ui.measure_chooser import chosen_measure
from ashdeck.ui.running import running
from ashdeck.ui.shown_measure import expected_measure, retitle, retitle_early
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.ui.slot import Slot
from ashdeck.workspace.commands import of_curves, of_win_rate

METHOD = """\
Every point is a sample of real games, played move by move by the bot, on the same seeds. \
The shaded band, and the range under the first number, are 95% intervals: where the true value \
very probably lies. {intervals}

The boundary is the first value on the far side of the threshold. A long slider is played in \
steps, then at the values skipped around each crossing. The red strip is where the boundary could \
really be, given the luck of the sample. A question mark means that luck alone could explain it.

The change from the preset compares the two seed by seed, which cancels most of the luck. On My \
games, any version can take the preset's place as the baseline."""
INTERVALS = {
    "share": "They are Wilson's.",
    "mean": "They are Student's, widened for skew. Rare jackpots need many games before they can "
    "be trusted. A mean has a boundary only once you give it a threshold.",
    "percentile": "A percentile is a value that occurred, and so are the ends of its interval. It "
    "has a boundary only once you give it a threshold.",
}
NO_CURVE = "This game has no number to tune. Give it a parameter, to get a slider and a curve."

game = session.game()
tune.start_compiling(game)
tune.find_the_pace(game)
with fields.unseen():
    view = tune.controls(game)
shown = CurveView(game, view.axis.path if view.axis else "", is_whole=view.is_whole)
glimpse = tune.glimpse(game, view, shown)
top = st.container() if welcome.is_shown(game) else None
sentence, tile_area = Slot(st.container()), st.container()
control_area = st.container(key="curve-controls")
measure = expected_measure(game, "curve") if view.axis else chosen_measure(game)
card = view.axis and cards.ChartCard(curve_title(game, view.axis.path, measure), key="curve")
if card and glimpse:
    card.draw(glimpse)  # before any widget, so that the browser paints it first
    tune.let_the_browser_paint()

if top:
    welcome.show(game, top)
game_sidebar(featured=[session.setting("axis") or ""], area=control_area, is_measured=True)
with control_area.container(horizontal=True, vertical_alignment="bottom"):
    tune.controls(game)
tiles, games = [Slot(column) for column in tile_area.columns(4)], view.games
saving, progress, notes = st.empty(), st.empty(), st.container()
(card.card.header_extras if card else notes).button(
    "Add to journal",
    icon=":material/history:",
    type="tertiary",
    key="save-round",
    on_click=journal.ask_to_save,
)
journal.save_if_asked(saving)
live_report.offer("Live report", card.card.header_extras if card else notes)

if card:
    tune.try_own_values(game, view, progress)
is_exact = card and view.is_exact and show_exact(game, view, card, sentence, tiles, notes)
if is_exact:
    with running(slot=progress) as runner:
        sample = simulate(game, games=games, metric=measure.text, runner=runner)
elif (axis := view.axis) and card:
    for result in tune.passes(game, view, progress):
        played, measure = result.tuned.shown.seeds.count, result.tuned.shown.measure
        retitle_early(game, card.key, measure)
        with running(slot=progress) as runner:
            sample = simulate(game, games=played, metric=measure.text, runner=runner)
            players = players_on_tune.last_drawn(result.tuned.shown)
            chart = shown.chart(
                result, is_rough=played < games, current=sample.height, players=players
            )
            card.draw(chart)
            moved, is_moved = headlines.played_change(
                game, view.baseline, games=played, metric=measure.text, runner=runner
            )
        text.answer(headlines.of_curve(sample, result.tuned), sentence)
        if not is_moved and moved.value == headlines.UNMOVED:
            moved = headlines.nearby(result.tuned.shown) or moved
        figures = (sample.figure, moved, *result.tuned.findings().figures)
        for tile, figure in zip(tiles, figures, strict=True):
            cards.figure(figure, tile)
        tune.let_the_first_answer_show()
    retitle(game, card.key, measure)
    if players := players_on_tune.predicted(game, result.tuned.shown, progress):
        chart = shown.chart(result, is_rough=False, current=sample.height, players=players)
        card.draw(chart)
        players_on_tune.tell(players, notes)
    known = tuple(figure for figure in figures if is_moved or figure != moved)
    told = tuple(dict.fromkeys([*result.notes, *sample.notes]))
    caveats = caveats_of(*(curve.game for curve in result.named().values()))
    card.offer_downloads(
        chart,
        subtitle=str(result.tuned),
        footer=shown.with_its_range(footer(game, games, each="a point")),
        command=players_on_tune.with_their_line(
            partial(of_curves, result, axis), game, axis.path, players
        ),
        findings=replace(
            sample.findings(),
            sentence=str(result.tuned),
            figures=known,
            warnings=sample.findings().warnings + (players.warnings if players else ()),
            notes=told + caveats + ((players.note,) if players and players.note else ()),
        ),
        summary=True,
    )
    shown.explain(notes)
    # The sidebar has the caveat on its own bot.
    show_notes(told if caveats_of(game) else told + caveats, notes, key="curve")
else:
    with running(slot=progress) as runner:
        sample = simulate(game, games=games, metric=view.metric, runner=runner)
    text.answer(sample, sentence)
    cards.figure(sample.figure, tiles[0])
    text.notes([*sample.notes, NO_CURVE], notes)

if is_exact or not card:
    players_on_tune.tell(players_on_tune.predicted(game, None, progress), notes)
if notice := failure_notice(sample.counts):
    text.warning(notice)
keys = (f"outcome-{index}" for index in count())
for row in outcome_rows(sample):
    for chart, column in zip(row, st.columns(len(row)), strict=True):
        with column:
            cards.chart_card(
                chart,
                key=next(keys),
                footer=footer(game, games),
                command=partial(of_win_rate, game, games, view.baseline, measure),
                findings=sample.findings(),
                summary=not view.axis,
            )
text.method(EXACT_METHOD if is_exact else METHOD.format(intervals=INTERVALS[measure.kind]))
