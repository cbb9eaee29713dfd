"""What must hold after every action of the deckbuilder."""

from ashdeck.genres.deckbuilder.layout import PILES, State, Values, pile


def cards_conserved(state: State, values: Values) -> bool:
    held = [card for name in PILES for card in pile(state, name)]
    return sorted(held) == sorted(values.deck[: values.deck_size].tolist() + pile(state, "taken"))


def damage_conserved(state: State, values: Values) -> bool:
    return state.dealt + state.enemy_hp == values.fight_hp[: state.fight + 1].sum()


def energy_in_range(state: State, values: Values) -> bool:
    plays = values.play_limit - state.plays_left
    return 0 <= state.energy <= values.energy_max + plays * values.cards_energy.max()


def block_in_range(state: State, values: Values) -> bool:
    plays = values.play_limit - state.plays_left
    return (
        0 <= state.block <= plays * values.cards_block.max()
        and 0 <= state.enemy_block <= values.move_block.max()
    )


def within_caps(state: State, values: Values) -> bool:
    return 0 <= state.plays_left <= values.play_limit and 0 <= state.in_hand <= values.hand_limit


def statuses_in_range(state: State, values: Values) -> bool:
    causes = (
        (state.strength, values.cards_strength, state.played),
        (state.enemy_poison, values.cards_poison, state.played),
        (state.enemy_vulnerable, values.cards_vulnerable, state.played),
        (state.enemy_weak, values.cards_weak, state.played),
        (state.enemy_strength, values.move_strength, state.turn + 1),
        (state.vulnerable, values.move_vulnerable, state.turn + 1),
        (state.weak, values.move_weak, state.turn + 1),
    )
    return all(not status or 0 < status <= times * cause.max() for status, cause, times in causes)


def intent_in_cycle(state: State, values: Values) -> bool:
    return values.first_move[state.fight] <= state.move < values.first_move[state.fight + 1]


def rewards_earned(state: State, values: Values) -> bool:
    offer, taken = pile(state, "offer"), pile(state, "taken")
    return (
        len(set(offer)) == len(offer) <= values.reward_choices
        and not (offer and state.enemy_hp)
        and len(taken) <= state.fight
        and all(values.cards_reward_weight[card] for card in offer + taken)
    )


def turn_in_range(state: State, values: Values) -> bool:
    return 1 <= state.turn <= values.turn_limit


def hp_in_range(state: State, values: Values) -> bool:
    return 0 <= state.player_hp <= values.player_hp
