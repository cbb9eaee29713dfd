"""A sheet's game in motion: one game turn by turn, and how often each rule fires."""

import streamlit as st
from pandas import DataFrame

from ashdeck.charts.plots import plot_chart
from ashdeck.core.captions import clipped
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.wording import percent
from ashdeck.exports.images import footer
from ashdeck.sheets.walkthrough import row_number, walk_through
from ashdeck.studies.insight.firing import rule_firings
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.running import running

_TURN = "rules.turn"
_CHARTED_RULES = 60
_LABEL_LENGTH = 24


def choose_bot(game: Game) -> Game:
    if len(game.bots) == 1:
        return game
    bot = fields.choice("Bot", "rules.bot", list(game.bots), default=game.bot, width=160)
    return game.with_bot(bot)


def step_through(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = choose_bot(game)
        seed = fields.whole(
            "Seed", "rules.seed", default=game.spec.seed, low=1, high=MAX_SEED, width=140
        )
        walk = walk_through(game, seed=seed)
        last = max(0, len(walk.steps) - 1)
        turn = fields.whole("Turn", _TURN, default=0, low=0, high=last, width=140)
        for label, icon, target in (
            ("Back", "chevron_left", max(0, turn - 1)),
            ("Next turn", "chevron_right", min(last, turn + 1)),
            ("End", "last_page", last),
        ):
            st.button(
                label,
                icon=f":material/{icon}:",
                key=f"step-{icon}",
                disabled=target == turn,
                on_click=session.put,
                args=(_TURN, target),
            )
    if walk.error:
        text.error(walk.error)
    if not walk.steps:
        return
    step = walk.steps[turn]
    title = f"Turn {turn:,} of {last:,}" if turn else "The start"
    title += f": the bot chose {step.action}" if step.action else ""
    fired, state = st.columns([3, 2])
    with fired, st.card(text.escape(f"{title}. {walk}" if turn == last else title)):
        for rule in step.fired:
            st.markdown(f"**Row {row_number(rule)}** &nbsp; {text.escape(rule)}")
        if not step.fired:
            text.caption("No row fired." if turn else "The state took its starting values.")
    with state:
        frame = walk.state_frame(turn)
        st.dataframe(frame, hide_index=True, row_height=30, alt="The state before and after")
    with st.expander(text.escape(f"The whole game. {walk}"), icon=":material/list:"):
        cards.table(walk.to_frame(), key="turns", name="Turns")


def show_firings(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = choose_bot(game)
        games = fields.games(key="rules.games", default=game.simulator.default_games, width=160)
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
    plot = Plot(
        "bar",
        f"Games in which each row fires{first}",
        bars,
        x=Scale("Share of games", "percent", (0, 1)),
    )
    cards.chart_card(plot_chart(plot), key="firings", subtitle=sentence, footer=footer(game, games))
    table = {
        "Row": [int(row_number(rule)) for rule in rules],
        "Times a game": counts["per_game"].round(4),
        "Share of games": counts["share"].map(percent),
        "Games": counts["games"],
        "Trigger": counts["trigger"],
        "Rule": map(str, rules),
    }
    cards.table(DataFrame(table), key="firings", name="Rule firings")
