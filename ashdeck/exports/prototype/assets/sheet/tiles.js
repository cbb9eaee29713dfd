// Draws a sheet's variables, boards, piles and seats, as the person's seat sees them. What has
// changed since their last move is marked, and what they may tap next is a button.

const ONE_BY_ONE = 12;
const MOST_TILES = 60;
const PIECES = ["sky", "orange", "green", "purple", "yellow", "red", "brown", "blue"];

class Tiles {
  // `tap(option)` takes one of `choosing.next`, and `opened` holds the piles that were unfolded.
  constructor(game, choosing, { tap, opened, redraw }) {
    const { position, sheet, seat } = game;
    Object.assign(this, { game, position, sheet, seat, choosing, tap, opened, redraw, looks: game.setup.data.looks });
    this.offered = new Set(); // the keys of the taps that have a button by now
    this.isCrowded = this.looks.boards.some(Boolean) || sheet.tables.some(({ names }) => names.length);
    this.stocks = sheet.tables.map((table, at) => this.#stock(table, this.looks.tables[at]));
  }

  seatPanel(seat) {
    const { position, game } = this;
    const record = position.layout.firstSeat + seat;
    const isActing = seat === position.seat && game.result === null;
    const title = [seat === this.seat ? "You" : `Seat ${seat + 1}`, position.rowName(record)].filter(Boolean).join(" · ");
    const remarks = [seat === this.seat ? `seat ${seat + 1}` : game.lineup?.bots[seat], !position.pileOf(record) && "out"];
    const remark = label("muted", remarks.filter(Boolean).join(", "));
    const hasPieces = this.looks.boards.some(Boolean) && label(`piece ${PIECES[seat]}`, String(seat + 1));
    const heading = box("heading", hasPieces, label("name", title), remark, isActing && label("chip orange", "to act"));
    return box(`panel seat ${isActing ? "acting" : ""}`, heading, this.belongings(seat));
  }

  // The seat null owns what all share.
  belongings(owner) {
    const { sheet } = this;
    const own = sheet.variables
      .map((variable, index) => ({ ...variable, index }))
      .filter(({ table, isOfSeats }) => table === null && isOfSeats === (owner !== null));
    const piles = sheet.piles.filter(({ seat }) => seat === owner);
    if (owner === null && sheet.seats > 1) piles.pop(); // the seats have their own panels
    const drawn = piles.map((pile) => this.#pile(pile));
    const singles = own.filter(({ length }) => !length).map((variable) => this.#variable(variable, owner));
    const isSmall = (node) => node.matches(".folded");
    return [
      box(`values ${this.isCrowded ? "in-line" : ""}`, singles, drawn.filter(isSmall)),
      ...own.filter(({ length }) => length).map((variable) => this.#list(variable, owner)),
      ...(owner === null ? sheet.tables.map((table, at) => this.#market(table, this.stocks[at])) : []),
      ...drawn.filter((node) => !isSmall(node)),
    ].filter((node) => node?.childNodes.length);
  }

  // With `option`, it is a button for that tap. A row shows its `stock`, and a copy its other fields.
  thing(thing, title, { stock, copies = 1, option = this.#option(`thing:${thing}`) } = {}) {
    const { position } = this;
    const isKnown = thing && position.isSeen(thing, this.seat);
    const look = isKnown ? this.#look(thing) : undefined;
    const fields = isKnown ? this.#fields(thing, stock) : [];
    const facts = (look?.facts ?? []).map(([name, words]) => box("fact", `${name} `, element("b", {}, words)));
    const code = (look?.code ?? []).map((words) => label("", words));
    const isPicked = this.choosing.isPicked(`thing:${thing}`);
    const marks = [isKnown && this.game.arrived.has(thing) && "marked", isPicked && "picked", !isKnown && "back"];
    const verbs = option && [...option.actions.keys()].map((action) => this.sheet.actions[action].name).join(" / ");
    return this.#tappable(
      option,
      { class: ["tile", ...marks.filter(Boolean)].join(" "), "data-slot": `thing:${thing}` },
      label("title", copies > 1 ? `${title} ×${count(copies)}` : title),
      look?.kinds?.length > 0 && label("fact", look.kinds.join(" · ")),
      box("facts", fields, facts),
      (look?.prose ?? []).map((words) => label("fact own", words)),
      code.length > 0 && box("code", code),
      option ? label("verb", verbs) : isPicked && label("verb", "chosen"),
    );
  }

  // Each entry is [thing, title, settings]. Of very many, a search shows some, the tappable first.
  grid(entries) {
    const draw = (some) => some.slice(0, MOST_TILES).map((entry) => this.thing(...entry));
    if (entries.length <= MOST_TILES) return box("tiles", draw(entries));
    const ranked = entries.map((entry) => [Boolean(this.#option(`thing:${entry[0]}`)), entry]);
    const sorted = ranked.sort(([a], [b]) => b - a).map(([, entry]) => entry);
    const [tiles, rest] = [box("tiles"), label("muted", "")];
    const show = (typed) => {
      const found = sorted.filter(([, title]) => title.toLowerCase().includes(typed.trim().toLowerCase()));
      tiles.replaceChildren(...draw(found));
      rest.textContent = found.length > MOST_TILES ? `And ${count(found.length - MOST_TILES)} more. Type a name to find one.` : "";
    };
    show("");
    const words = `Find among ${count(entries.length)}`;
    const field = element("input", { type: "search", placeholder: words, "aria-label": words, input: () => show(field.value) });
    return box("group", field, tiles, rest);
  }

  #option(key) {
    const option = this.choosing.next.get(key);
    if (option) this.offered.add(key);
    return option;
  }

  #tappable(option, attributes, ...children) {
    if (!option) return element("div", { ...attributes, "data-slot": null }, children);
    return element("button", { ...attributes, "data-once": true, click: () => this.tap(option) }, children);
  }

  #look(thing) {
    return this.looks.tables[this.position.link(thing, "TABLE")].rows[this.position.link(thing, "ROW")];
  }

  // The fields that belong to a table's rows, and not to their copies.
  #stock({ records }, { stock }) {
    const found = new Set(records.length ? stock : []);
    for (const row of records) {
      const starts = new Map(this.#look(row).starts);
      for (const { name, kind, bits } of this.position.fields(row)) {
        if (starts.has(name) && starts.get(name) !== valueWords(this.position.told(kind, bits, this.seat))) found.add(name);
      }
    }
    return found;
  }

  // A value, and what it was if it has changed.
  #reading({ index, kind }, owner, now) {
    const old = this.game.changed.get(`${index}:${owner}:0`);
    const was = old === undefined || kind === "thing" ? now : this.position.told(kind, old);
    const hasChanged = old !== undefined && (kind === "thing" || was !== now);
    return { hasChanged, parts: [was !== now && label("was", `${valueWords(was)} → `), element("b", {}, valueWords(now))] };
  }

  #fields(thing, stock) {
    const { position, seat } = this;
    const others = this.stocks[position.link(thing, "TABLE")];
    return position.fields(thing).flatMap((field) => {
      const now = position.told(field.kind, field.bits, seat);
      const { hasChanged, parts } = this.#reading(field, thing, now);
      const isOwn = stock ? stock.has(field.name) || now : now && !others.has(field.name);
      if (!hasChanged && !isOwn) return [];
      // A row that a field names, such as an enemy's next move, brings its numbers along.
      const named = field.kind === "thing" && Number(field.bits);
      const numbers = named && !position.pileOf(named) && position.isSeen(named, seat) ? this.#look(named)?.facts ?? [] : [];
      const more = numbers.map((pair) => pair.join(" ")).join(", ");
      return [box(`fact own ${hasChanged ? "moved" : ""}`, `${field.name} `, parts, more && ` (${more})`)];
    });
  }

  #record(owner) {
    return owner === null ? 0 : this.position.layout.firstSeat + owner;
  }

  #variable(variable, owner) {
    const [now] = this.position.cells(variable, owner, this.seat);
    const { hasChanged, parts } = this.#reading(variable, this.#record(owner), now);
    return box(`value ${hasChanged ? "marked" : ""}`, label("caption", variable.label), box("", parts));
  }

  #group(title, remark, body, toggle) {
    const heading = [label("name", title), label("muted", remark)];
    return box("group", toggle ? element("button", { class: "heading", ...toggle }, heading) : box("heading", heading), body);
  }

  #list(variable, owner) {
    const values = this.position.cells(variable, owner, this.seat);
    const board = this.looks.boards[variable.index];
    const width = board?.width ?? MOST_PLACES;
    const cells = values.slice(0, MOST_PLACES).map((value, place) => {
      const keys = [`place:${variable.index}:${owner}:${place}`, `column:${variable.index}:${owner}:${place % width}`];
      const option = this.#option(keys[0]) ?? this.#option(keys[1]);
      const words = valueWords(value).replace(/^seat (?=\d$)/, "");
      const isMarked = this.game.changed.has(`${variable.index}:${this.#record(owner)}:${place}`);
      const classes = ["cell", isMarked && "marked", keys.some((key) => this.choosing.isPicked(key)) && "picked"];
      const piece = board && /^[1-8]$/.test(words) ? `piece ${PIECES[words - 1]}` : "title";
      return this.#tappable(
        option,
        { class: classes.filter(Boolean).join(" "), "data-slot": keys[0], "aria-label": option && `Place ${place}: ${words}` },
        !board && label("caption", String(place)),
        (value || !board) && label(value ? piece : "muted", words),
      );
    });
    const rows = upTo(Math.ceil(cells.length / width)).map((row) => cells.slice(row * width, (row + 1) * width));
    if (board?.is_from_the_bottom) for (const row of rows.reverse()) row.push(...upTo(width - row.length).map(() => box("")));
    const body = element("div", board ? { class: "sheet-board", style: `--columns:${width}` } : { class: "places" }, rows);
    return this.#group(variable.label, cells.length < values.length ? `the first ${cells.length} of ${count(values.length)}` : "", body);
  }

  #market({ name, records }, stock) {
    return stock.size ? this.#group(name, "", this.grid(records.map((row) => [row, this.position.name(row), { stock }]))) : null;
  }

  #pile(pile) {
    const { position, choosing, opened, seat } = this;
    const things = position.things(pile);
    const isWanted = things.some((thing) => choosing.next.has(`thing:${thing}`) || choosing.isPicked(`thing:${thing}`));
    const isSeen = position.sees(seat, pile);
    const isUsual = this.looks.openPiles.includes(pile.record);
    const click = () => (opened.delete(pile) || opened.add(pile), this.redraw());
    const toggle = { click, "data-slot": `pile:${pile.record}`, "aria-expanded": String(opened.has(pile)) };
    if (isWanted || (isSeen && things.length && (isUsual || opened.has(pile)))) {
      const labels = position.labels(pile, seat);
      const tiles = this.#alike(things, isSeen).map(([thing, ...more]) => [
        thing, more.length ? position.name(thing) : labels.get(thing), { copies: more.length + 1 },
      ]);
      const canFold = !isWanted && !isUsual;
      return this.#group(pile.name, count(things.length) + (canFold ? " ▴" : ""), this.grid(tiles), canFold && toggle);
    }
    const isMarked = things.some((thing) => this.game.arrived.has(thing)) && isSeen;
    const size = box("", element("b", {}, count(things.length)), things.length > 0 && label("was", isSeen ? " ▾" : " hidden"));
    const attributes = { class: `value folded ${isMarked ? "marked" : ""}` };
    if (!isSeen || !things.length) return element("div", attributes, label("caption", pile.name), size);
    return element("button", { ...attributes, ...toggle }, label("caption", pile.name), size);
  }

  // In a long pile, things that differ in nothing share a tile.
  #alike(things, isSeen) {
    const groups = new Map();
    for (const thing of things) {
      const key = `thing:${thing}`;
      const facts = () => [this.position.name(thing), ...this.position.fields(thing).map(({ bits }) => bits)];
      const marks = [[...(this.#option(key)?.actions.keys() ?? [])], this.choosing.isPicked(key)];
      const kind = things.length > ONE_BY_ONE && isSeen ? [...facts(), ...marks].join("\n") : key;
      groups.set(kind, [...(groups.get(kind) ?? []), thing]);
    }
    return [...groups.values()];
  }
}
