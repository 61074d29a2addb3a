// Scatter plots and histograms, as SVG.

import { svg } from "../lib/dom.js";
import { figure, percent } from "../lib/words.js";

const WIDTH = 360;

/** A scale from values to pixels, with round ticks. */
function scaleOf(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = most - least || Math.abs(most) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * [1, 2, 5, 10].find((factor) => span / (factor * power) <= 5);
  const [low, high] = [least - span * 0.08, most + span * 0.08];
  const first = Math.ceil(Math.max(low, 0) / step);
  const ticks = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return { ticks, place: (value) => from + ((value - low) / (high - low)) * (to - from) };
}

function text(x, y, anchor, words, rest) {
  return svg("text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", ...rest }, words);
}

/** Points are `{x, y, name, pick}`, with `look` and `chosen` on those that have a letter. */
export function scatter(points, [xName, yName]) {
  const across = scaleOf(
    points.map(({ x }) => x),
    46,
    WIDTH - 6,
  );
  const up = scaleOf(
    points.map(({ y }) => y),
    214,
    6,
  );
  const tick = (value) => String(Number(value.toPrecision(6)));
  const ordered = points.toSorted((one, other) => one.x - other.x || one.y - other.y);
  const start = ordered.find(({ chosen }) => chosen) ?? ordered[0];
  const marks = ordered.map((point, index) => {
    const [cx, cy] = [across.place(point.x), up.place(point.y)];
    const onkeydown = (event) => {
      const move = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (move) marks.at((index + move) % marks.length).focus();
      else if (event.key === "Enter" || event.key === " ") point.pick();
      else return;
      event.preventDefault();
    };
    const control = {
      role: "button",
      tabindex: point === start ? 0 : -1,
      "data-key": `point ${point.x} ${point.y}`,
      onclick: point.pick,
      onkeydown,
    };
    const title = svg("title", {}, point.name);
    if (!point.look) return svg("circle", { class: "point", cx, cy, r: 4.5, ...control }, title);
    const look = { class: "lettered", "--route": point.look.colour, "aria-pressed": point.chosen };
    return svg(
      "g",
      { ...look, ...control },
      title,
      svg("circle", { cx, cy, r: 10 }),
      text(cx, cy, "middle", point.look.letter),
    );
  });
  const height = (mark) => (mark.tagName === "g") + (mark.getAttribute("aria-pressed") === "true");
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} 250`,
      role: "group",
      "aria-label": `${yName} against ${xName.toLowerCase()}`,
    },
    across.ticks.map((value) => [
      svg("path", { class: "rule", d: `M${across.place(value)} 6V214` }),
      text(across.place(value), 224, "middle", tick(value)),
    ]),
    up.ticks.map((value) => [
      svg("path", { class: "rule", d: `M46 ${up.place(value)}H${WIDTH - 6}` }),
      text(42, up.place(value), "end", tick(value)),
    ]),
    text(200, 242, "middle", xName),
    text(-110, 7, "middle", yName, { transform: "rotate(-90)" }),
    marks.toSorted((one, other) => height(one) - height(other)),
  );
}

/** Bars are `{value, share}`, with `high` on a range. Those past `usual`, the figure that nine trips in ten keep to, are paler. */
export function histogram(name, bars, usual = Infinity) {
  const tallest = Math.max(...bars.map(({ share }) => share));
  const pitch = Math.min(44, WIDTH / bars.length);
  const left = (WIDTH - pitch * bars.length) / 2;
  const every = Math.ceil(30 / pitch);
  const column = ({ value, high = value, share }, index) => {
    const [x, height] = [left + index * pitch, (share / tallest) * 52];
    const title = svg(
      "title",
      {},
      `${figure(value)}${high > value ? ` to ${figure(high)}` : ""}: ${percent(share)}`,
    );
    return [
      svg(
        "rect",
        {
          class: value > usual ? "column rare" : "column",
          x: x + 0.75,
          y: 66 - height,
          width: pitch - 1.5,
          height,
          rx: 1.5,
        },
        title,
      ),
      pitch >= 26 &&
        share >= 0.005 &&
        text(x + pitch / 2, 59 - height, "middle", percent(share), { "font-size": 10 }),
      index % every === 0 && text(x + pitch / 2, 76, "middle", figure(value)),
    ];
  };
  const words = bars
    .filter(({ share }) => share >= 0.05)
    .map(({ value, share }) => `${figure(value)}: ${percent(share)}`);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} 84`, role: "img", "aria-label": `${name}. ${words.join(", ")}` },
    svg("path", { class: "rule", d: `M0 66.5H${WIDTH}` }),
    bars.map(column),
  );
}
