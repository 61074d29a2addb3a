// The borders of areas of tiles, as paths in map units.

import { between } from "./geometry.js";

const NONE = -1;

/** Calls `found(value, corners)` for each closed border of the layer's values, within a range of tiles. */
function followBorders(grid, layer, [x0, y0, x1, y1], found) {
  const { width, corners, square } = grid;
  const sides = corners.length;
  const seen = new Uint8Array(layer.length);
  const valueAt = (x, y) => (x < x0 || x > x1 || y < y0 || y > y1 ? NONE : layer[y * width + x]);

  const follow = (value, x, y, side) => {
    const loop = [];
    while (!(seen[y * width + x] & (1 << side))) {
      seen[y * width + x] |= 1 << side;
      const centre = grid.centre(x, y);
      loop.push([centre[0] + corners[side][0], centre[1] + corners[side][1]]);
      const next = (side + 1) % sides;
      const ahead = grid.neighbour(x, y, next);
      // Squares that touch only at a corner are joined, so that a river on a slant stays one river.
      const turned = square ? grid.neighbour(ahead[0], ahead[1], side) : ahead;
      const turns = valueAt(turned[0], turned[1]) === value;
      if (turns || valueAt(ahead[0], ahead[1]) === value) {
        x = (turns ? turned : ahead)[0];
        y = (turns ? turned : ahead)[1];
        if (turns) side = (side + sides - 1) % sides;
      } else side = next;
    }
    return loop;
  };

  // Every closed border has a side that faces the tile before it in its row, or the one after.
  const firstSides = square ? [1, 3] : grid.flat ? [1, 4] : [2, 5];
  for (let y = y0; y <= y1; y++) {
    for (let x = x0; x <= x1; x++) {
      const value = layer[y * width + x];
      for (let which = 0; which < 2 && value !== NONE; which++) {
        const side = firstSides[which];
        const step = grid.stepsFrom(x, y)[side];
        if (!(seen[y * width + x] & (1 << side)) && valueAt(x + step[0], y + step[1]) !== value)
          found(value, follow(value, x, y, side));
      }
    }
  }
}

function midpoints(loop) {
  return loop.map((point, index) => between(point, loop[(index + 1) % loop.length]));
}

/** A path for each value of a layer but -1. On squares, `soft` rounds off the stair-steps. */
export function outlinesOf(grid, layer, soft = false, tiles = grid.whole) {
  const paths = new Map();
  followBorders(grid, layer, tiles, (value, loop) => {
    if (!paths.has(value)) paths.set(value, new Path2D());
    const path = paths.get(value);
    const controls = soft && grid.square && (loop.length > 8 ? midpoints(loop) : loop);
    const ends = controls ? midpoints(controls) : loop;
    path.moveTo(...ends.at(-1));
    for (let index = 0; index < ends.length; index++) {
      if (controls)
        path.quadraticCurveTo(controls[index][0], controls[index][1], ends[index][0], ends[index][1]);
      else path.lineTo(ends[index][0], ends[index][1]);
    }
  });
  return paths;
}

/** The area where `inside(tile index)` holds. */
export function outline(grid, inside) {
  const layer = new Int8Array(grid.width * grid.height).map((_, index) => (inside(index) ? 0 : NONE));
  return outlinesOf(grid, layer).get(0) ?? new Path2D();
}

/** Areas to shade, from a layer that holds each tile's index in `colours`, or -1. */
export function shadedAreas(grid, layer, colours) {
  const area = ([index, path]) => ({ path, fill: `${colours[index]}48`, edge: colours[index] });
  return [...outlinesOf(grid, layer)].map(area);
}

/** For each value of a layer, the point that lies deepest inside its tiles: a place for its name. */
export function heartsOf(grid, layer, [x0, y0, x1, y1] = grid.whole) {
  const { width } = grid;
  const depth = new Uint16Array(layer.length);
  const deepest = new Map();
  const beside = (index, step, isInside) =>
    isInside && layer[index + step] === layer[index] ? depth[index + step] : 0;
  for (let y = y0; y <= y1; y++) {
    for (let x = x0, at = y * width + x; x <= x1; x++, at++)
      if (layer[at] !== NONE) depth[at] = 1 + Math.min(beside(at, -1, x > x0), beside(at, -width, y > y0));
  }
  for (let y = y1; y >= y0; y--) {
    for (let x = x1, at = y * width + x; x >= x0; x--, at--) {
      if (layer[at] === NONE) continue;
      depth[at] = Math.min(depth[at], 1 + beside(at, 1, x < x1), 1 + beside(at, width, y < y1));
      if (!(depth[at] <= depth[deepest.get(layer[at])])) deepest.set(layer[at], at);
    }
  }
  return new Map([...deepest].map(([value, at]) => [value, grid.centre(...grid.tileOfIndex(at))]));
}
