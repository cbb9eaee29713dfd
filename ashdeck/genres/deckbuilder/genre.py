"""Joins the deckbuilder's declaration to its kernel."""

from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.spec import FrozenDict, Spec
from ashdeck.genres.deckbuilder import bots, content, info, invariants, kernel, scene
from ashdeck.genres.deckbuilder.advice import warnings_for
from ashdeck.genres.deckbuilder.derived import derive
from ashdeck.genres.deckbuilder.kernel import can_play
from ashdeck.genres.deckbuilder.layout import (
    END_TURN,
    FIRST_TAKE,
    MAX_DECK,
    MAX_HAND,
    MAX_OFFER,
    State,
    Values,
)
from ashdeck.genres.deckbuilder.terms import TERMS
from ashdeck.genres.deckbuilder.view import shown_fields, spans_of
from ashdeck.genres.genre import Extra, Genre

ACTIONS = (
    *(f"play {slot}" for slot in range(MAX_HAND)),
    "end",
    *(f"take {slot}" for slot in range(MAX_OFFER)),
)


class Deckbuilder(Genre, parts=(bots, info, invariants, kernel, scene)):
    terms = TERMS
    state_spans = staticmethod(spans_of)
    shown = staticmethod(shown_fields)
    derivation = staticmethod(derive)
    derives_uncompiled = True
    conservation = "damageConserved"
    hidden_piles = ("draw",)
    extras = FrozenDict(
        card_damage=Extra(kernel.card_damage), enemy_damage=Extra(kernel.enemy_damage)
    )

    def check(self, spec: Spec) -> None:
        super().check(spec)
        size, rewards = content.deck_size(spec), content.most_rewards(spec)
        if size + rewards > MAX_DECK:
            growth = f", and rewards can add {rewards}" if rewards else ""
            raise InputError(
                f"The counts in cards add up to a deck of {size:,} cards{growth}. "
                f"Lower them to {MAX_DECK - rewards} or fewer in all."
            )
        fights, turns = content.fights_in(spec), spec.params["turnLimit"]
        if fights * turns > info.MAX_TURNS:
            raise InputError(
                f"turnLimit is {turns:,}, which over {fights} enemies allows a run of more than "
                f"{info.MAX_TURNS:,} turns. Lower it to {info.MAX_TURNS // fights} or less."
            )
        if spec.script and "end" not in spec.script:
            raise InputError(
                "strategy never ends the turn, so the game could not finish. "
                'Add the action "end" to the script.'
            )

    def warnings(self, spec: Spec) -> list[str]:
        return list(warnings_for(spec))

    def actions(self, spec: Spec) -> tuple[str, ...]:
        return ACTIONS

    def step_limit(self, spec: Spec) -> int:
        a_turn = max(content.most_plays(spec) + 1, len(spec.script))
        a_reward = max(1, len(spec.script))
        turns = content.fights_in(spec) * spec.params["turnLimit"]
        return turns * a_turn + content.most_rewards(spec) * a_reward

    def describe(self, state: State, values: Values, spec: Spec, action: int) -> str:
        names = spec.names("cards")
        if action == END_TURN:
            return "Take no card" if state.in_offer else "End the turn"
        if action >= FIRST_TAKE:
            slot = action - FIRST_TAKE
            if slot >= state.in_offer:
                return f"Nothing: no reward is offered in slot {slot}"
            return f"Take {names[state.offer[slot]]}"
        if action >= state.in_hand:
            return f"Nothing: slot {action} is empty"
        name = names[state.hand[action]]
        if can_play(state, values, action):
            return f"Play {name}"
        if state.plays_left:
            return f"Nothing: {name} costs too much"
        return "Nothing: no more cards may be played this turn"

    def seen(self, state: State, values: Values, spec: Spec, seat: int) -> dict[str, Any]:
        view = self.view(state, values, spec)
        return view | {"draw": sorted(view["draw"])}


GENRE = Deckbuilder()
