// Chooses the values to play along one slider, and finds the boundaries, as `studies/tuning/` does.
// Values are as the spec stores them.

const SCAN_STRIDE = 4;
const MOST_FILLED_IN = 5;
const STUCK_WITHIN = 0.01;

const inOrder = (values) => [...new Set(values)].sort((a, b) => a - b);

// One slider, as the dashboard has it while its value is `here`: a far value widens it.
class Axis {
  constructor(slider, here) {
    Object.assign(this, slider, slider.spans.findLast((span) => span.from <= here), { here });
  }

  shown(value) {
    return value / 10 ** this.decimals;
  }

  text(value) {
    if (this.isPercent) return `${number(Fraction.written(value).times(new Fraction(100n)).float)}%`;
    return this.isReal || this.decimals ? number(this.shown(value)) : grouped(String(value));
  }

  // Every value between the two that a search tells apart, or the middle one if there are more.
  between(low, high, most) {
    const grain = this.#grain(Math.max(Math.abs(low), Math.abs(high)));
    const [below, above] = [Fraction.written(low).over(grain).floor, -Fraction.written(-high).over(grain).floor];
    const notches = [];
    if (above - below > most + 1) notches.push((below + above) >> 1n);
    else for (let notch = below + 1n; notch < above; notch++) notches.push(notch);
    return notches.map((notch) => new Fraction(notch).times(grain).float);
  }

  nextAllowed(value, forbidden) {
    do {
      const grain = this.#grain(Math.abs(value));
      value = new Fraction(Fraction.written(value).over(grain).floor + 1n).times(grain).float;
    } while (forbidden.has(value) && value !== Number.MAX_VALUE);
    return value;
  }

  #grain(size) {
    if (!this.isReal) return new Fraction(1n);
    const lastBit = size && 2 ** (Fraction.held(size).bits - 52);
    return Fraction.power(10n, Fraction.written(Math.max(this.finest, 1000 * lastBit)).magnitude);
  }
}

// A sample's measure with its interval. With `among`, it is wide enough to be one of so many that all hold.
function measured(sample, measure, z, among) {
  const confidence = among ? 1 - (1 - CONFIDENCE) / among : CONFIDENCE;
  if (measure.kind === "share") return wilson(sample.hits, sample.games, z);
  return measure.kind === "mean" ? meanInterval(sample, confidence) : percentileInterval(sample, measure.rank, confidence);
}

const areApart = (first, last) => first.high < last.low || last.high < first.low;

class Curve {
  // `sampleAt(value)` promises what `Player.sample` gives.
  constructor(setup, axis, measure, threshold, sampleAt) {
    Object.assign(this, { setup, axis, measure, threshold, sampleAt });
    [this.played, this.pointAt, this.refusals] = [new Map(), new Map(), new Map()];
    this.extraValues = axis.extraValues;
  }

