// The transport of a journey: what the party may still use, and what it has left behind.

import { button, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { pruned, without } from "../lib/nested.js";
import { label } from "../lib/words.js";
import { spoken } from "../map/painter.js";
import { nowhereHint, transportChoices, transportOf, withTransport } from "../trip/transport.js";
import { tripAhead } from "./standing.js";

/** Not part-way along a link, where no trip can start or stop. */
const isSpot = (at) => typeof at === "string" || Array.isArray(at);

/** For a replan: the party keeps what it has, and these are the others. */
export function allowTransport(ahead, others) {
  ahead.set(["transport"], [...new Set([transportOf(ahead)[0], ...others])]);
}

export function otherTransport(ahead) {
  const [now, ...others] = transportOf(ahead);
  const choices = transportChoices(ahead.rules, ({ name }) => name !== now, others);
  const isLeft = (name) => ahead.play.journey.parked.some(({ transport }) => transport === name);
  return [
    keyed(
      ["transport"],
      someOf("They may change to", others, choices, (names) => allowTransport(ahead, names)),
    ),
    nowhereHint(
      ahead,
      others.filter((name) => !isLeft(name)),
    ),
  ];
}

function goBack(ahead, { transport, at }) {
  const names = [...new Set([...transportOf(ahead), transport])];
  ahead.setTrip({ ...ahead.trip, transport: names, via: [at, ...(ahead.trip.via ?? [])] });
}

/** A new trip from where the party is, which knows where everything was left. */
function planOn({ desk, journey }) {
  const { rules, scene } = desk;
  const left = journey.parked.filter(({ at }) => isSpot(at));
  const had = transportOf({ rules, scene, trip: tripAhead(journey) });
  const driven = journey.fuel === null ? undefined : { ...journey.travel.vehicle, fuel: journey.fuel };
  const vehicle = driven ?? left.find((one) => one.vehicle)?.vehicle;
  const trip = {
    ...without(desk.trip, ["to", "via", "pace"]),
    ...pruned({ vehicle }),
    from: scene.read(scene.nameOf(journey.at)),
    parked: Object.fromEntries(left.map(({ transport, at }) => [transport, at])),
  };
  desk.planTrip(withTransport(rules, trip, [...new Set([...had, ...Object.keys(trip.parked)])]));
}

export function leftBehind(play) {
  const { parked, arrived, at: here } = play.journey;
  const line = (left) =>
    h(
      "li",
      h(
        "span",
        `${label(left.transport)}, at ${left.place}${left.fuel === null ? "" : `, with ${left.fuel} fuel`}`,
      ),
      !arrived &&
        isSpot(left.at) &&
        button("Go back", () => play.replan((ahead) => goBack(ahead, left)), {
          "aria-label": `Go back for the ${spoken(left.transport)}`,
        }),
    );
  return (
    parked.length > 0 &&
    h(
      "section.stack.tight",
      h("h2.minor", "Left behind"),
      h("ul.list", parked.map(line)),
      isSpot(here) &&
        parked.some(({ at }) => isSpot(at)) &&
        button("Plan a new trip that may fetch it", () => planOn(play), { symbol: "plan", kind: "link" }),
    )
  );
}
