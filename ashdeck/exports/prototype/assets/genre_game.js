// Plays a genre through its kernel. `READING`, from the genre's own script, mirrors the genre's
// `shown` and its check of conservation: it only reads the state, and decides nothing.

const snakeCase = (name) => name.replace(/([a-z0-9])([A-Z])/g, "$1_$2").toLowerCase();
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

class Game {
  constructor(machine, setup) {
    this.machine = machine;
    this.data = setup.data;
    this.naming = setup.spec.naming;
    this.codes = new Map(this.data.actions.map((name, code) => [name, code]));
  }

  start(seed) {
    this.machine.reset(seed);
  }

  knows(action) {
    return this.codes.has(action);
  }

  step(action) {
    this.machine.step(this.codes.get(action));
  }

  legal() {
    return this.machine.legal().map((code) => this.data.actions[code]);
  }

  get result() {
    return RESULTS[this.machine.result()];
  }

  // What one of the kernel's own functions says now.
  ask(name, ...numbers) {
    return Number(this.machine.call(name, ...numbers));
  }

  // Whatever `look` does to the game is undone.
  onCopy(look) {
    const kept = this.machine.stateWords.slice();
    try {
      return look();
    } finally {
      this.machine.stateWords.set(kept);
    }
  }

  preview(action, read = () => this.state()) {
    return this.onCopy(() => (this.step(action), read()));
  }

  state() {
    const shown = READING.shown(this.machine, this.data);
    const stored = (field) => {
      const exact = this.machine.exactState[snakeCase(field)];
      return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
    };
    return Object.fromEntries(this.data.fields.map((field) => [field, shown[field] ?? stored(field)]));
  }

  digest() {
    const state = this.state();
    return {
      ...Object.fromEntries(Object.entries(this.naming).map(([key, field]) => [key, state[field]])),
      damageConserved: READING.conserved(this.machine, this.data),
      dealt: state.dealt,
      over: this.result !== null,
      won: this.result === "win",
    };
  }
}
