// The legend, holding only what this map has.

import { h } from "../lib/dom.js";
import { CanvasPen } from "./canvas-pen.js";
import { keysOf, markKey, terrainKey } from "./painter.js";

function swatch({ draw }) {
  const canvas = h("canvas.swatch", { "aria-hidden": true });
  draw(CanvasPen.on(canvas, { width: 24, height: 20 }, 2));
  return canvas;
}

export const terrainSwatch = (terrain) => swatch(terrainKey(terrain));

export function legend(scene) {
  const stops = scene.vague
    ? []
    : [markKey("Camp", "camp"), scene.places.some(({ fuel }) => fuel) && markKey("Refuel", "refuel")];
  const keys = [...keysOf(scene).flat(), ...stops.filter(Boolean)];
  return h(
    "ul",
    { tabindex: 0, "aria-label": "Legend" },
    keys.map((key) => h("li", swatch(key), key.name)),
  );
}
