"""The dashboard: `streamlit run app.py`."""

import streamlit as st

from ashdeck.ui.shell import lifespan, show

PAGES = {
    "Tune": [
        ("tune", "Tune", "tune", "What one number does"),
        ("phase_map", "Phase map", "grid_on", "Two numbers at once"),
        ("balance", "Balance", "balance", "Hit targets, find strong cards"),
        ("campaign", "Campaign", "stairs", "Difficulty, level by level"),
        ("journal", "Journal", "history", "The changes you tried"),
    ],
    "Decide": [
        ("compare", "Compare", "compare_arrows", "Judge a change or a playtest"),
        ("plan", "Plan", "event_note", "How many players a test needs"),
    ],
    "Understand": [
        ("lab", "Lab", "science", "Questions about this kind of game"),
        ("bots", "Bots", "smart_toy", "Skill, luck and matchups"),
        ("timeline", "Timeline", "timeline", "How games unfold"),
        ("replay", "Replay", "play_circle", "One game, move by move"),
        ("genres", "Genres", "category", "Which games are alike"),
        ("checks", "Checks", "verified", "Can the numbers be trusted?"),
    ],
    "Your own game": [
        ("my_games", "My games", "folder", "Saved games and versions"),
        ("content", "Content", "table", "Cards, units and boards"),
        ("rules", "Rules", "rule", "Write a game as a sheet"),
    ],
    "Share": [
        ("report", "Report", "description", "Your pins, in one file"),
        ("live", "Live report", "touch_app", "A file with sliders"),
        ("prototype", "Prototype", "smartphone", "A file that people play"),
    ],
}


def main() -> None:
    show(PAGES)


app = st.App(main, lifespan=lifespan)
