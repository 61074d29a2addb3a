// What the GM and the players are both shown of a journey.

import { facts } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, label } from "../lib/words.js";
import { INK, outline, routeLook } from "../map/painter.js";

export function conditions(journey, ...more) {
  const { clock, place, light, weather, pace, fuel, tank, rations, supplies, arrived } = journey;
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
      ...Object.entries(supplies).map(([name, left]) => [label(name), figure(left)]),
      ...more,
    ]),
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
