// Roads, rivers, railways and links.

import { along, eased, lengthOf, traceLine } from "./geometry.js";
import { arrowhead, clamp, disc, PAPER, PATH_COLOURS, paint, SECRET } from "./ink.js";
import { drawFlow, laneStroke } from "./transport.js";

const MOST_DOTS = 60;

/** The roads layer has no order, so each road tile is joined to those beside it. */
function layerRoads({ grid, roads }) {
  const path = new Path2D();
  const isRoad = (x, y) => grid.contains(x, y) && roads[grid.index(x, y)];
  for (let index = roads.indexOf(1); index >= 0; index = roads.indexOf(1, index + 1)) {
    const [x, y] = grid.tileOfIndex(index);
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

/** `pixel` is the length of one pixel in the units of the path. */
export function drawWay(pen, path, kind, width, pixel = 1) {
  const colour = PATH_COLOURS[kind] ?? SECRET;
  const stroke = (shade, pixels, dash = []) =>
    pen.stroke(
      path,
      shade,
      pixels * pixel,
      dash.map((length) => length * pixel),
    );
  if (kind === "road") stroke("#fbf8f090", width + 2);
  stroke(colour, width * ({ river: 1.5, rail: 0.7 }[kind] ?? 1), kind === "hidden" ? [5, 4] : []);
  if (kind === "rail") stroke(colour, width * 3, [1.2, 7]);
}

export function drawPaths(pen, scene, camera) {
  pen.within(camera.transform, () => {
    for (const [kind, path] of Object.entries(scene.cached(tracedPaths)))
      drawWay(pen, path, kind, clamp(camera.scale * 0.11, 1.1, 2.6), 1 / camera.scale);
  });
  for (const { kind, current, tiles } of scene.paths) {
    if (kind !== "river" || !current) continue;
    const line = tiles.map((tile) => camera.toScreen(scene.grid.centre(...tile)));
    drawFlow(pen, eased(line), Math.max(46, camera.scale));
  }
}

/** From the lowest to the highest: the colour, width and dashes of each, or nothing. */
export function linkStrokes(scene, link, size) {
  if (link.current != null && !link.hidden) return [null, null, [PATH_COLOURS.river, 2 + 3 * size, []]];
  if (link.transport.length && !link.hidden)
    return [link.colour && [`${link.colour}38`, 16 * size], null, laneStroke(scene, link, size)];
  const dash = link.hidden || scene.vague ? [6, 5] : link.off_road ? [2, 4] : [];
  return [
    link.colour && [`${link.colour}38`, 16 * size],
    size > 0.6 && ["#fbf8f0c0", (link.road ? 7 : 5) * size],
    [link.hidden ? SECRET : PATH_COLOURS.road, link.road ? 1 + 2.5 * size : 1.8 * size ** 1.5, dash],
  ];
}

/** The links that may be in sight, each with its line on the screen. */
function linksInView(scene, camera, margin) {
  const lines = scene.links.map((link) => [link, link.curve.map((point) => camera.toScreen(point))]);
  return lines.filter(([, line]) => camera.sees(line[0], lengthOf(line) + margin));
}

export function drawLinks(pen, scene, camera) {
  const size = scene.roominess(camera);
  for (const [link, line] of linksInView(scene, camera, 20)) {
    const [path, strokes] = [traceLine(new Path2D(), line), linkStrokes(scene, link, size)];
    for (const stroke of strokes) if (stroke) pen.stroke(path, ...stroke);
    const [colour] = strokes[2];
    if (link.current) drawFlow(pen, line);
    if (link.one_way) {
      const { point, angle } = along(line, 0.7);
      arrowhead(pen, point, angle, 7, colour);
    }
    const dots = link.dots.length;
    if (dots > MOST_DOTS || lengthOf(line) < dots * 12) continue;
    // The last segment lands on the far place, so it has no dot of its own.
    for (const [index, fill] of link.dots.slice(0, -1).entries()) {
      paint(pen, disc(along(line, (index + 1) / dots).point, 4), fill ?? PAPER, colour, 1.3);
    }
  }
}

/** Washes of colour under a map without tiles, so that it reads as country and not as a diagram. */
export function drawCountry(pen, scene, camera) {
  const usual = scene.spacing * camera.scale;
  const radius = clamp(usual * 0.36, 24, 260);
  for (const [{ washes }, line] of linksInView(scene, camera, Math.max(radius, usual))) {
    if (scene.isMesh && washes.length) pen.stroke(traceLine(new Path2D(), line), washes[0], usual);
    const blots =
      scene.isMesh || !washes.length ? 0 : clamp(Math.round((2 * lengthOf(line)) / radius), 2, 24);
    for (let index = 0; index < blots; index++) {
      const share = (index + 0.5) / blots;
      const { point } = along(line, share);
      if (camera.sees(point, radius))
        pen.wash(point, radius, `${washes[Math.floor(share * washes.length)]}58`);
    }
  }
}
