// Words a curve as `sweep_result.py` does, in the form that `answer.py` gives the designer's own.

const TILE_LETTERS = 16;
const SMALL_SAMPLE = 30;

// A point's `text` and `range`, and a `shortRange` that fits a tile.
function pointWords({ estimate, low, high }, { kind }) {
  if (kind === "share") {
    const range = `${percent(low)} to ${percent(high)}`;
    return { text: percent(estimate), roughText: percent(estimate, 0), range, shortRange: range };
  }
  const isBounded = Number.isFinite(low) && Number.isFinite(high);
  // A percentile is a value that occurred, and a whole one needs no decimals.
  const margins = isBounded && !(kind === "percentile" && Number.isInteger(estimate)) ? [estimate - low, high - estimate] : [0];
  const write = (value) => meanText(estimate, Math.min(...margins), value);
  let range = "too few games for an interval";
  if (isBounded && low === high) range = kind === "mean" ? "no spread" : "very probably exact";
  else if (isBounded) range = `${write(low)} to ${write(high)}`;
  const isLong = isBounded && kind === "mean" && range.length > TILE_LETTERS;
  const text = write(estimate);
  return { text, roughText: text, range, shortRange: isLong ? `±${write(Math.max(...margins))}` : range };
}

class Telling {
  constructor(curve) {
    const { setup, axis, measure, points, boundaries } = curve;
    Object.assign(this, { curve, setup, axis, measure, points });
    const distance = ({ value }) => Math.abs(axis.shown(value) - axis.shown(axis.here));
    this.boundary = [...boundaries].sort((a, b) => b.certain - a.certain || distance(a) - distance(b))[0];
    const hasDraws = setup.seats.length && measure.isWinRate;
    this.draws = hasDraws ? points.map(({ sample }) => sample.counts.draws / sample.games) : [];
  }

  get sentence() {
    const { axis, measure, points, draws } = this;
    let told = this.#tipping(measure.title);
    if (axis.skill && points.length > 1) {
      const ends = [points[0], points.at(-1)];
      const [start, end] = ends.map((point) => `${this.#text(point)} with ${this.#skill(point.value)}`);
      told = `${measure.title} is ${start} and ${end}: no clear difference.`;
      if (areApart(...ends)) told = `${measure.title} ${ends[1].estimate > ends[0].estimate ? "rises" : "falls"} from ${start} to ${end}.`;
      if (this.curve.boundaries.some(({ certain }) => certain || areApart(...ends))) told += ` ${this.#tipping("It")}`;
    }
    if (!draws.some(Boolean)) return told;
    const shares = new Set([Math.min(...draws), Math.max(...draws)].map((share) => percent(share, 0)));
    return `${told} Draws are ${[...shares].join(" to ")} of games.`;
  }

