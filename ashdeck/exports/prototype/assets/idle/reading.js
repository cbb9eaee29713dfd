// Amounts pass 2^53, so they stay BigInts.
const READING = {
  shown: ({ exactState: state, exactValues: { goal }, values }) => ({
    dealt: state.earned,
    toGoal: goal > state.earned ? goal - state.earned : 0,
    milestones: Number(state.reached),
    levels: state.levels.slice(0, values.generators_rows),
    costs: state.costs.slice(0, values.generators_rows),
  }),
  conserved: ({ exactState: { gold, spent, forfeited, earned } }) =>
    [gold, spent, forfeited].every((part) => part >= 0) && gold + spent + forfeited === earned,
};
