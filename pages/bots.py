"""Bots: what better and worse play shows about the tuned game."""

from ashdeck.studies.registry import studies_of_play
from ashdeck.ui.lab.page import show_studies
from ashdeck.ui.sidebar import game_sidebar

WAITING = "Working it out. The first time that search plays a game, it may take a minute to start."

game = game_sidebar()
show_studies(game, studies_of_play(), key="bots.study", waiting=WAITING)
