// The routes from here and now, any of which the party can take.

import { answering, warnings } from "../lib/answers.js";
import { post } from "../lib/api.js";
import { button, checkField, someOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { withValue } from "../lib/nested.js";
import { showRoutes } from "../map/trails.js";
import { cards } from "../plan/cards.js";
import { itineraryDays } from "../plan/itinerary.js";
import { namesOf } from "../trip/options.js";
import { pacesOf } from "../trip/pace.js";
import { placeField } from "../trip/stops.js";

function routesFromHere(play, plan, request) {
  const { view } = play.desk;
  const panel = h(".stack");
  const choose = (route) => {
    showRoutes(view, plan.routes, route, choose);
    const take = button("Take this route", play.doing("replan", { ...request, route: route.id }), {
      kind: "primary",
    });
    fill(
      panel,
      h("div", cards(plan.routes, plan.objectives, route, choose)),
      warnings(plan.warnings),
      take,
      h("div", itineraryDays(view, route)),
    );
  };
  choose(plan.routes[0]);
  view.frame(view.layers.trails.flatMap(({ line }) => line));
  return panel;
}

export function replan(play, start = {}) {
  const { desk, journey } = play;
  play.showRight((life) => {
    let request = start;
    const routes = h("div");
    const show = answering(routes, life);
    const ask = () =>
      show(async (signal) =>
        routesFromHere(play, await post(`${play.path}/routes`, request, { signal }), request),
      );
    const set = (key) => (value) => {
      request = withValue(request, [key], value);
      ask();
    };
    const paces = namesOf(pacesOf({ rules: desk.rules, trip: journey.travel }));
    ask();
    return [
      h(
        ".row.apart",
        h("h2", "From here and now"),
        button("Keep to the old way", () => play.show(), { kind: "link" }),
      ),
      h(
        ".pair",
        placeField(desk.scene, "To", request.to ?? journey.to, set("to")),
        placeField(desk.scene, "By way of", request.via?.[0], (spot) => set("via")(spot && [spot])),
      ),
      paces.length > 1 && someOf("Other paces to choose from", [], paces, set("pace")),
      checkField("Use places and paths that are still hidden", journey.travel.secrets, set("secrets")),
      routes,
    ];
  });
}
