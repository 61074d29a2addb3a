// A pen that writes SVG. It runs inside the library, where there is no browser.

import { SERIF } from "../ink.js";

const rounded = (value, digits = 2) => Number(value.toFixed(digits));
const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Colours here are #rrggbb or #rrggbbaa, and not every reader of SVG takes the second. */
function painted(what, colour, opacity = `${what}-opacity`) {
  const alpha =
    colour.length > 7 ? ` ${opacity}="${rounded(Number.parseInt(colour.slice(7), 16) / 255)}"` : "";
  return `${what}="${colour.slice(0, 7)}"${alpha}`;
}

/** As much of the browser's class as the painter uses. */
class SvgPath {
  #steps = [];
  #written = {};

  constructor(start = "") {
    this.start = start;
  }

  moveTo(x, y) {
    this.#steps.push("M", x, y);
  }

  lineTo(x, y) {
    this.#steps.push("L", x, y);
  }

  quadraticCurveTo(controlX, controlY, x, y) {
    this.#steps.push("Q", controlX, controlY, x, y);
  }

  /** Numbers are rounded to one part in `fineness`. */
  text(fineness) {
    const short = (step) => (typeof step === "number" ? Math.round(step * fineness) / fineness : step);
    this.#written[fineness] ??= this.start + this.#steps.map(short).join(" ");
    return this.#written[fineness];
  }
}
globalThis.Path2D = SvgPath;

export class SvgPen {
  #parts = [];
  #definitions = new Map();
  #scale = 1;

  /** `widthOf(text, weight, italic)` measures text at a size of one pixel. */
  constructor(widthOf) {
    this.widthOf = widthOf;
  }

  #defined(key, markup) {
    // The library puts a prefix in place of the tilde, so that several pictures can stand in one HTML page.
    const id = `~${this.#definitions.size}`;
    if (!this.#definitions.has(key)) this.#definitions.set(key, { id, markup: markup(id) });
    return this.#definitions.get(key).id;
  }

  #path(path, attributes = "") {
    return `<path d="${path.text(10 ** Math.max(0, Math.ceil(Math.log10(this.#scale * 4))))}" ${attributes}/>`;
  }

  fill(path, colour) {
    this.#parts.push(this.#path(path, painted("fill", colour)));
  }

  stroke(path, colour, width, dash = []) {
    const lengths = dash.map((length) => length.toPrecision(3)).join(" ");
    const dashes = lengths && ` stroke-dasharray="${lengths}" stroke-linecap="butt"`;
    this.#parts.push(
      this.#path(path, `${painted("stroke", colour)} stroke-width="${width.toPrecision(3)}"${dashes}`),
    );
  }

  /** A style has a `size` and a `colour`, and may have `weight`, `italic`, `spacing`, `halo`, `haloWidth` and `plain`. */
  measure(text, { size, weight = 400, italic, spacing = 0 }) {
    return this.widthOf(text, weight, Boolean(italic)) * size + spacing * text.length;
  }

  /** Centred on the point. */
  write(text, [x, y], style) {
    const { size, weight, italic, spacing, colour, halo, haloWidth = 3.5 } = style;
    const attributes = [
      `x="${rounded(x, 1)}" y="${rounded(y + 0.33 * size, 1)}" font-size="${rounded(size, 1)}"`,
      weight && `font-weight="${weight}"`,
      italic && 'font-style="italic"',
      spacing && `letter-spacing="${spacing}"`,
      // A reader that has another font keeps to the room that was measured. Other scripts were only guessed at.
      !spacing &&
        /^[ -\u024f]{2,}$/.test(text) &&
        `textLength="${rounded(this.measure(text, style), 1)}" lengthAdjust="spacingAndGlyphs"`,
      painted("fill", colour),
      halo && `${painted("stroke", halo)} stroke-width="${haloWidth}" paint-order="stroke"`,
    ];
    this.#parts.push(`<text ${attributes.filter(Boolean).join(" ")}>${escaped(text)}</text>`);
  }

  /** Draws with the origin moved to `at`, then turned and scaled, and only inside `clip`. */
  within({ at = [0, 0], angle = 0, scale = 1, clip }, draw) {
    const outer = this.#scale;
    this.#scale *= scale;
    const id = clip && this.#defined(clip, (name) => `<clipPath id="${name}">${this.#path(clip)}</clipPath>`);
    const turn = angle ? ` rotate(${rounded((angle * 180) / Math.PI, 1)})` : "";
    const transform = `translate(${rounded(at[0], 5)} ${rounded(at[1], 5)})${turn} scale(${Number(scale.toPrecision(9))})`;
    this.#parts.push(`<g transform="${transform}"${id ? ` clip-path="url(#${id})"` : ""}>`);
    draw();
    this.#parts.push("</g>");
    this.#scale = outer;
  }

  /** An image, from rows of pixels. The library puts a PNG in its place. */
  raster(pixels, width) {
    return `raster:${width},${pixels.join()}`;
  }

  image(image, [left, top, right, bottom], isBlocky = false) {
    // resvg's own choice, bicubic, takes several times as long as either of these.
    const blocky = ` style="image-rendering:${isBlocky ? "pixelated" : "smooth"}"`;
    const box = `x="${left}" y="${top}" width="${right - left}" height="${bottom - top}"`;
    this.#parts.push(`<image ${box} preserveAspectRatio="none"${blocky} href="${image}"/>`);
  }

  /** A mark that is used many times. `draw(pen, pixel)` puts it on a field from -10 to 10. */
  stamp(name, draw, point, size) {
    const id = this.#defined(`${name} ${size}`, (own) => {
      const pen = new SvgPen(this.widthOf);
      draw(pen, 20 / size);
      return `<g id="${own}" transform="scale(${rounded(size / 20, 3)})">${pen.#parts.join("")}</g>`;
    });
    this.#parts.push(`<use href="#${id}" x="${Math.round(point[0])}" y="${Math.round(point[1])}"/>`);
  }

  /** A blot of colour that fades towards its edge. */
  wash([x, y], radius, colour) {
    const stop = (at, shade) => `<stop offset="${at}" ${painted("stop-color", shade, "stop-opacity")}/>`;
    const stops = stop(0, colour) + stop(1, `${colour.slice(0, 7)}00`);
    const id = this.#defined(colour, (own) => `<radialGradient id="${own}">${stops}</radialGradient>`);
    this.#parts.push(
      `<circle cx="${rounded(x)}" cy="${rounded(y)}" r="${rounded(radius)}" fill="url(#${id})"/>`,
    );
  }

  finished(width, height, title) {
    const definitions = [...this.#definitions.values()].map(({ markup }) => markup).join("");
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img" fill="none" \
font-family="'Source Serif Pro', ${SERIF}" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">\
<title>${escaped(title)}</title><defs>${definitions}</defs>\n${this.#parts.join("\n")}</svg>`;
  }
}
