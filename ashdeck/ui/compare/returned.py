"""Games that players saved from prototypes, sorted to A and B by their tuning."""

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.replays.returns.parcel import Parcel
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.studies.decisions.playtest import returned_totals
from ashdeck.studies.decisions.returned import Sorted, sort_games
from ashdeck.studies.decisions.totals import Totals
from ashdeck.ui import fields, session, text
from ashdeck.ui.compare import variants
from ashdeck.ui.guarded import action_button
from ashdeck.workspace import catalog

_WINS = "=wins"
_GIVEN_UP = {"loss": "Count as not won", "skip": "Leave out"}
_RECORDS_HELP = "A single record names no player. Turn this on only if each came from another."


def totals_of(games: Parcel, control: str | None) -> Totals | None:
    """Draws its choices in the sidebar. None if there is nothing to judge, which it explains."""
    try:
        with st.spinner("Playing the games again"):
            returns = read_returns(games)
        with st.sidebar:
            has_records = any(not each.played.saved.player for each in returns.games)
            label = "A player for each single record"
            if has_records and fields.toggle(label, "compare.records", help=_RECORDS_HELP):
                returns = read_returns(games, are_records_unrelated=True)
        on_screen = variants.on_screen()
        found = sort_games(returns, on_screen)
        with st.sidebar:
            metric, blank = _choices(found)
        _offer_their_tunings(found, on_screen)
        totals = returned_totals(found, metric=metric, blank=blank, control=None)
        if control in totals.played:
            return returned_totals(found, metric=metric, blank=blank, control=control)
    except InputError as error:
        text.answer("These saved games cannot be judged.")
        text.error(error)
        return None
    return totals


def _choices(found: Sorted) -> tuple[str | None, str | None]:
    options = {} if found.usual_metric else {_WINS: "The win rate"}
    options |= {name: f"Final {name}" for name in found.numbers}
    chosen = fields.choice("Compare", "compare.number", options, default=found.usual_metric)
    if chosen != _WINS:
        return chosen, None
    return None, fields.choice("Games given up", "compare.given_up", _GIVEN_UP)


def _offer_their_tunings(found: Sorted, on_screen: tuple[Game, ...]) -> None:
    told = [
        f"in {name}, {', '.join(differences)}"
        for name, game in zip("AB", on_screen, strict=False)
        if name in found.variants and (differences := found.variants[name].differences(game))
    ]
    if not told:
        return
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        words = (
            "The players had other tunings than those now under Two variants: "
            f"{'; '.join(told)}. The verdict is on what they played."
        )
        st.markdown(text.escape(words), width="stretch")
        action_button("Use their tunings", _use, found, key="use-tunings", icon=":material/tune:")


def _use(found: Sorted) -> None:
    """A lone tuning becomes the sidebar's game."""
    played = [found.variants[name].game for name in "AB" if name in found.variants]
    b = catalog.adopt(played[-1].to_document(), current=session.desk().work.game)
    a = catalog.adopt(played[0].to_document(), current=b) if played[1:] else None
    variants.use_variants(a, b)
