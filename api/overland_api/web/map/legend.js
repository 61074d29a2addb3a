// The legend, drawn with the same marks as the map, and holding only what this map has.

import { h } from "../lib/dom.js";
import { label } from "../lib/words.js";
import { badge, INK, PATH_COLOURS, paint, SECRET, stroke } from "./ink.js";
import { drawPlace } from "./labels.js";
import { drawSymbol } from "./symbols.js";

const MIDDLE = [12, 10];
const PLACES = { fuel: "Fuel", hostile: "Hostile place", hidden: "Hidden from players" };

export function swatch(draw) {
  const canvas = h("canvas.swatch", { width: 48, height: 40, "aria-hidden": true });
  const context = canvas.getContext("2d");
  context.scale(2, 2);
  draw(context, new Path2D("M1 1H23V19H1z"), new Path2D("M2 10H22"));
  return canvas;
}

export function terrainSwatch({ colour, symbol }) {
  return swatch((context, box) => {
    paint(context, box, colour, "#26221d40", 1);
    if (symbol) drawSymbol(context, symbol, MIDDLE, 16);
  });
}

export function legend(scene) {
  const item = (name, picture) => h("li", picture, name);
  const kinds = new Set([
    ...scene.paths.map(({ kind }) => kind),
    ...(scene.roads.includes(1) ? ["road"] : []),
  ]);
  const line = (colour, dash) => swatch((context, _, path) => stroke(context, path, colour, 2.5, dash));
  const place = (flags) => swatch((context) => drawPlace(context, flags, MIDDLE, 4.5));
  const mark = (symbol) =>
    swatch((context) => badge(context, MIDDLE, { colour: INK, symbol, radius: 8.5, hollow: true }));
  const land = (colour) => swatch((context, box) => paint(context, box, `${colour}30`, colour));
  const has = (flag) => scene.places.some((one) => one[flag]);
  return h(
    "ul",
    { tabindex: 0, "aria-label": "Legend" },
    scene.terrains.map((terrain) => item(label(terrain.name), terrainSwatch(terrain))),
    [...kinds].map((kind) => item(label(kind), line(PATH_COLOURS[kind]))),
    scene.links.length > 0 && item("Path", line(PATH_COLOURS.road)),
    scene.links.some(({ hidden }) => hidden) && item("Hidden path", line(SECRET, [5, 4])),
    scene.factions.map(({ name, colour }) => item(name, land(colour))),
    !scene.vague && [
      item("Place", place({})),
      Object.entries(PLACES).map(([flag, name]) => has(flag) && item(name, place({ [flag]: true }))),
      item("Camp", mark("camp")),
      has("fuel") && item("Refuel", mark("refuel")),
    ],
  );
}
