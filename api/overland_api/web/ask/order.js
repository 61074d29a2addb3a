// In which order?

import { button, folding, selectField, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { pruned } from "../lib/nested.js";
import { duration, label } from "../lib/words.js";
import { showRoutes } from "../map/trails.js";
import { itineraryDays } from "../plan/itinerary.js";
import { routeWords } from "./ways.js";

function endingsOf({ trip, scene }) {
  return [
    [undefined, "At the last stop"],
    ["from", "Back at the start"],
    ...(trip.to ? [["to", `At ${scene.nameOf(trip.to)}`]] : []),
  ];
}

/** A stop at which nothing is done is just its place. */
function plainStop(stop) {
  const { place, ...rest } = pruned({ ...stop, hours: stop.hours || null, noise: stop.noise || null });
  return Object.keys(rest).length ? { place, ...rest } : place;
}

export const order = {
  name: "Order",
  title: "In which order?",
  needs: "Say where they start, and add up to eight stops in any order.",
  shape: { ends: ["from"] },
  fields: ({ desk, own, set }) =>
    selectField("The trip ends", own.ending, endingsOf(desk), (value) => set(["ending"], value)),
  request: ({ desk: { trip, travel }, own }) =>
    trip.from && trip.via && { ...travel, from: trip.from, stops: trip.via, to: trip[own.ending] },
  answer({ desk }, { visits, via, to, route, approximate, tried }) {
    const { view } = desk;
    showRoutes(view, [route], route);
    view.frame(view.layers.trails[0].line);
    const sequence = [...via.map(({ place }) => place), to].map((spot) => String(desk.scene.pointOf(spot)));
    view.show({
      stops: view.layers.stops.map((pin) =>
        pin.text ? { ...pin, text: String(sequence.indexOf(String(pin.point)) + 1) } : pin,
      ),
    });
    const attempt = ({ places, hours, as_given: asGiven }) => [
      [asGiven && h("span.tag.plain", "As given"), places.join(", ")],
      hours === null ? "no route" : duration(hours),
    ];
    return [
      table(
        "The stops in order",
        ["Stop", "Arrive"],
        visits.map(({ place, arrives }, index) => [`${index + 1}. ${place}`, label(arrives)]),
      ),
      h("p.hint", approximate && h("span.tag.plain", "Approximate order"), routeWords(route)),
      button("Plan in this order", () => desk.planTrip({ ...desk.trip, via: via.map(plainStop), to }), {
        symbol: "plan",
      }),
      tried.length > 1 &&
        folding(
          "Other orders",
          String(tried.length - 1),
          table("Orders that were priced", ["Order", "Takes"], tried.map(attempt)),
        ),
      h("div", itineraryDays(view, route)),
    ];
  },
};
