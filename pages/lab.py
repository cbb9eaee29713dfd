"""Lab: the tuned game's own studies, which say why its win rate is what it is."""

from ashdeck.studies.registry import studies_of
from ashdeck.ui.lab.page import show_studies
from ashdeck.ui.sidebar import game_sidebar

WAITING = "Working it out. A study's first run takes a few seconds."

game = game_sidebar()
show_studies(game, studies_of(game), key="lab.study", waiting=WAITING)
