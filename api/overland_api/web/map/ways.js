// Roads, rivers, railways and links.

import { along, eased, lengthOf, traceLine } from "./geometry.js";
import { arrowhead, clamp, disc, PAPER, PATH_COLOURS, paint, SECRET, stroke } from "./ink.js";

const MOST_DOTS = 60;

/** The roads layer has no order, so each road tile is joined to those beside it. */
function layerRoads({ grid, roads }) {
  const path = new Path2D();
  const isRoad = (x, y) => grid.contains(x, y) && roads[grid.index(x, y)];
  for (let index = 0; index < roads.length; index++) {
    if (!roads[index]) continue;
    const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
    const beside = grid.steps.map((_, side) => grid.neighbour(x, y, side));
    for (const [dx, dy] of grid.square ? grid.corners.map(([cx, cy]) => [2 * cx, 2 * cy]) : []) {
      if (!isRoad(x + dx, y) && !isRoad(x, y + dy)) beside.push([x + dx, y + dy]);
    }
    const [cx, cy] = grid.centre(x, y);
    const edges = beside
      .filter((tile) => isRoad(...tile))
      .map((tile) => grid.centre(...tile))
      .map(([nx, ny]) => [(cx + nx) / 2, (cy + ny) / 2]);
    if (edges.length === 2) traceLine(path, [edges[0], [cx, cy], edges[1]].concat([edges[1]]));
    else for (const edge of edges.length ? edges : [[cx + 0.2, cy]]) traceLine(path, [[cx, cy], edge]);
  }
  return path;
}

function tracedPaths(scene) {
  const traced = { river: new Path2D(), road: layerRoads(scene), rail: new Path2D(), hidden: new Path2D() };
  for (const { kind, tiles, hidden } of scene.paths) {
    const line = tiles.map((tile) => scene.grid.centre(...tile));
    traceLine(traced[hidden ? "hidden" : kind], scene.grid.square ? eased(line) : line);
  }
  return traced;
}

export function drawPaths(context, scene, camera) {
  const { river, road, rail, hidden } = scene.cached(tracedPaths);
  const pixel = 1 / camera.scale;
  const width = clamp(camera.scale * 0.11, 1.1, 2.6) * pixel;
  context.save();
  camera.apply(context);
  stroke(context, river, PATH_COLOURS.river, width * 1.5);
  stroke(context, road, "#fbf8f090", width + 2 * pixel);
  stroke(context, road, PATH_COLOURS.road, width);
  stroke(context, rail, PATH_COLOURS.rail, width * 0.7);
  stroke(context, rail, PATH_COLOURS.rail, width * 3, [pixel * 1.2, pixel * 7]);
  stroke(context, hidden, SECRET, width, [pixel * 5, pixel * 4]);
  context.restore();
}

export function drawLinks(context, scene, camera) {
  const size = scene.roominess(camera);
  for (const link of scene.links) {
    const line = link.curve.map((point) => camera.toScreen(point));
    const path = traceLine(new Path2D(), line);
    const colour = link.hidden ? SECRET : PATH_COLOURS.road;
    if (link.colour) stroke(context, path, `${link.colour}38`, 16 * size);
    if (size > 0.6) stroke(context, path, "#fbf8f0c0", (link.road ? 7 : 5) * size);
    stroke(
      context,
      path,
      colour,
      link.road ? 1 + 2.5 * size : 1.8 * size ** 1.5,
      link.hidden || scene.vague ? [6, 5] : [],
    );
    if (link.oneWay) {
      const { point, angle } = along(line, 0.7);
      arrowhead(context, point, angle, 7, colour);
    }
    const dots = link.dots.length;
    if (dots > MOST_DOTS || lengthOf(line) < dots * 12) continue;
    // The last segment lands on the far place, so it has no dot of its own.
    for (const [index, fill] of link.dots.slice(0, -1).entries()) {
      paint(context, disc(along(line, (index + 1) / dots).point, 4), fill ?? PAPER, colour, 1.3);
    }
  }
}

/** Washes of colour under a map without tiles, so that it reads as country and not as a diagram. */
export function drawCountry(context, scene, camera) {
  const radius = clamp(scene.spacing * camera.scale * 0.36, 24, 260);
  for (const { curve, washes } of scene.links) {
    const line = curve.map((point) => camera.toScreen(point));
    if (scene.isMesh) {
      if (washes.length)
        stroke(context, traceLine(new Path2D(), line), washes[0], scene.spacing * camera.scale);
      continue;
    }
    const blots = clamp(Math.round((2 * lengthOf(line)) / radius), 2, 24);
    for (let index = 0; index < blots && washes.length; index++) {
      const share = (index + 0.5) / blots;
      const { point } = along(line, share);
      const colour = washes[Math.floor(share * washes.length)];
      const wash = context.createRadialGradient(...point, 0, ...point, radius);
      wash.addColorStop(0, `${colour}58`);
      wash.addColorStop(1, `${colour}00`);
      if (camera.sees(point, radius)) paint(context, disc(point, radius), wash);
    }
  }
}
