// A card for each way, with its variants folded beneath it.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count, figure, OBJECTIVES } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { card, letter } from "./marks.js";
import { going, goingWords } from "./stages.js";

const widthOf = ({ name }) => ({ "--width": name.length > 5 ? "4.3rem" : "2.6rem" });
const WORTH_SAYING = 0.4;
/** The ways whose variants the GM has unfolded. */
const unfolded = new Set();

function columnsOf(objectives, routes) {
  const total = (objective, read = figure) =>
    objectives.includes(objective) && {
      ...OBJECTIVES[objective],
      objective,
      read: ({ totals }) => read(totals[objective]),
    };
  const time = ({ takes, arrives, expected: { days_lost: lost } }) => [
    takes,
    arrives && h("small.arrival", arrives),
    lost >= WORTH_SAYING && h("small.arrival", `likely ${count(lost, "day")} lost`),
  ];
  const hostiles = {
    name: "Hostiles",
    axis: "Hostile encounters to expect",
    read: ({ expected }) => figure(expected.hostile),
  };
  return [
    { ...total("hours"), read: time },
    total("fuel"),
    hostiles,
    total("risk"),
    routes.some(({ totals }) => totals.exposure) &&
      total("exposure", (rolls) => (rolls ? count(rolls, "roll") : "none")),
  ].filter(Boolean);
}

/**
 * Each way's routes, with the one that bears its name first. A picked route is a way by itself.
 * The ways are in the order of those first routes, since theirs are the letters and figures on show.
 */
function waysOf(routes) {
  const ways = Map.groupBy(routes, (route) => (route.picked ? route : route.way));
  const firstOf = (members) => members.find(({ variant }) => !variant) ?? members[0];
  return [...ways.values()]
    .map((members) => [firstOf(members), ...members.filter((route) => route !== firstOf(members))])
    .sort(([one], [other]) => routes.indexOf(one) - routes.indexOf(other));
}

/** Which of a plan's routes are on the map. A variant lies beside its way, so it must be chosen or advised. */
export const drawnOf =
  ({ advice }) =>
  (route, chosen) =>
    !route.variant || route === chosen || route.id === advice.route;

/** `drop` takes a route that was picked from the plot off the list again. */
export function cards(routes, { objectives, advice }, chosen, choose, drop) {
  const columns = columnsOf(objectives, routes);
  const isAdvised = (route) => routes.length > 1 && route.id === advice.route && !route.dominated;
  // A prize that every route shares tells the GM nothing.
  const wins = (route, { objective }) =>
    !route.picked &&
    route.best_for.includes(objective) &&
    routes.some((other) => !other.picked && !other.best_for.includes(objective));
  const cell = (route) => (column) => {
    const [value, ...notes] = [column.read(route)].flat();
    return h(
      "div",
      widthOf(column),
      h("dt.unseen", column.name),
      h("dd", wins(route, column) ? h("mark", { title: column.best }, value) : value, notes),
    );
  };
  const tags = (route) => [
    isAdvised(route) && h("span.tag", "Advised"),
    route.gm_only && h("span.tag.plain", { title: "The party would not find it" }, "GM only"),
  ];
  const figures = (route) => h("dl.figures", columns.map(cell(route)));
  // The advice has already said what the advised route comes to.
  const summary = (route) =>
    route === chosen && route.id !== advice.route && !route.picked && h("p.hint", route.summary);
  const variant = (route, way) =>
    h(
      route === chosen ? "li.variant.chosen" : "li.variant",
      { "--route": routeLook(routes.indexOf(route)).colour },
      h(
        ".variant-title",
        letter(routeLook(routes.indexOf(route))),
        button(route.variant, () => choose(route), {
          "aria-label": route.name,
          "aria-pressed": route === chosen,
          "data-key": route.name,
        }),
        tags(route),
      ),
      goingWords(route) !== goingWords(way) && going(route),
      figures(route),
      summary(route),
    );
  const folded = (first, variants) => {
    const { way } = first;
    const isOpen = unfolded.has(way) || variants.some((route) => route === chosen || isAdvised(route));
    const onclick = () => unfolded[details.open ? "delete" : "add"](way);
    const details = h(
      "details.variants",
      { open: isOpen },
      h("summary", { "data-key": `variants of ${way}`, onclick }, count(variants.length, "variant")),
      h(
        "ol",
        variants.map((route) => variant(route, first)),
      ),
    );
    return details;
  };
  const one = ([route, ...variants]) => {
    const made = card(
      routeLook(routes.indexOf(route)),
      [
        route.name,
        route.named && h("span.own", { "aria-hidden": true, title: "One of the map's own routes" }),
      ],
      route === chosen,
      () => choose(route),
      going(route),
      figures(route),
      summary(route),
      route === chosen && route.rumour && h("p.rumour", `“${route.rumour}”`),
      route === chosen &&
        route.picked &&
        button("Remove this pick", () => drop(route), { kind: "link.above" }),
      variants.length > 0 && folded(route, variants),
    );
    made.querySelector(".dashes").before(...tags(route).filter(Boolean));
    return made;
  };
  return [
    h(
      ".figures.headings",
      { "aria-hidden": true },
      columns.map(({ name, axis }) => h("span", { title: axis, ...widthOf({ name }) }, name)),
    ),
    h("ol.cards.compact", { "aria-label": "Routes" }, waysOf(routes).map(one)),
  ];
}
