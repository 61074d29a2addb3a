// What stands round a printed map: its title, its rulers and its legend.

import { INK, PAPER, rectangle } from "../ink.js";
import { shortened } from "../labels.js";

const FAINT = "#7b7264";
const [ROW, MARGIN, LEAST_WIDTH, MOST_IN_A_GROUP] = [25, 24, 720, 30];
const KEY_TEXT = { size: 13, colour: INK };
const NUMBER = { size: 10, colour: FAINT };

export class Frame {
  /** Where the map begins. */
  corner = [40, 62];
  #keys = [];

  /** Each group of keys starts a row. */
  constructor(pen, camera, groups) {
    const [left, top] = this.corner;
    Object.assign(this, { pen, camera, width: Math.max(left + camera.width + MARGIN, LEAST_WIDTH) });
    let down = top + camera.height + 2;
    for (const group of groups.filter(({ length }) => length)) {
      const more = { name: `and ${group.length - MOST_IN_A_GROUP} more`, draw() {}, width: 0 };
      const keys = group.length > MOST_IN_A_GROUP ? [...group.slice(0, MOST_IN_A_GROUP), more] : group;
      let across = Infinity;
      for (const { name, draw, width = 24 } of keys) {
        const text = shortened(name, 70);
        const length = width + 6 + pen.measure(text, KEY_TEXT);
        if (across + length > this.width - MARGIN) [across, down] = [left, down + ROW];
        this.#keys.push({ text, draw, at: [across, down - 10], from: [across + width + 6, down] });
        across += length + 20;
      }
    }
    this.height = down + MARGIN;
  }

  #writeFrom(text, [x, y], style) {
    this.pen.write(text, [x + this.pen.measure(text, style) / 2, y], style);
  }

  #drawRulers(scene) {
    const { pen, camera } = this;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(44 / camera.scale)));
    const step = power * [1, 2, 5, 10].find((times) => power * times * camera.scale >= 44);
    for (let line = 0; line < Math.max(scene.grid.width, scene.grid.height); line += step) {
      const [column, row] = scene.numbersOf([line, line]);
      const [x] = camera.toScreen(scene.grid.centre(line, 0));
      const [, y] = camera.toScreen(scene.grid.centre(0, line));
      if (line < scene.grid.width && camera.sees([x, 0])) {
        pen.stroke(new Path2D(`M${x} 0v-4`), FAINT, 1);
        pen.write(column, [x, -11], NUMBER);
      }
      if (line < scene.grid.height && camera.sees([0, y])) {
        pen.stroke(new Path2D(`M0 ${y}h-4`), FAINT, 1);
        pen.write(row, [-7 - pen.measure(row, NUMBER) / 2, y], NUMBER);
      }
    }
  }

  draw(scene, title) {
    const { pen, camera, corner } = this;
    // The margins cover whatever ran past the map's edge. Clipping it would take resvg many times as long.
    const map = `M${corner}v${camera.height}h${camera.width}v${-camera.height}z`;
    pen.fill(new Path2D(`M-9999-9999H9999V9999H-9999z${map}`), PAPER);
    this.#writeFrom(shortened(title, Math.floor(this.width / 13)), [corner[0], 25], {
      size: 22,
      weight: 600,
      colour: INK,
    });
    pen.within({ at: corner }, () => {
      pen.stroke(rectangle([0, 0, camera.width, camera.height]), INK, 1);
      if (scene.grid) this.#drawRulers(scene);
    });
    for (const { text, draw, at, from } of this.#keys) {
      pen.within({ at }, () => draw(pen));
      this.#writeFrom(text, from, KEY_TEXT);
    }
  }
}
