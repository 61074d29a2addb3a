// What is already on the screen. Text never covers a box, and stays off the lines where it can.

import { between, distance } from "./geometry.js";

const [LINE_CELL, BOX_CELL] = [6, 48];
const cellOf = (x, y, size) => Math.floor(x / size) * 4096 + Math.floor(y / size);
const boxAround = ([x, y], width, height) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];

export class Room {
  #boxes = new Map();
  #crossed = new Set();

  constructor({ width, height }) {
    Object.assign(this, { width, height });
  }

  #cellsOf([left, top, right, bottom]) {
    const cells = [];
    for (let x = left; x < right + BOX_CELL; x += BOX_CELL) {
      for (let y = top; y < bottom + BOX_CELL; y += BOX_CELL)
        cells.push(cellOf(Math.min(x, right), Math.min(y, bottom), BOX_CELL));
    }
    return cells;
  }

  /** `owner` is what a click there picks. */
  take(centre, width, height = width, owner = undefined) {
    const box = boxAround(centre, width, height);
    for (const cell of this.#cellsOf(box)) {
      if (!this.#boxes.has(cell)) this.#boxes.set(cell, []);
      this.#boxes.get(cell).push({ box, owner });
    }
  }

  #firstAt(centre, width, height, counts) {
    const [left, top, right, bottom] = boxAround(centre, width, height);
    const overlaps = ({ box, owner }) =>
      right > box[0] && left < box[2] && bottom > box[1] && top < box[3] && counts(owner);
    for (const cell of this.#cellsOf([left, top, right, bottom])) {
      const found = this.#boxes.get(cell)?.find(overlaps);
      if (found) return found;
    }
  }

  ownerAt(point) {
    return this.#firstAt(point, 2, 4, Boolean)?.owner;
  }

  /** Whether a box lies wholly on the screen, and covers nothing. */
  isFree(centre, width, height = width) {
    const [left, top, right, bottom] = boxAround(centre, width, height);
    const isInside = left >= 0 && top >= 0 && right <= this.width && bottom <= this.height;
    return isInside && !this.#firstAt(centre, width, height, () => true);
  }

  isOffLines([x, y], width, height) {
    for (let dx = -width / 2; dx < width / 2; dx += LINE_CELL) {
      if ([-height / 3, 0, height / 3].some((dy) => this.#crossed.has(cellOf(x + dx, y + dy, LINE_CELL))))
        return false;
    }
    return true;
  }

  cross(line) {
    for (const [index, to] of line.entries()) {
      const from = line[index - 1] ?? to;
      const dots = Math.min(200, Math.ceil(distance(from, to) / LINE_CELL));
      for (let dot = 0; dot < dots; dot++)
        this.#crossed.add(cellOf(...between(from, to, dot / dots), LINE_CELL));
    }
  }
}
