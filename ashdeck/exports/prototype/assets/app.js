// Runs the page. A level, a seed, a seat and the actions are the whole game, and live in the address.
//
// A view has `draw(change)`, and may have `stop()` (stand still: the page is hidden, or the game
// is put back), `key(event)` and `undoPoint()` (how many actions Undo leaves).

class Shell {
  static BOT_MS = 600;
  #version = 0; // counts changes, so that a bot's late answer is dropped
  #saved = {};

  constructor(setups) {
    this.setups = setups;
    this.kept = new KeptGames(setups);
    this.act = this.act.bind(this);
  }

  async openLevel(level) {
    const setup = this.setups[level];
    if (setup === this.setup) return;
    const game = await loadGame(setup);
    this.view?.stop?.();
    Object.assign(this, { level, setup, game });
    // Python wrote this markup, and escaped every name in it.
    byId("sprites").innerHTML = setup.data.sprites ?? "";
    byId("hint").textContent = setup.hint;
    byId("about").textContent = setup.about;
    const entries = setup.glossary.map(([term, meaning]) => element("p", {}, element("strong", {}, `${term}. `), meaning));
    byId("glossary").replaceChildren(...entries);
    this.view = null;
  }

  // `entry` is what the kept games know of it besides its moves. By default the game is a new one.
  begin({ seed, seat = this.seat, actions = [], entry, notice = "" }) {
    this.view?.stop?.();
    this.entry = entry ?? newEntry(0);
    Object.assign(this, { seed, seat });
    this.byPerson = playThrough(this.game, { seed, seat, actions });
    this.actions = actions.slice(0, this.byPerson.length);
    if (this.actions.length < actions.length) {
      const why = this.game.result ? "the game is over" : `“${actions[this.actions.length].slice(0, 40)}” is not an action`;
      notice += ` The link's actions stop after ${this.actions.length}, since ${why}.`;
    }
    this.view ??= createView(this.game, this);
    this.#drawChoices();
    this.#changed({ action: null, before: this.game.state(), byPerson: false, isStart: true }, notice);
  }

  act(action) {
    if (this.game.result === null && (this.game.personActs ?? true)) this.#take(action, true);
  }

  // For a game in real time, which draws its own frames and calls `redraw` now and then.
  step(action) {
    this.byPerson.push(this.game.personActs ?? true);
    this.game.step(action);
    this.actions.push(action);
  }

  // Browsers ration changes of the address, so a running clock saves only once a second.
  redraw({ byClock = false } = {}) {
    this.#draw({ action: null, before: this.game.state(), byPerson: false });
    const isDue = !byClock || this.game.result !== null || performance.now() - this.#saved.time > 1000;
    if (isDue && this.actions.length !== this.#saved.steps) this.save();
  }

  #take(action, byPerson) {
    const before = this.game.state();
    this.step(action);
    this.#changed({ action, before, byPerson });
  }

  #changed(change, notice = "") {
    byId("notice").textContent = notice.trim();
    this.#draw(change);
    this.save();
    const version = ++this.#version;
    if (this.game.result !== null || (this.game.personActs ?? true)) return;
    const answer = async () => {
      const action = version === this.#version && (await this.game.botAction());
      if (action && version === this.#version) this.#take(action, false);
    };
    setTimeout(answer, prefersStill() ? 0 : Shell.BOT_MS);
  }

  #draw(change) {
    const { action, slot } = document.activeElement?.dataset ?? {};
    const hadFocus = document.activeElement?.closest("#table, #next");
    const drawn = this.view.draw(change);
    const isOver = this.game.result !== null && !drawn.isBusy;
    document.body.classList.toggle("wide", Boolean(drawn.wide));
    document.body.classList.toggle("begun", this.byPerson.includes(true));
    setChildren(byId("table"), drawn.parts);
    setChildren(byId("next"), isOver ? this.#ending(drawn.summary) : drawn.buttons ?? []);
    fitNames(document.body);
    // Redrawing drops the focus, which a keyboard player needs back.
    if (hadFocus && !document.activeElement?.closest("#table, #next")) {
      const stops = [...document.querySelectorAll(":is([data-action], [data-slot]):not(:disabled)")];
      const isSame = ({ dataset }) => (slot ? dataset.slot === slot : action && dataset.action === action);
      stops.find(isSame)?.focus({ preventScroll: true });
    }
    byId("progress").textContent = drawn.progress;
    byId("undo").disabled = byId("restart").disabled = !this.byPerson.includes(true);
  }

