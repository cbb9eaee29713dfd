// Draws an answer's curve as the dashboard does, at the width that the page has now.

const LETTER_WIDTH = 7;

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

// Takes values from `low` to `high` to their share of the way, and suggests about `count` round ones.
function scaleOf(low, high, { isLog, count, leastStep = 0 }) {
  const bend = isLog ? Math.log10 : (value) => value / 2; // halves, so that a span is finite
  const span = bend(high) - bend(low);
  const share = (value) => (span ? (bend(value) - bend(low)) / span : 0.5);
  if (!span) return { share, ticks: [low] };
  const ticks = [];
  if (isLog) {
    const stride = Math.ceil(span / count);
    for (let power = Math.floor(bend(low)); power <= bend(high); power += stride) {
      ticks.push(...(3 * span <= count ? [1, 2, 5] : [1]).map((first) => Number(`${first}e${power}`)));
    }
  } else {
    const least = Math.max((2 * span) / count, leastStep);
    const step = [1, 2, 5, 10].map((first) => Number(`${first}e${Math.floor(Math.log10(least))}`)).find((size) => size >= least);
    for (let place = 0; place <= count; place++) ticks.push(Number(((Math.ceil(low / step) + place) * step).toPrecision(14)));
  }
  return { share, ticks: ticks.filter((tick) => low <= tick && tick <= high) };
}

function heightScale(answer, measure, threshold, sent) {
  if (measure.kind === "share") return { share: (rate) => rate, ticks: [0, 0.25, 0.5, 0.75, 1], text: (rate) => `${100 * rate}%` };
  const heights = [...answer.points, ...sent].map((point) => point.estimate).concat(answer.height, threshold ?? []);
  const isLog = Math.min(...heights) > 0 && Math.min(...heights) < Math.max(...heights) / 1000;
  const ends = answer.points.flatMap(({ low, high }) => [low, high]).filter((end) => end !== null && (!isLog || end > 0));
  const scale = scaleOf(Math.min(...heights, ...ends), Math.max(...heights, ...ends), { isLog, count: 6 });
  const text = (value) => (Math.abs(value) < 1e9 ? number(value) : significant(value, 6)).replace(/^-/, "−");
  return { ...scale, share: (value) => 0.04 + 0.92 * scale.share(value), text };
}

