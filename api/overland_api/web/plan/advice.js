// Which way to take, and why not the one that the GM has drawn.

import { post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { without } from "../lib/nested.js";
import { telling } from "../lib/notices.js";

/** The trip that the GM last made by dragging a route. */
let dragged;

export function adviceOf({ advice }) {
  const [first, ...others] = advice.text.split("\n");
  return h(
    "section.advice",
    { "aria-label": "Advice" },
    h("p", h("b", first)),
    others.map((line) => h("p", line)),
  );
}

/** Makes the trip pass through the spot to which its route was dragged. */
export function bend(desk, spot) {
  desk.set(["via"], [spot]);
  dragged = JSON.stringify(desk.trip);
}

/** For a pick, or a way through stops: what the plan without those stops makes of it. */
export function whyNot(desk, route, signal) {
  const { via = [] } = desk.trip;
  const staysOnTheWay = via.some((stop) => stop.hours || stop.days || stop.pace || stop.transport);
  if (!route.picked && (!via.length || staysOnTheWay)) return false;
  const place = h(".why-not", { "aria-live": "polite" });
  const ask = telling(async () => {
    const trip = route.picked ? desk.request : without(desk.request, ["via"]);
    const request = { ...trip, route: route.id, compare: true, steps: false };
    const { routes, given, advice } = await post(desk.path("price"), request, { signal });
    const { summary } = routes.find(({ id }) => id === given);
    fill(place, h("p.hint", given === advice.route ? "No reason: it is the way to take." : summary));
  });
  if (dragged === JSON.stringify(desk.trip)) ask();
  else fill(place, button("Why not this way?", ask, { kind: "link" }));
  return place;
}
