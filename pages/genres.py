"""Genres: how far apart the built-in games are, and what sets each pair apart."""

from functools import partial
from itertools import combinations

import streamlit as st

from ashdeck.charts.distance import PAIR_SELECTION, distance_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.exports.images import footer
from ashdeck.studies.insight.distance import METHOD, TUNED
from ashdeck.studies.insight.features import FEATURES, SAMPLE, has_features
from ashdeck.studies.insight.genre_map import DISTANCE, mapped_genres, preset_notes
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.running import prepare, running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.answer_commands import of_answer

CHECKS = {
    "symmetric": "A is as far from B as B is from A",
    "positive": "different games are apart",
    "triangle": "no detour is shorter than the direct way",
}

game = game_sidebar()
answer_area, tiles = st.container(), st.container()

controls = st.columns([11, 9], vertical_alignment="center")
with controls[0], st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    merge = fields.toggle("Add Merge", "genres.merge")
    add_tuned = fields.toggle(
        "Add your tuning",
        "genres.tuned",
        disabled=not has_features(game),
        help="See how far the sidebar has moved a built-in game. Rule sheets and plug-ins "
        "declare no ranges of their state, so they cannot be placed.",
    )
    labels = {feature.name: feature.label for feature in FEATURES}
    with st.popover("Features"):
        used = fields.choices("Compare by", "genres.features", labels, default=list(labels))

charts, captions, details = st.container(), st.container(), st.container()
progress = st.empty()  # below the last answer, which stays in place

tuned = game if add_tuned and has_features(game) else None
for genre in mapped_genres(merge=merge, tuned=tuned).values():
    prepare(genre, progress)
with running("Measuring", progress, is_even=False) as runner:
    without = [name for name in labels if name not in used]
    answer = DISTANCE.ask(tuned, merge=merge, without=without, runner=runner)
result = answer.result
text.answer(result, answer_area)
cards.figures(result.figures(), tiles)

pairs = {" and ".join(pair): pair for pair in combinations(result.games, 2)}
opening = (result.tuned_from, TUNED) if result.tuned_from else result.nearest
text.caption(result.likeness(*opening), answer_area)
with controls[1]:
    default = " and ".join(opening)
    pair = pairs[
        fields.choice(
            "Pair", "genres.pair", list(pairs), default=default, label_visibility="collapsed"
        )
    ]
separation = result.separation(*pair)
left, right = charts.columns([11, 9])


def choose_pair(chart_key: str) -> None:
    for cell in st.session_state[chart_key].selection[PAIR_SELECTION]:
        for name, games in pairs.items():
            if {cell["x"], cell["y"]} == set(games):
                session.put("genres.pair", name)


source = f"Each genre as it opens · {len(used)} features · {SAMPLE.count} seeds"
source += f" · {TUNED}: {footer(tuned)}" if tuned else ""
again = partial(of_answer, answer)
with left:
    chart, chart_key = distance_chart(result, pair), f"genres:{pair}"
    card = cards.ChartCard(chart.title, key="distance")
    card.draw(chart, key=chart_key, on_select=partial(choose_pair, chart_key))
    card.offer_downloads(chart, subtitle=str(result), footer=source, command=again)
with right:
    gaps = plot_chart(separation.plots[0])
    card = cards.ChartCard("What separates them", key="gaps")
    card.draw(gaps)
    card.offer_downloads(gaps, subtitle=separation.sentence, footer=source, command=again)
left, right = captions.columns([11, 9])
text.caption(f"By {len(used)} of {len(labels)} features. Click a cell to choose a pair.", left)
text.notes(preset_notes(tuned), left)
text.caption(separation.sentence, right)
if pair != opening:
    text.caption(result.likeness(*pair), right)

values, meanings, omissions = details.tabs(["Features", "What they mean", "Leave one out"])
with values:
    cards.table(result.features_frame(), key="features", name="Genre features", height="content")
with meanings:
    st.table(result.glossary_frame().map(text.escape), hide_index=True)
with omissions:
    if len(used) > 1:
        text.caption("A result that one feature can overturn should not be leaned on.")
        cards.table(result.omissions_frame(), key="loo", name="Leave one out", height="content")
    else:
        text.caption("Turn a second feature on to see what leaving one out would change.")
with st.container(horizontal=True):
    for name, holds in result.checks().items():
        verdict = ":material/check_circle: Holds" if holds else ":material/cancel: Fails"
        st.caption(f"{verdict}: {CHECKS[name]}.", width="content")
text.method(METHOD)
