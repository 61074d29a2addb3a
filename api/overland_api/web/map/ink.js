// Colours, lettering and small marks that every layer of the map shares.

import { ICONS } from "../lib/icons.js";

export const PAPER = "#fbf8f0";
export const INK = "#26221d";
export const SECRET = "#6a3fa0";
export const PATH_COLOURS = { road: "#6d5138", river: "#3f86bd", rail: "#33302e" };
export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, "Liberation Serif", serif';
export const SANS = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

const ROUTE_COLOURS = [
  "#c81f26",
  "#1456c4",
  "#0a7d45",
  "#8e2bb5",
  "#b35500",
  "#00758a",
  "#c2187a",
  "#3d3d3d",
];
const ROUTE_DASHES = [
  [],
  [13, 6],
  [3, 5],
  [14, 5, 3, 5],
  [7, 7],
  [24, 6],
  [4, 3, 4, 8],
  [18, 4, 3, 4, 3, 4],
  [8, 3, 8, 12],
];

/** Routes differ by letter and by dashes as well as by colour. */
export function routeLook(index) {
  return {
    colour: ROUTE_COLOURS[index % ROUTE_COLOURS.length],
    dash: ROUTE_DASHES[index % ROUTE_DASHES.length],
    letter: index < 26 ? String.fromCharCode(65 + index) : String(index + 1),
  };
}

export function stroke(context, path, colour, width, dash = []) {
  context.lineCap = dash.length ? "butt" : "round";
  context.lineJoin = "round";
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke(path);
  context.setLineDash([]);
}

export function paint(context, path, colour, edge, width = 1.5) {
  context.fillStyle = colour;
  context.fill(path);
  if (edge) stroke(context, path, edge, width);
}

export function disc([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function write(context, text, [x, y], { font, colour = INK, halo = "#fbf8f0e0" }) {
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  if (halo) {
    Object.assign(context, { strokeStyle: halo, lineWidth: 3.5 });
    context.strokeText(text, x, y);
  }
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

/** A round marker that holds a few characters or an icon. */
export function badge(context, point, { colour, text, symbol, radius = 10, hollow = false }) {
  const [ground, figure] = hollow ? ["#fff", colour] : [colour, "#fff"];
  paint(context, disc(point, radius), ground, figure, 2);
  if (text)
    write(context, text, [point[0], point[1] + 0.5], {
      font: `700 ${radius * 1.15}px ${SANS}`,
      colour: figure,
      halo: null,
    });
  if (!symbol) return;
  context.save();
  context.translate(...point);
  context.scale(radius / 17, radius / 17);
  context.translate(-12, -12.5);
  stroke(context, new Path2D(ICONS[symbol]), figure, 2.6);
  context.restore();
}

export function arrowhead(context, [x, y], angle, size, colour) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(size, size);
  paint(context, new Path2D("M1.1 0L-.8 .9L-.35 0L-.8 -.9z"), colour, "#fff", 1.2 / size);
  context.restore();
}

export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
