// Intervals and crossings, as `stats/` has them.

const CONFIDENCE = 0.95;
const BAND = [0.1, 0.9];

// By Stirling's series, which is exact to a float from 20 up.
function logGamma(x) {
  let steps = 0;
  for (; x < 20; x++) steps += Math.log(x);
  const square = x * x;
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - steps;
}

// The regularised incomplete beta function, by its continued fraction.
function betaShare(a, b, x) {
  if (x <= 0 || x >= 1) return Number(x >= 1);
  if (x > (a + 1) / (a + b + 2)) return 1 - betaShare(b, a, 1 - x);
  let [fraction, ahead, behind, change] = [1, 1, 0, 0];
  for (let term = 1; Math.abs(change - 1) > 1e-15 && term < 10000; term++) {
    const m = term >> 1;
    const part = ((term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + term - 1) * (a + term));
    behind = 1 / (1 + part * behind || 1e-300);
    ahead = 1 + part / ahead || 1e-300;
    fraction *= change = ahead * behind;
  }
  const front = a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b);
  return Math.exp(front) / a / fraction;
}

const atMost = (hits, games, chance) => (hits < games ? betaShare(games - hits, hits + 1, 1 - chance) : 1);
const atLeast = (hits, games, chance) => (hits > 0 ? betaShare(hits, games - hits + 1, chance) : 1);

const STUDENT_REACHES = new Map();

// How many standard errors Student's interval reaches to either side.
function studentReach(freedom, confidence) {
  const key = `${freedom} ${confidence}`;
  if (!STUDENT_REACHES.has(key)) {
    let [low, high] = [0, 1e9];
    for (let halving = 0; halving < 90; halving++) {
      const t = (low + high) / 2;
      if (betaShare(freedom / 2, 0.5, freedom / (freedom + t * t)) > 1 - confidence) low = t;
      else high = t;
    }
    STUDENT_REACHES.set(key, high);
  }
  return STUDENT_REACHES.get(key);
}

function wilson(hits, games, z) {
  const rate = hits / games;
  const centre = rate * games + (z * z) / 2;
  const half = z * Math.sqrt(games * rate * (1 - rate) + (z * z) / 4);
  const low = rate === 0 ? 0 : (centre - half) / (games + z * z);
  const high = rate === 1 ? 1 : (centre + half) / (games + z * z);
  return { estimate: rate, low: Math.min(Math.max(low, 0), rate), high: Math.max(Math.min(high, 1), rate) };
}

// Student's interval, with its long side widened for skew.
function meanInterval({ games, mean, error, lean }, confidence) {
  if (games === 1) return { estimate: mean, low: -Infinity, high: Infinity };
  const short = error && studentReach(games - 1, confidence);
  const pull = Math.abs(lean) * short;
  const long = short * (pull + Math.hypot(1, pull));
  const [below, above] = lean < 0 ? [long, short] : [short, long];
  const [low, high] = [mean - below * error, mean + above * error];
  return { estimate: mean, low: Math.max(low, -Number.MAX_VALUE), high: Math.min(high, Number.MAX_VALUE) };
}

// `runs` has each value that occurred, in order, with its games.
function percentileInterval({ games, runs }, share, confidence) {
  const at = (rank) => runs.find(([, count]) => (rank -= count) <= 0)[0];
  const firstBeyond = (chance) => {
    let [below, above] = [0, games];
    while (below < above) {
      const middle = (below + above) >> 1;
      if (atMost(middle, games, share) > chance) above = middle;
      else below = middle + 1;
    }
    return below;
  };
  const tail = (1 - confidence) / 2;
  const [first, last] = [firstBeyond(tail), firstBeyond(1 - tail) + 1];
  const place = -Number(Fraction.written(share).times(new Fraction(BigInt(-games))).floor);
  return { estimate: at(place), low: first ? at(first) : -Infinity, high: last <= games ? at(last) : Infinity };
}