// `sent` has the points of the curve at the designer's values, if that is another curve.
function chartOf(answer, { axis, measure, threshold, level, sent, width }) {
  const { points, boundaries } = answer;
  const height = width < 520 ? 250 : 370;
  const up = heightScale(answer, measure, threshold, sent);
  const [left, right] = [12 + LETTER_WIDTH * Math.max(...up.ticks.map((tick) => up.text(tick).length)), width - 12];
  const [top, bottom] = [26, height - 26];
  const [first, last] = [Math.min(answer.ends[0], axis.here), Math.max(answer.ends[1], axis.here)];
  const letters = Math.max(axis.text(first).length, axis.text(last).length, axis.text(axis.step).length);
  const count = Math.max(2, Math.min(10, Math.floor((right - left) / (LETTER_WIDTH * letters + 26))));
  const along = scaleOf(first, last, { isLog: axis.isLog, count, leastStep: axis.isReal ? 0 : 1 });
  const x = (value) => left + (right - left) * along.share(value);
  const y = (value) => bottom - (bottom - top) * Math.min(Math.max(up.share(value) || 0, 0), 1);
  const joined = (some, name) => some.map((point) => `${x(point.value)},${y(point[name])}`).join(" ");
  const line = (kind, some) => shape("polyline", { class: kind, points: joined(some, "estimate") });
  const across = (kind, value) => shape("path", { class: kind, d: `M${left} ${y(value)}H${right}` });
  const label = (text, middle, at, kind = "") => {
    const half = (LETTER_WIDTH * text.length) / 2 + 2;
    return shape("text", { class: kind, x: Math.max(half, Math.min(middle, width - half)), y: at, "text-anchor": "middle" }, text);
  };

  const chart = shape("svg", { width: "100%", height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": answer.sentence });
  for (const tick of up.ticks) {
    chart.append(across("grid", tick), shape("text", { x: left - 7, y: y(tick) + 4, "text-anchor": "end" }, up.text(tick)));
  }
  chart.append(...along.ticks.map((tick) => label(axis.text(tick), x(tick), height - 6)));
  for (const { low, high } of boundaries) {
    chart.append(shape("rect", { class: "range", x: x(low), y: top, width: x(high ?? points.at(-1).value) - x(low), height: bottom - top }));
  }
  if (threshold !== null) {
    chart.append(across("threshold", threshold));
    if (!up.ticks.includes(threshold)) chart.append(shape("text", { x: right, y: y(threshold) - 5, "text-anchor": "end" }, level));
  }
  const bounded = points.filter(({ low, high }) => low !== null && high !== null);
  chart.append(shape("polygon", { class: "band", points: `${joined(bounded, "high")} ${joined(bounded.reverse(), "low")}` }));
  if (answer.draws.some(Boolean)) chart.append(line("draws", points.map(({ value }, place) => ({ value, estimate: answer.draws[place] }))));
  chart.append(line("sent-curve", sent.filter(({ value }) => first <= value && value <= last)), line("curve", points));

  let taken = -Infinity;
  for (const { value, before, certain } of boundaries) {
    const text = `${boundaries.length < 2 ? "boundary " : ""}${before === null ? "" : "about "}${axis.text(value)}${certain ? "" : "?"}`;
    const half = (LETTER_WIDTH * text.length) / 2;
    chart.append(shape("path", { class: "boundary", d: `M${x(value)} ${top}V${bottom}` }));
    if (x(value) - half < taken) continue;
    chart.append(label(text, x(value), top - 10, "name red"));
    taken = x(value) + half + 8;
  }

  // Beside the marker, on the side that the curve leaves free.
  const [hereX, hereY] = [x(axis.here), y(answer.height)];
  const words = `you: ${axis.text(axis.here)}`;
  const side = hereX + LETTER_WIDTH * words.length + 16 > right ? -1 : 1;
  const beside = (side > 0 ? points.find(({ value }) => x(value) > hereX + 20) : points.findLast(({ value }) => x(value) < hereX - 20));
  const isUnder = hereY < top + 20 || (hereY < bottom - 24 && beside && y(beside.estimate) < hereY);
  const place = { x: hereX + 12 * side, y: hereY + (isUnder ? 19 : -10), "text-anchor": side > 0 ? "start" : "end" };
  chart.append(shape("circle", { class: "here", cx: hereX, cy: hereY, r: 6.5 }), shape("text", { class: "name", ...place }, words));

  const tip = chart.appendChild(shape("g", {}));
  chart.onpointerleave = (event) => event.pointerType === "mouse" && tip.replaceChildren();
  chart.onpointermove = chart.onpointerdown = (event) => {
    const distance = ({ value }) => Math.abs(x(value) - (event.clientX - chart.getBoundingClientRect().left));
    const point = points.reduce((best, other) => (distance(other) < distance(best) ? other : best));
    const { text, range } = pointWords({ ...point, low: point.low ?? -Infinity, high: point.high ?? Infinity }, measure);
    const [cx, cy] = [x(point.value), y(point.estimate)];
    const told = label(`at ${axis.text(point.value)}: ${text} (${range})`, cx, cy < top + 50 ? cy + 42 : cy - 30, "name");
    tip.replaceChildren(shape("circle", { class: "dot", cx, cy, r: 4.5 }), told);
  };
  return chart;
}

function legendOf(answer, hasSentCurve) {
  const others = [hasSentCurve && ["sent-curve", "The designer's values"], answer.draws.some(Boolean) && ["draws", "Drawn games"]].filter(Boolean);
  return (others.length ? [["curve", "Your values"], ...others] : []).map(([kind, name]) => {
    const entry = document.createElement("span");
    entry.append(shape("svg", {}, shape("path", { class: kind, d: "M0 4H30" })), name);
    return entry;
  });
}
