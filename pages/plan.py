"""Plan: how many games or players it takes to see a change."""

from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.exports.images import footer
from ashdeck.stats import checks
from ashdeck.studies.decisions.number_delta import as_a_fall
from ashdeck.studies.decisions.pilot import NumberPilot, Pilot, pilot
from ashdeck.studies.decisions.plan import RATIO, plan_test, ratio_of_split
from ashdeck.studies.decisions.plan_study import PLAN
from ashdeck.ui import cards, fields, text
from ashdeck.ui.compare.claim import claim_as_planned, confidence, smallest_amount, smallest_change
from ashdeck.ui.compare.playtest import await_results
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.answer_commands import of_plan

SOURCES = {"typed": "A rate I know", "number": "A number I know", "pilot": "A pilot simulation"}
CHANGES = {"rise": "Rise", "fall": "Fall"}
HELP = {
    "power": "The chance that the test shows the change, if it is really there.",
    "split": "The share of all players who get B. An even split needs the fewest.",
    "daily": "Over both arms. Set it to 0 for a simulation, which counts games and no days.",
    "flips": "For the paired size: the share of players or seeds that win in one arm and lose in "
    "the other. At 0, it comes from the pilot; without one, pairing is assumed to save nothing.",
    "mean": "Such as revenue a player, or minutes a session.",
    "sd": "The standard deviation: how much it varies from one player to the next. Take it from "
    "past data, with STDEV in a spreadsheet, zeros included.",
    "gaps": "For the paired size: the standard deviation of B minus A, for players or seeds that "
    "meet both. At 0, it comes from the pilot; without one, pairing is assumed to save nothing.",
}

first, second = (st.container(horizontal=True) for _ in range(2))
with first:
    source = fields.choice("Starting point", "plan.source", SOURCES, inline=True)
game = game_sidebar(is_measured=True) if source == "pilot" else None
metric = chosen_measure(game).metric if game else ""
is_number = bool(metric) or source == "number"
scope = f".{metric}" if metric else ""  # what is typed in turns must not be taken for gold
baseline: float | Pilot | NumberPilot
given: dict[str, Any] = {}

with first:
    if game:
        usual = PLAN.page_default("games", game)
        games = fields.games("Pilot games", "plan.pilot", default=usual, width=140)
    elif is_number:
        baseline = fields.any_number(
            "Mean today", "plan.mean", default=10, help=HELP["mean"], width=100
        )
        given["sd"] = fields.any_number(
            "Standard deviation", "plan.sd", default=5, low=0.0, help=HELP["sd"], width=145
        )
    else:
        today = PLAN.page_default("baseline")
        baseline = fields.percentage("Rate today (%)", "plan.baseline", default=today, width=140)
    change = fields.choice("Look for a", "plan.change", CHANGES, inline=True)
    if is_number:
        delta = smallest_amount(f"plan.amount{scope}", width=165)
    else:
        delta = smallest_change("plan.delta")
with second:
    power = fields.percentage(
        "Power: chance to spot it (%)",
        "plan.power",
        default=PLAN.page_default("power"),
        low=0.5,
        high=0.9999,
        help=HELP["power"],
        width=195,
    )
    level = confidence("plan.confidence")
    share_of_b = fields.percentage(
        "Share for B (%)",
        "plan.split",
        default=RATIO.default / (1 + RATIO.default),
        low=0.01,
        high=0.99,
        help=HELP["split"],
        width=130,
    )
    daily = fields.whole(
        "Players a day",
        "plan.daily",
        default=PLAN.page_default("per_day"),
        low=0,
        high=10**9,
        help=HELP["daily"],
        width=115,
    )
    if is_number:
        label, key = "Paired deviation, 0 if unknown", f"plan.paired_sd{scope}"
        gaps = fields.any_number(label, key, default=0, low=0.0, help=HELP["gaps"], width=220)
        given["paired_sd"] = gaps or None
    else:
        label = "Flips (%), 0 if unknown"
        flips = fields.percentage(label, "plan.flips", default=0, help=HELP["flips"], width=170)
        given["flip_share"] = flips or None

if game:
    with running("Running the pilot") as runner:
        baseline = pilot(
            game, metric=chosen_metric(game), games=games, confidence=level, runner=runner
        )
plan = plan_test(
    baseline,
    delta=delta if change == "rise" else as_a_fall(delta),
    power=power,
    confidence=level,
    ratio=ratio_of_split(share_of_b),
    players_per_day=daily or None,
    **given,
)
answer = st.container()
cards.figures(plan.figures())
text.caption(
    "An arm is one group: A gets today's version, and B the changed one. Go by the first number "
    "if each player meets one version, and by the second if each tries both."
)
power_area, notes = st.container(), st.container()

st.divider()
with st.container(horizontal=True, vertical_alignment="bottom"):
    have = fields.whole(
        f"What if A has this many {plan.sample.unit}s?",
        "plan.games",
        default=plan.sample.n_a,
        low=1,
        high=checks.MAX_COUNT,
        width=230,
    )
    either_way = not is_number and fields.toggle(
        "Verdicts count a change either way", "plan.either"
    )
plan = plan.at(games=have, either_way=either_way)
text.answer(plan.detectable.sentence)

findings = plan.findings()
about = " · ".join([*([footer(game, games, each="in the pilot")] if game else []), plan.settings])
command = partial(
    of_plan,
    plan,
    pilot=game,
    games=games if game else None,
    ratio=ratio_of_split(share_of_b),
    metric=chosen_metric(game) if game else None,
    per_day=daily or None,
    **given,
)


def judge_results() -> None:
    if st.button("Judge the results", icon=":material/compare_arrows:", key="judge"):
        claim_as_planned(plan.hypothesis, level=level, share_of_b=share_of_b)
        await_results()
        st.switch_page("pages/compare.py")


cards.verdict(
    findings, key="plan", footer=about, command=command, action=judge_results, area=answer
)
with power_area:
    chart = plot_chart(findings.plots[0], height=240)
    cards.chart_card(
        chart, key="power", subtitle=str(plan), footer=about, command=command, findings=findings
    )
text.notes(findings.notes, notes)
keys = ("detectable",) if is_number else ("interval", "width")
for column, plot, key in zip(st.columns(len(keys)), findings.plots[1:], keys, strict=False):
    with column:
        cards.chart_card(
            plot_chart(plot),
            key=key,
            subtitle=plan.detectable.sentence,
            footer=about,
            command=command,
        )
text.method(findings.method)
