// What the last step did, from the kernel's log, and how much of it a seat may know. It mirrors
// `sheets/happenings.py`. An entry's `kind` is the name of an `Entry`.

function* walk(happenings) {
  for (const each of happenings) {
    yield each;
    yield* walk(each.inner);
  }
}

class Happenings {
  #liesIn = new Map();

  constructor(position, seat) {
    Object.assign(this, { position, seat, nested: [] });
    const { slots, layout, sheet, words } = position;
    const kinds = new Map(Object.entries(sheet.entries).map(([name, code]) => [BigInt(code), name]));
    this.isCutShort = position.slot("LOGGED") > slots.LOG_ENTRIES;
    const log = Array.from({ length: Math.min(position.slot("LOGGED"), slots.LOG_ENTRIES) }, (_, at) => {
      const start = layout.log + at * slots.LOG_WORDS;
      const [code, depth, ...bits] = words.subarray(start, start + slots.LOG_WORDS);
      return { kind: kinds.get(code), depth: Number(depth), bits, numbers: bits.map(Number), unseen: new Set(), inner: [] };
    });
    for (const { kind, numbers } of [...log].reverse()) if (kind === "MOVED") this.#liesIn.set(numbers[0], numbers[1]);
    this.#nest(log);
    this.all = [...walk(this.nested)];
    this.moved = this.all.filter(({ kind }) => kind === "MOVED");
    this.changes = this.#changes();
  }

  get piled() {
    return this.all.filter(({ kind }) => ["MOVED", "SHUFFLED", "SORTED"].includes(kind));
  }

  // Which rows fire, and with what, can depend on hidden things. So a seat from which anything is
  // hidden learns only what moved, and the sum of each change.
  get known() {
    return this.position.hidesFrom(this.seat) ? [...this.piled, ...this.changes] : this.nested;
  }

  // True if those rows made a thing in a hidden pile, or changed a hidden thing.
  writesASecret(rules) {
    const tops = this.nested.filter(({ kind, numbers }) => kind === "FIRED" && rules.includes(numbers[0]));
    return [...walk(tops)].some(({ kind, owner, unseen, numbers }) =>
      kind === "SET" ? unseen.has(owner) : kind === "MOVED" && unseen.size && !numbers[1],
    );
  }

  #changes() {
    const found = new Map();
    for (const each of this.all.filter(({ kind, unseen, owner }) => kind === "SET" && !unseen.has(owner))) {
      const first = found.get(each.key) ?? each;
      found.set(each.key, { ...each, old: first.old, unseen: new Set([...first.unseen, ...each.unseen]) });
    }
    return [...found.values()]
      .filter(({ old, now, unseen }) => old !== now && !(unseen.has(Number(old)) && unseen.has(Number(now))))
      .sort((a, b) => a.variable - b.variable || a.owner - b.owner || a.place - b.place);
  }

  #nest(log) {
    const levels = [this.nested]; // for each depth of events, the list that its rows go into
    let last;
    for (const each of log) {
      if (each.kind === "ARGUMENT") {
        last.given?.push(each.bits[0]);
        continue;
      }
      levels.splice(each.depth + 1);
      const rows = levels.at(-1);
      last = this.#read(each);
      (each.kind !== "FIRED" && rows.at(-1)?.kind === "FIRED" ? rows.at(-1).inner : rows).push(last);
      if (each.kind === "CALLED") levels.push(Object.assign(last, { given: [] }).inner);
    }
  }

  #read(each) {
    if (each.kind === "MOVED") {
      const [thing, from, to] = each.numbers;
      const real = [from, to].filter((pile) => this.position.piles.has(pile));
      if (real.length ? real.every((pile) => this.#hides(pile)) : this.#isUnseen(thing)) each.unseen.add(thing);
      if (real.length) this.#liesIn.set(thing, real.at(-1));
    } else if (each.kind === "SET") {
      const [variable, [, where, old, now]] = [each.numbers[0], each.bits];
      const [owner, place] = [Number(where >> 32n), Number(BigInt.asUintN(32, where))];
      const things = this.position.sheet.variables[variable].kind === "thing" ? [owner, old, now].map(Number) : [owner];
      const unseen = new Set(things.filter((thing) => this.#isUnseen(thing)));
      Object.assign(each, { variable, owner, place, old, now, unseen, key: `${variable}:${owner}:${place}` });
    }
    return each;
  }

  #hides(record) {
    const pile = this.position.piles.get(record);
    return Boolean(pile) && !this.position.sees(this.seat, pile);
  }

  #isUnseen(thing) {
    if (this.#liesIn.has(thing)) return this.#hides(this.#liesIn.get(thing));
    return Boolean(thing) && !this.position.isSeen(thing, this.seat);
  }
}