// A mean, its standard error and the shape of the values, from exact sums.
function meanSummary(runs, games) {
  const exact = runs.map(([value]) => (typeof value === "bigint" ? new Fraction(value) : Fraction.held(value)));
  const unit = exact.reduce((most, { bottom }) => (bottom > most ? bottom : most), 1n);
  const wholes = exact.map(({ top, bottom }) => top * (unit / bottom));
  let [total, squares] = [0n, 0n];
  wholes.forEach((whole, place) => {
    total += whole * BigInt(runs[place][1]);
    squares += whole * whole * BigInt(runs[place][1]);
  });
  const count = BigInt(games);
  const variance = new Fraction(squares * count - total * total, (unit * count) ** 2n * (count - 1n || 1n));
  const shape = shapeOf(binsOf(runs, wholes, unit));
  return { mean: new Fraction(total, unit * count).float, error: variance.root, ...shape };
}

// The middle and the games of each of the bins that `engine/bins.py` would keep.
function binsOf(runs, wholes, unit) {
  const size = Math.max(-Number(runs[0][0]), Number(runs.at(-1)[0]));
  const finest = -20 + Math.min(size ? Math.floor(Math.log2(size)) + 1 : 0, 0);
  const startsAt = (exponent) => {
    const shift = BigInt(exponent + unit.toString(2).length - 1);
    return [...wholes.keys()].filter((place) => !place || wholes[place] >> shift !== wholes[place - 1] >> shift);
  };
  let [low, high] = [finest, Math.max(finest, Math.ceil(Math.log2(size)))];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (startsAt(middle).length <= 128) high = middle;
    else low = middle + 1;
  }
  return startsAt(low).map((start, bin, starts) => {
    const held = runs.slice(start, starts[bin + 1]);
    return [Number(held[0][0]) / 2 + Number(held.at(-1)[0]) / 2, sumOf(held, ([, games]) => games)];
  });
}

const sumOf = (items, part) => items.reduce((sum, item) => sum + part(item), 0);

function shapeOf(bins) {
  const least = bins[0][0] / 2;
  const span = bins.at(-1)[0] / 2 - least;
  if (!span) return { lean: 0, peak: 0 };
  const places = bins.map(([middle, games]) => [(middle / 2 - least) / span, games]);
  const centre = sumOf(places, ([place, games]) => games * place) / sumOf(places, ([, games]) => games);
  const [second, third, fourth] = [2, 3, 4].map((power) => sumOf(places, ([place, games]) => games * (place - centre) ** power));
  return { lean: roundTo(third / second ** 1.5, 12), peak: roundTo(fourth / second ** 2, 12) };
}

// Each point has a `side` of 1 or -1. `shown` is the same, or 0 where luck could explain it, and
// `clear` allows for the number of points too. Crossings with no clear point between them are one.
function crossingsOf(points) {
  const size = points.length;
  const firstFrom = (start, test) => points.findIndex((point, place) => place >= start && test(point, place));
  const posts = [-1, ...[...points.keys()].filter((place) => points[place].clear), size];
  const crossings = [];
  let start = 0;
  for (const [left, right] of pairwise(posts)) {
    const flips = [...points.keys()].filter(
      (place) => place > Math.max(left, 0) && place <= right && points[place].side !== points[place - 1].side,
    );
    if (!flips.length) continue;
    const [before, after] = [points[left]?.clear ?? 0, points[right]?.clear ?? 0];
    const far = -before || after || points[flips[0]].side;
    const index = flips.find((place) => points[place].side === far);
    const low = firstFrom(start, (point) => point.shown !== -far);
    const high = firstFrom(index, (point) => point.clear === far);
    const wasNear = points.slice(Math.max(left, 0), index).some((point) => point.shown === -far);
    const getsFar = after ? after === far : points.slice(index, right + 1).some((point) => point.shown === far);
    crossings.push({ index, isUp: far > 0, low, high, certain: wasNear && getsFar });
    start = right;
  }
  return crossings;
}

const pairwise = (items) => items.slice(1).map((item, place) => [items[place], item]);
