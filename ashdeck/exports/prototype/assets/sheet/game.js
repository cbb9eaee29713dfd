// Plays a sheet through its kernel, and keeps what the person's seat saw of the last steps.

const KEPT_STEPS = 60;
const SECRET = "?";

class Game {
  #chosen = null; // the bot's move for this step, once it has chosen

  constructor(machine, setup) {
    Object.assign(this, { machine, setup, sheet: setup.data.sheet, lineups: setup.data.lineups });
    this.position = new Position(machine, this.sheet);
    this.lineup = this.lineups[0];
    try {
      this.lineup = this.lineups[localStorage.getItem(`ashdeck:lineup:${setup.key}`)] ?? this.lineup;
    } catch {
      // Without storage, the choice lasts until the page is closed.
    }
  }

  chooseLineup(index) {
    this.lineup = this.lineups[index];
    try {
      localStorage.setItem(`ashdeck:lineup:${this.setup.key}`, index);
    } catch {
      // As above.
    }
  }

  start(seed, seat = 0) {
    Object.assign(this, { seed, seat, sights: [], secrets: new Set(), changed: new Map(), arrived: new Set() });
    this.machine.reset(seed);
    this.#watch(new Happenings(this.position, seat), null, null);
  }

  get result() {
    return RESULTS[this.machine.result()];
  }

  get personActs() {
    return !this.lineup || this.position.seat === this.seat;
  }

  get opponents() {
    return this.lineup?.opponents[this.seat];
  }

  knows(name) {
    return this.moves.has(name);
  }

  legal() {
    return [...this.moves.keys()];
  }

  // Null if the bot's own formulas fail, which ends the game.
  botAction() {
    this.#chosen ??= this.#choose(this.lineup.seats);
    if (this.result === null) return this.position.moves([this.#chosen])[0].name;
    this.moves.clear();
    this.onFault?.();
    return null;
  }

  step(name) {
    const { position, seat } = this;
    const [move, mover] = [this.moves.get(name), position.seat];
    if (this.lineup && this.#chosen === null) this.#overrule();
    if (this.personActs) [this.changed, this.arrived] = [new Map(), new Set()];
    const things = move.given.map((part) => (typeof part === "number" && position.pileOf(part) ? part : 0));
    const unseen = things.map((thing) => thing && !position.isSeen(thing, seat));
    this.machine.step(move.code);
    const happenings = new Happenings(position, seat);
    const told = mover === seat || move.action === null ? name : this.#asSeen(move, things, unseen, happenings);
    if (told !== name) this.secrets.add(this.machine.steps - 1);
    this.#watch(happenings, mover, told);
  }

  // The address would give a bot's secret move away, so it only says that the bot chose.
  forAddress(actions) {
    return actions.map((name, at) => (this.secrets.has(at) ? SECRET : name));
  }

  fromAddress({ seed, seat, actions }) {
    if (!actions.includes(SECRET)) return actions;
    this.start(seed, seat);
    let isStuck = false;
    return actions.map((written) => {
      isStuck ||= this.result !== null;
      const name = (!isStuck && written === SECRET && !this.personActs && this.botAction()) || written;
      if (!(isStuck ||= !this.knows(name))) this.step(name);
      return name;
    });
  }

  state() {
    return sheetJson(this.position.view());
  }

  digest() {
    const values = this.position.readings().set("=result", this.result);
    if (this.#endingName) values.set("=ending", this.#endingName);
    return sheetJson(new Map(this.sheet.digest.filter(([, from]) => values.has(from)).map(([key, from]) => [key, values.get(from)])));
  }

  get fault() {
    return this.result === "error" ? faultWords(this.position, this.seed) : null;
  }

  ending() {
    const { result, sheet, seat } = this;
    const how = this.#endingName ? `: ${this.#endingName}` : "";
    if (result === "error") return { won: null, text: "The rules went wrong. Please tell the designer" };
    const isScored = this.setup.data.looks.hasOnlyScore;
    if (result === "timeout") return { won: isScored || sheet.seats > 1 ? null : false, text: "Out of turns" };
    if (result === "draw") return { won: null, text: (isScored ? "The game is over" : "A draw") + how };
    const winners = [...Array(sheet.seats).keys()].filter((each) => (this.position.slot("WINNERS") >> each) & 1);
    const won = sheet.seats > 1 ? winners.includes(seat) : result === "win";
    if (won || sheet.seats === 1 || winners.length !== 1) return { won, text: (won ? "You won" : "You lost") + how };
    return { won, text: `Seat ${winners[0] + 1} won${how}` };
  }

  get #endingName() {
    return this.sheet.endings[this.position.slot("ENDING") - 1];
  }

  #choose(seats) {
    return this.lineup.isPlain ? this.machine.choose(seats[0].style) : this.machine.think(seats);
  }

  // The bot draws as if it chose here, so that the same moves meet the same replies, as in Replay.
  // One playout leaves its memory just as any budget would.
  #overrule() {
    const header = this.position.words.slice(0, this.sheet.slots.VARIABLES);
    this.#choose(this.lineup.seats.map((seat) => ({ ...seat, playouts: Math.min(seat.playouts, 1) })));
    this.position.words.set(header);
  }

  // Another seat's move, as `sheets/sights.py` names it.
  #asSeen({ action, words: [name, ...words] }, things, unseen, happenings) {
    const { hidden, hiddenMove } = this.sheet.words;
    const isSecret = happenings.writesASecret(this.sheet.actions[action].rules);
    const isShown = (thing) => happenings.moved.some((each) => each.numbers[0] === thing && !each.unseen.size);
    const told = things.map((thing, at) => {
      if (unseen[at]) return isShown(thing) ? this.position.name(thing) : hidden;
      return isSecret && !thing ? hidden : words[at];
    });
    return isSecret && !told.length ? hiddenMove : moveName([name, ...told]);
  }

  // The log and the names in it last only until the next step, so a step is put into words at once.
  #watch(happenings, mover, move) {
    const { position, sheet, seat } = this;
    const fired = position.hidesFrom(seat) ? [] : happenings.all.filter(({ kind }) => kind === "FIRED");
    const news = fired.map(({ numbers }) => sheet.rules[numbers[0]]).filter(([, , isNews]) => isNews);
    const summed = new Teller(happenings, sheet.seats > 1 ? seat : null).tell([...happenings.changes, ...happenings.piled]);
    const brief = [...new Set(news.map(([, words]) => words)), ...summed.map(([, , words]) => words)];
    const story = new Teller(happenings).tell(happenings.known);
    this.sights.push({ mover, move, brief, story, byPerson: mover === seat || (mover !== null && !this.lineup) });
    this.sights.splice(0, this.sights.length - KEPT_STEPS);
    for (const { key, old } of mover === null ? [] : happenings.changes) if (!this.changed.has(key)) this.changed.set(key, old);
    for (const { numbers } of mover === null ? [] : happenings.moved) this.arrived.add(numbers[0]);
    this.#chosen = null;
    const codes = this.machine.legal(); // listing them may be what fails
    this.moves = new Map(position.moves(this.result === null ? codes : []).map((each) => [each.name, each]));
  }
}
