// What the GM and the players are both shown of a journey.

import { facts } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, label } from "../lib/words.js";
import { byTransport, INK, outline, routeLook, styleOf } from "../map/painter.js";

export function conditions(journey, ...more) {
  const { clock, place, light, weather, transport, pace, fuel, tank, rations, supplies, arrived } = journey;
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
      transport && ["Going", label(byTransport(transport))],
      pace && ["Pace", label(pace)],
      fuel !== null && ["Fuel", tank === null ? String(fuel) : `${fuel} of ${tank}`],
      rations !== null && ["Rations", figure(rations)],
      ...Object.entries(supplies).map(([name, left]) => [label(name), figure(left)]),
      ...more,
    ]),
  ];
}

/** The way behind is solid, and the way ahead is dashed. Each is a `line` with its `stages`. */
export function journeyLayers({ grid }, { travelled, ahead, camps, seen }) {
  const marks = camps.map((point) => ({ symbol: "camp", point }));
  const known = new Set(grid ? seen.map((tile) => grid.index(...tile)) : []);
  return {
    trails: [
      { id: "ahead", colour: routeLook(1).colour, dash: routeLook(1).dash, ...ahead, marks: [] },
      { id: "behind", colour: INK, dash: [], ...travelled, marks },
    ],
    chosen: "behind",
    areas: known.size ? [{ path: outline(grid, (index) => known.has(index)), fill: "#ffffff55" }] : [],
    glow: null,
  };
}

export const parkedPin = (scene, transport, point) => ({
  point,
  place: scene.places.find((place) => String(place.point) === String(point))?.name,
  symbol: styleOf(scene, transport) ?? "wheels",
  colour: routeLook(4).colour,
  hollow: true,
  caption: `${label(transport)} left`,
});

export const partyPin = (point) => ({ point, symbol: "players", colour: routeLook(0).colour, radius: 14 });
