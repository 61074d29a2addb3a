// The order in which a map is painted: first what stays as it is, then what changes with the question.

import { drawFog } from "./fog.js";
import { eased, traceLine } from "./geometry.js";
import { drawGround, drawHearsay, drawTerritory } from "./ground.js";
import { badge, disc, INK, paint } from "./ink.js";
import { drawLabels, drawListings, drawPlaces } from "./labels.js";
import { drawTrails } from "./trails.js";
import { drawCountry, drawLinks, drawPaths } from "./ways.js";

const GLOW = "#ffd43b";

export function drawBackdrop(pen, scene, camera, crisp = false) {
  const { picture, grid } = scene;
  if (picture?.image)
    pen.within(camera.transform, () => pen.image(picture.image, scene.boxOfPixels(picture.part)));
  if (grid) {
    if (crisp || !picture?.image) drawGround(pen, scene, camera, crisp, Boolean(picture?.image));
    if (picture?.image) drawHearsay(pen, scene, camera);
    drawTerritory(pen, scene, camera);
    drawFog(pen, scene, camera);
    drawPaths(pen, scene, camera);
  } else if (!picture?.image) drawCountry(pen, scene, camera);
  drawLinks(pen, scene, camera);
}

function drawGlow(pen, camera, points) {
  const line = eased(points.map((point) => camera.toScreen(point)));
  if (line.length === 1) paint(pen, disc(line[0], 20), `${GLOW}d0`, INK, 1);
  else pen.stroke(traceLine(new Path2D(), line), `${GLOW}e0`, 22);
}

export function drawOverlay(pen, scene, camera, room, layers) {
  const { areas = [], trails = [], pins = [], chosen, glow } = layers;
  for (const { curve } of scene.links.slice(0, 400)) room.cross(curve.map((point) => camera.toScreen(point)));
  pen.within(camera.transform, () => {
    for (const { path, fill, edge } of areas) paint(pen, path, fill, edge, 2 / camera.scale);
  });
  if (glow?.length) drawGlow(pen, camera, glow);
  const drawMarks = drawTrails(pen, scene, camera, room, trails, chosen);
  drawPlaces(pen, scene, camera, room);
  for (const pin of pins) room.take(camera.toScreen(pin.point), 2 * (pin.radius ?? 12));
  drawMarks();
  for (const pin of pins) badge(pen, camera.toScreen(pin.point), { colour: INK, radius: 12, ...pin });
  drawLabels(pen, scene, camera, room, pins);
  drawListings(pen, scene, camera, room);
}
