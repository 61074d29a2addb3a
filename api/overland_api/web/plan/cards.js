// The routes side by side, in the objectives that mean something on this trip.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, figure, OBJECTIVES } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { card } from "./marks.js";

const widthOf = ({ name }) => ({ "--width": name.length > 5 ? "4.8rem" : "3rem" });

function columnsOf(objectives) {
  const total = (objective) =>
    objectives.includes(objective) && {
      ...OBJECTIVES[objective],
      objective,
      read: ({ totals }) => figure(totals[objective]),
    };
  const time = ({ totals }) => [count(totals.days, "day"), " ", h("small", `${figure(totals.hours)} h`)];
  const hostiles = {
    name: "Hostiles",
    axis: "Hostile encounters to expect",
    read: ({ expected }) => figure(expected.hostile),
  };
  return [
    { ...total("hours"), name: "Time", read: time },
    total("fuel"),
    hostiles,
    total("risk"),
    total("exposure"),
  ].filter(Boolean);
}

/** `drop` takes a route that was picked from the plot off the list again. */
export function cards(routes, objectives, chosen, choose, drop) {
  const columns = columnsOf(objectives);
  // A prize that every route shares tells the GM nothing.
  const wins = (route, { objective }) =>
    route.best_for.includes(objective) && routes.some((other) => !other.best_for.includes(objective));
  const cell = (route) => (column) =>
    h(
      "div",
      widthOf(column),
      h("dt.unseen", column.name),
      h(
        "dd",
        wins(route, column) ? h("mark", { title: column.best }, column.read(route)) : column.read(route),
      ),
    );
  const one = (route, index) =>
    card(
      routeLook(index),
      [
        route.name,
        route.named && h("span.own", { "aria-hidden": true, title: "One of the map's own routes" }),
        route.gm_only && [" ", h("span.tag.plain", { title: "The party would not find it" }, "GM only")],
      ],
      route === chosen,
      () => choose(route),
      h("dl.figures", columns.map(cell(route))),
      route === chosen && h("p.hint", route.summary),
      route === chosen && route.rumour && h("p.rumour", `“${route.rumour}”`),
      route === chosen &&
        route.picked &&
        button("Remove this pick", () => drop(route), { kind: "link.above" }),
    );
  return [
    h(
      ".figures.headings",
      { "aria-hidden": true },
      columns.map(({ name, axis }) => h("span", { title: axis, ...widthOf({ name }) }, name)),
    ),
    h("ol.cards.compact", { "aria-label": "Routes" }, routes.map(one)),
  ];
}
