// Lays out what a thinking bot holds, and sets search up for a tuning as `bots/pilot.py` does.

const SEARCH_STYLE = -1;
const NO_SCORE_ROW = -1;
const LOGGED_MOVES = 1 << 20;
const [RESULT_WIN, RESULT_LOSS, RESULT_DRAW, , RESULT_ERROR] = [1, 2, 3, 4, 5];

// The sum with one rounding, as Python's math.fsum gives it (Shewchuk, 1997).
function exactSum(numbers) {
  let parts = [];
  for (let sum of numbers) {
    const kept = [];
    for (const part of parts) {
      const [large, small] = Math.abs(sum) < Math.abs(part) ? [part, sum] : [sum, part];
      sum = large + small;
      if (small - (sum - large)) kept.push(small - (sum - large));
    }
    parts = [...kept, sum];
  }
  let [total, lost] = [parts.pop() ?? 0, 0];
  while (parts.length && !lost) {
    const [before, part] = [total, parts.pop()];
    total = before + part;
    lost = part - (total - before);
  }
  // What was lost may be exactly half a step, and then the parts below it decide.
  const leans = lost && Math.sign(lost) === Math.sign(parts.at(-1));
  return leans && total + 2 * lost - total === 2 * lost ? total + 2 * lost : total;
}

class Mind {
  static words({ parts }) {
    return Object.values(parts).reduce((sum, [, words]) => sum + words + 2, LOGGED_MOVES);
  }

  #method;

  constructor(machine) {
    this.machine = machine;
    this.data = machine.data.mind;
    this.names = Object.keys(this.data.parts);
    this.planFields = Object.keys(this.data.plan);
    this.directory = machine.allocate(2 * this.names.length);
    this.parts = {};
    for (const [name, [length, words]] of Object.entries(this.data.parts)) {
      this.parts[name] = machine.allocate(name === "log" ? LOGGED_MOVES : words);
      this.#list(name, this.parts[name], length);
    }
    this.parts.script.set(this.data.script.map(BigInt));
  }

  forget() {
    this.#method = undefined;
  }

  choose(seats, decisions) {
    const { machine } = this;
    this.#ready(seats, { seed: machine.seed, decisions });
    this.#list("memory", machine.memoryWords);
    return machine.code.think(...machine.at, this.directory.byteOffset);
  }

  play(seats, seeds) {
    const { machine } = this;
    this.#ready(seats);
    this.#list("memory", this.parts.memory);
    const at = [machine.batch.state.byteOffset, machine.at[1], this.directory.byteOffset];
    return machine.inBatches(seeds, (...job) => machine.code.play_lineup(...at, ...job));
  }

  #list(name, part, length = part.length) {
    this.directory.set([BigInt(part.byteOffset), BigInt(length)], 2 * this.names.indexOf(name));
  }

  #ready(seats, progress = {}) {
    const searches = seats.some((seat) => seat.style === SEARCH_STYLE);
    const method = searches ? (this.#method ??= this.#piloted()) : {};
    const plan = { ...this.data.plan, ...method, ...progress };
    this.parts.plan.set(this.planFields.map((name) => BigInt(plan[name])));
    const budget = Math.max(...seats.map((seat) => seat.playouts ?? 0));
    if (budget > this.data.mostPlayouts) throw new RangeError(`There is room for ${this.data.mostPlayouts} playouts.`);
    const rows = this.data.scoreRows.map((row, n) => ({ ...(seats[n] ?? seats.at(-1)), score_row: row }));
    this.parts.seats.set(rows.flatMap((row) => this.data.seatFields.map((name) => BigInt(row[name] ?? 0))));
    // The size of the tree's table decides when it is full, so it follows `edges_for`.
    let edges = 64;
    while (edges < 3 * budget) edges *= 2;
    this.#list("edges", this.parts.edges, edges);
  }

  #piloted() {
    const { pilot, plan, scoreRows } = this.data;
    const method = (style, usesTree, beat) => ({
      playout_style: style, uses_tree: usesTree, beat, is_for_score: pilot.isForScore,
    });
    if (plan.is_pure_skill && scoreRows.length > 1) return method(pilot.random, true, -1);
    const trials = Array.from({ length: pilot.bots }, (_, style) => this.#trial(style)).filter(Boolean);
    const enough = pilot.isForScore ? -1 : Math.max(...trials.map((trial) => trial.points)) - pilot.nearlyAsGood;
    const [best] = trials.filter((trial) => trial.points >= enough).sort((a, b) => b.score - a.score || b.points - a.points);
    const style = best?.style ?? pilot.random;
    return method(style, style === pilot.random, this.#beat(style));
  }

  #trialSeeds(count, skipped = 0) {
    return BigInt64Array.from({ length: count }, (_, n) => BigInt(this.data.pilot.firstSeed + skipped + n));
  }

  #trial(style) {
    const { pilot, plan, scoreRows } = this.data;
    const [points, scores] = [[], []];
    for (let seat = 0; seat < Math.min(scoreRows.length, 2); seat++) {
      const seats = scoreRows.map((_, n) => ({ style: (n === seat ? style : pilot.usual) | pilot.lenient }));
      if (this.play(seats, this.#trialSeeds(2)).results.includes(RESULT_ERROR)) return null;
      const { results, table } = this.play(seats, this.#trialSeeds(pilot.games));
      if (results.includes(RESULT_ERROR)) return null;
      results.forEach((result, game) => {
        if (scoreRows.length === 1) points.push((result === RESULT_WIN) + (result === RESULT_DRAW) / 2);
        else if (result !== RESULT_WIN && result !== RESULT_LOSS) points.push(0.5);
        else points.push(Number((table[plan.winners_row][game] >> BigInt(seat)) & 1n));
      });
      if (scoreRows[seat] !== NO_SCORE_ROW) {
        const row = table[scoreRows[seat]];
        scores.push(...(plan.is_score_real ? new Float64Array(row.buffer) : Array.from(row, Number)));
      }
    }
    const score = exactSum(scores.map((each) => each / scores.length));
    return { style, points: exactSum(points) / points.length, score };
  }

  #beat(style) {
    const { pilot, plan } = this.data;
    if (!plan.kind_mask) return -1;
    const mask = BigInt(plan.kind_mask & (pilot.kinds - 1));
    const kinds = Array.from({ length: pilot.kinds }, (_, kind) => ({ kind, total: 0, squares: 0 }));
    this.#list("log", this.parts.log);
    for (let game = 0; game < pilot.beatGames; game++) {
      this.play([{ style: style | pilot.lenient }], this.#trialSeeds(1, game));
      const counts = kinds.map(() => 0);
      const logged = Number(this.parts.plan[this.planFields.indexOf("logged")]);
      for (const move of this.parts.log.subarray(0, logged)) counts[Number(move & mask)]++;
      kinds.forEach((each, kind) => ((each.total += counts[kind]), (each.squares += counts[kind] ** 2)));
    }
    this.#list("log", this.parts.log, 0);
    const spread = ({ total, squares }) => squares / total ** 2;
    const common = kinds.filter(({ total }) => total >= 2 * pilot.beatGames);
    return common.sort((a, b) => spread(a) - spread(b) || a.total - b.total)[0]?.kind ?? -1;
  }
}
