const READING = {
  shown({ state, values }, { towers }) {
    const [levels, kinds] = [state.tower_level.slice(0, values.slot_count), state.tower_kind];
    return { towers: levels.flatMap((level, slot) => (level ? [towers[kinds[slot]].name] : [])), levels };
  },
  conserved: ({ exactState: state }) =>
    state.spawned_hp - state.leaked_hp === state.dealt && state.dealt === state.tower_dealt.reduce((a, b) => a + b),
};
