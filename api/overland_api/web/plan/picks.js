// What the GM has chosen among one trip's routes. The desk forgets it when the trip changes.

import { post } from "../lib/api.js";
import { without } from "../lib/nested.js";
import { tell } from "../lib/notices.js";

/** For each plan, its picked routes as they were priced on the same revision of the map. */
const priced = new WeakMap();

const keep = (desk, choices) => desk.keep({ plan: { ...desk.kept.plan, ...choices } });

/** The names of the routes picked from the trade-off plot, by their ids. */
const picksOf = ({ kept }) => (kept.plan?.picked?.constructor === Object ? kept.plan.picked : {});

function freePickName(picks) {
  const taken = Object.values(picks);
  const names = Array.from({ length: taken.length + 1 }, (_, index) => `Your pick ${index + 1}`);
  return names.find((name) => !taken.includes(name));
}

export function dropPick(desk, id) {
  keep(desk, { picked: without(picksOf(desk), [id]) });
  if (desk.route === id) desk.pick(undefined);
}

async function pricedPick(desk, trip, id, name, signal) {
  const { routes } = await post(desk.path("price"), { ...trip, route: id }, { signal });
  return { ...routes[0], id, name, picked: true };
}

/** The plan's routes, then the picked ones. A chosen route that the plan does not offer becomes one of those. */
export async function routesOf(desk, signal) {
  const plan = await desk.plan(signal);
  signal.throwIfAborted();
  const isPlanned = (wanted) => plan.routes.some(({ id }) => id === wanted);
  const picks = picksOf(desk);
  if (desk.route && !isPlanned(desk.route) && !Object.hasOwn(picks, desk.route))
    keep(desk, { picked: { ...picks, [desk.route]: freePickName(picks) } });
  if (!priced.has(plan)) priced.set(plan, new Map());
  const [known, routes] = [priced.get(plan), [...plan.routes]];
  for (const [id, name] of Object.entries(picksOf(desk)).filter(([id]) => !isPlanned(id))) {
    try {
      if (known.get(id)?.name !== name) known.set(id, await pricedPick(desk, desk.trip, id, name, signal));
      routes.push(known.get(id));
    } catch (error) {
      if (!error.isRefusal || error.code === "offline") throw error;
      dropPick(desk, id);
      tell(`The route that you picked cannot be taken now. ${error.message}`);
    }
  }
  return routes;
}

/** What the server is to call those of `routes` that no plan names. */
export const pickedNames = (routes) =>
  Object.fromEntries(routes.filter(({ picked }) => picked).map(({ id, name }) => [id, name]));

/** The ids that are ticked for the session sheet. Until the GM says otherwise, those of the map's own routes. */
export function tickedForSheet({ kept }, routes) {
  const { onSheet } = kept.plan ?? {};
  return Array.isArray(onSheet) ? onSheet : routes.filter(({ named }) => named).map(({ id }) => id);
}

export const tickForSheet = (desk, ids) => keep(desk, { onSheet: ids });

/** The chosen route is always on the sheet. */
export function sheetRoutes(desk, routes, chosen) {
  const ticked = tickedForSheet(desk, routes);
  return routes.filter((route) => route === chosen || ticked.includes(route.id));
}

/** Whether an offer was made from this very trip. */
export const isOffered = ({ kept }, id) => [kept.plan?.offers].flat().includes(id);

export const markOffered = (desk, id) => keep(desk, { offers: [desk.kept.plan?.offers ?? [], id].flat() });
