"""What must hold after every action of the deckbuilder."""

from ashdeck.genres.deckbuilder.layout import Rules, State


def cards_conserved(state: State, rules: Rules) -> bool:
    piles = [
        *state.draw[: state.in_draw].tolist(),
        *state.hand[: state.in_hand].tolist(),
        *state.discard[: state.in_discard].tolist(),
        *state.exhausted[: state.in_exhausted].tolist(),
    ]
    owned = rules.deck[: rules.deck_size].tolist() + state.taken[: state.in_taken].tolist()
    return sorted(piles) == sorted(owned)


def damage_conserved(state: State, rules: Rules) -> bool:
    return state.dealt + state.enemy_hp == rules.fight_hp[: state.fight + 1].sum()


def energy_in_range(state: State, rules: Rules) -> bool:
    plays = rules.play_limit - state.plays_left
    return 0 <= state.energy <= rules.energy_max + plays * rules.cards_energy.max()


def block_in_range(state: State, rules: Rules) -> bool:
    plays = rules.play_limit - state.plays_left
    return (
        0 <= state.block <= plays * rules.cards_block.max()
        and 0 <= state.enemy_block <= rules.move_block.max()
    )


def within_caps(state: State, rules: Rules) -> bool:
    return 0 <= state.plays_left <= rules.play_limit and 0 <= state.in_hand <= rules.hand_limit


def statuses_in_range(state: State, rules: Rules) -> bool:
    causes = (
        (state.strength, rules.cards_strength, state.played),
        (state.enemy_poison, rules.cards_poison, state.played),
        (state.enemy_vulnerable, rules.cards_vulnerable, state.played),
        (state.enemy_weak, rules.cards_weak, state.played),
        (state.enemy_strength, rules.move_strength, state.turn + 1),
        (state.vulnerable, rules.move_vulnerable, state.turn + 1),
        (state.weak, rules.move_weak, state.turn + 1),
    )
    return all(not status or 0 < status <= times * cause.max() for status, cause, times in causes)


def intent_in_cycle(state: State, rules: Rules) -> bool:
    return rules.first_move[state.fight] <= state.move < rules.first_move[state.fight + 1]


def rewards_earned(state: State, rules: Rules) -> bool:
    offer, taken = state.offer[: state.in_offer].tolist(), state.taken[: state.in_taken].tolist()
    return (
        len(set(offer)) == len(offer) <= rules.reward_choices
        and not (offer and state.enemy_hp)
        and len(taken) <= state.fight
        and all(rules.cards_reward_weight[card] for card in offer + taken)
    )


CHECKS = {
    "cardsConserved": cards_conserved,
    "damageConserved": damage_conserved,
    "energyInRange": energy_in_range,
    "blockInRange": block_in_range,
    "turnInRange": lambda state, rules: 1 <= state.turn <= rules.turn_limit,
    "hpInRange": lambda state, rules: 0 <= state.player_hp <= rules.player_hp,
    "withinCaps": within_caps,
    "statusesInRange": statuses_in_range,
    "intentInCycle": intent_in_cycle,
    "rewardsEarned": rewards_earned,
}
