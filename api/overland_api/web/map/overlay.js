// Everything that changes with the question: areas, routes, pins and what the pointer is on.

import { eased, traceLine } from "./geometry.js";
import { badge, disc, INK, paint, SANS, stroke } from "./ink.js";
import { drawLabels, drawPlaces, Room, writeBeside } from "./labels.js";
import { drawTrails } from "./trails.js";

const GLOW = "#ffd43b";

function drawAreas(context, camera, areas) {
  context.save();
  camera.apply(context);
  for (const { path, fill, edge } of areas) paint(context, path, fill, edge, 2 / camera.scale);
  context.restore();
}

function drawGlow(context, camera, points) {
  const line = eased(points.map((point) => camera.toScreen(point)));
  if (line.length === 1) paint(context, disc(line[0], 20), `${GLOW}d0`, INK, 1);
  else stroke(context, traceLine(new Path2D(), line), `${GLOW}e0`, 22);
}

function drawAim(context, { width, height }) {
  const cross = new Path2D(`M${width / 2} ${height / 2}m-16 0h11m10 0h11m-16-16v11m0 10v11`);
  stroke(context, cross, "#fff", 5);
  stroke(context, cross, INK, 2);
}

export function drawOverlay(context, view) {
  const { scene, camera } = view;
  const { areas = [], barred = [], trails = [], chosen, glow } = view.layers;
  const { pins } = view;
  const room = new Room();
  for (const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } of view.furniture)
    room.take([x + width / 2, y + height / 2], width, height);
  for (const { curve } of scene.links.slice(0, 400)) room.cross(curve.map((point) => camera.toScreen(point)));
  drawAreas(context, camera, [...areas, ...barred]);
  if (view.hovered?.tile && camera.scale >= 6) {
    const path = new Path2D();
    for (const tile of scene.grid.around(view.hovered.tile, view.tool.radius?.() ?? 0))
      scene.grid.trace(path, ...tile);
    drawAreas(context, camera, [{ path, fill: "#ffffff40", edge: "#26221d90" }]);
  }
  if (glow?.length) drawGlow(context, camera, glow);
  const drawMarks = drawTrails(context, scene, camera, room, trails, chosen);
  drawPlaces(context, scene, camera, room);
  for (const pin of pins) room.take(camera.toScreen(pin.point), 2 * (pin.radius ?? 12));
  drawMarks();
  for (const pin of pins) {
    const point = camera.toScreen(pin.point);
    badge(context, point, { colour: INK, radius: 12, ...pin });
    const style = { font: `700 12px ${SANS}`, colour: pin.colour, always: true };
    if (pin.caption) writeBeside(context, camera, room, pin.caption, point, (pin.radius ?? 12) + 2, style);
  }
  drawLabels(context, scene, camera, room, pins);
  if (view.aiming) drawAim(context, camera);
}
