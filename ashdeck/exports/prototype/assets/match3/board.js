// Draws a match-3 board from Replay's sprites, and moves its pieces from one position to the next.

function createBoard({ side, codes: CODE, colours, pieceSprites }, width, height) {
  const [floor, pieces, marks] = ["floor", "pieces", "marks"].map((name) => figure("g", { class: name }));
  const picture = figure("svg", {
    id: "board", tabindex: 0, role: "application", "aria-label": "The board. Arrows move, and Space picks up a gem.",
    viewBox: `${-side / 2} ${-side / 2} ${width * side} ${height * side}`,
    style: `--shape:${width / height};--widest:${width * 72}px`,
  }, floor, pieces, marks);
  let drawn = [];

  const at = (cell, ...children) =>
    figure("g", { transform: `translate(${cell.column * side} ${cell.row * side})` }, children);
  const square = (classes) =>
    figure("rect", { class: classes, x: 2 - side / 2, y: 2 - side / 2, width: side - 4, height: side - 4, rx: 6 });
  const groundOf = (cell) => (cell.piece === CODE.HOLE ? [] : ["cell", cell.jelly && `jelly ${cell.jelly}`].filter(Boolean));
  const pieceOf = (cell) =>
    [colours[cell.colour - 1], cell.hits ? `crate ${cell.hits}` : pieceSprites[cell.piece], cell.lock && "lock"].filter(Boolean);
  const sprites = (names) => names.map((name) => sprite(name));
  const isAlike = (one, other) => pieceOf(one).join() === pieceOf(other).join();
  const indexOf = (cell) => cell.row * width + cell.column;
  const shift = (from, to) => ({ transform: `translate(${(from.column - to.column) * side}px, ${(from.row - to.row) * side}px)` });
  const STILL = { transform: "none" };

  function draw(cells) {
    drawn = cells.map((cell) => figure("g", {}, sprites(pieceOf(cell))));
    floor.replaceChildren(...cells.map((cell) => at(cell, sprites(groundOf(cell)))));
    pieces.replaceChildren(...cells.map((cell, index) => at(cell, drawn[index])));
  }

  // Each of these draws `after`, and lets it come about in `ms`.
  const changes = {
    swap(before, after, ms, [one, other]) {
      drawn[indexOf(one)].animate([shift(other, one), STILL], ms);
      drawn[indexOf(other)].animate([shift(one, other), STILL], ms);
    },
    clear(before, after, ms) {
      for (const cell of after.filter((each) => each.isHit)) {
        floor.appendChild(at(cell, square("flash"))).firstChild.animate({ opacity: [0.7, 0] }, ms);
      }
      changes.fade(before, after, ms);
    },
    fade(before, after, ms) {
      after.forEach((cell, index) => {
        if (isAlike(cell, before[index])) return;
        const gone = figure("g", { opacity: 0 }, sprites(pieceOf(before[index])));
        pieces.append(at(cell, gone));
        gone.animate({ opacity: [1, 0], transform: ["none", "scale(0.2)"] }, ms);
        drawn[index].animate({ opacity: [0, 1], transform: ["scale(1.4)", "none"] }, ms);
      });
    },
    // The kernel gives only the outcome, so each piece is shown coming from the likeliest place.
    fall(before, after, ms) {
      const isLoose = (cell) => cell.piece <= CODE.ITEM && !cell.lock;
      for (const column of upTo(width)) {
        const upwards = (cells) => cells.filter((cell) => cell.column === column && isLoose(cell)).reverse();
        const sources = upwards(before);
        let above = 0;
        for (const cell of upwards(after)) {
          const found = sources.findIndex((source) => source.row <= cell.row && isAlike(source, cell));
          const between = (source) => after.filter((each) => each.column === column && each.row > source.row && each.row < cell.row);
          const isBlocked = (source) => between(source).some((each) => !isLoose(each) && each.piece < CODE.HOLE);
          let source = found < 0 ? { column, row: -++above } : sources[found];
          const slides = isBlocked(source);
          if (slides) source = { column, row: cell.row - 1 };
          else sources.splice(0, found + 1);
          const frames = [{ ...shift(source, cell), opacity: slides ? 0 : 1 }, STILL];
          if (source.row !== cell.row) drawn[indexOf(cell)].animate(frames, { duration: ms, easing: "ease-in" });
        }
      }
    },
  };

  return {
    picture,
    words: (cell) => [...pieceOf(cell), ...groundOf(cell).slice(1)].join(", ") || "empty",
    draw,
    animate: (kind, ...given) => changes[kind](...given),
    nudge: (from, to) => drawn[indexOf(from)].animate([STILL, shift(to, from), STILL], 260),
    mark: (marked) => marks.replaceChildren(...marked.map(([cell, classes]) => at(cell, square(classes)))),
    placeAt({ clientX, clientY }) {
      const { x, y, width: pixels } = picture.getBoundingClientRect();
      return { column: ((clientX - x) * width) / pixels, row: ((clientY - y) * width) / pixels };
    },
  };
}
