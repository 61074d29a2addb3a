// The pen that the painter uses on the page. The painter's print/svg-pen.js describes each method.

import { SERIF } from "./painter.js";

const SANS = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const sprites = new Map();

export class CanvasPen {
  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  /** A pen on a cleared canvas, which draws in CSS pixels and is sharp on any screen. */
  static on(canvas, { width, height }, ratio = Math.min(devicePixelRatio, 2)) {
    const size = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const pen = new CanvasPen(canvas);
    pen.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.context.clearRect(0, 0, width, height);
    return pen;
  }

  fill(path, colour) {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  stroke(path, strokeStyle, lineWidth, dash = []) {
    Object.assign(this.context, {
      strokeStyle,
      lineWidth,
      lineJoin: "round",
      lineCap: dash.length ? "butt" : "round",
    });
    this.context.setLineDash(dash);
    this.context.stroke(path);
    this.context.setLineDash([]);
  }

  #letter({ size, weight = 400, italic, plain, spacing = 0 }) {
    const [font, gap] = [
      `${italic ? "italic " : ""}${weight} ${size}px ${plain ? SANS : SERIF}`,
      `${spacing}px`,
    ];
    this.context.font = font;
    // Setting this lays the font out afresh, even when it has not changed.
    if (this.context.letterSpacing !== gap) this.context.letterSpacing = gap;
  }

  measure(text, style) {
    this.#letter(style);
    return this.context.measureText(text).width;
  }

  write(text, [x, y], style) {
    const { context } = this;
    this.#letter(style);
    Object.assign(context, {
      textAlign: "center",
      lineJoin: "round",
      lineWidth: style.haloWidth ?? 3.5,
      fillStyle: style.colour,
    });
    if (style.halo)
      Object.assign(context, { strokeStyle: style.halo }).strokeText(text, x, y + 0.34 * style.size);
    context.fillText(text, x, y + 0.34 * style.size);
  }

  within({ at = [0, 0], angle = 0, scale = 1, clip }, draw) {
    const { context } = this;
    context.save();
    context.translate(...at);
    context.rotate(angle);
    context.scale(scale, scale);
    if (clip) context.clip(clip);
    draw();
    context.restore();
  }

  raster(pixels, width) {
    const data = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
    const canvas = new OffscreenCanvas(width, data.height);
    canvas.getContext("2d").putImageData(data, 0, 0);
    return canvas;
  }

  image(image, [left, top, right, bottom], isBlocky = false) {
    // The best smoothing is slow, and only a photograph that is being shrunk needs it.
    const quality = image instanceof ImageBitmap ? "medium" : "low";
    Object.assign(this.context, { imageSmoothingEnabled: !isBlocky, imageSmoothingQuality: quality });
    this.context.drawImage(image, left, top, right - left, bottom - top);
    Object.assign(this.context, { imageSmoothingEnabled: true, imageSmoothingQuality: "low" });
  }

  stamp(name, draw, [x, y], size) {
    const pixels = 4 * Math.ceil((size * devicePixelRatio) / 4);
    const key = `${name} ${pixels}`;
    if (!sprites.has(key)) {
      const pen = new CanvasPen(sprites.set(key, new OffscreenCanvas(pixels, pixels)).get(key));
      pen.within({ at: [pixels / 2, pixels / 2], scale: pixels / 20 }, () => draw(pen, 20 / pixels));
    }
    this.context.drawImage(sprites.get(key), x - size / 2, y - size / 2, size, size);
  }

  wash([x, y], radius, colour) {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, colour);
    gradient.addColorStop(1, `${colour.slice(0, 7)}00`);
    this.context.fillStyle = gradient;
    this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}
