// In which order?

import { button, folding, selectField, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { duration, label } from "../lib/words.js";
import { showRoutes } from "../map/trails.js";
import { itineraryDays } from "../plan/itinerary.js";
import { limits } from "../trip/bounds.js";
import { differentStops, plainStop } from "../trip/stops.js";
import { routeWords } from "./ways.js";

const ENDINGS = {
  to: "At the destination, if there is one",
  last: "At whichever stop is last",
  from: "Back at the start",
};

const endingOf = ({ own }) => (Object.hasOwn(ENDINGS, own.ending) ? own.ending : "to");

export const order = {
  name: "Order",
  title: "In which order?",
  needs: "Say where they start, and add up to eight stops in any order.",
  shape: { leaveOut: limits },
  fields: (asking) =>
    selectField(
      "The trip ends",
      endingOf(asking),
      Object.entries(ENDINGS),
      (value) => asking.set(["ending"], value),
      { hint: "If it ends elsewhere, the destination is one more stop." },
    ),
  request(asking) {
    const { trip, travel, scene } = asking.desk;
    const to = trip[endingOf(asking)];
    const stops = differentStops(scene, [...(trip.via ?? []), trip.to].filter(Boolean), [trip.from, to]);
    return trip.from && stops.length > 0 && { ...travel, from: trip.from, stops, to };
  },
  answer({ desk }, { visits, via, to, route, approximate, tried }) {
    const { view } = desk;
    showRoutes(view, [route], route);
    view.frame(view.layers.trails[0].line);
    const sequence = [...via.map(({ place }) => place), to].map((spot) => String(desk.scene.pointOf(spot)));
    view.show({
      stops: view.layers.stops.map((pin) =>
        pin.move && (pin.text || pin.symbol === "arrive") && sequence.includes(String(pin.point))
          ? { ...pin, symbol: undefined, text: String(sequence.indexOf(String(pin.point)) + 1) }
          : pin,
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
