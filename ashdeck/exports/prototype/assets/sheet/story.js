// Tells what a step did, as `sheets/story.py` does. A line is [depth, lead, words].

const LISTED_THINGS = 8;

class Teller {
  // What belongs to the seat `you` is called "your".
  constructor(happenings, you = null) {
    const { position, seat } = happenings;
    Object.assign(this, { happenings, position, seat, sheet: position.sheet, you });
  }

  tell(entries) {
    const cut = `Only a step's first ${grouped(this.sheet.slots.LOG_ENTRIES)} effects are kept.`;
    return [...this.#lines(entries, 0), ...(this.happenings.isCutShort ? [[0, "", cut]] : [])];
  }

  pileWords(pile) {
    return pile.seat === null ? pile.name : `${this.#owner(pile.seat + this.position.layout.firstSeat)}${pile.name}`;
  }

  #lines(entries, depth) {
    const route = ({ kind, numbers }) => kind === "MOVED" && `${numbers[1]}>${numbers[2]}`;
    const runs = [];
    for (const each of entries) {
      if (route(each) && runs.length && route(runs.at(-1)[0]) === route(each)) runs.at(-1).push(each);
      else runs.push([each]);
    }
    return runs.flatMap((run) => {
      const [first] = run;
      const inner = this.#lines(first.inner, depth + 1);
      if (first.kind === "FIRED") return [[depth, ...this.sheet.rules[first.numbers[0]].slice(0, 2)], ...inner];
      if (first.kind === "CALLED") return inner.length ? [[depth, this.#call(first), ""], ...inner] : [];
      const words = first.kind === "MOVED" ? this.#moves(run) : this.#effect(first);
      return words ? [[depth, "", words]] : [];
    });
  }

  // With its number, as the table has it, where several of a name have fields.
  #name(thing) {
    const { position, seat } = this;
    const pile = position.pileOf(thing);
    const isNumbered = pile && position.sees(seat, pile) && position.fields(thing).length;
    return isNumbered ? position.labels(pile, seat).get(thing) : position.name(thing);
  }

  #owner(thing) {
    return this.you !== null && thing === this.you + this.position.layout.firstSeat ? "your " : `${this.#name(thing)}'s `;
  }

  #value(kind, bits, unseen) {
    if (kind !== "thing" || !bits) return this.position.told(kind, bits);
    return unseen.has(Number(bits)) ? this.sheet.words.hidden : this.#name(Number(bits));
  }

  #call({ numbers, given, unseen }) {
    const [name, kinds, isColumn] = this.sheet.routines[numbers[0]];
    const told = given.slice(0, kinds.length).map((bits, at) => valueWords(this.#value(kinds[at], bits, unseen)));
    const owner = isColumn && told.length ? `${told.shift()}'s ` : "";
    return `${owner}${name}(${told.join(", ")})`;
  }

  #moves(moves) {
    const seen = new Map();
    for (const { numbers } of moves.filter(({ unseen }) => !unseen.size)) {
      const name = this.position.name(numbers[0]);
      seen.set(name, (seen.get(name) ?? 0) + 1);
    }
    const names = [...seen].map(([name, copies]) => (copies === 1 ? name : `${name} ×${grouped(copies)}`));
    const hidden = moves.filter(({ unseen }) => unseen.size).length;
    if (hidden) names.push(`${grouped(hidden)} hidden thing${hidden === 1 ? "" : "s"}`);
    const more = names.length > LISTED_THINGS ? ` and ${grouped(names.length - LISTED_THINGS)} more` : "";
    const things = names.slice(0, LISTED_THINGS).join(", ") + more;
    const [is, goes] = moves.length === 1 ? ["is", "goes"] : ["are", "go"];
    const [from, to] = moves[0].numbers.slice(1, 3).map((record) => this.position.piles.get(record));
    if (!to) return `${things} ${is} removed${from ? ` from ${this.pileWords(from)}` : ""}`;
    if (!from) return `${things} ${is} added to ${this.pileWords(to)}`;
    return `${things} ${goes} ${from === to ? "within" : `from ${this.pileWords(from)} to`} ${this.pileWords(to)}`;
  }

  #effect(happening) {
    const { position, sheet } = this;
    const [kind, [first, second]] = [happening.kind, happening.numbers];
    if (kind === "SET") return this.#change(happening);
    if (kind === "PASSED") return `${position.name(first)} is the player`;
    if (kind !== "ASKED") return `${this.pileWords(position.piles.get(first))} is ${kind.toLowerCase()}`;
    const choices = sheet.asks[first].map((action) => sheet.actions[action].name).join(" or ");
    return `${second ? position.name(second) : "the player"} is asked to choose: ${choices}`;
  }

  #change({ variable, owner, place, old, now, unseen }) {
    if (old === now) return "";
    const { label, kind, length } = this.sheet.variables[variable];
    const values = [old, now].map((bits) => this.#value(kind, bits, unseen));
    return `${owner ? this.#owner(owner) : ""}${label}${length ? `[${place}]` : ""} ${changeWords(...values)}`;
  }
}

// The words of `sheets/faults.py`, for the fault that the kernel has written into the state.
function faultWords(position, seed) {
  const { sheet } = position;
  const [fault, value, thing, turn] = ["FAULT", "FAULT_VALUE", "FAULT_THING", "TURN_COUNT"].map((name) => position.slot(name));
  const [cell, formulaOwner, text, rows] = sheet.sites[position.slot("FAULT_SITE")];
  const [where, owner] = (thing && rows[`row ${position.rowName(thing)}`]) || [cell, formulaOwner];
  const [problem, remedy] = sheet.faults[fault];
  const fillers = {
    value: () => position.words[position.slots.FAULT_VALUE],
    thing: () => `'${position.name(value)}'`,
    table: () => sheet.tables[value].name,
    pile: (pile = position.piles.get(value)) => (pile.seat === null ? "" : `seat ${pile.seat + 1}'s `) + pile.name,
  };
  const formula = text && fault !== sheet.botFault ? ` (${text})` : "";
  const filled = problem.replace(/{(\w+)}/, (_, name) => fillers[name]());
  return `${where}: On turn ${turn}${turn ? "" : " (the start)"} of seed ${seed}, ${owner}${formula} ${filled}. ${remedy}`;
}
