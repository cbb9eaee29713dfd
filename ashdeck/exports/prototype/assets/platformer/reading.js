const READING = {
  shown: ({ state, values }) => ({
    riseSpeed: state.rise,
    knockSpeed: state.knock,
    distanceLeft: Math.max(0, values.left[values.platforms_rows] - state.x),
    dealt: state.jumps,
    landings: state.landings.filter(Boolean),
  }),
  conserved: ({ state, values }) =>
    state.presses === state.jumps + state.dropped + (state.buffer > 0) &&
    state.buffer >= 0 &&
    state.buffer <= values.buffer_frames,
};
