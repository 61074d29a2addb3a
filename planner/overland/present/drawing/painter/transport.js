// What tells one transport from another on the map. A route keeps its own colour and dashes throughout.

import { between, distance, traceLine } from "./geometry.js";
import { badge, disc, MARKS, PATH_COLOURS, paint } from "./ink.js";

const [WAVELENGTH, SWELL] = [18, 2.6];
const FLOW = "#123c66";

export const spoken = (name) => name.replaceAll("_", " ");
export const byTransport = (name) => (name === "foot" ? "on foot" : `by ${spoken(name)}`);

/** Such as "on foot, by keelboat or ferry". */
export function byAnyOf(names) {
  const words = names.map((name, at) =>
    at && ![name, names[at - 1]].includes("foot") ? spoken(name) : byTransport(name),
  );
  return [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" or ");
}

/** A map's file may spell a transport in any case, and with spaces. */
export function styleOf({ styles }, name) {
  return styles.get(spoken(name).toLowerCase());
}

/** Points at even gaps along a line, each with the direction of the line there. */
function paced(line, gap, start = gap / 2) {
  const points = [];
  let ahead = start;
  for (const [index, to] of line.slice(1).entries()) {
    const [from, length] = [line[index], distance(line[index], to)];
    for (; ahead < length; ahead += gap)
      points.push([between(from, to, ahead / length), [0, 1].map((at) => (to[at] - from[at]) / length)]);
    ahead -= length;
  }
  return points;
}

function waved(line) {
  const swell = (index) => SWELL * Math.sin((index * Math.PI) / 3);
  const crests = paced(line, WAVELENGTH / 6, 0).map(([[x, y], [dx, dy]], index) => [
    x - dy * swell(index),
    y + dx * swell(index),
  ]);
  return [line[0], ...crests.slice(1), line.at(-1)];
}

/** A small shape at even gaps. Its corners are given as how far ahead and how far aside. */
function repeated(line, gap, corners) {
  const path = new Path2D();
  for (const [[x, y], [dx, dy]] of paced(line, gap))
    for (const [index, [ahead, aside]] of corners.entries())
      path[index ? "lineTo" : "moveTo"](x + dx * ahead - dy * aside, y + dy * ahead + dx * aside);
  return path;
}

const ties = (line, gap, half) =>
  repeated(
    line,
    gap,
    [half, -half].map((aside) => [0, aside]),
  );
const chevrons = (line, gap, size) =>
  repeated(
    line,
    gap,
    [1, 0, -1].map((side) => [side ? -size / 2 : size / 2, side * size]),
  );

/** One stage of a route: waves on water, a double line on wheels, ties on rails, beads on a mount, feathers in the air. */
export function drawStage(pen, { line, style }, { colour, dash }, full) {
  const width =
    full * ({ water: 0.75, mount: 0.65, air: 0.6, rail: 0.8 }[style] ?? 1) + (style === "wheels" ? 1.6 : 0);
  const path = traceLine(new Path2D(), style === "water" ? waved(line) : line);
  pen.stroke(path, full > 3 ? "#ffffff" : "#ffffffb0", width + (full > 5 ? 4 : 2.4));
  pen.stroke(path, `${colour}40`, width);
  pen.stroke(path, colour, width, dash);
  if (style === "wheels") pen.stroke(path, "#ffffff", width * 0.3);
  if (style === "rail") pen.stroke(ties(line, 9, full / 2 + 3), colour, 1.6);
  if (style === "air") pen.stroke(chevrons(line, 10, full / 2 + 3), colour, 1.5);
  if (style === "mount")
    for (const [point] of paced(line, 15)) paint(pen, disc(point, full / 2 + 1.3), colour, "#ffffff", 1);
}

/** Arrows that point downstream, along a line on the screen. */
export function drawFlow(pen, line, gap = 46) {
  const path = chevrons(line, gap, 4.5);
  pen.stroke(path, "#fbf8f0c0", 3.6);
  pen.stroke(path, FLOW, 1.6);
}

/** The colour, width and dashes of a link that is kept for some transports. */
export function laneStroke(scene, { transport }, size) {
  const isAfloat = transport.some((name) => styleOf(scene, name) === "water");
  return [isAfloat ? FLOW : PATH_COLOURS.road, 0.8 + 1.2 * size, [9, 4, 1, 4].map((length) => length * size)];
}

/** The style that stands for all that a place lists: vessels come first. */
export function listedStyle(scene, { transport }) {
  const styles = transport.map((name) => styleOf(scene, name)).filter((style) => style && style !== "foot");
  return styles.includes("water") ? "water" : styles[0];
}

export function drawListing(pen, style, point, radius) {
  const [icon, colour] = style === "water" ? [MARKS.port, FLOW] : [MARKS[style], PATH_COLOURS.road];
  badge(pen, point, { colour, icon, radius, edge: 1 });
}
