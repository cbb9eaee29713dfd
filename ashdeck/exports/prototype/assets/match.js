// What every game shares, with or without a page: exact JSON, records and sequences of actions.

const RESULTS = [null, "win", "loss", "draw", "timeout", "error"];
const upTo = (length) => Array.from({ length }, (_, index) => index);

// JSON text that is written as it is.
class Raw {
  constructor(text) {
    this.text = text;
  }
}

// As JSON.stringify, but a BigInt keeps every digit.
function jsonText(value) {
  if (value instanceof Raw) return value.text;
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(jsonText).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${jsonText(item)}`);
  return `{${pairs.join(",")}}`;
}

// A game may give its state and its digest as text already.
const asJson = (given) => (typeof given === "string" ? new Raw(given) : given);

function digestText(game) {
  const fields = game.digest();
  if (typeof fields === "string") return fields;
  const pairs = Object.keys(fields).sort().map((key) => `${JSON.stringify(key)}:${jsonText(fields[key])}`);
  return `{${pairs.join(",")}}`;
}

// A later level leaves out what it shares with the first.
function wholeSetups(setups) {
  const [first] = setups;
  return setups.map((setup) => ({
    ...setup,
    machine: { ...first.machine, ...setup.machine },
    data: { ...first.data, ...setup.data },
    spec: JSON.parse(setup.tuning.spec),
  }));
}

async function loadGame(setup) {
  return new Game(await Machine.load(setup.machine), setup);
}

// Plays the actions from the start, and stops at the end of the game or at an unknown action.
// Returns, for each one played, whether it was the person's.
function playThrough(game, { seed, seat, actions }, afterEach = () => {}) {
  const byPerson = [];
  game.start(seed, seat);
  afterEach(null);
  for (const action of actions) {
    if (game.result !== null || !game.knows(action)) break;
    byPerson.push(game.personActs ?? true);
    game.step(action);
    afterEach(action);
  }
  return byPerson;
}

function recordText(game, setup, play) {
  const steps = [];
  playThrough(game, play, (action) =>
    steps.push(new Raw(jsonText({ step: steps.length, action, state: asJson(game.state()) }))),
  );
  return jsonText({
    record_version: setup.recordVersion,
    game: setup.game,
    seed: play.seed,
    spec: new Raw(setup.tuning.spec),
    steps,
    digest: new Raw(digestText(game)),
  });
}

// "spawn*2,merge 0 1" is two spawns and a merge. A comma between brackets divides nothing.
function parseSequence(text, limit) {
  const unquoted = (name) => name.replace(/%(25|2A|2B|2C|7E)/gi, (code) => decodeURIComponent(code));
  const actions = [];
  for (const part of text.split(/,(?![^()]{0,200}\))/).filter((piece) => piece.trim())) {
    const [, action, times = "1"] = part.replaceAll("+", " ").trim().match(/^(.*?)(?:\*(\d+))?$/s);
    for (let n = 0; n < Number(times) && actions.length < limit; n++) actions.push(unquoted(action));
  }
  return actions;
}

function sequenceText(actions) {
  const quoted = (name) => name.replace(/[%,*+~]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const runs = [];
  for (const action of actions) {
    const last = runs[runs.length - 1];
    if (last?.action === action) last.times++;
    else runs.push({ action, times: 1 });
  }
  return runs.map(({ action, times }) => quoted(action) + (times > 1 ? `*${times}` : "")).join(",");
}
