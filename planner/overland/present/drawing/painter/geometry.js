// Squares and the four hex layouts. Neighbours' centres are 1 apart, as in the library's `geometry.centre`.

const PITCH = Math.sqrt(3) / 2;
const SQUARE_STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const SQUARE_CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

export class Grid {
  #tileSteps;

  constructor(kind, width, height) {
    Object.assign(this, { kind, width, height });
    this.square = kind === "square";
    this.flat = kind.endsWith("q");
    this.shiftedParity = kind.includes("odd") ? 1 : 0;
    const corner = (_, index) => {
      const angle = (Math.PI / 3) * (index + (this.flat ? 0 : 0.5));
      return [Math.cos(angle) / Math.sqrt(3), Math.sin(angle) / Math.sqrt(3)];
    };
    /** Clockwise. Side i runs from corner i to the next, and faces `steps[i]`. */
    this.corners = this.square ? SQUARE_CORNERS : Array.from({ length: 6 }, corner);
    const across = ([x, y], index) => [
      x + this.corners[(index + 1) % 6][0],
      y + this.corners[(index + 1) % 6][1],
    ];
    this.steps = this.square ? SQUARE_STEPS : this.corners.map(across);
    /** From one column to the next, and from one row to the next. */
    this.pitch = this.square ? [1, 1] : this.flat ? [PITCH, 1] : [1, PITCH];
    /** Every tile, as `within` gives them. */
    this.whole = [0, 0, width - 1, height - 1];
    const stepsOnLine = (line) => {
      const [cx, cy] = this.centre(line, line);
      return this.steps.map(([dx, dy]) => this.nearest(cx + dx, cy + dy).map((to) => to - line));
    };
    this.#tileSteps = [stepsOnLine(0), stepsOnLine(1)];
  }

  get extent() {
    if (this.square) return [this.width, this.height];
    const long = (lines) => (lines + 1 / 3) * PITCH;
    return this.flat ? [long(this.width), this.height + 0.5] : [this.width + 0.5, long(this.height)];
  }

  centre(x, y) {
    if (this.square) return [x + 0.5, y + 0.5];
    const shift = ((this.flat ? x : y) & 1) === this.shiftedParity ? 1 : 0.5;
    return this.flat ? [(x + 2 / 3) * PITCH, y + shift] : [x + shift, (y + 2 / 3) * PITCH];
  }

  /** The tile under a point, which may be off the map. */
  nearest(px, py) {
    if (this.square) return [Math.floor(px), Math.floor(py)];
    const [along, across] = this.flat ? [px, py] : [py, px];
    const first = Math.floor(along / PITCH - 2 / 3);
    const [one, other] = [first, first + 1].map((line) => {
      const rank = Math.floor(across - ((line & 1) === this.shiftedParity ? 0.5 : 0));
      return this.flat ? [line, rank] : [rank, line];
    });
    const gap = (tile) => distance(this.centre(...tile), [px, py]);
    return gap(one) <= gap(other) ? one : other;
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  tileAt(point) {
    const tile = this.nearest(...point);
    return this.contains(...tile) ? tile : null;
  }

  index(x, y) {
    return y * this.width + x;
  }

  tileOfIndex(index) {
    return [index % this.width, Math.floor(index / this.width)];
  }

  /** The change of column and row across each side of a tile. */
  stepsFrom(x, y) {
    return this.#tileSteps[(this.flat ? x : y) & 1];
  }

  neighbour(x, y, side) {
    const step = this.stepsFrom(x, y)[side];
    return [x + step[0], y + step[1]];
  }

  /** The columns and rows that touch a box: first x, first y, last x, last y. */
  within([left, top, right, bottom]) {
    const [x0, y0] = this.nearest(left, top);
    const [x1, y1] = this.nearest(right, bottom);
    return [
      Math.max(0, x0 - 1),
      Math.max(0, y0 - 1),
      Math.min(this.width - 1, x1 + 1),
      Math.min(this.height - 1, y1 + 1),
    ];
  }

  /** The tiles whose centres are within a distance of a tile's. */
  around(tile, radius) {
    const [cx, cy] = this.centre(...tile);
    const [x0, y0, x1, y1] = this.within([cx - radius, cy - radius, cx + radius, cy + radius]);
    const tiles = [];
    for (let y = y0; y <= y1; y++) {
      for (let x = x0; x <= x1; x++)
        if (distance(this.centre(x, y), [cx, cy]) <= radius + 0.45) tiles.push([x, y]);
    }
    return tiles;
  }

  /** The tiles within a number of steps of one. */
  stepsAround(tile, steps) {
    const [cx, cy] = this.centre(...tile);
    const ways = this.square ? SQUARE_STEPS : this.corners.map(([dx, dy]) => [2 * dx, 2 * dy]);
    const isInside = (other) => {
      const [x, y] = this.centre(...other);
      return ways.every(([dx, dy]) => (x - cx) * dx + (y - cy) * dy <= steps + 0.01);
    };
    return this.around(tile, steps * 1.5).filter(isInside);
  }

  trace(path, x, y, sides = this.corners.length) {
    const centre = this.centre(x, y);
    // Ending on the first corner closes the shape, and is much quicker than closePath on a long path.
    for (let side = 0; side <= sides; side++) {
      const corner = this.corners[side % this.corners.length];
      path[side ? "lineTo" : "moveTo"](centre[0] + corner[0], centre[1] + corner[1]);
    }
  }
}

// These two run so often that unpacking their points would slow a printed map.
export function distance(from, to) {
  return Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);
}

export function between(from, to, share = 0.5) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export function boxOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y));
  }
  return box;
}

export function lengthOf(line) {
  return line.reduce((sum, point, index) => sum + (index ? distance(line[index - 1], point) : 0), 0);
}

/** The point at a share of a line's length, and the line's direction there. */
export function along(line, share) {
  let left = lengthOf(line) * share;
  for (let index = 1; index < line.length; index++) {
    const [from, to] = [line[index - 1], line[index]];
    const length = distance(from, to);
    if (length > 0 && (left <= length || index === line.length - 1)) {
      return { point: between(from, to, left / length), angle: Math.atan2(to[1] - from[1], to[0] - from[0]) };
    }
    left -= length;
  }
  return { point: line[0], angle: 0 };
}

export function distanceToLine(point, line) {
  let least = distance(point, line[0]);
  for (let index = 1; index < line.length; index++) {
    const [from, to] = [line[index - 1], line[index]];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const share = ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1);
    least = Math.min(least, distance(point, between(from, to, Math.max(0, Math.min(1, share)))));
  }
  return least;
}

/** Take the stair-steps out of a line of tile centres. No point leaves its tile, and the ends stay. */
export function eased(line) {
  const ease = (point, index) =>
    index === 0 || index === line.length - 1
      ? point
      : between(point, between(line[index - 1], line[index + 1]));
  return line.map(ease);
}

/** Add a line to a path, with its corners rounded. */
export function traceLine(path, line) {
  path.moveTo(...line[0]);
  for (let index = 1; index < line.length - 1; index++) {
    path.quadraticCurveTo(...line[index], ...between(line[index], line[index + 1]));
  }
  path.lineTo(...line.at(-1));
  return path;
}
