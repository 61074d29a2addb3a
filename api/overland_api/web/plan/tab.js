// The Plan tab: the question on the left, its routes on the map and on the right.

import { beginJourney } from "../journey/begin.js";
import { answering, warnings } from "../lib/answers.js";
import { newest, save } from "../lib/api.js";
import { button, emptyState, tabs } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { telling } from "../lib/notices.js";
import { routeLook } from "../map/painter.js";
import { showRoutes } from "../map/trails.js";
import { answersTo } from "../trip/answers.js";
import { tripForm } from "../trip/form.js";
import { leavingAtOnce } from "../trip/timing.js";
import { refusalWithOffer, setTransport } from "../trip/transport.js";
import { adviceOf, bend, whyNot } from "./advice.js";
import { cards, drawnOf } from "./cards.js";
import { itinerary } from "./itinerary.js";
import { odds } from "./odds.js";
import { realCost, usualRoute } from "./party.js";
import { dropPick, pickedNames, routesOf } from "./picks.js";
import { sheet } from "./sheet.js";
import { simulation } from "./simulation.js";
import { tradeoffs } from "./tradeoffs.js";

/** Each is called with the desk, what is on show, and a signal that aborts when it is put away. */
const DETAILS = {
  days: [
    "Days",
    (desk, { plan, routes, chosen }) => [
      itinerary(desk.view, chosen, plan.distance_unit),
      downloads(desk, routes),
    ],
  ],
  tradeoffs: ["Trade-offs", tradeoffs],
  odds: ["Odds", odds],
  simulation: ["Simulate", simulation],
  sheet: ["Session sheet", sheet],
};
const MOST_EXAMPLES = 5;

function downloads(desk, routes) {
  const request = { ...desk.request, picked: pickedNames(routes) };
  const saving = (text, suffix, path) =>
    button(
      text,
      telling(() => save(`${desk.summary.id}-routes.${suffix}`, desk.path(path), request)),
      { symbol: "download", kind: "link" },
    );
  return h(
    ".row.apart",
    saving("Picture of the routes", "png", "plan/picture"),
    saving("Spreadsheet", "xlsx", "plan/export"),
  );
}

function welcome(desk) {
  const { scene } = desk;
  const trips = new Map(
    scene.routes.map(({ from, to }) => [`${scene.nameOf(from)} to ${scene.nameOf(to)}`, { from, to }]),
  );
  const example = ([text, ends]) =>
    button(text, () => desk.setTrip({ ...desk.trip, ...ends }), { symbol: "plan" });
  return [
    emptyState(
      "plan",
      "Where to?",
      "Type two places, or click them on the map. Drag a pin and the routes follow. Drag a route to try another way.",
    ),
    [...trips].slice(0, MOST_EXAMPLES).map(example),
    desk.summary.about && h("p.hint.centred", desk.summary.about),
    h("p.hint.centred", "To use a map of your own, from a picture or another program's file, press Maps…"),
  ];
}

/** A name that was not found can be put right with one click. */
function refused(desk, error, form) {
  desk.view.show({ trails: [], pins: [] });
  const isUnknown = (spot) => typeof spot === "string" && !desk.scene.place(spot);
  const key = ["from", "to"].find((end) => isUnknown(desk.trip[end]));
  const fix = (name) => button(name, () => desk.set([key], name));
  return [
    refusalWithOffer(error, form, (names) => setTransport(desk, names)),
    key && error.code === "unknown_place" && h(".row.wraps", error.suggestions.map(fix)),
  ];
}

function houseRules({ house_rules_in_words: changes }) {
  return changes.length > 0 && h("p.hint", `House rules apply. ${changes.join("; ")}.`);
}

function answer(desk, plan, routes, signal) {
  const [list, detail] = [h("div"), h(".stack", { role: "tabpanel", "aria-label": "The chosen route" })];
  const showDetail = answering(detail, signal);
  const chosenOf = (among) =>
    among.find(({ id }) => id === desk.route) ?? usualRoute(among, desk.trip, plan.advice);
  const shown = {
    plan,
    routes,
    chosen: chosenOf(routes),
    choose(route) {
      // The old routes stay on the map until the new ones come.
      if (signal.aborted) return;
      shown.chosen = route;
      desk.pick(route.id);
      show();
    },
    adopt(id) {
      desk.pick(id);
      relist();
    },
  };
  const relisting = newest(signal);
  const relist = telling(() =>
    relisting(async (life) => {
      shown.routes = await routesOf(desk, life);
      life.throwIfAborted();
      shown.chosen = chosenOf(shown.routes);
      show();
    }),
  );
  const drop = ({ id }) => {
    dropPick(desk, id);
    relist();
  };
  const current = () => (Object.hasOwn(DETAILS, desk.kept.detail) ? desk.kept.detail : "days");
  const details = () => {
    desk.view.show({ pins: [] });
    detail.style.setProperty("--route", routeLook(shown.routes.indexOf(shown.chosen)).colour);
    showDetail((life) => DETAILS[current()][1](desk, shown, life));
  };
  const show = () => {
    showRoutes(desk.view, shown.routes, shown.chosen, shown.choose, drawnOf(plan));
    fill(
      list,
      cards(shown.routes, plan, shown.chosen, shown.choose, drop),
      whyNot(desk, shown.chosen, signal),
      desk.kept.partysMap && realCost(desk, shown.chosen, signal),
    );
    details();
  };
  const pickDetail = (key) => {
    desk.keep({ detail: key });
    fill(detail);
    details();
    strip.scrollIntoView({ block: "start" });
  };
  const strip = tabs(
    "About the chosen route",
    Object.entries(DETAILS).map(([key, [name]]) => [key, name]),
    current(),
    pickDetail,
  );
  show();
  desk.view.frameTrails();
  return [
    adviceOf(plan),
    list,
    warnings([...plan.unavailable.map(({ name, why }) => `${name} is not open. ${why}`), ...plan.warnings]),
    leavingAtOnce(desk, plan.assumes.window_at_departure),
    h(
      ".pair",
      button("Offer to players", () => desk.go("players", { offer: undefined }), { symbol: "players" }),
      button("Start the journey", () => beginJourney(desk, shown), { symbol: "journey" }),
    ),
    strip,
    detail,
    houseRules(desk.rules),
  ];
}

export function planTab(desk, { left, right, life }) {
  const work = async (signal) => {
    if (!desk.hasEnds) {
      desk.view.show({ trails: [], pins: [] });
      return welcome(desk);
    }
    const [plan, routes] = [await desk.plan(signal), await routesOf(desk, signal)];
    signal.throwIfAborted();
    return answer(desk, plan, routes, signal);
  };
  tripForm(
    desk,
    left,
    answersTo(left, right, life, work, (error, form) => refused(desk, error, form)),
    { bend: (spot) => bend(desk, spot) },
  );
}
