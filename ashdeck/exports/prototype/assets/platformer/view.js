// Runs the platformer in real time: one action a frame, at the game's own frame rate.

function createView(game, shell) {
  const { state, values } = game.machine;
  const { scale, cell } = game.data; // picture units, for one of the game's and for a cell
  const END_PAUSE_MS = 500; // or a late press would dismiss the ending
  const LEAST_CELLS = { across: 12, up: 8 };
  const goal = values.platforms_rows;
  const [floor, ceiling] = [-values.floor * scale, -(Math.max(...values.top) + values.apex) * scale - cell];
  let stopClock, endTimer, isPressed, owed, last, cameraY, trailPoints;

  const place = () => ({ x: state.x * scale, y: -state.y * scale });
  const runner = sprite("runner");
  const glow = sprite("glow");
  const trail = figure("polyline", { class: "trail" });
  const picture = figure("svg", { role: "img", "aria-label": "The level" }, sprite("level"), trail, glow, runner);
  const prompt = box("prompt");
  const pointerdown = (event) => event.button || press();
  const stage = element("div", { class: "stage", pointerdown }, picture, prompt);
  const jump = element("button", { id: "jump", class: "main", "data-repeat": true, pointerdown, click: (event) => event.detail || press() });

  function press() {
    if (game.result !== null) return;
    if (stopClock) return void (isPressed = true);
    [stopClock, isPressed, owed] = [everyFrame(advance), false, 0];
    shell.redraw();
  }

  function advance(seconds) {
    const [reached, second] = [state.furthest, Math.floor(state.frame / values.frame_rate)];
    for (owed += seconds * values.frame_rate; owed >= 1 && game.result === null; owed--) {
      last = place();
      shell.step(isPressed ? "jump" : "run");
      isPressed = false;
      trailPoints.push(`${last.x},${last.y}`);
    }
    if (game.result !== null) {
      stop();
      endTimer = setTimeout(() => shell.pause(), END_PAUSE_MS);
    }
    const isNews = state.furthest > reached || Math.floor(state.frame / values.frame_rate) > second;
    if (isNews || game.result !== null) shell.redraw({ byClock: true });
    else paint(seconds);
  }

  function stop() {
    stopClock?.();
    clearTimeout(endTimer);
    stopClock = endTimer = null;
  }

  // Between two of the game's frames the runner is drawn part of the way, so that it never stutters.
  function paint(seconds = 0) {
    const now = place();
    const [x, y] = ["x", "y"].map((axis) => (stopClock ? last[axis] + (now[axis] - last[axis]) * owed : now[axis]));
    const shape = (stage.clientWidth || 1) / (stage.clientHeight || 1);
    const height = Math.max(LEAST_CELLS.up, LEAST_CELLS.across / shape) * cell;
    const lowest = floor - height;
    const wanted = lowest <= ceiling ? lowest : Math.min(lowest, y - height / 2);
    cameraY = stopClock && lowest > ceiling ? cameraY + (wanted - cameraY) * Math.min(1, 6 * seconds) : wanted;
    const shake = stopClock && !prefersStill() ? game.ask("shake_offset") * scale : 0;
    const left = Math.max(-cell, x - (height * shape) / 5) + shake;
    // A level that is low for the screen is lifted off its lower edge.
    const lift = Math.max(0, ceiling - lowest) / 2;
    picture.setAttribute("viewBox", `${left} ${cameraY + lift} ${height * shape} ${height}`);
    for (const part of [runner, glow]) part.setAttribute("transform", `translate(${x} ${y})`);
    runner.setAttribute("href", state.knock || game.result === "loss" ? "#hurt-runner" : "#runner");
    glow.setAttribute("opacity", state.shake / Math.max(values.shake_frames, 1));
    trail.setAttribute("points", trailPoints.slice(-240).join(" "));
  }

  function draw({ isStart }) {
    if (isStart) trailPoints = [];
    if (!stopClock) last = place();
    paint();
    const verb = state.frame ? "go on" : "start running";
    prompt.textContent = stopClock || game.result ? "" : `Tap or press Space to ${verb}`;
    jump.textContent = stopClock || game.result ? "Jump" : state.frame ? "Go on" : "Start";
    const seconds = (frames) => frames / values.frame_rate;
    return {
      wide: true,
      isBusy: Boolean(endTimer),
      progress: `${count(Math.ceil(seconds(values.frame_limit - state.frame)))} s left`,
      summary: `${state.furthest} of ${counted(goal, "platform")} · ${counted(state.jumps, "jump")} · ${seconds(state.frame).toFixed(2)} s`,
      buttons: [jump],
      parts: [box("panel", gauge("Platforms", state.furthest, goal, { colour: "green" })), stage],
    };
  }

  function key(event) {
    if (event.target.closest("section")) return false;
    if (["p", "Escape"].includes(event.key)) shell.pause();
    if (![" ", "ArrowUp", "w"].includes(event.key)) return false;
    if (event.repeat) return true;
    if (event.target.matches("nav button")) event.target.blur();
    if (game.result === null) press();
    else byId("again")?.click();
    return true;
  }

  // To a moment before the last jump, so that there is time to make it again.
  function undoPoint() {
    const jumped = shell.actions.lastIndexOf("jump");
    return Math.max(0, jumped - Math.ceil(values.frame_rate / 2));
  }

  new ResizeObserver(() => paint()).observe(stage);
  onblur = () => stopClock && shell.pause();
  return { draw, stop, key, undoPoint };
}
