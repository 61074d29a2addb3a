// What the party does not know: a veil on the GM's map, and blank on the players'.

import { paint } from "./ink.js";
import { outlinesOf } from "./outlines.js";

const fogArea = (scene) => outlinesOf(scene.grid, scene.fog).get(0);

export function drawFogArea(pen, area, isBlank, pixel = 1) {
  if (isBlank) {
    // The wide strokes are a soft edge, which spreads a little way over the known tiles.
    for (const width of [13, 8, 4]) pen.stroke(area, "#d9d3c550", width * pixel);
    paint(pen, area, "#d9d3c5", "#d9d3c5", pixel);
  } else {
    pen.fill(area, "#343c5240");
    pen.stroke(area, "#343c52b0", 1.5 * pixel);
  }
}

export function drawFog(pen, scene, camera) {
  const area = scene.fog && scene.cached(fogArea);
  if (area) pen.within(camera.transform, () => drawFogArea(pen, area, scene.forPlayers, 1 / camera.scale));
}
