// Where and when the party is, and where it is making for, as the GM sees it.

import { h } from "../lib/dom.js";
import { only, pruned, without } from "../lib/nested.js";
import { figure, label, listed } from "../lib/words.js";
import { SECRET } from "../map/painter.js";
import { stagedLine } from "../map/trails.js";
import { avoid } from "../trip/bounds.js";
import { showQuestion } from "../trip/form.js";
import { placeOf, plainStop, stopsOf } from "../trip/stops.js";
import { conditions, journeyLayers, parkedPin, partyPin } from "./whereabouts.js";

/** What is left of a journey, in the form that the plan's own fields take. */
export function tripAhead({ to, stops, travel, transport: now }) {
  const trip = pruned({
    ...only(travel, ["transport", "pace", "avoid", "closures"]),
    to,
    via: stops.map(plainStop),
  });
  if (now) trip.transport = [...new Set([now, ...(trip.transport ?? [])])];
  return { ...trip, ...(travel.vehicle && { vehicle: pruned(travel.vehicle) }), secrets: travel.secrets };
}

export function standing({ scene }, journey) {
  const trip = tripAhead(journey);
  const stops = trip.via?.map((stop) => scene.nameOf(placeOf(stop)));
  const {
    arrived,
    arrives,
    lost,
    believed_place: believed,
    blocked,
    rations,
    rations_eaten: eaten,
  } = journey;
  return [
    conditions(
      journey,
      rations === null &&
        !Object.keys(journey.supplies).length &&
        eaten > 0 && ["Rations eaten", figure(eaten)],
      ...Object.entries(journey.counters).map(([name, level]) => level > 0 && [label(name), figure(level)]),
      !arrived && arrives && ["Arrives", label(arrives)],
    ),
    !arrived &&
      h(
        "p.hint",
        `Making for ${scene.nameOf(trip.to)}${stops ? ` by way of ${listed(stops)}` : ""}.`,
        trip.avoid && ` Avoiding: ${avoid.summary({ scene, trip })}.`,
      ),
    lost &&
      h(
        "p.warning",
        `The party is lost, and takes itself to be at ${believed}. That is what the players see.`,
      ),
    journey.storm && h("p.warning", journey.storm),
    blocked && h("p.fault", blocked),
  ];
}

export function showParty({ view, scene }, journey) {
  const ahead = { view, scene, trip: tripAhead(journey) };
  // The pins can be dragged only while replanning.
  showQuestion(
    ahead,
    stopsOf(ahead, { ends: journey.arrived ? [] : ["to"] }).map((stop) => without(stop, ["move"])),
  );
  const line = (stretch) => stagedLine(scene, stretch, Boolean(journey.transport));
  const camps = journey.travelled.camps.map((camp) => scene.pointOf(camp)).filter(Boolean);
  const met = journey.log
    .filter(({ check }) => check?.hostile)
    .map((entry) => ({
      point: scene.pointOf(entry.at),
      symbol: "encounter",
      colour: "#a3201d",
      radius: 8,
      hollow: true,
    }));
  const party = partyPin(scene.pointOf(journey.at));
  const pins = [
    ...met,
    ...journey.parked.map(({ transport, at }) => parkedPin(scene, transport, scene.pointOf(at))),
    {
      point: scene.pointOf(journey.believed_at),
      text: "?",
      colour: SECRET,
      caption: "Where they think they are",
    },
    party,
  ];
  const layers = journeyLayers(scene, {
    travelled: line(journey.travelled),
    ahead: line(journey.ahead),
    camps,
    seen: journey.seen,
  });
  view.show({ ...layers, pins: pins.filter(({ point }) => point) });
  view.follow(party.point);
}
