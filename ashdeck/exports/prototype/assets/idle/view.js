// Draws the idle game. While the clock runs, it waits a tick for the player every second.
// Its buttons are made once, since one that was replaced in the middle of a press would miss it.

function createView(game, shell) {
  const { state, values, exactState } = game.machine;
  const { generators, milestones } = game.data;
  const SPEEDS = [1, 4, 20];
  let [speed, stopClock, news, owed] = [0, null, "", 0];

  // Rounded down to three figures, as in Replay: 12.3M.
  function compact(amount) {
    if (amount < 10_000) return count(amount);
    const digits = String(amount);
    const [group, whole] = [Math.floor((digits.length - 1) / 3), ((digits.length - 1) % 3) + 1];
    return Number(`${digits.slice(0, whole)}.${digits.slice(whole, 3)}`) + ["K", "M", "B", "T", "Qa", "Qi"][group - 1];
  }

  function stop() {
    stopClock?.();
    stopClock = null;
  }

  function toggleClock() {
    if (stopClock) stop();
    else stopClock = everyFrame(passTime);
    shell.redraw();
  }

  function passTime(seconds) {
    owed += seconds * SPEEDS[speed];
    const last = shell.actions.length + Math.floor(owed);
    if (owed >= 1) take("wait", () => game.result === null && shell.actions.length < last, true);
    owed %= 1;
  }

  // Repeats an action while `goesOn`, and tells what happened meanwhile.
  function take(action, goesOn, byClock = false) {
    const before = { ...exactState };
    while (goesOn(before)) shell.step(action);
    const offline = exactState.offline_gold - before.offline_gold;
    const told = [
      exactState.reached > before.reached && `Milestone: ${milestones[state.reached - 1]}`,
      offline > 0 && `While you were away: +${compact(offline)}`,
      exactState.bonuses > before.bonuses && `Bonus on tick ${count(state.tick)}`,
    ];
    news = told.filter(Boolean).join(" · ") || news;
    shell.redraw({ byClock });
  }

  const once = (action) => () => {
    const steps = shell.actions.length;
    take(action, () => shell.actions.length === steps && game.legal().includes(action));
  };
  const most = (action) => () => take(action, ({ tick }) => exactState.tick === tick && game.legal().includes(action));

  function offer(name, action, key, isRepeated) {
    const detail = label("muted", "");
    const marks = { "data-action": action, "data-key": key, [isRepeated ? "data-repeat" : "data-once"]: true };
    const buy = element("button", { class: "buy", ...marks, click: once(action) });
    const all = isRepeated && element("button", { "aria-label": `Buy all that you can of ${name}`, click: most(action) }, "Max");
    const row = box("offer", box("about", label("name", name), detail), buy, all);
    return {
      row,
      show(legal, about, price, saved) {
        detail.textContent = about;
        buy.textContent = price;
        buy.style.setProperty("--saved", `${100 * Math.min(saved, 1)}%`);
        buy.disabled = !legal.includes(action);
        if (all) all.disabled = buy.disabled;
      },
    };
  }

  const offers = generators.map((name, index) => offer(name, `buy ${index}`, digitKey(index), true));
  const prestige = offer("Prestige", "prestige", "R", false);
  const shop = box("shop", offers.map(({ row }) => row), values.prestige_permille > 0 && prestige.row);
  const clock = element("button", { id: "clock", class: "main", "data-key": "P", click: toggleClock });
  const wait = element("button", { class: "main quiet speed", "data-action": "wait", "data-key": "W", "data-repeat": true, click: once("wait") }, "+1 tick");
  const changeSpeed = () => {
    speed = (speed + 1) % SPEEDS.length;
    shell.redraw();
  };
  const faster = element("button", { id: "speed", class: "main quiet speed", "data-key": "F", "data-repeat": true, click: changeSpeed });

  function drawOffers() {
    const legal = game.legal();
    offers.forEach((each, index) => {
      const about = `${count(state.levels[index])} × ${compact(values.generators_output[index])} a tick`;
      each.show(legal, about, `Buy ${compact(exactState.costs[index])}`, state.gold / state.costs[index]);
    });
    const gained = game.ask("points_on_offer") - state.points;
    const about = `${counted(state.points, "point")}. Start again, for +${values.prestige_permille / 10}% income a point`;
    prestige.show(legal, about, gained > 0 ? `+${compact(gained)} ${gained > 1 ? "points" : "point"}` : "Not yet", gained);
  }

  function draw({ isStart }) {
    if (isStart) [news, owed] = ["", 0];
    if (game.result !== null) stop();
    drawOffers();
    clock.textContent = stopClock ? "Pause" : state.tick ? "Run the clock" : "Start the clock";
    clock.classList.toggle("quiet", Boolean(stopClock));
    faster.textContent = `${SPEEDS[speed]}×`;
    faster.ariaLabel = `Speed: ${counted(SPEEDS[speed], "tick")} a second`;
    const { thresholds, goal } = game.machine.exactValues;
    const next = Math.min(state.reached, milestones.length - 1);
    const leaves = values.away_ticks && state.tick + state.session_left < values.ticks;
    return {
      progress: `Tick ${count(state.tick)} of ${count(values.ticks)}`,
      summary: `${compact(exactState.earned)} of ${compact(goal)} gold earned in ${counted(state.tick, "tick")}`,
      buttons: [clock, stopClock ? faster : wait],
      parts: [
        box(
          "panel",
          box("purse", element("strong", {}, `${compact(exactState.gold)} gold`), label("", `+${compact(exactState.income)} a tick`)),
          gauge(`${next + 1} of ${milestones.length}: ${milestones[next]}`, exactState.earned, thresholds[next], { colour: "yellow", write: compact }),
          gauge("Ticks left", values.ticks - state.tick, values.ticks, { colour: "blue" }),
          label("muted", leaves ? `${counted(state.session_left, "tick")} more, then you are away for ${count(values.away_ticks)}` : "You stay to the end"),
        ),
        box("prompt news", news),
        box("spacer"),
        shop,
      ],
    };
  }

  // Waiting is not a choice to take back, unless there has been no other.
  const undoPoint = () => Math.max(0, shell.actions.findLastIndex((action) => action !== "wait"));
  return { draw, stop, undoPoint };
}
