// Draws what the server has not answered yet over the picture that it last sent.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS_HINT = "Keys: arrows move, Space clicks, and Shift with arrows drags.";
const FIRST_RETRY_MS = 4000;

export default function ({ parentElement, data, setTriggerValue }) {
  const part = (name) => parentElement.querySelector(`.painter-${name}`);
  const [canvas, tools, marks] = ["canvas", "tools", "marks"].map(part);
  // This function runs again whenever the picture changes, so what must last is on the element.
  const own = (canvas.state ??= {
    name: Math.random().toString(36).slice(2),
    count: 0,
    unanswered: [],
    stroke: null,
    cursor: null,
    tool: sessionStorage.getItem(`painter:${data.name}`) ?? data.first_tool,
  });
  const toolOf = (id) => data.tools.find((tool) => tool.id === id);
  const pixels = (point) => point.map((at, axis) => data.origin[axis] + at * data.scale);
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const snapped = (point) =>
    point.map((at, axis) => Math.min(Math.max(Math.round(at / data.step) * data.step, 0), data.last[axis]));

  function gripAt(point) {
    const near = data.grips.filter((grip) => distance(grip.at, point) <= data.grip_radius);
    return near.sort((a, b) => distance(a.at, point) - distance(b.at, point))[0];
  }

  function range(point) {
    const [x, y] = pixels(point);
    const circle = `cx="${x}" cy="${y}" r="${data.range * data.scale}"`;
    const covered = data.lines.map(
      (line) => `<polyline class="painter-mark covered" points="${line.map(pixels).join(" ")}"/>`,
    );
    return `<clipPath id="painter-range"><circle ${circle}/></clipPath>
      <g clip-path="url(#painter-range)">${covered.join("")}</g>
      <circle class="painter-mark range" ${circle}/>`;
  }

  function stamp(tool, point, side) {
    const [x, y] = pixels(point).map((at) => at - side / 2);
    const scale = side / Number(/width="([\d.]+)"/.exec(tool.icon)[1]);
    return `<g transform="translate(${x} ${y}) scale(${scale})" opacity="0.85">${tool.icon}</g>`;
  }

  function preview({ tool: id, points }) {
    const tool = toolOf(id) ?? data.tools[0];
    if (data.is_grid) return points.map((point) => stamp(tool, point, data.scale)).join("");
    const [first, last] = [points[0], points.at(-1)];
    const ends = tool.end ? [tool.end] : (gripAt(first)?.ends ?? [first]);
    const links = ends.map((end) => `M${pixels(end)}L${pixels(last)}`).join("");
    return `<path class="painter-mark loose" d="${links}"/>${stamp(tool, last, 24)}`;
  }

  function cursorMark() {
    const held = gripAt(own.stroke?.points[0] ?? own.cursor);
    const point = held && !own.stroke ? held.at : own.cursor;
    const [x, y] = pixels(point);
    const side = data.is_grid ? data.scale - 2 : held ? 26 : 10;
    const hasRange = held ? held.has_range : toolOf(own.tool).has_range;
    const box = `x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}" rx="6"`;
    return `${hasRange ? range(point) : ""}<rect class="painter-mark" ${box}/>`;
  }

  function draw() {
    const strokes = [...own.unanswered, ...(own.stroke ? [own.stroke] : [])];
    marks.innerHTML = strokes.map(preview).join("") + (own.cursor ? cursorMark() : "");
    canvas.ariaBusy = String(own.unanswered.length > 0);
    const [x, y] = own.cursor ?? [];
    const here = own.cursor && (data.words[y]?.[x] ?? gripAt(own.cursor)?.words ?? `${x}, ${y}`);
    const told = here ?? KEYS_HINT;
    if (part("status").textContent !== told) part("status").textContent = told;
  }

  function send(wait = FIRST_RETRY_MS) {
    clearTimeout(own.retry);
    if (!own.unanswered.length || !canvas.isConnected) return;
    setTriggerValue("strokes", { painter: own.name, strokes: own.unanswered });
    own.retry = setTimeout(() => send(2 * wait), wait);
  }

  function begin() {
    own.stroke = { tool: own.tool, points: [own.cursor] };
  }

  function moveTo(point) {
    own.cursor = snapped(point);
    if (!own.stroke) return;
    const { points } = own.stroke;
    const [from, to] = [points.at(-1), own.cursor];
    if (!data.is_grid) return points.splice(1, 1, to);
    // A quick hand skips cells between two events.
    const steps = Math.max(...to.map((at, axis) => Math.abs(at - from[axis])));
    for (let step = 1; step <= steps; step++) {
      points.push(snapped(from.map((at, axis) => at + ((to[axis] - at) * step) / steps)));
    }
  }

  function finish() {
    if (!own.stroke) return;
    own.unanswered = [...own.unanswered, { id: ++own.count, ...own.stroke }];
    own.stroke = null;
    send();
  }

  function pointAt(event) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const offsets = [event.clientX - left, event.clientY - top];
    return offsets.map((at, axis) => ((at * data.size[0]) / width - data.origin[axis]) / data.scale);
  }

  function onKey(press) {
    const step = STEPS[press.key];
    const isClick = press.key === " " || press.key === "Enter";
    if (press.key === "Escape") own.stroke = null;
    if (!(step || isClick) || press.ctrlKey || press.metaKey || press.altKey) return;
    press.preventDefault();
    own.cursor ??= own.left ?? [0, 0];
    if (!own.stroke && (isClick ? !press.repeat : press.shiftKey)) begin();
    if (isClick) finish();
    else moveTo(own.cursor.map((at, axis) => at + step[axis] * data.step));
  }

  const handlers = {
    onpointerdown(event) {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      const point = pointAt(event);
      const isOutside = point.some((at, axis) => at < -0.5 || at > data.last[axis] + 0.5);
      finish();
      moveTo(point);
      if (!isOutside) begin();
    },
    onpointermove: (event) => event.isPrimary && moveTo(pointAt(event)),
    onpointerup: (event) => event.isPrimary && finish(),
    onpointercancel: () => (own.stroke = null),
    onpointerleave() {
      if (!own.stroke) [own.left, own.cursor] = [own.cursor, null];
    },
    onfocus: () => (own.cursor ??= own.left ?? [0, 0]),
    onblur() {
      finish();
      [own.left, own.cursor] = [own.cursor, null];
    },
    onkeydown: onKey,
    onkeyup: (press) => press.key === "Shift" && finish(),
  };
  for (const [name, handle] of Object.entries(handlers)) {
    canvas[name] = (event) => {
      handle(event);
      draw();
    };
  }

  function choose(id) {
    own.tool = id;
    sessionStorage.setItem(`painter:${data.name}`, id);
    data.tools.forEach((tool, at) => {
      tools.children[at].ariaChecked = String(tool.id === id);
      tools.children[at].tabIndex = tool.id === id ? 0 : -1;
    });
    part("hint").textContent = toolOf(id).hint;
  }

  // Buttons are kept, so that the one under the keyboard's focus or a finger stays there.
  while (tools.children.length > data.tools.length) tools.lastChild.remove();
  data.tools.forEach((tool, at) => {
    const button = tools.children[at] ?? tools.appendChild(document.createElement("button"));
    Object.assign(button, { role: "radio", title: tool.label, ariaLabel: tool.label });
    const face = tool.icon + (data.is_grid ? "" : `<span>${tool.label}</span>`);
    if (button.face !== face) button.innerHTML = button.face = face;
    button.onclick = () => choose(tool.id);
    button.onkeydown = (press) => {
      if (!STEPS[press.key]) return;
      press.preventDefault();
      const next = tools.children[at + STEPS[press.key][0] + STEPS[press.key][1]];
      next?.click();
      next?.focus();
    };
  });
  choose(toolOf(own.tool) ? own.tool : data.first_tool);

  if (own.scene !== data.scene) part("picture").innerHTML = own.scene = data.scene;
  canvas.ariaLabel = `${data.name}. ${KEYS_HINT}`;
  canvas.style.maxWidth = `${data.size[0]}px`;
  marks.setAttribute("viewBox", `0 0 ${data.size.join(" ")}`);
  own.unanswered = own.unanswered.filter((stroke) => stroke.id > (data.done[own.name] ?? 0));
  if (own.cursor) own.cursor = snapped(own.cursor);
  draw();
}
