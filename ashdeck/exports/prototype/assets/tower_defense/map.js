// Draws the map from Replay's sprites: its slots, towers and ranges, and one moment of a wave.

function createMap({ side, scale, bounds, slots, towers, enemies }, choose) {
  const [LEAST_PIXELS, REACH_PIXELS, MOST_DRAWN] = [28, 44, 500];
  const [ranges, shots, walkers] = upTo(3).map(() => figure("g", {}));
  const square = (classes, half) => figure("rect", { class: classes, x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 });
  const sites = slots.map((_, slot) => figure("g", { class: "site", role: "button", tabindex: 0, "data-slot": slot }));
  const picture = figure("svg", { viewBox: bounds.join(" "), click }, sprite("roads"), ranges, sites, shots, walkers);
  const frame = box("map", picture);
  const closest = Math.min(...slots.flatMap((a, n) => slots.slice(n + 1).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
  const drawnEnemies = new Map();
  let zoom = 1;

  // A finger need only come near a slot.
  function click({ target, detail, clientX, clientY }) {
    if (!detail) return choose(sites.indexOf(target.closest(".site")));
    const toScreen = picture.getScreenCTM();
    const distances = slots.map(({ x, y }) => {
      const point = new DOMPoint(x, y).matrixTransform(toScreen);
      return Math.hypot(point.x - clientX, point.y - clientY);
    });
    const least = Math.min(...distances);
    choose(least <= Math.max(REACH_PIXELS, side * toScreen.a) ? distances.indexOf(least) : -1);
  }

  // On a small screen the figures grow, as far as the closest two slots allow.
  function fit() {
    const pixels = side * Math.min(frame.clientWidth / bounds[2], frame.clientHeight / bounds[3]);
    zoom = Math.max(1, Math.min(LEAST_PIXELS / pixels, closest / side, 1.8));
    sites.forEach((site, slot) => site.setAttribute("transform", `translate(${slots[slot].x} ${slots[slot].y}) scale(${zoom})`));
  }
  new ResizeObserver(fit).observe(frame);
  fit();

  // `built` holds each slot's kind and level, or null. `marked` is the kind that is pointed at.
  function drawTowers(built, chosen, marked) {
    const circle = (slot, kind, level, classes) => {
      const { x, y } = slots[slot];
      return figure("circle", { class: `range ${towers[kind].colour} ${classes}`, cx: x, cy: y, r: towers[kind].levels[level - 1].range });
    };
    const circles = built.map((tower, slot) => {
      if (slot !== chosen) return tower && circle(slot, tower.kind, tower.level, "");
      if (!tower) return towers.map((_, kind) => circle(slot, kind, 1, kind === marked ? "marked" : "offered"));
      const canRise = tower.level < towers[tower.kind].levels.length;
      return [circle(slot, tower.kind, tower.level, "marked"), canRise && circle(slot, tower.kind, tower.level + 1, "offered")];
    });
    setChildren(ranges, circles);
    built.forEach((tower, slot) => {
      const site = sites[slot];
      const held = tower ? `${towers[tower.kind].name}, level ${tower.level}` : "empty";
      site.setAttribute("aria-pressed", slot === chosen);
      if (site.getAttribute("aria-label") === `${slots[slot].name}: ${held}`) return;
      site.setAttribute("aria-label", `${slots[slot].name}: ${held}`);
      const parts = tower
        ? towers[tower.kind].levels[tower.level - 1].sprites.map((name) => sprite(name))
        : [square("pad", 0.35 * side), sprite("slot"), figure("text", { class: "plus", y: 9 }, "+")];
      site.replaceChildren(square("ring", 0.58 * side), ...parts);
    });
  }

  function newEnemy(kind) {
    const bar = figure("rect", { class: "health", x: -0.3 * side, y: -0.52 * side, height: 0.1 * side });
    const [slowed, burning] = [sprite("slowed"), sprite("burning")];
    const node = walkers.appendChild(figure("g", {}, enemies[kind].sprites.map((name) => sprite(name)), bar, slowed, burning));
    return { node, bar, slowed, burning };
  }

  // `moment(field, n)` reads the kernel's Frame. Shots from tick `since` on are drawn.
  function drawWave(living, moment, built, since) {
    const gone = new Set(drawnEnemies.keys());
    for (const n of upTo(Math.min(living, MOST_DRAWN))) {
      const serial = moment("serial", n);
      if (!gone.delete(serial)) drawnEnemies.set(serial, newEnemy(moment("kind", n)));
      const { node, bar, slowed, burning } = drawnEnemies.get(serial);
      const health = moment("hp", n) / moment("full_hp", n);
      node.setAttribute("transform", `translate(${moment("x", n) * scale} ${moment("y", n) * scale}) scale(${0.85 * zoom})`);
      bar.setAttribute("width", health < 1 ? 0.6 * side * health : 0);
      slowed.setAttribute("opacity", moment("is_slowed", n));
      burning.setAttribute("opacity", moment("is_burning", n));
    }
    for (const serial of gone) {
      drawnEnemies.get(serial).node.remove();
      drawnEnemies.delete(serial);
    }
    const lines = built.map((tower, slot) => {
      if (!tower || moment("shot_tick", slot) < Math.max(0, since)) return null;
      const [{ x, y }, to] = [slots[slot], (axis) => moment(`shot_${axis}`, slot) * scale];
      return figure("line", { class: `shot ${towers[tower.kind].colour}`, x1: x, y1: y, x2: to("x"), y2: to("y") });
    });
    setChildren(shots, lines);
  }

  return { frame, drawTowers, drawWave, clearWave: () => drawWave(0, null, []) };
}
