// Which part of the map is on the screen. `x` and `y` are the map's point at the screen's centre.

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 1;
  height = 1;
  bounds = [0, 0, 1, 1];
  closest = 160;
  /** On paper it never moves, so nothing out of its sight need be worked out. */
  isFixed = false;

  toScreen(point) {
    const { x, y, scale, width, height } = this;
    return [(point[0] - x) * scale + width / 2, (point[1] - y) * scale + height / 2];
  }

  toMap([x, y]) {
    return [(x - this.width / 2) / this.scale + this.x, (y - this.height / 2) / this.scale + this.y];
  }

  sees([x, y], margin = 0) {
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  scaleToFit([left, top, right, bottom], margin) {
    const room = (length) => Math.max(length - 2 * margin, length / 2);
    return Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top), this.closest);
  }

  fit(box, margin) {
    this.moveTo((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, this.scaleToFit(box, margin));
  }

  moveTo(x, y, scale = this.scale) {
    const [left, top, right, bottom] = this.bounds;
    this.scale = Math.min(this.closest, Math.max(scale, this.scaleToFit(this.bounds, 0) / 2));
    this.x = Math.min(right, Math.max(left, x));
    this.y = Math.min(bottom, Math.max(top, y));
  }

  pan(dx, dy) {
    this.moveTo(this.x - dx / this.scale, this.y - dy / this.scale);
  }

  /** The map's point under `at` stays there. */
  zoom(factor, at = [this.width / 2, this.height / 2]) {
    const fixed = this.toMap(at);
    this.moveTo(this.x, this.y, this.scale * factor);
    const moved = this.toScreen(fixed);
    this.pan(at[0] - moved[0], at[1] - moved[1]);
  }

  /** What a pen needs to draw in map units. */
  get transform() {
    return { at: this.toScreen([0, 0]), scale: this.scale };
  }

  /** What is in sight, and so many pixels more on each side. */
  boxWith(margin) {
    return [...this.toMap([-margin, -margin]), ...this.toMap([this.width + margin, this.height + margin])];
  }

  get box() {
    return this.boxWith(0);
  }
}