  #verdict() {
    const { game, setup } = this;
    const words = setup.endings[game.result];
    const won = { win: true, loss: false, timeout: false }[game.result] ?? null;
    return game.ending?.() ?? { won, text: won === null ? words : `You ${won ? "won" : "lost"}: ${words.toLowerCase()}` };
  }

  #ending(summary) {
    const { won, text } = this.#verdict();
    const [colour, sign] = won === null ? ["grey", ""] : won ? ["green", "✓ "] : ["red", "✕ "];
    const goesOn = won && this.level + 1 < this.setups.length;
    const click = () => (goesOn ? this.chooseLevel(this.level + 1) : this.newGame());
    return [
      element("div", { id: "ending", class: `banner ${colour}` }, element("strong", {}, sign + text), label("", summary)),
      element("button", { id: "again", class: "main", "data-key": "N", click }, goesOn ? "Next level" : "Play again"),
    ];
  }

  #drawChoices() {
    const { setups, setup } = this;
    const chooser = (name, titles, chosen, choose) =>
      element(
        "select",
        { id: name.toLowerCase(), "aria-label": name, change: ({ target }) => choose(target.selectedIndex) },
        titles.map((title, at) => element("option", { selected: at === chosen }, title)),
      );
    const levels = setups.map((each) => each.tuning.level);
    const seats = upTo(setup.seats).map((seat) => `Seat ${seat + 1}`);
    setChildren(byId("choices"), [
      levels.length > 1 ? chooser("Level", levels, this.level, (level) => this.chooseLevel(level)) : levels[0] && label("name", levels[0]),
      seats.length > 1 && chooser("Seat", seats, this.seat, (seat) => this.startOver({ seed: this.seed, seat })),
    ]);
    byId("seed").value = this.seed;
  }

  save() {
    const { game, entry, seed, seat } = this;
    const digest = digestText(game);
    this.#saved = { time: performance.now(), steps: this.actions.length };
    byId("digest").textContent = digest;
    this.#writeAddress("replaceState");
    if (this.byPerson.includes(true) || entry.undos) {
      const isOver = game.result !== null;
      const seating = this.setup.seats > 1 ? { seat, opponents: game.opponents } : {};
      const moves = { seed, actions: sequenceText(this.actions), digest, isOver, won: isOver ? this.#verdict().won : null };
      this.kept.keep(this.setup, { ...entry, ...moves, ...seating });
    }
    // The tally changes only with these, and listing the games is slow.
    const mark = [entry.id, game.result, this.byPerson.includes(true)].join();
    if (mark !== this.tallied) this.drawTally();
    this.tallied = mark;
  }

  drawTally() {
    const games = this.kept.list();
    const kinds = {
      won: (game) => game.won === true,
      lost: (game) => game.won === false,
      ended: (game) => game.isOver && game.won === null,
      unfinished: (game) => !game.isOver,
      "with Undo": (game) => game.undos > 0,
    };
    const found = Object.entries(kinds).map(([name, isSuch]) => [games.filter(isSuch).length, name]);
    const tally = found.filter(([number]) => number).map((pair) => pair.join(" ")).join(", ");
    const lasting = this.kept.isLasting ? "" : " This browser keeps nothing, so save before you close the page.";
    byId("kept").textContent = games.length
      ? `${counted(games.length, "game")}: ${tally}. Save them all, and send the file back.${lasting}`
      : `When you have played, save all your games, and send the file back.${lasting}`;
    byId("save-all").disabled = !games.length;
  }

  #writeAddress(how) {
    // A game may leave out of the address what the person must not see.
    const shown = sequenceText(this.game.forAddress?.(this.actions) ?? this.actions);
    const sequence = encodeURIComponent(shown).replaceAll("%2C", ",").replaceAll("%20", "+");
    const more = (this.seat ? `&seat=${this.seat + 1}` : "") + (this.level ? `&level=${this.level + 1}` : "");
    try {
      history[how]({ ...this.entry, mark: this.setup.key + sequenceText(this.actions) }, "", `#s=${this.seed}&seq=${sequence}${more}`);
    } catch {
      // A preview in a frame has no address of its own.
    }
  }

  // The browser's Back button returns to a game that was left by a slip of the thumb.
  #leave() {
    this.view.stop?.();
    this.entry = { ...this.entry, left: true };
    this.save();
    if (this.byPerson.includes(true)) this.#writeAddress("pushState");
  }

  startOver(play) {
    this.#leave();
    this.begin(play);
  }

  newGame() {
    this.startOver({ seed: 1 + Math.floor(Math.random() * this.setup.maxSeed) });
  }

  async chooseLevel(level) {
    this.#leave();
    await this.openLevel(level);
    this.begin({ seed: this.setup.seed, seat: Math.min(this.seat, this.setup.seats - 1) });
  }

  undo() {
    const left = this.view.undoPoint?.() ?? this.byPerson.lastIndexOf(true);
    const entry = { ...this.entry, undos: this.entry.undos + 1 };
    this.tallied = null;
    this.begin({ seed: this.seed, actions: this.actions.slice(0, left), entry });
  }

  #seedProblem(text) {
    const { maxSeed } = this.setup;
    const isSeed = /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= maxSeed;
    return isSeed ? "" : `The seed “${text.slice(0, 40)}” is not a whole number from 1 to ${count(maxSeed)}.`;
  }

  typeSeed(text) {
    byId("notice").textContent = this.#seedProblem(text);
    if (this.#seedProblem(text)) byId("seed").value = this.seed;
    else this.startOver({ seed: Number(text) });
  }

  async followAddress() {
    const fields = new URLSearchParams(location.hash.slice(1));
    let notice = "";
    const position = (name, length) => {
      const text = fields.get(name) ?? "1";
      if (/^[1-9]\d*$/.test(text) && Number(text) <= length) return Number(text) - 1;
      notice += ` This file has no ${name} “${text.slice(0, 40)}”.`;
      return 0;
    };
    await this.openLevel(position("level", this.setups.length));
    const seat = position("seat", this.setup.seats);
    const text = fields.get("s") ?? String(this.setup.seed);
    notice += this.#seedProblem(text);
    if (notice) return this.begin({ seed: this.setup.seed, seat, notice });
    const play = { seed: Number(text), seat, actions: parseSequence(fields.get("seq") ?? "", this.setup.maxSteps) };
    play.actions = this.game.fromAddress?.(play) ?? play.actions;
    this.begin(this.#resumed(play));
  }

  // A reload, Back or a bookmark goes on with a kept game, whose moves may be newer than the
  // address. Any other moves in an address were not made here, so they count as one Undo.
  #resumed({ seed, seat, actions }) {
    const [games, sequence] = [this.kept.list([this.setup]), sequenceText(actions)];
    const noted = history.state?.mark === this.setup.key + sequence ? history.state : null;
    const isSame = (game) => game.seed === seed && (game.seat ?? 0) === seat && game.actions === sequence;
    const kept = noted ? games.find((game) => game.id === noted.id) : sequence && games.findLast(isSame);
    const { id, undos, started } = kept || noted || newEntry(sequence ? 1 : 0);
    return { seed, seat, entry: { id, undos, started }, actions: kept ? parseSequence(kept.actions, Infinity) : actions };
  }

  saveRecord() {
    const { game, setup, actions } = this;
    this.pause();
    if (actions.length <= setup.maxRecordSteps) {
      download(`${setup.game}-${this.seed}-record.json`, recordText(game, setup, this));
    } else {
      byId("notice").textContent = `A record holds at most ${count(setup.maxRecordSteps)} steps, and this game is longer.`;
    }
  }

  saveAll() {
    this.pause();
    this.kept.fileTexts().forEach((text, part) => download(`${this.setup.id}-games${part ? `-${part + 1}` : ""}.json`, text));
  }

  pause() {
    if (!this.view?.stop) return;
    this.view.stop();
    this.redraw();
  }
}

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function openPage() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Error("This browser has no WebAssembly, or is too old. A lockdown or strict security mode can turn WebAssembly off.");
  }
  const text = new TextDecoder().decode(await inflated(byId("setups").textContent));
  const shell = new Shell(wholeSetups(JSON.parse(text)));
  await shell.followAddress();
  byId("undo").onclick = () => shell.undo();
  byId("restart").onclick = () => shell.startOver({ seed: shell.seed });
  byId("new").onclick = () => shell.newGame();
  byId("save").onclick = () => shell.saveRecord();
  byId("save-all").onclick = () => shell.saveAll();
  byId("seed").onchange = ({ target }) => shell.typeSeed(target.value.trim());
  byId("player").value = shell.kept.name;
  byId("player").oninput = ({ target }) => (shell.kept.name = target.value.trim());
  // Unlike hashchange, this also fires between two games whose addresses are the same.
  addEventListener("popstate", () => shell.followAddress());
  addEventListener("storage", () => shell.drawTally());
  document.addEventListener("visibilitychange", () => document.hidden && shell.pause());
  dropSecondClicks();
  listenToKeys((event) => shell.view?.key?.(event));
  for (const part of document.querySelectorAll(".when-ready")) part.hidden = false;
}

const pageOpened = openPage().catch((error) => {
  byId("table").replaceChildren();
  byId("notice").textContent = `The game cannot start. ${error.message} Try the file in a recent Chrome, Edge, Firefox or Safari.`;
});