  async play({ isRough }) {
    const { setup, axis, measure } = this;
    await (setup.method === "grid" ? this.#play(axis.values) : this.#scan(axis.values));
    const band = setup.method === "grid" && measure.kind === "share" && !setup.thinks;
    // A rough curve's crossings are not the last one's, and costly ones are not worth playing twice.
    if (isRough && setup.thinks) this.extraValues = 0;
    await this.#closeGaps(band);
    if (axis.values[0] <= axis.here && axis.here <= (inOrder(this.played.keys()).at(-1) ?? axis.here)) {
      await this.#play([axis.here]);
      await this.#closeGaps(band);
    }
    const samples = [...this.played.values()];
    this.counts = {};
    for (const name of ["games", "wins", "errors"]) this.counts[name] = sumOf(samples, ({ counts }) => counts[name]);
    this.points = inOrder(this.pointAt.keys()).map((value) => this.pointAt.get(value));
    this.grid = inOrder([...axis.values, ...this.played.keys()]).filter((value) => !this.refusals.has(value));
    const steps = pairwise(this.points.map((point) => point.value));
    // Each value played that has unplayed ones right after it, with the next one played.
    this.skips = steps.filter(([low, high]) => axis.nextAllowed(low, this.refusals) < high);
    this.boundaries = this.threshold === null ? [] : this.#boundaries();
    return this;
  }

  // The first of the lowest, and the first of the highest.
  get extremes() {
    const heights = this.points.map((point) => point.estimate);
    return [Math.min, Math.max].map((most) => this.points[heights.indexOf(most(...heights))]);
  }

  get isMoved() {
    return areApart(...this.extremes.map((point) => this.#amongAll(point)));
  }

  // True if the win rate is stuck, and no value moves it clearly or over the threshold.
  get isFlat() {
    const { games, wins } = this.counts;
    if (!games || Math.min(wins, games - wins) > STUCK_WITHIN * games || this.isMoved) return false;
    const [least, most] = this.extremes;
    return !(least.estimate < this.threshold && this.threshold <= most.estimate);
  }

  #amongAll({ sample }) {
    return measured(sample, this.measure, this.setup.z, this.points.length);
  }

  async #play(values) {
    const fresh = values.filter((value) => !this.played.has(value) && !this.refusals.has(value));
    const samples = await Promise.all(fresh.map(this.sampleAt));
    fresh.forEach((value, place) => {
      const sample = samples[place];
      if (sample.refusal) return void this.refusals.set(value, sample.refusal);
      this.played.set(value, sample);
      if (sample.games) this.pointAt.set(value, { value, sample, ...measured(sample, this.measure, this.setup.z) });
    });
  }

  // Plays every few values up to the first crossing, and pins that down among them.
  async #scan(grid) {
    let [near, nearSide] = [0, null];
    for (const stop of inOrder([...grid.keys()].filter((place) => place % SCAN_STRIDE === 0).concat(grid.length - 1))) {
      let far = stop;
      // Where a value is forbidden, the last allowed one that was skipped stands in for it.
      for (; far > Math.max(stop - SCAN_STRIDE, -1); far--) {
        await this.#play([grid[far]]);
        if (this.played.has(grid[far])) break;
      }
      const side = far > stop - SCAN_STRIDE ? this.#side(grid[far]) : null;
      if (side === null) continue;
      if (nearSide === null || nearSide === side) {
        [near, nearSide] = [far, side];
        continue;
      }
      while (far - near > 1) {
        const middle = (near + far) >> 1;
        await this.#play([grid[middle]]);
        if (this.#side(grid[middle]) === nearSide) near = middle;
        else far = middle;
      }
      return;
    }
  }

  // Plays skipped values until each crossing, and with `band` each edge of the band, is between neighbours.
  async #closeGaps(band) {
    const tests = [(value) => this.#side(value), (value) => this.#zone(value)].slice(0, 1 + band);
    for (;;) {
      const hasFailed = (value) => this.played.has(value) && !this.pointAt.has(value);
      const steps = pairwise(inOrder([...this.played.keys(), ...this.refusals.keys()])).filter((ends) => !ends.some(hasFailed));
      const gaps = tests.flatMap((test) => steps.filter(([low, high]) => test(low) !== test(high)));
      const wanted = new Set(gaps.flatMap((gap) => this.axis.between(...gap, band ? MOST_FILLED_IN : 1)));
      const chosen = [...wanted].slice(0, this.extraValues);
      if (!chosen.length) return;
      this.extraValues -= chosen.length;
      await this.#play(chosen);
    }
  }

  #side(value) {
    return this.pointAt.has(value) && this.threshold !== null ? this.pointAt.get(value).estimate >= this.threshold : null;
  }

  #zone(value) {
    const point = this.pointAt.get(value);
    return point ? (point.estimate > BAND[1]) - (point.estimate < BAND[0]) : null;
  }

  #boundaries() {
    const { points, axis } = this;
    return crossingsOf(points.map((point) => this.#judged(point))).map(({ index, low, high, ...rest }) => ({
      ...rest,
      value: points[index].value,
      // The range reaches down over the unplayed values, which no test has ruled out.
      low: Math.min(low ? axis.nextAllowed(points[low - 1].value, this.refusals) : Infinity, points[low].value),
      high: points[high]?.value ?? null,
      before: this.skips.find(([, next]) => next === points[index].value)?.[0] ?? null,
    }));
  }

  #judged(point) {
    const { threshold, measure } = this;
    const side = point.estimate >= threshold ? 1 : -1;
    if (measure.kind === "share") {
      const chance = (side > 0 ? atLeast : atMost)(point.sample.hits, point.sample.games, threshold);
      const beyondLuck = (points) => (chance <= (1 - CONFIDENCE) / (2 * points) ? side : 0);
      return { side, shown: beyondLuck(1), clear: beyondLuck(this.points.length) };
    }
    // A mean that only touches the threshold would be under it after one rare game.
    const beyond = ({ low, high }) => (low > threshold || (low === threshold && measure.kind === "percentile")) - (high < threshold);
    return { side, shown: beyond(point), clear: beyond(point) && beyond(this.#amongAll(point)) };
  }
}
