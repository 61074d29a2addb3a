// The borders of areas of tiles, as paths in map units.

import { between } from "./geometry.js";

function loopsOf(grid, inside) {
  const sides = grid.corners.length;
  const holds = (x, y) => grid.contains(x, y) && inside(y * grid.width + x);
  const seen = new Uint8Array(grid.width * grid.height);

  const follow = (x, y, side) => {
    const loop = [];
    while (!(seen[grid.index(x, y)] & (1 << side))) {
      seen[grid.index(x, y)] |= 1 << side;
      const [cx, cy] = grid.centre(x, y);
      loop.push([cx + grid.corners[side][0], cy + grid.corners[side][1]]);
      const next = (side + 1) % sides;
      const ahead = grid.neighbour(x, y, next);
      // Squares that touch only at a corner are joined, so that a river on a slant stays one river.
      const turned = grid.square ? grid.neighbour(...ahead, side) : ahead;
      if (holds(...turned)) [x, y, side] = [...turned, (side + sides - 1) % sides];
      else if (holds(...ahead)) [x, y] = ahead;
      else side = next;
    }
    return loop;
  };

  const loops = [];
  for (let index = 0; index < seen.length; index++) {
    if (!inside(index)) continue;
    const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
    for (let side = 0; side < sides; side++) {
      if (!(seen[index] & (1 << side)) && !holds(...grid.neighbour(x, y, side)))
        loops.push(follow(x, y, side));
    }
  }
  return loops;
}

function midpoints(loop) {
  return loop.map((point, index) => between(point, loop[(index + 1) % loop.length]));
}

/** The area where `inside(tile index)` holds. On squares, `soft` rounds off the stair-steps. */
export function outline(grid, inside, soft = false) {
  const path = new Path2D();
  for (const loop of loopsOf(grid, inside)) {
    if (soft && grid.square) {
      const controls = loop.length > 8 ? midpoints(loop) : loop;
      const ends = midpoints(controls);
      path.moveTo(...ends.at(-1));
      for (const [index, control] of controls.entries()) path.quadraticCurveTo(...control, ...ends[index]);
    } else {
      path.moveTo(...loop.at(-1));
      for (const point of loop) path.lineTo(...point);
    }
  }
  return path;
}

/** The tile of an area that lies deepest inside it: a place for its name. */
export function heartOf(grid, inside) {
  const depth = new Uint16Array(grid.width * grid.height);
  const at = (x, y) => (grid.contains(x, y) ? depth[grid.index(x, y)] : 0);
  const tileOf = (index) => [index % grid.width, Math.floor(index / grid.width)];
  for (let index = 0; index < depth.length; index++) {
    const [x, y] = tileOf(index);
    if (inside(index)) depth[index] = 1 + Math.min(at(x - 1, y), at(x, y - 1));
  }
  let best = 0;
  for (let index = depth.length - 1; index >= 0; index--) {
    const [x, y] = tileOf(index);
    depth[index] = Math.min(depth[index], 1 + at(x + 1, y), 1 + at(x, y + 1));
    if (depth[index] > depth[best]) best = index;
  }
  return depth[best] ? grid.centre(...tileOf(best)) : null;
}
