const READING = {
  shown({ state, values }) {
    const board = state.board.slice(0, values.slots);
    const items = board.filter(Boolean).length;
    return {
      stepsLeft: values.steps - state.step,
      dealt: state.gold,
      goldToGo: Math.max(0, values.target_gold - state.gold),
      items,
      freeSlots: board.length - items,
      board,
    };
  },
  conserved: ({ state, values: { payouts } }) =>
    state.gold === total(state.made.map((made, tier) => made * payouts[tier])) && state.merges === total(state.made),
};
