// Plays match-3: a gem is swiped, or two are tapped in turn, or it is picked up and moved by key.
// A swap is made at once. What follows on the screen is the kernel's cascade, watched on a copy.

function createView(game, shell) {
  const { machine, data } = game;
  const { state, values } = machine;
  const { width, height } = values;
  const STAGE_MS = { swap: 130, clear: 240, fall: 240, fade: 240 };
  const SWIPE_CELLS = 0.35;
  const board = createBoard(data, width, height);
  const spoken = element("div", { class: "spoken", "aria-live": "polite" });
  let [position, stages, timer, chosen, cursor, news] = [null, [], null, null, 0, ""];

  const snapshot = () => ({ cells: cellsOf(machine, data), score: state.score, left: state.goal_left, grown: state.grown });

  function neighbour(index, [across, down]) {
    const [column, row] = [(index % width) + across, Math.floor(index / width) + down];
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }

  function swapCode(one, other) {
    const [first, second] = [one.bit, other.bit].sort((a, b) => a - b);
    const reaches = values.swap_reach;
    return values.swap_cell.findIndex((bit, code) => code && bit === first && bit + reaches[code] === second);
  }

  function stagesOf(code, one, other) {
    const moved = (from, to) => ({ ...from, row: to.row, column: to.column, jelly: to.jelly });
    const cells = position.cells.map((cell) => (cell === one ? moved(other, one) : cell === other ? moved(one, other) : cell));
    const found = [{ kind: "swap", pair: [one, other], position: { ...position, cells } }];
    for (let next; (next = game.onCopy(() => game.ask("watch", code, found.length) && snapshot())); ) {
      found.push({ kind: found.length % 2 ? "clear" : "fall", position: next });
    }
    return found;
  }

  function swap(from, to) {
    const [one, other] = [position.cells[from], position.cells[to]];
    const code = swapCode(one, other);
    chosen = null;
    if (game.legal().includes(data.actions[code])) {
      stages = prefersStill() ? [] : stagesOf(code, one, other);
      return shell.act(data.actions[code]);
    }
    const isFixed = (cell) => cell.lock || cell.piece > data.codes.ITEM;
    news = isFixed(one) || isFixed(other) ? "That one cannot move" : "That swap lines up nothing";
    shell.redraw();
    if (!prefersStill() && !isFixed(one) && !isFixed(other)) {
      board.nudge(one, other);
      board.nudge(other, one);
    }
  }

  function tap(index) {
    const isBeside = chosen !== null && [...ARROW_KEYS.values()].some((way) => neighbour(chosen, way) === index);
    if (isBeside) return swap(chosen, index);
    chosen = chosen === index || position.cells[index].piece === data.codes.HOLE ? null : index;
    mark();
  }

  // A touch during a cascade skips the rest of it, and no more, since the board was not yet in sight.
  board.picture.onpointerdown = (down) => {
    if (timer) return shell.pause();
    if (game.result !== null || down.button) return;
    const start = board.placeAt(down);
    const index = Math.min(height - 1, Math.floor(start.row)) * width + Math.min(width - 1, Math.floor(start.column));
    const { picture } = board;
    const release = () => (picture.onpointermove = picture.onpointerup = picture.onpointercancel = null);
    cursor = index;
    picture.setPointerCapture(down.pointerId);
    picture.onpointercancel = release;
    picture.onpointerup = () => (release(), tap(index));
    picture.onpointermove = (event) => {
      const now = board.placeAt(event);
      const [across, downward] = [now.column - start.column, now.row - start.row];
      if (Math.max(Math.abs(across), Math.abs(downward)) < SWIPE_CELLS) return;
      release();
      const to = neighbour(index, Math.abs(across) > Math.abs(downward) ? [Math.sign(across), 0] : [0, Math.sign(downward)]);
      if (to !== null) swap(index, to);
    };
  };

  function key(event) {
    const [way, isOnBoard] = [ARROW_KEYS.get(event.key), event.target === board.picture];
    const picksUp = isOnBoard && [" ", "Enter"].includes(event.key);
    if (game.result !== null || event.target.closest("section") || !(way || picksUp)) return false;
    board.picture.focus({ preventScroll: true });
    if (timer) shell.pause();
    const [from, to] = [cursor, way && neighbour(cursor, way)];
    if (picksUp) chosen = chosen === cursor ? null : cursor;
    else if (isOnBoard && to !== null) {
      cursor = to;
      if (chosen === from || event.shiftKey) swap(from, to);
    }
    mark();
    const cell = position.cells[cursor];
    spoken.textContent = `Row ${cell.row + 1}, column ${cell.column + 1}: ${board.words(cell)}${chosen === null ? "" : ", picked up"}`;
    return true;
  }

  // Where nothing moves, outlines show which cells the last move hit.
  function mark() {
    const { cells } = position;
    const hit = prefersStill() ? cells.filter((cell) => cell.isHit).map((cell) => [cell, "hit"]) : [];
    board.mark([...hit, [cells[cursor], "cursor"], ...(chosen === null ? [] : [[cells[chosen], "chosen"]])]);
  }

  function showNextStage() {
    const [stage, before] = [stages.shift(), position];
    position = stage?.position ?? snapshot();
    board.draw(position.cells);
    timer = stage && setTimeout(() => (showNextStage(), shell.redraw()), STAGE_MS[stage.kind]);
    if (stage) board.animate(stage.kind, before.cells, position.cells, STAGE_MS[stage.kind], stage.pair);
  }

  function stop() {
    if (!timer) return;
    clearTimeout(timer);
    stages = [];
    showNextStage();
  }

  function goals() {
    const line = (names, name, done, need) =>
      box("goal", names.length > 0 && icon(names, data.side), gauge(done < need ? name : `✓ ${name}`, done, need, { colour: "green" }));
    const set = upTo(values.goals).map((goal) => {
      const { label: name, sprites } = data.goals[values.goal_kind[goal]];
      const need = values.goal_need[goal] + values.goal_grows[goal] * position.grown;
      return line(sprites, name.replace(" gems", ""), need - position.left[goal], need);
    });
    const moves = gauge("Moves left", values.move_count - state.move, values.move_count, { colour: "blue" });
    return box("panel goals", set.length ? set : line([], "Score", position.score, values.target_score), box("goal", moves));
  }

  function newsOf(before) {
    const told = [
      state.last_chain > 0 && `+${count(state.last_points)} for ${counted(state.last_cells, "gem")}`,
      state.last_chain > 1 && `cascade of ${state.last_chain}`,
      state.grown > before.grown && "it spread",
      state.reshuffles > before.reshuffles && "Reshuffled",
    ];
    return told.filter(Boolean).join(" · ");
  }

  function legendOf(cells) {
    const present = new Set(cells.flatMap((cell) => board.words(cell).replace(/\d/g, "1").split(", ")));
    if (values.specials) present.add("wrapped");
    const entries = data.legend.filter(([name]) => present.has(name));
    return entries.length > 0 && box("piles muted legend", entries.map(([name, text]) => element("span", {}, icon(name, data.side), text)));
  }

  let legend;
  function draw({ action, before, isStart }) {
    if (action || isStart) {
      [chosen, news] = [null, action ? newsOf(before) : ""];
      const hasChanged = action && (state.reshuffles > before.reshuffles || state.grown > before.grown);
      if (hasChanged && !prefersStill()) stages.push({ kind: "fade", position: snapshot() });
      showNextStage();
    }
    if (isStart) legend = legendOf(position.cells);
    mark();
    const isDead = !timer && game.legal().includes("wait");
    const advice = game.result ? "" : isDead ? "No swap is possible" : "Swipe a gem, or tap two";
    return {
      isBusy: Boolean(timer),
      progress: `Score ${count(position.score)}`,
      summary: `${count(state.score)} points in ${counted(state.move, "move")}`,
      buttons: [isDead && keyed("W", actionButton("Waste a move, and wait for a reshuffle", "wait", shell.act))],
      parts: [goals(), box("spacer"), box("prompt news", timer ? "" : (!isDead && news) || advice), board.picture, spoken, legend, box("spacer")],
    };
  }

  return { draw, stop, key };
}
