// The routes on offer, as players see them.

import { table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, dayHeading, duration, effectWords, figure, label, percent } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { letter } from "../plan/marks.js";

export function optionTrails(options) {
  const trail = ({ name, points, camps, refuels, stages }, index) => ({
    ...routeLook(index),
    id: name,
    line: points,
    stages,
    marks: [
      ...camps.map((point) => ({ symbol: "camp", point })),
      ...refuels.map((point) => ({ symbol: "refuel", point })),
    ],
  });
  return options.map(trail).filter(({ line }) => line.length);
}

/** A column for each route. Rows that say nothing about any of them are left out. */
export function comparison(options) {
  const all = options.map(({ figures }) => figures);
  const keysOf = (part) => [...new Set(all.flatMap((figures) => Object.keys(figures?.[part] ?? {})))];
  const rows = [
    ["Takes", (one) => one.hours, (_, one) => one.takes],
    [label(all.find((one) => one?.distance)?.distance.unit ?? ""), (one) => one.distance?.amount, figure],
    ["Fuel", (one) => one.fuel, figure],
    ...keysOf("supplies")
      .filter((name) => name !== "fuel")
      .map((name) => [label(name), (one) => one.supplies[name], figure]),
    ["Hostiles", (one) => one.danger?.hostile, figure],
    ["Chance of surprise", (one) => one.danger?.chance_of_surprise, percent],
    ...keysOf("faction_hours").map((name) => [
      `Land of ${label(name)}`,
      (one) => one.faction_hours[name] ?? 0,
      (hours) => (hours ? duration(hours) : "none"),
    ]),
  ];
  const cells = ([name, read, say]) => {
    const values = all.map((one) => (one ? read(one) : undefined));
    const known = values.filter(Number.isFinite);
    const cell = (value, index) =>
      value === undefined
        ? "–"
        : h(
            value === Math.min(...known) && value < Math.max(...known) ? "b" : "span",
            say(value, all[index]),
          );
    return known.some(Boolean) && [name, ...values.map(cell)];
  };
  return h(
    ".comparison",
    table(
      "The routes side by side",
      [
        "Route",
        ...options.map(({ name }, index) => [
          letter(routeLook(index)),
          options.length <= 4 && h("small", name),
        ]),
      ],
      rows.map(cells).filter(Boolean),
    ),
  );
}

export function optionDetails({ rumour, problem, figures }) {
  const day = ({ day: number, date, weather, lines }) =>
    h(
      "li",
      h("b", `${dayHeading(number, date)}, ${weather}`),
      h(
        "ul",
        lines.map((text) => h("li", text)),
      ),
    );
  return [
    rumour && h("p.rumour", `“${rumour}”`),
    problem && h("p.warning", problem),
    figures?.going.length > 0 && h("p", label(`${figures.going.join(", then ")}.`)),
    figures &&
      h(
        "p.hint",
        [
          figures.takes,
          ...(figures.paces.length ? [`pace: ${figures.paces.join(", ")}`] : []),
          ...(figures.guesses ? [`${count(figures.guesses, "step")} in unknown land, so it is a guess`] : []),
          ...figures.effects.map(effectWords),
        ].join(" · "),
      ),
    figures?.itinerary.length > 0 &&
      h("details", h("summary", "Day by day"), h("ol", figures.itinerary.map(day))),
  ];
}
