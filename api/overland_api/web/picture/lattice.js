// Where a grid lies on a picture, in the picture's pixels. Each change gives a new one.

const FLAT = [
  [-1 / 3, -0.5],
  [1 / 3, -0.5],
  [2 / 3, 0],
  [1 / 3, 0.5],
  [-1 / 3, 0.5],
  [-2 / 3, 0],
];
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
/** By a grid's last letter: its corners in steps, the steps that it needs beyond its count, and its aspect. */
const SHAPES = {
  e: { corners: SQUARE, extra: [0, 0], aspect: 1 },
  q: { corners: FLAT, extra: [1 / 3, 0.5], aspect: Math.sqrt(3) / 2 },
  r: { corners: FLAT.map(([x, y]) => [y, x]), extra: [0.5, 1 / 3], aspect: 2 / Math.sqrt(3) },
};
const AXES = [0, 1];
const SMALLEST_STEP = 2;

export class Lattice {
  /** `counts` are the columns and rows. `origin` and `step` are as in a map's `[picture]`. */
  constructor({ grid, counts, origin, step }) {
    Object.assign(this, { grid, counts, origin, step, shape: SHAPES[grid.at(-1)] });
  }

  /** Tiles stretched to fill `[left, top, width, height]`. Without a count of rows they are regular. */
  static filling(grid, [left, top, ...size], columns, rows) {
    const { extra, aspect } = SHAPES[grid.at(-1)];
    const across = size[0] / (columns + extra[0]);
    const step = [across, rows ? size[1] / (rows + extra[1]) : across / aspect];
    const counts = [columns, rows ?? Math.max(1, Math.round(size[1] / step[1] - extra[1]))];
    const unplaced = new Lattice({ grid, counts, origin: [0, 0], step });
    return unplaced.moved([left - unplaced.box[0], top - unplaced.box[1]]);
  }

  /** Steps from the origin to a tile's centre. */
  #steps([x, y]) {
    const shift = (line) => (Math.abs(line) % 2) * (this.grid.includes("odd") ? 0.5 : -0.5);
    return [x + (this.grid.endsWith("-r") ? shift(y) : 0), y + (this.grid.endsWith("-q") ? shift(x) : 0)];
  }

  centre(tile) {
    return this.#steps(tile).map((steps, axis) => this.origin[axis] + steps * this.step[axis]);
  }

  get lastTile() {
    return this.counts.map((count) => count - 1);
  }

  /** The left, top, width and height of the rectangle around all the tiles. */
  get box() {
    const { corners, extra } = this.shape;
    const before = (axis) =>
      Math.min(...corners.map((corner) => corner[axis])) + Math.min(0, this.#steps([1, 1])[axis] - 1);
    return [
      ...AXES.map((axis) => this.origin[axis] + before(axis) * this.step[axis]),
      ...AXES.map((axis) => (this.counts[axis] + extra[axis]) * this.step[axis]),
    ];
  }

  /** Adds a tile's outline to a path. */
  trace(path, tile) {
    const [x, y] = this.centre(tile);
    this.shape.corners.forEach(([across, down], index) => {
      path[index ? "lineTo" : "moveTo"](x + across * this.step[0], y + down * this.step[1]);
    });
    path.closePath();
  }

  /** The first and last column, and the first and last row, that can show in `[left, top, right, bottom]`. */
  within(view) {
    const line = (axis, pixel) => (pixel - this.origin[axis]) / this.step[axis];
    return AXES.map((axis) => [
      Math.max(0, Math.floor(line(axis, view[axis]) - 1)),
      Math.min(this.counts[axis] - 1, Math.ceil(line(axis, view[axis + 2]) + 1)),
    ]);
  }

  moved(by) {
    return new Lattice({ ...this, origin: AXES.map((axis) => this.origin[axis] + by[axis]) });
  }

  /** With the centre of `tile` at `point`, and that of `fixed` where it was. */
  stretched(tile, point, fixed) {
    const [from, to, anchor] = [this.#steps(fixed), this.#steps(tile), this.centre(fixed)];
    const step = AXES.map((axis) => {
      const apart = to[axis] - from[axis];
      return apart ? Math.max(SMALLEST_STEP, (point[axis] - anchor[axis]) / apart) : this.step[axis];
    });
    return new Lattice({ ...this, step, origin: AXES.map((axis) => anchor[axis] - from[axis] * step[axis]) });
  }

  /** With one line of tiles more (`by` 1) or fewer (-1) at the start or the end of an axis. No tile moves. */
  grown(axis, atStart, by) {
    const counts = this.counts.with(axis, this.counts[axis] + by);
    if (counts[axis] < 1) return this;
    if (!atStart) return new Lattice({ ...this, counts });
    const other = { odd: "even", even: "odd" };
    const flips = this.grid.endsWith(["-q", "-r"][axis]);
    const grid = flips ? this.grid.replace(/odd|even/, (word) => other[word]) : this.grid;
    return new Lattice({ ...this, grid, counts, origin: this.centre([0, 0].with(axis, -by)) });
  }
}
