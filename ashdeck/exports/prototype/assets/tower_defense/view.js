// Plays tower defense. A wave is decided as it starts; what is watched is a copy that fights it again.

function createView(game, shell) {
  const { machine } = game;
  const { state, values } = machine;
  const { side, second, towers, enemies, waves } = game.data;
  const SPEEDS = [1, 3, 10];
  const SHOT_SECONDS = 0.08;
  const map = createMap(game.data, choose);
  let [chosen, speed, news] = [-1, 0, ""];
  let opening = null; // the state from which the last wave started
  let watched = null;

  const built = () => {
    const kinds = state.tower_kind;
    return state.tower_level.slice(0, values.slot_count).map((level, slot) => (level ? { kind: kinds[slot], level } : null));
  };

  function choose(slot) {
    if (watched || game.result !== null) return;
    chosen = slot === chosen ? -1 : slot;
    shell.redraw();
  }

  function startWave() {
    opening = machine.stateWords.slice();
    shell.act("wave");
  }

  function watch() {
    const arrays = {};
    const moment = (field, n) => Number((arrays[field] ??= machine.scratchArray("Frame", field))[n]);
    const [standing, copy] = [built(), opening.slice()];
    let ticks = 0;
    const fightUntil = (tick) =>
      game.onCopy(() => {
        machine.stateWords.set(copy);
        const goesOn = game.ask("watch", tick);
        copy.set(machine.stateWords);
        return { goesOn, wave: state.wave, gold: state.gold, lives: Math.max(0, values.start_lives - state.leak_damage) };
      });
    const advance = (seconds) => {
      const pace = second * SPEEDS[speed];
      const now = fightUntil(Math.max(1, Math.floor((ticks += seconds * pace))));
      if (!now.goesOn) return shell.pause();
      map.drawWave(machine.scratch.Frame.count, moment, standing, ticks - Math.max(seconds, SHOT_SECONDS) * pace);
      if (now.lives === watched.lives) return;
      watched.lives = now.lives;
      shell.redraw();
    };
    watched = { ...fightUntil(0), stop: everyFrame(advance) };
  }

  function stop() {
    watched?.stop();
    watched = null;
    map.clearWave();
  }

  function coming(wave) {
    const { size, kinds, counts } = waves[wave];
    const kindOf = (kind, n) => {
      const { name, sprites, traits } = enemies[kind];
      const text = `${counts ? `${count(counts[n])} ` : ""}${name}${traits.length ? ` (${traits.join(", ")})` : ""}`;
      return element("span", {}, icon(sprites, side), text);
    };
    const heading = `${watched ? "Now" : "Next"}${counts ? "" : `, ${count(size)} of`}:`;
    return box("coming", element("strong", {}, heading), kinds.map(kindOf));
  }

  function towerFace(kind, level, title, price) {
    const { sprites, words } = towers[kind].levels[level - 1];
    return [element("span", {}, icon(sprites, side), label("name", title), price), words];
  }

  function offer(action, kind, level, title, key, legal) {
    const price = count(values.price[kind][level - 1]);
    const point = (marked) => () => map.drawTowers(built(), chosen, marked);
    return element(
      "button",
      {
        class: "tower", "data-action": action, "data-key": key, "data-once": true, disabled: !legal.includes(action),
        click: () => shell.act(action), pointerenter: point(kind), pointerleave: point(), focus: point(kind),
      },
      towerFace(kind, level, title, element("b", { "aria-label": `${price} gold` }, price)),
    );
  }

  // The palette keeps its room while it is covered, so that the map stays where it is.
  function orders(tower) {
    const legal = watched ? [] : game.legal();
    const palette = towers.map(({ name }, kind) => offer(`build ${chosen} ${name}`, kind, 1, name, digitKey(kind), legal));
    if (!tower) return box("orders", box("palette", palette));
    const { kind, level } = tower;
    const { name, levels } = towers[kind];
    const next = level < levels.length
      ? offer(`upgrade ${chosen}`, kind, level + 1, "Upgrade", "G", legal)
      : box("tower muted", "At the highest level");
    return box("orders", box("palette covered", palette), box("", box("tower", towerFace(kind, level, `${name}, level ${level}`)), next));
  }

  const control = (id, key, click, text) =>
    element("button", { id, class: "main quiet", "data-key": key, "data-repeat": id === "speed", click }, text);
  const faster = control("speed", "F", () => ((speed = (speed + 1) % SPEEDS.length), shell.redraw()));
  const skip = control("skip", "S", () => shell.pause(), "Skip");
  const again = control("watch", "V", () => (watch(), shell.redraw()), "Watch it");

  function waveNews(before) {
    const [lost, leaks] = [before.lives - state.lives, state.leaks - before.leaks];
    const leaked = leaks ? `${count(leaks)} leaked (−${count(lost)} ${lost === 1 ? "life" : "lives"})` : "none leaked";
    return `${count(state.kills - before.kills)} killed, ${leaked}, +${count(state.earned - before.earned)} gold`;
  }

  function draw({ action, before, isStart }) {
    if (action || isStart) news = action === "wave" ? waveNews(before) : "";
    if (isStart || action === "wave") chosen = -1;
    if (isStart || (action && action !== "wave")) opening = null;
    if (action === "wave" && !prefersStill() && game.result !== "error") watch();
    const [standing, { lives, gold, wave }] = [built(), watched ?? state];
    map.drawTowers(standing, chosen);
    faster.textContent = `Speed ${SPEEDS[speed]}×`;
    const start = keyed("W", actionButton(`Start wave ${wave + 1}`, "wave", startWave));
    start.classList.toggle("quiet", !state.purchases);
    const advice = chosen < 0 ? news || "Tap a + to build, or a tower to upgrade" : standing[chosen] ? "" : "Choose a tower. Circles show their reach";
    const isOn = watched || game.result === null;
    return {
      wide: true,
      isBusy: Boolean(watched),
      progress: `Wave ${isOn ? wave + 1 : wave} of ${waves.length}`,
      summary: `${count(state.lives)} of ${count(values.start_lives)} lives left · ${count(state.kills)} killed`,
      buttons: watched ? [faster, skip] : [prefersStill() && opening && again, start],
      parts: [
        box(
          "panel status",
          gauge("Lives", lives, values.start_lives, { colour: "green" }),
          element("strong", {}, `${count(gold)} gold`),
          isOn && coming(wave),
        ),
        map.frame,
        box("prompt news", watched ? "" : advice),
        isOn && orders(standing[chosen]),
      ],
    };
  }

  return { draw, stop };
}
