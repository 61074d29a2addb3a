// Where a grid lies on a picture, in the picture's pixels. Each change gives a new one.

import { Grid } from "../map/painter.js";

const AXES = [0, 1];
const SMALLEST_STEP = 2;

export class Lattice {
  #tiles;

  /** `counts` are the columns and rows. `origin` and `step` are as in a map's `[picture]`. */
  constructor({ grid, counts, origin, step }) {
    Object.assign(this, { grid, counts, origin, step });
    this.#tiles = new Grid(grid, ...counts);
  }

  /** Tiles stretched to fill `[left, top, width, height]`. Without a count of rows they are regular. */
  static filling(grid, [left, top, width, height], columns, rows) {
    const oneRow = new Grid(grid, columns, 1);
    const across = width / oneRow.extent[0];
    const fitting = Math.max(1, 1 + Math.round((height / across - oneRow.extent[1]) / oneRow.pitch[1]));
    const tiles = new Grid(grid, columns, rows ?? fitting);
    const scale = [across, rows ? height / tiles.extent[1] : across];
    return new Lattice({
      grid,
      counts: [columns, tiles.height],
      origin: [left, top].map((edge, axis) => edge + tiles.centre(0, 0)[axis] * scale[axis]),
      step: tiles.pitch.map((pitch, axis) => pitch * scale[axis]),
    });
  }

  /** Steps from the origin to a point of the map. */
  #stepsTo(point) {
    const first = this.#tiles.centre(0, 0);
    return AXES.map((axis) => (point[axis] - first[axis]) / this.#tiles.pitch[axis]);
  }

  #steps(tile) {
    return this.#stepsTo(this.#tiles.centre(...tile));
  }

  #pixel(point) {
    return this.#stepsTo(point).map((steps, axis) => this.origin[axis] + steps * this.step[axis]);
  }

  centre(tile) {
    return this.#pixel(this.#tiles.centre(...tile));
  }

  get lastTile() {
    return this.counts.map((count) => count - 1);
  }

  /** The left, top, width and height of the rectangle around all the tiles. */
  get box() {
    const [[left, top], [right, bottom]] = [this.#pixel([0, 0]), this.#pixel(this.#tiles.extent)];
    return [left, top, right - left, bottom - top];
  }

  /** Adds a tile's outline to a path. */
  trace(path, tile) {
    const [x, y] = this.#tiles.centre(...tile);
    this.#tiles.corners.forEach(([across, down], index) => {
      path[index ? "lineTo" : "moveTo"](...this.#pixel([x + across, y + down]));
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
      return Math.abs(apart) > 0.1
        ? Math.max(SMALLEST_STEP, (point[axis] - anchor[axis]) / apart)
        : this.step[axis];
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
