"""What a chart's card is titled by, before the games say whether it falls back on the score."""

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.ui import session
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric


def expected_measure(game: Game, card: str) -> Measure:
    """The score if the card last went by it, and otherwise the sidebar's measure."""
    was_by_score = st.session_state.get(f"by score:{card}") and not chosen_metric(game)
    return (score_measure(game) if was_by_score else None) or chosen_measure(game)


def retitle(game: Game, card: str, shown: Measure) -> None:
    """A drawn card keeps its title, so a wrong guess runs the page again, from the cache."""
    if shown != expected_measure(game, card):
        st.session_state[f"by score:{card}"] = shown != chosen_measure(game)
        session.restart()


def retitle_early(game: Game, card: str, shown: Measure) -> None:
    """For a rough pass. Once a tuning, or passes that disagree would restart for ever."""
    key = f"retitled:{card}"
    if shown != expected_measure(game, card) and st.session_state.get(key) != game.cache_key:
        st.session_state[key] = game.cache_key
        retitle(game, card, shown)
