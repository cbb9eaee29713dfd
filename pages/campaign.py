"""Campaign: how hard each level is, and the values that bring the levels to a target curve."""

from functools import partial

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.exports.images import footer
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.players.report import with_verdict
from ashdeck.studies.campaigns.playing import usual_games
from ashdeck.studies.campaigns.study import CAMPAIGN
from ashdeck.studies.campaigns.telling import findings_of
from ashdeck.studies.measure_names import seats_notice
from ashdeck.studies.tuning.levels import skill_levels
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.campaign import level_table, players, sending, solver, visits
from ashdeck.ui.campaign.curve import show_curve
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.level_files import LINK_KEY, link_text

LISTED_WARNINGS = 3
TABS = "Results", "Levels", "Players", "Funnel"


def show_warnings(warnings: tuple[str, ...]) -> None:
    for warning in warnings[:LISTED_WARNINGS]:
        text.warning(warning)
    if more := warnings[LISTED_WARNINGS:]:
        with st.expander(f"And {len(more):,} more", icon=":material/warning:"):
            st.dataframe({"Warning": more}, hide_index=True, alt="Warnings")


def show_campaign(file: LevelFile) -> None:
    answer_area, controls, chart_area = (st.container() for _ in range(3))
    results_tab, levels_tab, players_tab, funnel_tab = st.tabs(TABS)
    with levels_tab:
        level_table.show_editor(game, file)
    calibration_area, sending_area = players_tab.container(), players_tab.container()
    with players_tab:
        players.upload()
    with funnel_tab:
        quit_chance = players.quit_chance()
    with controls:
        levels = session.kept("campaign:levels", (game, file), partial(read_levels, game, file))
    with sending_area:
        sending.offer_levels(game, levels)
    with controls, st.container(horizontal=True, vertical_alignment="bottom"):
        games = fields.games(
            "Games a level", "campaign.games", default=usual_games(game), width=120
        )
        axis = solver.chosen_axis(game, levels)
        has_skills = not axis and len({*skill_levels(game), game.bot}) > 1
        skills = has_skills and fields.toggle("All skills", "campaign.skills", default=True)
    with running("Solving" if axis else "Playing the levels") as runner:
        answer = CAMPAIGN.ask(
            game,
            levels=file,
            **players.arguments(),
            quit_chance=quit_chance,
            solve=axis,
            skills=skills,
            games=games,
            runner=runner,
        )
    found, again = answer.result, partial(of_answer, answer)
    findings = with_verdict(findings_of(found), found.audience)
    source = footer(game, games, each="a level")
    with answer_area:
        cards.verdict(findings, key="campaign", footer=source, command=again)
        cards.figures(findings.figures)
        show_warnings(findings.warnings)
        players.offer_values_played(levels)
        if axis:
            solver.offer_values(found)
    with chart_area:
        show_curve(found, findings, source, again)
        text.notes(filter(None, [*findings.notes, seats_notice(game, do_bots_vary=skills)]))
    with results_tab:
        wide = {"Note": st.column_config.TextColumn(width=180)}
        cards.table(findings.table, key="campaign", name="Campaign", column_config=wide)
        text.method(findings.method)
    with calibration_area:
        players.show_calibration(found, footer=source, command=again)
    with funnel_tab:
        players.show_funnel(found, footer=source, command=again)


visits.come_home()
game, kept = game_sidebar(), session.desk().work.levels
if kept is None:
    level_table.invite(game)
else:
    if linked := link_text(kept):
        session.show_in_link(LINK_KEY, linked)
    try:
        kept.tables  # noqa: B018
    except InputError as error:
        text.error(error)
        level_table.remove_button()
    else:
        show_campaign(kept)
