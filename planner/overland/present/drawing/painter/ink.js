// Colours and small marks that every layer of the map shares.
//
// The painter draws with a pen: a canvas on the page, or SVG in print/svg-pen.js, which lists a pen's methods.

export const PAPER = "#fbf8f0";
export const INK = "#26221d";
export const SECRET = "#6a3fa0";
export const PATH_COLOURS = { road: "#6d5138", river: "#3f86bd", rail: "#33302e" };
export const HALO = "#fbf8f0e0";
export const SERIF = "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, 'Liberation Serif', serif";

/** Line icons on a 24 by 24 field. */
export const MARKS = {
  camp: "M3 19L12 5l9 14zM12 13l-3 6h6z",
  refuel: "M12 3c8 9 7 17 0 17S4 12 12 3z",
  stop: "M12 21c-11-11-6-18 0-18s11 7 0 18zM12 11a1.5 1.5 0 1 0 0-3 1.5 1.5 0 0 0 0 3z",
  arrive: "M6 21V4M6 5h12l-3 4 3 4H6",
  port: "M12 7a2 2 0 1 0 0-4 2 2 0 0 0 0 4zM12 7v14M8 11h8M4 14c1 9 15 9 16 0",
  // One for each style of transport.
  foot: "M13 5a1 1 0 1 0 0-2 1 1 0 0 0 0 2zM7 12l2-3 4-1 2 4 3 1M13 8l-2 6 4 3v4M11 14l-1 4-3 3",
  mount: "M5 20h4C2 9 7 4 12 4s10 5 3 16h4",
  wheels: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9",
  rail: "M8 3L6 21M16 3l2 18M5 7h14M4 12h16M3 17h18",
  water: "M3 16h18l-4 5H7zM11 16V3l8 10h-8",
  air: "M2 9c5-2 8 1 10 7 2-6 5-9 10-7",
};

const ROUTE_COLOURS = "#c81f26 #1456c4 #0a7d45 #8e2bb5 #b35500 #00758a #c2187a #3d3d3d".split(" ");
const BAND_COLOURS = "#0a6e45 #1456c4 #8e2bb5 #c2187a #b35500 #6b6410 #00758a #3d3d3d".split(" ");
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

/** For tiles that are shaded alike, such as those reached on one day. */
export const bandColour = (index) => BAND_COLOURS[index % BAND_COLOURS.length];

export function paint(pen, path, colour, edge, width = 1.5) {
  pen.fill(path, colour);
  if (edge) pen.stroke(path, edge, width);
}

export function disc([x, y], radius) {
  return new Path2D(`M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.01z`);
}

export function rectangle([left, top, right, bottom]) {
  return new Path2D(`M${left} ${top}H${right}V${bottom}H${left}z`);
}

/** A round marker that holds a few characters, or the lines of an `icon`. */
export function badge(pen, point, { colour, text, icon, radius = 10, hollow = false, edge = 2 }) {
  const [ground, figure] = hollow ? ["#ffffff", colour] : [colour, "#ffffff"];
  paint(pen, disc(point, radius), ground, figure, edge);
  if (text) pen.write(text, point, { size: radius * 1.15, weight: 700, plain: true, colour: figure });
  if (!icon) return;
  const scale = radius / 17;
  pen.within({ at: [point[0] - 12 * scale, point[1] - 12.5 * scale], scale }, () =>
    pen.stroke(new Path2D(icon), figure, 2.6),
  );
}

export function arrowhead(pen, at, angle, scale, colour) {
  pen.within({ at, angle, scale }, () =>
    paint(pen, new Path2D("M1.1 0L-.8 .9L-.35 0L-.8 -.9z"), colour, "#ffffff", 1.2 / scale),
  );
}

export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