  get figures() {
    const { axis, measure, boundary: found } = this;
    let boundary = { label: "Boundary", value: "None", detail: "in this range" };
    if (found) {
      const [low, high] = [found.low, found.high ?? 0].map((value) => axis.text(value));
      const range = found.high === null ? `could be ${low} or more` : `could be ${low} to ${high}`;
      const value = (found.before === null ? "" : "About ") + axis.text(found.value);
      boundary = { label: "Boundary", value, detail: found.low === found.high ? "exact to the step" : range };
    }
    if (measure.kind === "share") {
      const detail = `${measure.isWinRate ? "win rate" : "share"} 10% to 90%`;
      return [boundary, { label: "Transition band", value: capitalised(this.#band()), detail }];
    }
    const [lowest, highest] = this.curve.extremes.map((point, place) => ({
      label: ["Lowest", "Highest"][place] + (measure.kind === "mean" ? " mean" : ""),
      value: this.#text(point),
      detail: `at ${axis.path} ${axis.text(point.value)}`,
    }));
    return [this.curve.threshold === null ? lowest : boundary, highest];
  }

  get notes() {
    const { curve, axis } = this;
    const notes = [];
    if (curve.refusals.size) {
      const values = inOrder(curve.refusals.keys());
      const texts = values.map((value) => axis.text(value));
      const which = texts.length <= 3 ? texts.join(", ") : `from ${texts[0]} to ${texts.at(-1)}`;
      const why = curve.refusals.get(values[0]);
      notes.push(`Left out ${counted(values.length, "value")} that the game does not allow (${axis.path} ${which}). ${why}`);
    }
    if (curve.counts.errors) notes.push(`Left out of the rate: ${counted(curve.counts.errors, "game")} that failed to run.`);
    const varied = this.measure.kind === "mean" ? this.points.filter(({ low, high }) => low !== high) : [];
    return [...notes, ...varied.map(({ sample }) => this.#doubt(sample)).filter(Boolean).slice(0, 1)];
  }

  #doubt({ games, peak }) {
    if (games < SMALL_SAMPLE) return `With only ${games} games the interval may be too narrow if the metric is skewed.`;
    return peak * Math.min(10, games / 10) > 1 && this.setup.fewGames;
  }

  #text(point) {
    return pointWords(point, this.measure).roughText;
  }

  #skill(value) {
    if (this.axis.skill === "playouts") return counted(value, "playout");
    return value ? `${significant(100 * this.axis.shown(value), 6)}% mistakes` : "no mistakes";
  }

  #tipping(subject) {
    const { curve, axis, measure, boundary, points } = this;
    if (curve.threshold === null) return this.#lowestAndHighest();
    const { level } = this.setup;
    if (!boundary) {
      const side = points[0].estimate >= curve.threshold ? "at or above" : "below";
      const where = !curve.skips.length && points.length === curve.grid.length ? "throughout" : "at every value played";
      const range = `from ${axis.path} ${axis.text(curve.grid[0])} to ${axis.text(curve.grid.at(-1))}`;
      return `No boundary in this range: ${measure.name} stays ${side} ${level} ${where}, ${range}.`;
    }
    let told = `${subject} ${boundary.isUp ? "reaches" : "falls below"} ${level} ${this.#place(boundary)}.`;
    if (!boundary.certain) told += " Chance alone could explain this crossing: play more games to be sure.";
    if (curve.boundaries.length > 1) told += ` The curve crosses ${level} ${curve.boundaries.length} times in this range.`;
    return told;
  }

  #place({ value, before }) {
    const { axis } = this;
    const { here, path } = axis;
    if (before !== null) {
      const side = here <= before ? "under" : here >= value ? "over" : "inside";
      return `between ${path} ${axis.text(before)} and ${axis.text(value)}; your ${axis.text(here)} is ${side} that gap`;
    }
    const at = `at ${path} ${axis.text(value)}`;
    if (value === here) return `${at}; that is your value`;
    const distance = Fraction.written(value).minus(Fraction.written(here)).size;
    const steps = distance.over(Fraction.written(axis.step));
    const size = steps.isWhole ? counted(steps.float, "step") : axis.text(distance.float);
    return `${at}; you are ${size} ${value > here ? "under" : "over"} it`;
  }

  #lowestAndHighest() {
    const { curve, axis, points } = this;
    const [{ title }, { path }] = [this.measure, axis];
    const [least, most] = curve.extremes;
    if (least.estimate === most.estimate) {
      const [first, last] = [points[0], points.at(-1)].map(({ value }) => axis.text(value));
      const where = points.length > 1 ? `every value played, from ${path} ${first} to ${last}` : `${path} ${first}`;
      return `${title} is ${this.#text(most)} at ${where}.`;
    }
    const own = curve.pointAt.get(axis.here);
    const start = own
      ? `${title} is ${this.#text(own)} at your ${path} ${axis.text(axis.here)}. It is lowest at`
      : `${title} is lowest at ${path}`;
    const [low, high] = [least, most].map((point) => `${axis.text(point.value)} (${this.#text(point)})`);
    const chance = curve.isMoved ? "" : " That gap may be chance: play more games to be sure.";
    return `${start} ${low} and highest at ${high}.${chance}`;
  }

  // The stretches from 10% to 90%, joined where luck alone could explain the values between them.
  #band() {
    const { curve, axis, points } = this;
    const runs = [[]];
    for (const { value, estimate, low, high } of points) {
      if (high < BAND[0] || low > BAND[1]) runs.push([]);
      else if (BAND[0] <= estimate && estimate <= BAND[1]) runs.at(-1).push(value);
    }
    const last = points.at(-1).value;
    const stretches = runs.filter((run) => run.length).map((run) => {
      const [low, high] = [run[0], run.at(-1)];
      const isRough = curve.skips.some(([from, to]) => to === low || from === high);
      const isOpen = high === last && last !== curve.grid.at(-1);
      const ends = inOrder([low, high]).map((value) => axis.text(value));
      return `${isRough ? "about " : ""}${ends.join(" to ")}${isOpen ? " or more" : ""}`;
    });
    if (stretches.length) return stretches.join(", ");
    const isOver = (value) => curve.pointAt.get(value).estimate > 0.5;
    const isHidden = curve.skips.some(([low, high]) => isOver(low) !== isOver(high));
    return isHidden || last !== curve.grid.at(-1) ? "none seen" : "none";
  }
}
