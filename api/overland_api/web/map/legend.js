// The legend, holding only what this map has.

import { h } from "../lib/dom.js";
import { CanvasPen } from "./canvas-pen.js";
import { keysOf, markKey, stageKeys, terrainKey } from "./painter.js";

function swatch({ draw, width = 24 }) {
  const canvas = h("canvas.swatch", { "aria-hidden": true, "--across": `${width}px` });
  draw(CanvasPen.on(canvas, { width, height: 20 }, 2));
  return canvas;
}

export const terrainSwatch = (terrain) => swatch(terrainKey(terrain));

export function legend(scene, trails = []) {
  const stops = scene.vague
    ? []
    : [markKey("Camp", "camp"), scene.places.some(({ fuel }) => fuel) && markKey("Refuel", "refuel")];
  const keys = [...stageKeys(trails), ...keysOf(scene).flat(), ...stops.filter(Boolean)];
  return h(
    "ul",
    { tabindex: 0, "aria-label": "Legend" },
    keys.map((key) => h("li", swatch(key), key.name)),
  );
}
