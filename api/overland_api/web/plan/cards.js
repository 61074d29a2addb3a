// The routes side by side, in the objectives that mean something on this trip.

import { h } from "../lib/dom.js";
import { count, duration, figure, OBJECTIVES } from "../lib/words.js";
import { routeLook } from "../map/ink.js";
import { card, figures } from "./marks.js";

export function routeFigures({ totals, expected, best_for: best }, objectives) {
  const shown = (objective, name) =>
    objectives.includes(objective) && [name, figure(totals[objective]), best.includes(objective)];
  return figures([
    [duration(totals.hours), count(totals.days, "day"), best.includes("hours")],
    shown("fuel", "fuel"),
    ["hostiles", figure(expected.hostile)],
    shown("risk", "ambushes"),
    shown("exposure", "faction rolls"),
  ]);
}

export function cards(routes, objectives, chosen, choose) {
  // A prize that every route shares tells the GM nothing.
  const contested = objectives.filter((objective) =>
    routes.some((route) => !route.best_for.includes(objective)),
  );
  const one = (route, index) => {
    const prizes = contested
      .filter((objective) => route.best_for.includes(objective))
      .map((objective) => OBJECTIVES[objective].best);
    const tags = [
      ...prizes.filter((text) => !route.name.includes(text)).map((text) => h("span.tag", text)),
      route.named && h("span.tag.plain", "Your route"),
    ];
    return card(
      routeLook(index),
      route.name,
      route === chosen,
      () => choose(route),
      routeFigures(route, objectives),
      (route === chosen || tags.some(Boolean)) && h("p.hint", tags, route === chosen && route.summary),
      route === chosen && route.rumour && h("p.rumour", `“${route.rumour}”`),
    );
  };
  return h("ol.cards", { "aria-label": "Routes" }, routes.map(one));
}
