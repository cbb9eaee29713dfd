// A set of cells is a BigInt, with a bit for each.
const setsOf = (buffer) => buffer.sets.map(([low, high]) => low | (high << 64n));
const sizeOf = (cells) => cells.toString(2).replaceAll("0", "").length;

// As `levels/reading.py`, but in one list, and with each cell's place.
function cellsOf({ exactState, exactValues, values }, { sets: SET, codes: CODE, pieceSets }) {
  const [sets, board] = [setsOf(exactState), setsOf(exactValues)[SET.BOARD]];
  return upTo(values.width * values.height).map((index) => {
    const [row, column] = [Math.floor(index / values.width), index % values.width];
    const bit = row * SET.DOWN + column;
    const bits = sets.map((cells) => Number((cells >> BigInt(bit)) & 1n));
    const isHole = !((board >> BigInt(bit)) & 1n);
    const piece = isHole ? CODE.HOLE : pieceSets.find(([set]) => bits[set])?.[1] ?? CODE.EMPTY;
    return {
      row, column, bit, piece,
      jelly: total(bits.slice(SET.JELLY, SET.JELLY + CODE.MAX_JELLY)),
      hits: total(bits.slice(SET.CRATES, SET.CRATES + CODE.MAX_HITS)),
      lock: bits[SET.LOCKS],
      colour: piece <= CODE.WRAPPED ? 1 + bits[SET.LOW] + 2 * bits[SET.MIDDLE] + 4 * bits[SET.HIGH] : 0,
      isHit: !isHole && bits[SET.LAST_HIT] === 1,
    };
  });
}

const READING = {
  shown(machine, data) {
    const { state, values } = machine;
    const [cells, sets] = [cellsOf(machine, data), setsOf(machine.exactState)];
    const each = (field) => cells.map((cell) => cell[field]);
    return {
      movesLeft: values.move_count - state.move,
      scoreToGo: Math.max(0, values.target_score - state.score),
      dealt: state.cleared,
      matched: state.move - state.wasted,
      openSwaps: sizeOf(sets[data.sets.OPEN_RIGHT]) + sizeOf(sets[data.sets.OPEN_DOWN]),
      pieces: each("piece"),
      jelly: each("jelly"),
      crateHits: each("hits"),
      locks: each("lock"),
      board: each("colour"),
      goalsLeft: state.goal_left.slice(0, values.goals_rows),
      itemsOut: state.got[data.sets.ITEM_GOAL],
    };
  },
  conserved({ state, exactState, exactValues }, { sets: SET, codes: CODE }) {
    const [first, now, { got }] = [setsOf(exactValues), setsOf(exactState), state];
    const gone = (...sets) => total(sets.map((set) => sizeOf(first[set]) - sizeOf(now[set])));
    return (
      gone(SET.FILLED) + state.refilled === state.cleared + state.grown + got[SET.ITEM_GOAL] &&
      gone(...upTo(CODE.MAX_JELLY).map((layer) => SET.JELLY + layer)) === got[SET.JELLY_GOAL] &&
      gone(SET.CRATES, SET.LOCKS, SET.SPREADERS) + state.grown === got[SET.BLOCKER_GOAL]
    );
  },
};
