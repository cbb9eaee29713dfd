// A move is made one tap at a time: a card, then its target. Each legal move is a list of taps, and
// what has been tapped so far narrows them down. A tap is a thing, a place, a column or a number.

const MOST_PLACES = 400;

class Choosing {
  picked = [];
  action = undefined; // only once a tap has named it

  constructor(game) {
    const { looks } = game.setup.data;
    this.source = game.moves;
    const isOpen = game.result === null && game.personActs;
    this.moves = [...(isOpen ? game.moves.values() : [])].map((move) => ({ ...move, taps: Choosing.#taps(move, game, looks) }));
    this.#narrow();
  }

  // The move, once only one is left.
  pick(tap, action) {
    this.picked.push(tap);
    this.action ??= action;
    this.#narrow();
    return this.left.length === 1 ? this.left[0] : null;
  }

  back() {
    this.picked.pop();
    if (!this.picked.length) this.action = undefined;
    this.#narrow();
  }

  isPicked(key) {
    return this.picked.some((tap) => tap.key === key);
  }

  #narrow() {
    const { picked, action } = this;
    const fits = (move) => (action ?? move.action) === move.action && picked.every(({ key }, at) => move.taps[at]?.key === key);
    this.left = this.moves.filter(fits);
    this.whole = this.left.filter((move) => move.taps.length === picked.length);
    // By key: each tap that may come next, with the actions that it can lead to.
    this.next = new Map();
    for (const move of this.left.filter(({ taps }) => taps.length > picked.length)) {
      const tap = move.taps[picked.length];
      if (!this.next.has(tap.key)) this.next.set(tap.key, { ...tap, actions: new Map() });
      this.next.get(tap.key).actions.set(move.action, tap.argument);
    }
  }

  static #taps({ action, given, words }, game, looks) {
    const taps = [];
    for (let argument = 0; argument < given.length; argument++) {
      const [part, text] = [given[argument], words[argument + 1]];
      const cell = looks.actions[action].cells.find(({ first }) => first === argument);
      const place = cell?.factors.reduce((sum, factor, at) => sum + factor * Number(given[argument + at]), cell.offset);
      const { length, isOfSeats } = game.sheet.variables[cell?.variable] ?? {};
      const room = cell?.isColumn ? looks.boards[cell.variable].width : length;
      if (typeof part === "number") taps.push({ key: `thing:${part}`, thing: part, text, argument });
      else if (!(place >= 0 && place < room && length <= MOST_PLACES)) taps.push({ key: `number:${part}`, number: part, text, argument });
      else {
        const key = `${cell.isColumn ? "column" : "place"}:${cell.variable}:${isOfSeats ? game.seat : null}:${place}`;
        taps.push({ key, text: words.slice(argument + 1, argument + 1 + cell.factors.length).join(", "), argument });
        argument += cell.factors.length - 1;
      }
    }
    return taps;
  }
}
