// All the games that this player has begun, in the browser's storage where that is allowed.
// Each has an item of its own, under its tuning's key, so neither two tabs nor two variants mix.

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
const newEntry = (undos) => ({ id: randomId(), undos, started: new Date().toISOString() });

class KeptGames {
  isLasting = true;
  #unstored = new Map();

  constructor(setups) {
    this.setups = setups;
    this.player = this.#read("ashdeck:player") ?? randomId();
    this.#write("ashdeck:player", this.player);
  }

  get name() {
    return this.#read("ashdeck:name") ?? "";
  }

  set name(name) {
    this.#write("ashdeck:name", name);
  }

  keep(setup, game) {
    this.#write(`ashdeck:game:${setup.key}:${game.id}`, JSON.stringify(game));
  }

  // Those of one tuning, or of all in this file, in the order begun.
  list(setups = this.setups) {
    const keys = new Set([...this.#unstored.keys(), ...this.#attempt(() => Object.keys(localStorage), [])]);
    const games = setups.flatMap((setup) =>
      [...keys]
        .filter((key) => key.startsWith(`ashdeck:game:${setup.key}:`))
        .map((key) => ({ ...this.#parsed(key), setup })),
    );
    return games.filter((game) => game.started).sort((a, b) => a.started.localeCompare(b.started));
  }

  // As many files as it takes, which is nearly always one.
  fileTexts() {
    const [{ gamesVersion, maxGames }] = this.setups;
    const all = this.list();
    return upTo(Math.ceil(all.length / maxGames)).map((part) => {
      const games = all.slice(part * maxGames, (part + 1) * maxGames);
      const played = this.setups.filter((setup) => games.some((game) => game.setup === setup));
      return JSON.stringify({
        games_version: gamesVersion,
        player: this.player,
        name: this.name,
        tunings: played.map((setup) => setup.tuning),
        games: games.map(({ setup, won, isOver, ...game }) => ({ ...game, tuning: played.indexOf(setup) })),
      });
    });
  }

  #parsed(key) {
    try {
      return JSON.parse(this.#read(key));
    } catch {
      return null;
    }
  }

  #read(key) {
    return this.#unstored.get(key) ?? this.#attempt(() => localStorage.getItem(key), null);
  }

  #write(key, text) {
    this.#unstored.set(key, text);
    this.#attempt(() => {
      localStorage.setItem(key, text);
      this.#unstored.delete(key);
    });
  }

  // Storage may be forbidden, or full.
  #attempt(use, otherwise) {
    try {
      return use();
    } catch {
      this.isLasting = false;
      return otherwise;
    }
  }
}
