// All that the page shows for one setting of the sliders: a `problem`, or what `answer.py` gives.

// Why the game forbids these values, if it does. `refusals.py` worked that out along each tied slider.
function refusalOf({ sliders, refusals }, values, along) {
  const { tied, lines } = refusals;
  if (!tied.length) return null;
  const place = tied.includes(along) ? along : tied[0];
  const [low, high, ...edges] = lines[tied.map((each) => (each === place ? "" : values[each])).join()];
  if (low !== null && low <= values[place] && values[place] <= high) return null;
  const [value, why] = edges[Number(low !== null && values[place] > high)];
  const axis = new Axis(sliders[place], values[place]);
  return value === values[place] ? why : `With ${axis.path} at ${axis.text(value)}: ${why}`;
}

// `play(job)` promises `Player.sample(job)`. `along` is the place of the axis among the sliders.
async function answerAt(setup, play, { values, along, games }) {
  const axis = new Axis(setup.sliders[along], values[along]);
  const sampler = (measure) => async (value) => {
    const varied = values.map((own, place) => (place === along ? value : own));
    const refusal = refusalOf(setup, varied, along);
    return refusal ? { refusal } : play({ values: varied, games, measure });
  };
  const played = (measure, threshold) =>
    new Curve(setup, axis, measure, threshold, sampler(measure)).play({ isRough: games < setup.seeds.count });

  let own = await sampler(setup.measure)(axis.here);
  if (own.refusal) return { problem: `The game cannot be played with these values. ${own.refusal}` };
  if (!own.games) return { problem: "With these values, no game ran to its end." };
  let curve = await played(setup.measure, setup.threshold);
  if (!curve.points.length) return { problem: `No game along ${axis.path} ran to its end.` };
  let lead = "";
  if (setup.score && curve.isFlat) {
    const { wins, games: all } = curve.counts;
    const stuck = `${wins === 0 || wins === all ? "" : "about "}${2 * wins > all ? "100%" : "0%"}`;
    lead = `The win rate is stuck at ${stuck}, so this goes by the score: ${setup.score.name}. `;
    [own, curve] = await Promise.all([sampler(setup.score)(axis.here), played(setup.score, null)]);
  }

  const { measure } = curve;
  const telling = new Telling(curve);
  const height = measured(own, measure, setup.z);
  const words = pointWords(height, measure);
  const hasSeats = setup.seats.length && measure.isWinRate;
  const drawn = hasSeats && own.counts.draws && percent(own.counts.draws / own.games);
  const detail = `${words.shortRange}, ${counted(own.games, "game")}${drawn ? `, ${drawn} drawn` : ""}`;
  const others = setup.seats.map((name, seat) => `${name} wins ${percent(own.counts.seats[seat] / own.games)}`);
  const bounded = (end) => (Number.isFinite(end) ? end : null);
  return {
    sentence: lead + telling.sentence,
    figures: [{ label: measure.title, value: words.text, detail }, ...telling.figures],
    seats: hasSeats ? `${capitalised(andList(drawn ? [...others, `${drawn} are drawn`] : others))}.` : "",
    notes: telling.notes,
    isByScore: measure === setup.score,
    games,
    height: height.estimate,
    ends: [curve.grid[0], curve.grid.at(-1)],
    points: curve.points.map(({ value, estimate, low, high }) => ({ value, estimate, low: bounded(low), high: bounded(high) })),
    draws: telling.draws,
    boundaries: curve.boundaries.map(({ value, low, high, certain, before }) => ({ value, low, high, certain, before })),
  };
}
