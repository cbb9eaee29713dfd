// Builds elements. Text only ever becomes a text node, so no name is read as markup.

const byId = (id) => document.getElementById(id);
const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat(2).filter(Boolean));
  return made;
}

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const figure = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("sprites").namespaceURI, tag), attributes, children);
const box = (classes, ...children) => element("div", { class: classes }, ...children);
const label = (classes, text) => element("span", { class: classes }, text);
const count = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${count(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;

// One of the pictures that Replay draws too. Each is made around the point 0, 0.
const sprite = (name, attributes = {}) => figure("use", { href: `#${name.replaceAll(" ", "-")}`, ...attributes });
const icon = (names, side, classes = "icon") =>
  figure("svg", { class: classes, viewBox: `${-side / 2} ${-side / 2} ${side} ${side}`, "aria-hidden": "true" },
    [names].flat().map((name) => sprite(name)));

// A bar that slides from its value before the last action, and says by how much it moved.
function gauge(name, value, full, { before = value, colour, shows = true, write = count }) {
  const share = (amount) => `${full ? Math.min(100, (100 * Number(amount)) / Number(full)) : 100}%`;
  const change = Number(value) - Number(before);
  const moved = `${change > 0 ? "+" : "−"}${count(Math.abs(change))}`;
  return box(
    `gauge ${colour}`,
    box(
      "row",
      label("name", name),
      shows && change !== 0 && label("moved", moved),
      label("amount", `${write(value)} / ${write(full)}`),
    ),
    box("track", element("div", { style: `--from:${share(before)};width:${share(value)}` })),
  );
}

function actionButton(text, action, act, disabled = false) {
  const attributes = { class: "main", "data-action": action, disabled, click: () => act(action) };
  return element("button", attributes, text);
}

// Gives a button a key of its own.
const keyed = (key, button) => filled(button, { "data-key": key }, []);
const digitKey = (index) => (index < 10 ? String((index + 1) % 10) : null);

// Leaves in place the children that stay, so that a press in progress is not lost.
function setChildren(parent, wanted) {
  const nodes = wanted.flat().filter(Boolean);
  for (const child of [...parent.childNodes]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, at) => node === parent.childNodes[at] || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

// A word that is too long for its place shrinks, and at last is cut short. It is never broken.
function fitNames(parent) {
  const SMALLEST = 10;
  const tooLong = [...parent.querySelectorAll(".title, .name, h1")].filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of tooLong) {
    const size = (parseFloat(getComputedStyle(name).fontSize) * (name.clientWidth - 2)) / name.scrollWidth;
    name.style.fontSize = `${Math.max(SMALLEST, Math.floor(size))}px`;
    name.title = name.textContent;
  }
}

// Calls `frame` with the seconds since its last call, until it returns false or is stopped.
// A stall counts as a short time, so that no game runs on unseen.
function everyFrame(frame) {
  const LONGEST = 0.1;
  let last, request, isStopped;
  const tick = (now) => {
    const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST);
    last = now;
    if (frame(seconds) !== false && !isStopped) request = requestAnimationFrame(tick);
  };
  request = requestAnimationFrame(tick);
  return () => {
    isStopped = true;
    cancelAnimationFrame(request);
  };
}
