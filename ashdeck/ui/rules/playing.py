"""A sheet's game in motion: one game step by step, and how often each rule fires."""

from functools import partial

import streamlit as st
from pandas import DataFrame

from ashdeck.charts.plots import plot_chart
from ashdeck.core.captions import clipped
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.game import Game
from ashdeck.core.headings import headed
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.such_games import SuchGame
from ashdeck.core.wording import percent
from ashdeck.exports.images import footer
from ashdeck.replays.occasions import Fires
from ashdeck.sheets.linting import trial_errors
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.steps import row_number
from ashdeck.sheets.walkthrough import walk_through
from ashdeck.studies.insight.firing import rule_firings
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.faults import offer_its_step, show_step
from ashdeck.ui.rules import draft
from ashdeck.ui.running import running
from ashdeck.ui.to_replay import tunings
from ashdeck.ui.to_replay.position import show_game

_STEP = "rules.turn"
_CHARTED_RULES = 60
_LABEL_LENGTH = 24


def choose_bot(game: Game) -> Game:
    if len(game.bots) == 1:
        return game
    bot = fields.choice("Bot", "rules.bot", list(game.bots), default=game.bot, width=160)
    return game.with_bot(bot)


def step_through(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        game = choose_bot(game)
        seed = fields.whole(
            "Seed", "rules.seed", default=game.spec.seed, low=1, high=MAX_SEED, width=130
        )
        key = game.simulator, game.spec, game.bot, seed
        walk = session.kept("rules:walk", key, lambda: walk_through(game, seed=seed))
        step = fields.whole("Step", _STEP, default=0, low=0, high=walk.last, width=130)
        for label, icon, target in (
            ("Back", "chevron_left", max(0, step - 1)),
            ("Next", "chevron_right", min(walk.last, step + 1)),
            ("The error" if walk.error else "End", "last_page", walk.last),
        ):
            st.button(
                label,
                icon=f":material/{icon}:",
                key=f"step-{icon}",
                disabled=target == step,
                on_click=session.put,
                args=(_STEP, target),
            )
        if game.info.playable and st.button("Play it", icon=":material/touch_app:", key="play-it"):
            draft.take_up(bot=game.bot)
            tunings.choose(session.game(), None)
            show_game(seed, (), seat=0 if game.info.seats > 1 else None)
            st.switch_page("pages/replay.py")
    if walk.error:
        text.error(walk.error)
    show_step(walk, step)
    with st.expander(text.escape(f"The whole game. {walk}"), icon=":material/list:"):
        cards.table(headed(walk.to_frame()), key="turns", name="Steps")


def offer_failed_games(game: Game) -> None:
    """Those of lint's trial, whose errors are among its findings."""
    book = rule_simulator(game).book
    errors = session.kept("rules:trial", game.simulator, lambda: list(trial_errors(book)))
    for number, error in enumerate(errors):
        label = f"Show the step where {error.finding.sheet}!{error.finding.cell} fails"
        offer_its_step(error, key=f"trial-{number}", label=label)


def show_firings(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = choose_bot(game)
        games = fields.games(key="rules.games", default=game.default_games, width=160)
        verdict = st.empty()
    with running("Counting") as runner:
        firings = rule_firings(game, games=games, progress=runner.report)
    silent = ", ".join(map(row_number, firings.silent))
    sentence = f"Rows that never fired: {silent}." if silent else str(firings)
    icon = "warning" if silent else "check_circle"
    verdict.markdown(f":material/{icon}: {text.escape(sentence)}")
    counts = firings.to_frame()
    rules = [firing.rule for firing in firings.rules]
    labels = [f"{row_number(r)} · {clipped(r.note or str(r), _LABEL_LENGTH)}" for r in rules]
    bars = DataFrame({"y": labels, "x": counts["share"]}).head(_CHARTED_RULES)
    first = f", for the first {_CHARTED_RULES}" if len(rules) > _CHARTED_RULES else ""
    behind = tuple(
        SuchGame(f"Row {label}", Fires(f"row {row_number(rule)} fires", rules=(at,)), games, row=at)
        for at, (label, rule) in enumerate(zip(labels, rules, strict=True))
        if firings.rules[at].games
    )
    played = partial(draft.played_by, game.bot)
    plot = Plot(
        "bar",
        f"Games in which each row fires{first}",
        bars,
        x=Scale("Share of games", "percent", (0, 1)),
        games=behind,
    )
    cards.chart_card(
        plot_chart(plot), key="firings", game=played, subtitle=sentence, footer=footer(game, games)
    )
    table = {
        "Row": [int(row_number(rule)) for rule in rules],
        "Times a game": counts["per_game"].round(4),
        "Share of games": counts["share"].map(percent),
        "Games": counts["games"],
        "Trigger": counts["trigger"],
        "Rule": map(str, rules),
    }
    cards.table(DataFrame(table), key="firings", name="Rule firings", games=behind, game=played)
