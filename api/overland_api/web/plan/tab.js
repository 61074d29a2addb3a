// The Plan tab: the question on the left, its routes on the map and on the right.

import { beginJourney } from "../journey/begin.js";
import { answering, warnings } from "../lib/answers.js";
import { save } from "../lib/api.js";
import { button, emptyState, tabs } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { refusal, telling } from "../lib/notices.js";
import { routeLook } from "../map/ink.js";
import { showRoutes } from "../map/trails.js";
import { tripForm } from "../trip/form.js";
import { cards } from "./cards.js";
import { itinerary } from "./itinerary.js";
import { odds } from "./odds.js";
import { sheet } from "./sheet.js";
import { simulation } from "./simulation.js";
import { tradeoffs } from "./tradeoffs.js";

/** Each is called with the desk, what is on show, and a signal that aborts when it is put away. */
const DETAILS = {
  days: ["Days", (desk, { chosen }) => [itinerary(desk.view, chosen), downloads(desk)]],
  tradeoffs: ["Trade-offs", tradeoffs],
  odds: ["Odds", odds],
  simulation: ["Simulate", simulation],
  sheet: ["Session sheet", sheet],
};
const MOST_EXAMPLES = 5;

function downloads(desk) {
  const saving = (text, suffix, path) =>
    button(
      text,
      telling(() => save(`${desk.summary.id}-routes.${suffix}`, desk.path(path), desk.trip)),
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
      "Type two places, or click them on the map. Drag a pin and the routes follow.",
    ),
    [...trips].slice(0, MOST_EXAMPLES).map(example),
    desk.summary.about && h("p.hint.centred", desk.summary.about),
  ];
}

/** A name that was not found can be put right with one click. */
function refused(desk, error) {
  desk.view.show({ trails: [], pins: [] });
  const isUnknown = (spot) => typeof spot === "string" && !desk.scene.place(spot);
  const key = ["from", "to"].find((end) => isUnknown(desk.trip[end]));
  const fix = (name) => button(name, () => desk.set([key], name));
  return [
    refusal(error),
    key && error.code === "unknown_place" && h(".row.wraps", error.suggestions.map(fix)),
  ];
}

function answer(desk, plan, routes, signal) {
  const [list, detail] = [h("div"), h(".stack", { role: "tabpanel", "aria-label": "The chosen route" })];
  const showDetail = answering(detail, signal);
  const shown = {
    plan,
    routes,
    chosen: routes.find(({ id }) => id === desk.route) ?? routes[0],
    choose(route) {
      shown.chosen = route;
      desk.pick(route.id);
      show();
    },
    adopt: telling(async (id) => {
      desk.pick(id);
      shown.routes = await desk.routes(signal);
      if (desk.route === id)
        shown.choose(shown.routes.find((route) => route.id === id) ?? shown.routes.at(-1));
    }),
  };
  const current = () => (Object.hasOwn(DETAILS, desk.kept.detail) ? desk.kept.detail : "days");
  const details = () => {
    desk.view.show({ pins: [] });
    detail.style.setProperty("--route", routeLook(shown.routes.indexOf(shown.chosen)).colour);
    showDetail((life) => DETAILS[current()][1](desk, shown, life));
  };
  const show = () => {
    showRoutes(desk.view, shown.routes, shown.chosen, shown.choose);
    fill(list, cards(shown.routes, plan.objectives, shown.chosen, shown.choose));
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
  desk.view.frame(desk.view.layers.trails.flatMap(({ line }) => line));
  return [
    list,
    warnings([...plan.unavailable.map(({ name, why }) => `${name} is not open. ${why}`), ...plan.warnings]),
    h(
      ".pair",
      button("Offer to players", () => desk.go("players", { offer: undefined }), { symbol: "players" }),
      button("Start the journey", () => beginJourney(desk, shown), { symbol: "journey" }),
    ),
    strip,
    detail,
    plan.assumes.house_rules.length > 0 && h("p.hint", `House rules: ${plan.assumes.house_rules.join("; ")}`),
  ];
}

export function planTab(desk, { left, right, life }) {
  const show = answering(right, life, (error) => refused(desk, error));
  const ask = () =>
    show(async (signal) => {
      if (!desk.hasEnds) {
        desk.view.show({ trails: [], pins: [] });
        return welcome(desk);
      }
      const [plan, routes] = [await desk.plan(signal), await desk.routes(signal)];
      signal.throwIfAborted();
      return answer(desk, plan, routes, signal);
    });
  tripForm(desk, left, ask);
}
