"""Rules: write a game as rows of trigger, condition and effect, and watch it run."""

import streamlit as st

from ashdeck.core.bot_values import who_plays
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure
from ashdeck.core.headings import headed
from ashdeck.core.wording import counted, number
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.faults import show_error
from ashdeck.ui.rules import draft
from ashdeck.ui.rules.editor import is_just_begun, sheet_editor, show_findings, show_hint
from ashdeck.ui.rules.playing import offer_failed_games, show_firings, step_through
from ashdeck.ui.rules.sidebar import export_menu, sheet_sidebar, without_a_sheet
from ashdeck.ui.running import running
from ashdeck.ui.slot import Slot

VIEWS = {"edit": "Edit", "step": "Step through", "firings": "Rule use", "report": "What was read"}

sheet = draft.current()
sheet_sidebar()
session.end_run()
if sheet is None:
    without_a_sheet()
    st.stop()
with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    sentence, onward = st.container(), st.container(width="content")
with st.container():  # always there, so that the grid below keeps its place
    if draft.is_only_an_example():
        title = session.desk().work.title
        text.notes([f"{title} has no rule sheet, so this is an example. Edit it to make it yours."])
tiles = [Slot(column) for column in st.columns(3)]
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    view = fields.choice("View", "rules.view", VIEWS, inline=True, label_visibility="collapsed")
    st.space("stretch")
    menus = st.container(horizontal=True, width="content", wrap=False)
    exports = st.container(width="content")
if view == "edit":
    sheet_editor(sheet, menus=menus)

headline = sentence.empty()
with headline:
    found, conversion = draft.checked(sheet)
with exports:
    export_menu(sheet, conversion)
game = conversion.game if conversion else None
tuned = session.desk().work.game
own_bot = tuned.bot if tuned and tuned.info.name == "rules" else ""
if game and (bot := session.setting("rules.bot") or own_bot) in game.bots:
    game = game.with_bot(bot)

sample, failure = None, None
if game and found.passed:
    try:
        with running() as runner:
            sample = simulate(game, runner=runner)
    except InputError as error:  # a fault too rare for lint's few trial games
        failure = error

if game and sample:
    feat = sample.feat if sample.score else f"{sample.feat} of games"
    player = f"the {game.bot} bot" if game.info.playable else "the player"
    lineup = "" if game.lineup.is_plain else f" Playing: {who_plays(game)}."
    text.answer(f"{game.info.title} runs, and {player} {feat}.{lineup}", headline)
elif is_just_begun(sheet):
    text.answer("Name your numbers under params and state, then write the first rule.", headline)
elif failure:
    text.answer("The sheet compiles, but some games stop with an error.", headline)
else:
    first = f"{found.errors[0].sheet}!{found.errors[0].cell}"
    errors = counted(len(found.errors), "error")
    text.answer(f"The sheet cannot run yet: {errors}, starting at {first}.", headline)
tune = onward.button(
    "Go to Tune", icon=":material/tune:", key="tune", type="primary", disabled=not sample
)
if tune and game:
    is_left_to_tune = own_bot in game.all_bots.keys() - game.bots  # search is too slow for here
    draft.go_to_tune(bot=own_bot if is_left_to_tune and bot == own_bot else game.bot)

unplayed = Figure("Win rate", "Not yet", "once the sheet runs")
verdict = counted(len(found.errors), "error") if found.errors else "No errors"
problems = Figure("Problems", verdict, counted(len(found.warnings), "warning"))
if is_just_begun(sheet):
    problems = Figure("Problems", "Not yet", "checked from the first rule on")
rules = len(sheet.tabs["rules"].rows)
figures = (
    sample.figure if sample else unplayed,
    problems,
    Figure("Rules", number(rules), "saved in My games" if session.desk().history else "not edited"),
)
for tile, figure in zip(tiles, figures, strict=True):
    cards.figure(figure, tile)

if failure:
    show_error(failure, key="sample")
if view == "edit" or not game or not conversion:
    show_findings(sheet, found)
    if game and not found.passed:
        offer_failed_games(game)
    if view == "edit":
        show_hint()
    else:
        text.caption("This needs a sheet that runs. Go on with it under Edit.")
elif view == "step":
    step_through(game)
elif view == "firings":
    show_firings(game)
else:
    st.markdown(text.escape(conversion))
    fields_read = headed(conversion.to_frame())
    cards.table(fields_read, key="conversion", name="What was read", height="content")
