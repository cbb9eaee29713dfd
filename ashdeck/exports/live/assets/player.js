// Plays one setting of the sliders, and sums its games up. It runs in a worker.

const [WON, , DRAWN, , FAILED] = [1, 2, 3, 4, 5];
const GAMES_AT_A_TIME = 1000;

class Player {
  static async load(setup) {
    return Object.assign(new Player(), { setup, machine: await Machine.load(setup.machine) });
  }

  // A sheet's fault gives a `refusal`. Any other sample has `counts`, and what its measure needs.
  async sample({ values, games, measure }) {
    const { setup, machine } = this;
    const counts = { games: 0, wins: 0, draws: 0, errors: 0, seats: setup.seats.map(() => 0) };
    const found = [];
    let hits = 0;
    this.tune(machine, values);
    for (let done = 0; done < games; done += GAMES_AT_A_TIME) {
      const seeds = this.#seeds(done, Math.min(GAMES_AT_A_TIME, games - done));
      const { results, table } = machine.play(seeds);
      if (setup.faults && results.includes(FAILED)) {
        return { refusal: await this.#fault(values, seeds[results.indexOf(FAILED)]) };
      }
      const column = measure.isReal ? new Float64Array(table[measure.row].buffer) : table[measure.row];
      results.forEach((result, game) => {
        if (!result || result === FAILED) return void counts.errors++;
        counts.games++;
        counts.wins += result === WON;
        counts.draws += result === DRAWN;
        setup.seats.forEach((_, seat) => (counts.seats[seat] += Number((table.at(-1)[game] >> BigInt(seat + 1)) & 1n)));
        if (measure.kind !== "share") found.push(column[game]);
        else hits += measure.result ? result === measure.result : Number(table.at(-2)[game]) === measure.ending;
      });
    }
    if (measure.kind === "share" || !found.length) return { counts, games: counts.games, hits };
    const runs = [];
    for (const value of (measure.isReal ? Float64Array : BigInt64Array).from(found).sort()) {
      if (runs.at(-1)?.[0] === value) runs.at(-1)[1]++;
      else runs.push([value, 1]);
    }
    if (measure.kind === "mean") return { counts, games: found.length, ...meanSummary(runs, found.length) };
    return { counts, games: found.length, runs: runs.map(([value, count]) => [Number(value), count]) };
  }

  tune(machine, values) {
    const words = machine.valueWords;
    const decimals = new Float64Array(words.buffer, words.byteOffset, words.length);
    this.setup.sliders.forEach(({ word, isReal, seats, skill }, place) => {
      if (skill) seats.forEach((seat) => (machine.lineup[seat][skill] = values[place]));
      else if (isReal) decimals[word] = values[place];
      else words[word] = BigInt(values[place]);
    });
    machine.derive();
  }

  #seeds(start, count) {
    const { stream, first } = this.setup.seeds;
    if (stream) return this.machine.seeds(stream, start, count);
    return BigInt64Array.from({ length: count }, (_, game) => BigInt(first + start + game));
  }

  // Only a traced build knows why a game failed, so that one plays it again.
  async #fault(values, seed) {
    const { faults } = this.setup;
    const traced = (this.traced ??= await Machine.load(faults.machine));
    this.tune(traced, values);
    traced.reset(seed);
    while (!traced.result()) traced.step(faults.machine.mind ? traced.think() : traced.choose(traced.lineup[0].style));
    const [fault, site, value, turn] = faults.words.map((word) => traced.stateWords[word]);
    const [cell, owner, formula] = faults.sites[site];
    const problem = faults.problems[fault].replace("{value}", value);
    return `${cell}On turn ${turn} of seed ${seed}, ${owner}${formula && ` (${formula})`} ${problem}.`;
  }
}
