// Reads the kernel's state in the designer's names, as `sheets/positions.py` does. A thing is its
// record's number, and 0 is none. A seat counts from 0, and the seat null sees everything.

const moveName = ([name, ...given]) => (given.length ? `${name}(${given.join(", ")})` : name);

class Position {
  constructor(machine, sheet) {
    Object.assign(this, { sheet, slots: sheet.slots, layout: sheet.layout, words: machine.stateWords });
    const { buffer, byteOffset } = this.words;
    this.links = new Uint16Array(buffer, byteOffset + 8 * this.layout.arena);
    this.piles = new Map(sheet.piles.map((pile) => [pile.record, pile]));
    this.texts = new Map(sheet.texts);
  }

  slot(name) {
    return Number(this.words[this.slots[name]]);
  }

  link(thing, name) {
    return this.links[4 * thing * this.layout.recordWords + this.slots[name]];
  }

  get seat() {
    return Math.max(this.slot("PLAYER") - this.layout.firstSeat, 0);
  }

  things(pile) {
    let at = pile.record;
    return Array.from({ length: this.link(at, "COUNT") }, () => (at = this.link(at, "NEXT")));
  }

  pileOf(thing) {
    return thing ? this.piles.get(this.link(thing, "PILE")) : undefined;
  }

  sees(seat, pile) {
    return seat === null || !(pile.seen === "none" || (pile.seen === "owner" && pile.seat !== null && pile.seat !== seat));
  }

  hidesFrom(seat) {
    return !this.sheet.piles.every((pile) => this.sees(seat, pile));
  }

  // A removed thing may have come from a hidden pile.
  isSeen(thing, seat) {
    if (this.link(thing, "PILE") === this.slots.REMOVED) return !this.hidesFrom(seat);
    return !this.pileOf(thing) || this.sees(seat, this.pileOf(thing));
  }

  isSeat(thing) {
    return thing >= this.layout.firstSeat && thing < this.layout.firstRow;
  }

  rowName(thing) {
    return this.sheet.tables[this.link(thing, "TABLE")].names[this.link(thing, "ROW")];
  }

  name(thing) {
    if (this.isSeat(thing)) return `seat ${thing - this.layout.firstSeat + 1}`;
    return thing ? this.rowName(thing) : "none";
  }

  // Each of its own, with its variable's index. A seat's are among the variables.
  fields(thing) {
    const [table, start] = [this.link(thing, "TABLE"), this.layout.arena + thing * this.layout.recordWords];
    return this.sheet.variables.flatMap((variable, index) =>
      variable.table === table ? [{ ...variable, index, bits: this.words[start + variable.at] }] : [],
    );
  }

  told(kind, bits, seat = null) {
    if (kind === "text") return this.texts.get(String(bits)) ?? "";
    if (kind === "decimal" || kind === "rounded") {
      const number = new Float64Array(BigInt64Array.of(bits).buffer)[0] + 0;
      return kind === "rounded" && Math.abs(number) <= 2 ** 53 && number % 1 === 0 ? BigInt(number) : number;
    }
    if (kind === "none" || ((kind === "thing" || kind === "pile") && !bits)) return null;
    if (kind === "pile") return this.piles.get(Number(bits)).key;
    if (kind !== "thing") return bits;
    return this.isSeen(Number(bits), seat) ? this.name(Number(bits)) : this.sheet.words.hidden;
  }

  // The cells of a variable that no thing has: one, or a list's.
  cells(variable, owner, seat = null) {
    const length = variable.length || 1;
    const start = variable.at + (owner ?? 0) * length;
    return Array.from(this.words.subarray(start, start + length), (bits) => this.told(variable.kind, bits, seat));
  }

  readings() {
    const { variables, readings, words } = this.sheet;
    const found = readings.map(([name, index, owner]) => [name, this.cells(variables[index], owner)[0]]);
    return new Map([...found, [words.turns, this.words[this.slots.PLAYED]]]);
  }

  // The whole state, for a record.
  view() {
    const { variables, piles, tables, seats, words } = this.sheet;
    const found = this.readings();
    for (const variable of variables.filter(({ length }) => length)) {
      if (!variable.isOfSeats) found.set(variable.name, this.cells(variable, null));
      else for (let seat = 0; seat < seats; seat++) found.set(`${variable.name}_${seat + 1}`, this.cells(variable, seat));
    }
    const whole = (thing) => {
      const fields = this.fields(thing).map(({ name, kind, bits }) => [name, this.told(kind, bits)]);
      return fields.length ? new Map([["name", this.name(thing)], ...fields]) : this.name(thing);
    };
    for (const pile of piles) found.set(pile.key, this.things(pile).map(whole));
    for (const { name, records } of tables) if (records.length && !found.has(name)) found.set(name, records.map(whole));
    return seats > 1 ? found.set(words.player, `seat ${this.seat + 1}`) : found;
  }

  // A different one for each thing in the pile.
  labels(pile, seat) {
    const things = this.things(pile);
    if (!this.sees(seat, pile)) return new Map(things.map((thing, place) => [thing, `#${place + 1}`]));
    const copies = new Map();
    const numbered = things.map((thing) => {
      const name = this.name(thing);
      return [thing, name, copies.set(name, (copies.get(name) ?? 0) + 1).get(name)];
    });
    return new Map(numbered.map(([thing, name, copy]) => [thing, copies.get(name) > 1 ? `${name} #${copy}` : name]));
  }

  // Each with its `action` (null where a sheet has none), what it is `given`, its `words` and `name`.
  moves(codes) {
    const labels = new Map();
    const label = (thing, namesPile) => {
      const pile = this.pileOf(thing);
      if (!pile) return this.name(thing);
      if (!labels.has(pile)) labels.set(pile, this.labels(pile, this.seat));
      return labels.get(pile).get(thing) + (namesPile ? ` in ${pile.key}` : "");
    };
    return codes.map((code) => {
      const index = Number(BigInt.asUintN(this.layout.actionBits, code));
      const action = this.sheet.actions[index];
      // A thing is a Number, and a number a BigInt.
      const given = (action?.parts ?? []).map(([shift, width, isNumber]) =>
        isNumber ? BigInt.asIntN(width, code >> BigInt(shift)) : Number(BigInt.asUintN(width, code >> BigInt(shift))),
      );
      const told = given.map((part, at) => (typeof part === "bigint" ? String(part) : label(part, action.namesPile[at])));
      const words = [action?.name ?? this.sheet.words.next, ...told];
      return { code, action: action ? index : null, given, words, name: moveName(words) };
    });
  }
}
