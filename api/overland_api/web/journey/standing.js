// Where and when the party is, on the map and in words.

import { facts } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, label } from "../lib/words.js";
import { INK, routeLook, SECRET } from "../map/ink.js";
import { outline } from "../map/outlines.js";

/** What the GM and the players are both told. */
export function conditions({ clock, place, light, weather, pace, fuel, tank, rations, arrived }, ...more) {
  return [
    h(
      "div",
      { role: "status" },
      h("h2.clock", label(clock)),
      h("p.verdict", arrived ? `Arrived: ${place}` : label(place)),
    ),
    facts([
      light && ["Light", label(light)],
      weather && ["Weather", label(weather)],
      pace && ["Pace", label(pace)],
      fuel !== null && ["Fuel", tank === null ? String(fuel) : `${fuel} of ${tank}`],
      rations !== null && ["Rations", figure(rations)],
      ...more,
    ]),
  ];
}

export function standing(journey) {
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
      rations === null && eaten > 0 && ["Rations eaten", figure(eaten)],
      !arrived && arrives && ["Arrives", label(arrives)],
    ),
    lost &&
      h(
        "p.warning",
        `The party is lost, and takes itself to be at ${believed}. That is what the players see.`,
      ),
    blocked && h("p.fault", blocked),
  ];
}

/** The way behind is solid, and the way ahead is dashed. */
export function journeyLayers({ grid }, { travelled, ahead, camps, seen }) {
  const marks = camps.map((point) => ({ symbol: "camp", point }));
  const known = new Set(grid ? seen.map((tile) => grid.index(...tile)) : []);
  return {
    trails: [
      { id: "ahead", colour: routeLook(1).colour, dash: routeLook(1).dash, line: ahead, marks: [] },
      { id: "behind", colour: INK, dash: [], line: travelled, marks },
    ],
    chosen: "behind",
    areas: known.size ? [{ path: outline(grid, (index) => known.has(index)), fill: "#ffffff55" }] : [],
    glow: null,
  };
}

export const partyPin = (point) => ({ point, symbol: "players", colour: routeLook(0).colour, radius: 14 });

export function showParty(view, journey) {
  const { scene } = view;
  const line = ({ start, steps }) => scene.lineOf(start, steps);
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
    { point: scene.pointOf(journey.to), symbol: "arrive", place: scene.place(journey.to)?.name },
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
