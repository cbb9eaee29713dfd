// The keyboard, and the guard against double clicks, for every game.

const ARROW_KEYS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);

// The second click falls on whatever has taken the first one's place, so both targets count.
function dropSecondClicks() {
  const ONCE = ".main:not([data-repeat]), [data-once]";
  const [MOUSE_MS, TOUCH_MS, NEAR_PIXELS] = [500, 350, 24];
  let last = { time: -Infinity };
  let pointer = "mouse";
  addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);
  const judge = (event) => {
    if (!event.detail) return; // a key's
    const now = { time: event.timeStamp, x: event.screenX, y: event.screenY, isOnce: event.target.closest(ONCE) };
    // Not every phone counts taps.
    const isSecond = pointer === "mouse"
      ? event.detail > 1 && now.time - last.time < MOUSE_MS
      : now.time - last.time < TOUCH_MS && Math.hypot(now.x - last.x, now.y - last.y) < NEAR_PIXELS;
    if (isSecond && (now.isOnce || last.isOnce)) event.stopImmediatePropagation();
    else last = now;
  };
  addEventListener("click", judge, true);
}

function focusTowards([across, down]) {
  const centre = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const stops = [...document.querySelectorAll(":is(#table, #next) :is(button:enabled, [tabindex])")];
  if (!stops.includes(document.activeElement)) return stops[0]?.focus();
  const [x, y] = centre(document.activeElement);
  const distance = (node) => {
    const [toX, toY] = centre(node);
    const ahead = (toX - x) * across + (toY - y) * down;
    return ahead < 4 ? Infinity : ahead + 3 * Math.abs((toX - x) * down + (toY - y) * across);
  };
  const nearest = stops.reduce((best, node) => (distance(node) < distance(best) ? node : best));
  if (distance(nearest) < Infinity) nearest.focus();
}

// `viewKey` is asked first, and returns true for a key that it took.
function listenToKeys(viewKey) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (target.matches("input, select") || event.altKey) return;
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier && key !== "z") return;
    const own = [...document.querySelectorAll("[data-key]:enabled")].find(
      (button) => button.dataset.key.toLowerCase() === key.toLowerCase(),
    );
    if (hasModifier || key.toLowerCase() === "u") byId("undo").click();
    else if (viewKey(event)) event.stopPropagation();
    else if (ARROW_KEYS.has(key) && !target.closest("section")) focusTowards(ARROW_KEYS.get(key));
    else if (event.repeat && (own || key === "Enter")) {
      // A key that is held down ends one turn, not all of them.
      const held = own ?? target;
      if (held.matches("[data-repeat]")) held.click();
    } else if (own) own.click();
    else if ((key === "Enter" || key === " ") && target.matches("[role=button]")) {
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    } else return;
    event.preventDefault();
  });
}
