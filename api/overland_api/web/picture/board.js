// A picture with a grid or two marks over it, to pan, zoom and drag.

import { iconButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listen } from "../map/gestures.js";
import { Camera } from "../map/painter.js";

const [INK, HALO, SHADE] = ["#d1168f", "#ffffffcc", "#26221dbb"];
const [RING, REACH] = [9, 22];
const MOST_OUTLINES = 20_000;

export class Board {
  camera = new Camera();
  /** What `listen` waits for: `{image, size, grid}`, where `size` is the full picture's, in pixels. */
  scene = null;
  lattice = null;
  /** Up to two marked pixels, while the GM is measuring. Otherwise null. */
  marks = null;
  /** A path in the picture's pixels, outside which the grid is shaded. */
  lit = null;
  aiming = false;
  #isDue = false;

  /** `onFit(lattice)` is called when the grid has been dragged, and `onMark(pixel)` for a click. */
  constructor({ onFit, onMark }, life) {
    const words = "The picture. Arrow keys move it, plus and minus zoom, and Enter marks the middle.";
    this.canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": words });
    const zoom = (factor) => () => {
      this.camera.zoom(factor);
      this.redraw();
    };
    const buttons = [
      iconButton("plus", "Zoom in", zoom(1.6)),
      iconButton("minus", "Zoom out", zoom(1 / 1.6)),
    ];
    this.element = h(".board", this.canvas, h(".row", buttons));
    this.tool = {
      grab: (pixel) => this.#grab(pixel, onFit),
      click: (pixel) => this.isMarking && onMark(pixel),
    };
    listen(this);
    const watcher = new ResizeObserver(() => this.showAll());
    watcher.observe(this.element);
    life.addEventListener("abort", () => watcher.disconnect());
  }

  get isMarking() {
    return this.marks?.length < 2;
  }

  show(image, size) {
    this.scene = { image, size };
    Object.assign(this.camera, { bounds: [0, 0, ...size], closest: 8 });
    this.showAll();
  }

  showAll() {
    const { clientWidth: width, clientHeight: height } = this.element;
    Object.assign(this.camera, { width, height });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.camera.fit(this.camera.bounds, 16);
    this.redraw();
  }

  spotAt(point) {
    return this.camera.toMap(point);
  }

  pickAt(point) {
    return this.spotAt(point);
  }

  closeMenu() {}

  hover() {
    if (this.aiming) this.redraw();
  }

  /** A ring stretches the grid, and anywhere else on the grid moves it. */
  #grab(start, onFit) {
    const before = this.lattice;
    if (!before || this.isMarking) return null;
    const ends = [[0, 0], before.lastTile];
    const gap = (tile) => before.centre(tile).map((value, axis) => value - start[axis]);
    const held = ends.findIndex(
      (tile) => !this.marks && Math.hypot(...gap(tile)) * this.camera.scale < REACH,
    );
    const [left, top, width, height] = before.box;
    const [x, y] = [start[0] - left, start[1] - top];
    if (held < 0 && (x < 0 || y < 0 || x > width || y > height)) return null;
    const move = (pixel) => {
      const by = pixel.map((value, axis) => value - start[axis]);
      const dragged = before.moved(by);
      this.lattice =
        held < 0 ? dragged : before.stretched(ends[held], dragged.centre(ends[held]), ends[1 - held]);
    };
    return { move, drop: () => onFit(this.lattice), cancel: () => Object.assign(this, { lattice: before }) };
  }

  redraw() {
    if (this.#isDue || !this.scene) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint(this.canvas.getContext("2d"));
    });
  }

  #paint(context) {
    const { camera, lattice, marks } = this;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    const { at, scale } = camera.transform;
    context.transform(scale, 0, 0, scale, ...at);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.scene.image, 0, 0, ...this.scene.size);
    const stroke = (path, width, halo) => {
      for (const [strokeStyle, more] of [
        [HALO, halo],
        [INK, 0],
      ]) {
        Object.assign(context, { strokeStyle, lineWidth: (width + more) / camera.scale });
        if (more || strokeStyle === INK) context.stroke(path);
      }
    };
    if (this.lit) {
      const rest = new Path2D(this.lit);
      rest.rect(...lattice.box);
      context.fillStyle = SHADE;
      context.fill(rest, "evenodd");
    }
    if (lattice) stroke(this.#outlines(), marks ? 0.4 : 1, 0);
    const rings = new Path2D();
    const points = marks ?? (lattice ? [lattice.centre([0, 0]), lattice.centre(lattice.lastTile)] : []);
    for (const [x, y] of [...points, ...(this.aiming && this.isMarking ? [[camera.x, camera.y]] : [])]) {
      rings.moveTo(x + RING / camera.scale, y);
      rings.arc(x, y, RING / camera.scale, 0, 2 * Math.PI);
    }
    if (marks?.length === 2) {
      rings.moveTo(...marks[0]);
      rings.lineTo(...marks[1]);
    }
    stroke(rings, 3, 3);
  }

  #outlines() {
    const [[left, right], [top, bottom]] = this.lattice.within(this.camera.boxWith(0));
    const path = new Path2D();
    if ((right - left) * (bottom - top) > MOST_OUTLINES) path.rect(...this.lattice.box);
    else
      for (let y = top; y <= bottom; y++)
        for (let x = left; x <= right; x++) this.lattice.trace(path, [x, y]);
    return path;
  }
}
