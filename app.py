"""The dashboard: `streamlit run app.py`."""

import streamlit as st

from ashdeck.ui.shell import lifespan, show

PAGES = {
    "Tune": [
        ("tune", "Tune", "tune"),
        ("phase_map", "Phase map", "grid_on"),
        ("balance", "Balance", "balance"),
        ("campaign", "Campaign", "stairs"),
        ("journal", "Journal", "history"),
    ],
    "Decide": [("compare", "Compare", "compare_arrows"), ("plan", "Plan", "event_note")],
    "Understand": [
        ("lab", "Lab", "science"),
        ("bots", "Bots", "smart_toy"),
        ("timeline", "Timeline", "timeline"),
        ("replay", "Replay", "play_circle"),
        ("genres", "Genres", "category"),
        ("checks", "Checks", "verified"),
    ],
    "Your own game": [
        ("my_games", "My games", "folder"),
        ("content", "Content", "table"),
        ("rules", "Rules", "rule"),
    ],
    "Share": [
        ("report", "Report", "description"),
        ("live", "Live report", "tune"),
        ("prototype", "Prototype", "smartphone"),
    ],
}


def main() -> None:
    show(PAGES)


app = st.App(main, lifespan=lifespan)
