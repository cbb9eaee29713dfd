const READING = {
  shown({ state, values }, { units, stars }) {
    const [field, bench] = [state.field.slice(0, state.in_field), state.bench.slice(0, state.in_bench)];
    const names = (pieces) => pieces.map((piece) => units[Math.floor(piece / stars)]);
    const ranks = (pieces) => pieces.map((piece) => (piece % stars) + 1);
    const pool = state.pool.slice(0, state.in_pool);
    return {
      round: state.round_number,
      dealt: state.earned,
      unitCount: total([...field, ...bench].map((piece) => values.piece_copies[piece])),
      shop: state.shop.slice(0, state.in_shop).map((kind) => units[kind]),
      field: names(field),
      fieldStars: ranks(field),
      bench: names(bench),
      benchStars: ranks(bench),
      pool: units.map((_, kind) => pool.filter((held) => held === kind).length),
    };
  },
  conserved: ({ state }) => state.gold >= 0 && state.gold === state.earned - state.spent,
};
