// A sheet's table: the other seats, what all share, the person's seat, and what just happened.

const MOST_BUTTONS = 4; // in the footer
const MOST_NUMBERS = 60; // as buttons
const BRIEF_LINES = 6;

function createView(game, shell) {
  const { sheet, position } = game;
  const { looks } = game.setup.data;
  const opened = new Set();
  let choosing;
  let isStoryOpen = false;
  game.onFault = () => shell.redraw();

  // An action keeps its letter, whichever others are legal. U and N are the shell's.
  const letters = new Map([["Next turn", "T"], ["Run on", "R"], ["Run to the end", "R"]].filter(() => sheet.isIdle));
  for (const { name } of [...sheet.actions].sort((a, b) => a.parts.length - b.parts.length)) {
    const taken = ["U", "N", ...letters.values()];
    letters.set(name, [...name.toUpperCase()].find((each) => /[A-Z]/.test(each) && !taken.includes(each)));
  }

  function tap(option, action) {
    const move = choosing.pick(option, action);
    if (move) return shell.act(move.name);
    const hasKeyboard = document.activeElement.matches(":focus-visible");
    shell.redraw();
    const next = document.querySelector("#table :is(button.tile, button.cell, .tray button)");
    next?.scrollIntoView({ block: "nearest" });
    if (hasKeyboard) (next ?? document.querySelector("#next .main:not(.quiet)"))?.focus();
  }

  function back() {
    choosing.back();
    shell.redraw();
  }

  function run() {
    const isIdle = () => game.result === null && game.personActs && [...game.moves.values()][0].action === null;
    while (isIdle() && shell.actions.length < shell.setup.maxSteps) shell.step(sheet.words.next);
    shell.redraw();
  }

  const noteOf = (action) => looks.actions[action]?.note ?? "";
  const main = (text, attributes, note) =>
    element("button", { class: "main", ...attributes }, label("title", text), note && label("note", note));

  // A move that needs no further tap.
  function moveButtons() {
    if (choosing.whole[0]?.action === null) {
      return [
        main("Next turn", { "data-action": "next", "data-repeat": true, click: () => shell.act(sheet.words.next) }),
        main(sheet.actions.length ? "Run on" : "Run to the end", { class: "main quiet", "data-action": "run", click: run }),
      ];
    }
    const isAlone = (move) => choosing.whole.filter(({ action }) => action === move.action).length === 1;
    return choosing.whole.map((move) =>
      main(isAlone(move) ? move.words[0] : move.name, { "data-action": move.name, click: () => shell.act(move.name) }, noteOf(move.action)),
    );
  }

  function numberPicker(options, action) {
    const numbers = options.map(({ number }) => number);
    const field = element("input", { type: "number", value: String(numbers[0]), "aria-label": "The number", "data-slot": "number" });
    const slider = element("input", { type: "range", min: 0, max: numbers.length - 1, value: 0, "aria-label": "The number" });
    const chosen = () => options.find(({ text }) => text === field.value.trim());
    const confirm = element("button", { "data-once": true, click: () => chosen() && tap(chosen(), action) }, sheet.actions[action].name);
    slider.oninput = () => ((field.value = String(numbers[slider.value])), (confirm.disabled = false));
    field.oninput = () => (confirm.disabled = !chosen()) || (slider.value = options.indexOf(chosen()));
    field.onkeydown = ({ key }) => key === "Enter" && confirm.click();
    const range = `${count(numbers.length)} choices, from ${count(numbers[0])} to ${count(numbers.at(-1))}`;
    return box("picker", slider, box("beside", field, confirm), label("muted", range));
  }

  // The taps that have no place on the table, by action: numbers, seats, and rows that lie nowhere.
  function trays(tiles) {
    const loose = [...choosing.next.values()].filter(({ key }) => !tiles.offered.has(key));
    return [...new Set(loose.flatMap(({ actions }) => [...actions.keys()]))].map((action) => {
      const options = loose.filter(({ actions }) => actions.has(action));
      const isNumbers = options.every((option) => "number" in option);
      if (isNumbers) options.sort((a, b) => (a.number < b.number ? -1 : 1));
      const own = new Tiles(game, choosing, { tap: (option) => tap(option, action) });
      const button = (option) =>
        element("button", { class: "number", "data-once": true, "data-slot": `${action}:${option.key}`, click: () => tap(option, action) }, option.text);
      const entry = (option) => [option.thing, option.text, { option: { ...option, actions: new Map([[action]]) }, stock: new Set() }];
      let body;
      if ("thing" in options[0]) body = own.grid(options.map(entry));
      else body = isNumbers && options.length > MOST_NUMBERS ? numberPicker(options, action) : box("places", options.map(button));
      const name = `${sheet.actions[action].name}: ${looks.actions[action].arguments[options[0].actions.get(action)]}`;
      return box("panel tray", box("heading", label("name", name), label("muted", noteOf(action))), body);
    });
  }

  function promptWords() {
    if (!game.personActs) return `Seat ${position.seat + 1} is choosing…`;
    const options = [...choosing.next.values()];
    const wanted = new Map(options.flatMap(({ actions }) => [...actions]));
    const verbs = [...wanted.keys()].map((action) => sheet.actions[action].name);
    // An argument's name, such as "target", says what to tap, unless it is only a letter.
    const nouns = new Set([...wanted].map(([action, argument]) => looks.actions[action].arguments[argument]));
    const noun = nouns.size === 1 && [...nouns][0].length > 2 ? [...nouns][0] : options[0]?.key.split(":")[0];
    const what = noun === "thing" ? "something" : `the ${noun}`;
    if (choosing.picked.length) return `${choosing.picked.map(({ text }) => text).join(", ")}: now ${noun ? `tap ${what}` : "choose"}`;
    const asked = position.slot("OFFERED") ? "You are asked to choose. " : "";
    if (verbs.length > 1) return `${asked}Tap ${what} to ${verbs.slice(0, -1).join(", ")} or ${verbs.at(-1)}`;
    const note = noteOf([...wanted.keys()][0]);
    return asked + (verbs.length ? `Tap ${what} to ${verbs[0]}${note && `. ${note}`}` : "");
  }

  function heading({ mover, move, byPerson }) {
    if (mover === null) return "The start";
    if (move === sheet.words.next && !sheet.actions.some(({ name }) => name === move)) return "A turn";
    return `${byPerson ? "You" : `Seat ${mover + 1}`}: ${move}`;
  }

  function briefLine(sight) {
    const more = sight.brief.length - BRIEF_LINES;
    const words = sight.brief.slice(0, BRIEF_LINES).join("; ") + (more > 0 ? `; and ${count(more)} more` : "");
    return element("p", {}, element("b", {}, heading(sight)), words && ` · ${words}`);
  }

  // Since the person's last move. It starts at its end, and a tap shows the rest.
  function latest() {
    const first = Math.max(game.sights.findLastIndex(({ byPerson }) => byPerson), 0);
    const sights = game.sights.slice(first).filter(({ mover }) => mover !== null);
    return sights.length > 0 && element("div", { id: "latest", class: sights.length > 1 ? "several" : "", click: openStory }, box("", sights.map(briefLine)));
  }

  function openStory() {
    isStoryOpen = true;
    shell.redraw();
    document.querySelector(".story").scrollIntoView();
  }

  function wholeStory() {
    const line = ([depth, lead, words]) => element("p", { style: `--depth:${Math.min(depth, 8)}` }, lead && label("muted", `${lead} `), words);
    const step = (sight) => box("", element("b", {}, heading(sight)), sight.story.slice(0, 300).map(line), sight.story.length > 300 && "…");
    const click = () => ((isStoryOpen = !isStoryOpen), shell.redraw());
    const toggle = element("button", { class: "heading", "data-slot": "story", "aria-expanded": String(isStoryOpen), click }, label("muted", `What happened, latest first ${isStoryOpen ? "▴" : "▾"}`));
    return box("story", toggle, isStoryOpen ? [...game.sights].reverse().map(step) : []);
  }

  function lineupChooser() {
    if (game.lineups.length < 2 || (shell.byPerson.includes(true) && game.result === null)) return null;
    const change = ({ target }) => {
      if (game.result !== null) shell.newGame(); // the finished one keeps its opponent's name
      game.chooseLineup(target.selectedIndex);
      shell.begin({ seed: shell.seed });
    };
    const options = game.lineups.map((lineup) => element("option", { selected: lineup === game.lineup }, lineup.opponents[game.seat]));
    return element("label", { class: "muted" }, "Opponent ", element("select", { id: "opponent", change }, options));
  }

  // Digits for what lies on the table, and letters for the rest.
  function giveKeys(parts, buttons) {
    const all = (selector) => parts.flatMap((part) => [...part.querySelectorAll(selector)]);
    const numbers = all("button.number");
    for (const button of numbers) if (/^\d$/.test(button.textContent) && parts.filter((part) => part.matches(".tray")).length === 1) keyed(button.textContent, button);
    if (!numbers.length) all("button.tile").slice(0, 10).forEach((button, at) => keyed(digitKey(at), button));
    for (const button of buttons) keyed(letters.get(button.firstChild.textContent), button);
  }

  function summary() {
    const score = sheet.variables[looks.score];
    if (game.fault) return game.fault;
    return score ? `${score.label}: ${valueWords(position.cells(score, score.isOfSeats ? game.seat : null, game.seat)[0])}` : "";
  }

  function draw() {
    if (choosing?.source !== game.moves || game.result !== null) choosing = new Choosing(game);
    const tiles = new Tiles(game, choosing, { tap, opened, redraw: () => shell.redraw() });
    const others = upTo(sheet.seats).filter((seat) => seat !== game.seat).map((seat) => tiles.seatPanel(seat));
    const shared = tiles.belongings(null);
    const own = sheet.seats > 1 && tiles.seatPanel(game.seat);
    const [moves, isOver] = [moveButtons(), game.result !== null];
    const fit = moves.length <= MOST_BUTTONS;
    const panels = [...others, shared.length > 0 && box("panel", shared), own];
    const loose = [...trays(tiles), !fit && box("moves", moves)];
    // Below a long table, they would be missed.
    const table = (tiles.offered.size ? [...loose, ...panels] : [...panels, ...loose]).filter(Boolean);
    giveKeys(table, moves);
    const prompt = !isOver && promptWords();
    const cancel = choosing.picked.length > 0 && element("button", { class: "main quiet", "data-action": "back", click: back }, "Back");
    const turn = position.slot("TURN_COUNT");
    return {
      progress: turn ? `Turn ${count(turn)}` : "",
      summary: summary(),
      wide: true,
      parts: [lineupChooser(), ...table, isOver && latest(), wholeStory()],
      buttons: [!isOver && latest(), prompt && box("prompt", prompt), cancel, ...(fit ? moves : [])],
    };
  }

  const key = (event) => event.key === "Escape" && choosing.picked.length > 0 && (back(), true);
  return { draw, key };
}
