const READING = {
  shown({ state, values }, { cards }) {
    const pile = (name) => [name, state[name].slice(0, state[`in_${name}`]).map((card) => cards[card].name)];
    return {
      cardCount: state.in_draw + state.in_hand + state.in_discard + state.in_exhausted,
      fight: state.fight + 1,
      intent: state.move - values.first_move[state.fight],
      playedThisTurn: values.play_limit - state.plays_left,
      ...Object.fromEntries(["hand", "draw", "discard", "exhausted", "offer", "taken"].map(pile)),
    };
  },
  conserved: ({ state, values }) => state.dealt + state.enemy_hp === total(values.fight_hp.slice(0, state.fight + 1)),
};
