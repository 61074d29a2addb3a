// One offer as the GM sees it: the tally, and the link that opens it.

import { tripOf } from "../gm/address.js";
import { beginJourney } from "../journey/begin.js";
import { at, get, post, put, Refusal, remove } from "../lib/api.js";
import { button, checkField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { only, pruned } from "../lib/nested.js";
import { confirmed, telling } from "../lib/notices.js";
import { watching } from "../lib/watching.js";
import { isOffered, markOffered, routesOf } from "../plan/picks.js";
import { optionTrails } from "../player/options.js";
import { plainStop } from "../trip/stops.js";
import { chatButton } from "./chat.js";
import { linkPanel } from "./link.js";
import { lookOf, placeInPlan, tally } from "./tally.js";

const REFRESH_SECONDS = 2;

/** The trip as the GM planned it, with what the party was not told. */
function plannedTrip({ trip, untold }) {
  const via = trip.via.map((stop) => (stop.place ? plainStop(stop) : stop));
  return tripOf({ ...pruned({ ...trip, via }), ...pruned(untold) });
}

/** The routes of the plan that an offer came from. There are none if the map no longer allows that trip. */
async function plannedRoutes(desk, offer, signal) {
  try {
    if (isOffered(desk, offer.id)) return await routesOf(desk, signal);
    return (await post(desk.path("plan"), { ...plannedTrip(offer), view: "both" }, { signal })).routes;
  } catch (error) {
    if (!error.isRefusal) throw error;
    return [];
  }
}

async function setOut(desk, offer, option, signal) {
  if (!isOffered(desk, offer.id)) {
    desk.setTrip(plannedTrip(offer));
    markOffered(desk, offer.id);
  }
  if (!option.named) desk.pick(option.route);
  const [plan, routes] = [await desk.plan(signal), await routesOf(desk, signal)];
  const chosen = routes[placeInPlan(routes, option)];
  if (!chosen) {
    const { why = "" } = plan.unavailable.find(({ name }) => name === option.route) ?? {};
    throw new Refusal(`${option.name} cannot be taken now. ${why}`);
  }
  desk.pick(chosen.id);
  await beginJourney(desk, { plan, routes, chosen });
}

export async function offerPanel(desk, id, signal, changed) {
  const path = at`offers/${id}`;
  let [offer, { players, withheld }] = await Promise.all([
    get(path, { signal }),
    get(`${path}/preview`, { signal }),
  ]);
  const routes = await plannedRoutes(desk, offer, signal);
  signal.throwIfAborted();
  const optionCalled = (wanted) => offer.options.find(({ name }) => name === wanted);
  const trails = optionTrails(players.options).map((trail) => ({
    ...trail,
    ...lookOf(routes, optionCalled(trail.id)),
  }));
  desk.view.show({ trails, chosen: null, pins: [] });
  desk.view.frameTrails();

  const votes = h("ul.stack", { "aria-label": "Votes", "aria-live": "polite" });
  const strike = (player) =>
    confirmed(`Remove the vote of ${player}?`, "They can vote again while voting is open.", "Remove", () =>
      remove(`${path}/votes?${new URLSearchParams({ player })}`).then(watch.now),
    );
  const start = telling((option) => setOut(desk, offer, option, signal));
  const showVotes = () => fill(votes, tally(offer, routes, players.options, { strike, start }));
  const refresh = async (life) => {
    const [before, fresh] = [offer, await get(path, { signal: life })];
    offer = fresh;
    if (fresh.revision !== before.revision || fresh.share?.link !== before.share?.link) changed(id);
    else if (JSON.stringify(fresh.votes) !== JSON.stringify(before.votes)) showVotes();
  };
  const watch = watching(refresh, signal, { seconds: REFRESH_SECONDS, gone: () => changed() });
  showVotes();

  const setOpen = telling(async (open) => {
    const options = offer.options.map((option) => only(option, ["route", "name", "rumour"]));
    const terms = only(offer, ["map", "title", "trip", "untold", "revision"]);
    await put(path, { ...terms, open, options }).finally(() => changed(id));
  });
  const erase = () =>
    confirmed("Delete this offer?", "Its votes and its link go with it.", "Delete", () =>
      remove(path).then(() => changed()),
    );
  return [
    h("h2", offer.title),
    watch.status,
    withheld.map(({ name, why }) => h("p.warning", `The players do not see ${name}. ${why}`)),
    votes,
    checkField("Voting is open", offer.open, setOpen),
    linkPanel(offer.share, {
      renew: () => post(`${path}/link`).then(() => changed(id)),
      revoke: () => remove(`${path}/link`).then(() => changed(id)),
    }),
    chatButton(path),
    button("Delete this offer", erase, { kind: "link" }),
  ];
}
