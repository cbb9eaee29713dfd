// Shares samples out among workers, and remembers them. The page's own thread plays nothing.

const MOST_WORKERS = 4;
const KEPT_NUMBERS = 2_000_000;
// A worker that finishes stale work this soon is cheaper to keep than to start again.
const GRACE_MILLISECONDS = 40;

// The whole of a worker's own code, after the script that plays.
function serveSamples() {
  let player;
  onmessage = async ({ data }) => {
    try {
      if (data.setup) player = Player.load(data.setup);
      else postMessage({ sample: await (await player).sample(data) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
}

class Workers {
  #known = new Map();
  #knownNumbers = 0;
  #waiting = [];
  #hands = [];

  constructor(setup, script) {
    this.setup = setup;
    this.url = URL.createObjectURL(new Blob([script, `(${serveSamples})();`], { type: "text/javascript" }));
    this.most = Math.min(MOST_WORKERS, Math.max(1, (navigator.hardwareConcurrency ?? 2) - 1));
    this.#hire();
  }

  play(job) {
    const key = `${job.values} ${job.games} ${job.measure.text}`;
    if (this.#known.has(key)) return Promise.resolve(this.#known.get(key));
    return new Promise((resolve, reject) => {
      const asker = { resolve, reject };
      const begun = [...this.#hands.map((hand) => hand.task), ...this.#waiting].find((task) => task?.key === key);
      if (begun) begun.askers.push(asker);
      else this.#waiting.push({ key, job, askers: [asker] });
      this.#share();
    });
  }

  // Forgets all that was asked. Those promises never settle, so whatever awaited them just ends.
  drop() {
    this.#waiting = [];
    for (const hand of this.#hands) {
      const { task } = hand;
      if (!task) continue;
      task.askers = [];
      setTimeout(() => hand.task === task && !task.askers.length && this.#dismiss(hand), GRACE_MILLISECONDS);
    }
  }

  #hire() {
    const hand = { worker: new Worker(this.url), task: null };
    hand.worker.onmessage = ({ data }) => this.#finish(hand, data);
    hand.worker.onerror = (event) => this.#finish(hand, { error: event.message ?? "A worker could not start." });
    hand.worker.postMessage({ setup: this.setup });
    this.#hands.push(hand);
    return hand;
  }

  #dismiss(hand) {
    hand.worker.terminate();
    hand.task = null;
    this.#hands = this.#hands.filter((other) => other !== hand);
    this.#share();
  }

  #share() {
    while (this.#waiting.length) {
      const hand = this.#hands.find(({ task }) => !task) ?? (this.#hands.length < this.most && this.#hire());
      if (!hand) return;
      hand.task = this.#waiting.shift();
      hand.worker.postMessage(hand.task.job);
    }
  }

  #finish(hand, { sample, error }) {
    const { task } = hand;
    if (error) {
      this.#waiting = [];
      task?.askers.forEach(({ reject }) => reject(new Error(error)));
      return this.#dismiss(hand);
    }
    if (!task) return;
    if (this.#knownNumbers > KEPT_NUMBERS) [this.#known, this.#knownNumbers] = [new Map(), 0];
    this.#known.set(task.key, sample);
    this.#knownNumbers += 50 + 5 * (sample.runs?.length ?? 0);
    hand.task = null;
    task.askers.forEach(({ resolve }) => resolve(sample));
    this.#share();
  }
}
