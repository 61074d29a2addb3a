// Routes as the party would find them, and what they really cost.

import { get, post } from "../lib/api.js";
import { checkField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { telling } from "../lib/notices.js";
import { figure, OBJECTIVES } from "../lib/words.js";

/** The routes that the party could find, in the order that its own map gives, which tells of no secret. */
export function partysRoutes(routes) {
  const compare = (one, other) =>
    Object.keys(OBJECTIVES)
      .map((key) => one.believed?.[key] - other.believed?.[key])
      .find(Boolean) ?? 0;
  return routes.filter((route) => !route.gm_only).toSorted(compare);
}

/** The one to take until the GM picks another. */
export function usualRoute(routes, { secrets }, advice) {
  const open = secrets ? routes : partysRoutes(routes);
  return open.find(({ id, dominated }) => id === advice.route && !dominated) ?? open[0] ?? routes[0];
}

export function viewField(desk) {
  const show = (on) => {
    desk.keep({ partysMap: on || undefined });
    desk.setTrip(desk.trip, { rebuild: false });
  };
  return (
    (desk.summary.fog || desk.kept.partysMap) &&
    checkField("Plan on the party's map", Boolean(desk.kept.partysMap), show, "Unknown land is a guess.")
  );
}

/** The party's map lacks some links, so its plan numbers them in its own way. */
export async function withOwnLinks(desk, plan, signal) {
  if (!plan.routes.some(({ steps }) => steps.some(({ link }) => Number.isInteger(link)))) return plan;
  const { links } = await get(desk.path("drawing"), { signal, query: { view: "party" } });
  const identity = ({ name, from, to, hidden }) => JSON.stringify([name, from, to, hidden]);
  const own = desk.scene.links.map(identity);
  let next = 0;
  const indexes = links.map((link) => {
    next = own.indexOf(identity(link), next) + 1;
    return next - 1;
  });
  const renumber = (key, value) =>
    ["link", "index"].includes(key) && Number.isInteger(value) ? indexes[value] : value;
  return JSON.parse(JSON.stringify(plan), renumber);
}

/** For a route that was planned on the party's map. */
export function realCost(desk, route, signal) {
  const line = h("p.warning", { hidden: true });
  const ask = async () => {
    try {
      const request = { ...desk.trip, limits: {}, route: route.id, steps: false };
      const [{ takes, expected }] = (await post(desk.path("price"), request, { signal })).routes;
      return `${route.name}, on the true map: ${takes}, with ${figure(expected.hostile)} hostiles to expect.`;
    } catch (error) {
      if (!error.isRefusal) throw error;
      return `${route.name} fails on the true map. ${error.message}`;
    }
  };
  telling(async () => {
    fill(line, await ask());
    line.hidden = false;
  })();
  return line;
}
