// The entries of a legend. Each has a `name`, and a `draw(pen)` that puts the map's own mark on 24 by 20 pixels.

import { drawFogArea } from "./fog.js";
import { drawLand, drawZone } from "./ground.js";
import { badge, INK, MARKS, paint, rectangle } from "./ink.js";
import { drawPlace } from "./labels.js";
import { drawSymbol } from "./symbols.js";
import { byAnyOf, drawFlow, drawListing, drawStage, listedStyle } from "./transport.js";
import { drawWay, linkStrokes } from "./ways.js";

const MIDDLE = [12, 10];
const WAYS = { road: "Road", river: "River", rail: "Railway", hidden: "Hidden way" };
const PLACES = {
  fuel: "Fuel",
  lodging: "Lodging",
  station: "Station",
  hostile: "Hostile place",
  hidden: "Hidden from players",
};
const box = () => rectangle([1, 1, 23, 19]);
const line = () => new Path2D("M2 10H22");
const ACROSS = [
  [2, 10],
  [22, 10],
];
const LISTINGS = {
  water: "Port",
  mount: "Mounts to be had",
  wheels: "Vehicles to be had",
  rail: "Trains",
  air: "Flights",
};
const key = (name, draw) => ({
  name: name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
  draw,
});

export const shadeKey = (name, colour) => key(name, (pen) => paint(pen, box(), `${colour}48`, colour));

export const markKey = (name, symbol, hollow = true) =>
  key(name, (pen) => badge(pen, MIDDLE, { colour: INK, icon: MARKS[symbol], radius: 8.5, hollow }));

export function terrainKey({ name = "", counts_as: countsAs, colour, symbol }) {
  const isBarred = countsAs?.toLowerCase() === "impassable" && name.toLowerCase() !== "impassable";
  return key((name || "not named") + (isBarred ? " (impassable)" : ""), (pen) => {
    paint(pen, box(), colour, `${INK}40`, 1);
    if (symbol) drawSymbol(pen, symbol, MIDDLE, 16);
  });
}

function wayKeys(scene) {
  const kinds = new Set(scene.paths.map(({ kind, hidden }) => (hidden ? "hidden" : kind)));
  if (scene.links.some(({ current }) => current != null)) kinds.add("river");
  if (scene.roads.includes(1)) kinds.add("road");
  const links = {
    Path: ({ hidden, off_road: isOffRoad, current }) => !hidden && !isOffRoad && current == null,
    "Off-road": ({ hidden, off_road: isOffRoad }) => !hidden && isOffRoad,
    "Hidden path": ({ hidden }) => hidden,
  };
  const isKept = ({ transport, hidden, current }) => transport.length > 0 && !hidden && current == null;
  const examples = new Map([
    ...Object.entries(links).map(([name, holds]) => [
      name,
      scene.links.find((it) => !isKept(it) && holds(it)),
    ]),
    ...scene.links.filter(isKept).map((link) => [`Only ${byAnyOf(link.transport)}`, link]),
  ]);
  const flow = (pen) => {
    drawWay(pen, line(), "river", 2.2);
    drawFlow(pen, ACROSS, 20);
  };
  const linkKey = ([name, link]) => {
    const strokes = link && linkStrokes(scene, { ...link, colour: null, road: false }, 1);
    return link && key(name, (pen) => pen.stroke(line(), ...strokes.at(-1)));
  };
  return [
    ...[...kinds].map((kind) => key(WAYS[kind], (pen) => drawWay(pen, line(), kind, 2.2))),
    [...scene.paths, ...scene.links].some(({ current }) => current) && key("Current", flow),
    ...[...examples].map(linkKey),
  ];
}

function placeKeys({ places }) {
  const placeKey = (name, flags) => key(name, (pen) => drawPlace(pen, flags, MIDDLE, 4.5));
  const flagged = Object.entries(PLACES).filter(([flag]) => places.some((place) => place[flag]));
  return [placeKey("Place", {}), ...flagged.map(([flag, name]) => placeKey(name, { [flag]: true }))];
}

function listingKeys(scene) {
  const styles = new Set(scene.places.map((place) => listedStyle(scene, place)).filter(Boolean));
  return [...styles].map((style) => key(LISTINGS[style], (pen) => drawListing(pen, style, MIDDLE, 8)));
}

/** For each style on the trails: the mark where the party takes it up, and its line. These are 68 pixels wide. */
export function stageKeys(trails) {
  const stages = trails.flatMap((trail) => trail.stages ?? []);
  const stageKey = (style) => {
    const names = new Set(stages.filter((it) => it.style === style).map((it) => it.transport));
    const draw = (pen) => {
      drawStage(
        pen,
        {
          style,
          line: [
            [18, 10],
            [66, 10],
          ],
        },
        { colour: INK, dash: [] },
        3.6,
      );
      badge(pen, [10, 10], { colour: INK, icon: MARKS[style], radius: 9 });
    };
    return { ...key(byAnyOf([...names]), draw), width: 68 };
  };
  return [...new Set(stages.map(({ style }) => style))].map(stageKey);
}

/** The terrains, the areas, and the marks. `shows(layer, index)` may leave out what is not in sight. */
export function keysOf(scene, shows = () => true) {
  const shown = (kinds, layer) => kinds.filter((_, index) => shows(layer, index));
  const zoneName = ({ name, activity }) =>
    (name ?? "Zone") + (activity === null ? "" : ` (activity ${activity})`);
  const areas = [
    ...shown(scene.factions, scene.faction).map((one) => key(one.name, (pen) => drawLand(pen, box(), one))),
    ...shown(scene.zones, scene.zone).map((zone) => key(zoneName(zone), (pen) => drawZone(pen, box()))),
    scene.fog?.includes(0) &&
      key(scene.forPlayers ? "Unknown" : "Unknown to the party", (pen) =>
        drawFogArea(pen, box(), scene.forPlayers, 0.3),
      ),
  ];
  const marks = [...wayKeys(scene), ...(scene.vague ? [] : placeKeys(scene)), ...listingKeys(scene)];
  return [shown(scene.terrains, scene.terrain).map(terrainKey), areas.filter(Boolean), marks.filter(Boolean)];
}
