// Places and names. The most important are written first, and whatever has no room is left out.

import { along, between, distance, lengthOf, traceLine } from "./geometry.js";
import { clamp, disc, HALO, INK, PAPER, paint, SECRET } from "./ink.js";
import { heartsOf } from "./outlines.js";
import { Room } from "./room.js";
import { drawListing, listedStyle } from "./transport.js";

const [HOSTILE, SUPPLIED] = ["#a3201d", "#f2b632"];
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.8, -0.8],
  [0.8, 0.8],
  [-0.8, -0.8],
  [-0.8, 0.8],
];
const CROWD = 100;
const MOST_LETTERS = 44;

/** A name as one short line. */
export function shortened(text, most = MOST_LETTERS) {
  const letters = [...text.replace(/[\s\p{Cc}\uFFFE\uFFFF]+/gu, " ").trim()];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

export function drawPlace(pen, place, at, radius) {
  const colour = place.hidden ? SECRET : place.hostile ? HOSTILE : INK;
  const shape = (lines, fill, edge) =>
    pen.within({ at, scale: radius }, () => paint(pen, new Path2D(lines), fill, edge, 1.5 / radius));
  if (place.junction) pen.fill(disc(at, 2.5), colour);
  else if (place.hostile) shape("M0-1.4L1.4 0L0 1.4L-1.4 0z", colour, PAPER);
  else if (place.fuel) shape("M-1-1H1V1H-1z", SUPPLIED, colour);
  else if (place.lodging) shape("M0-1.35L1.1-.25V1H-1.1V-.25z", SUPPLIED, colour);
  else paint(pen, disc(at, radius), place.hidden ? "#d9c6f0" : "#ffffff", colour, radius > 5 ? 2.2 : 1.5);
  if (place.station) pen.fill(disc(at, radius * 0.4), colour);
}

function radiusOf(scene, camera) {
  return scene.grid ? clamp(camera.scale * 0.3, 2.6, 6) : Math.max(3, 7 * scene.roominess(camera));
}

function placesInView(scene, camera) {
  const shown = scene.places.map((place) => [place, camera.toScreen(place.point)]);
  return shown.filter(([, point]) => camera.sees(point, 10));
}

export function drawPlaces(pen, scene, camera, room) {
  const [radius, showsJunctions] = [radiusOf(scene, camera), scene.roominess(camera) > 0.6];
  for (const [place, point] of placesInView(scene, camera)) {
    if (place.junction && !showsJunctions) continue;
    if (!scene.vague) drawPlace(pen, place, point, radius);
    room.take(point, 2 * radius);
  }
}

/** Beside each port or stable, where there is room for it. */
export function drawListings(pen, scene, camera, room) {
  const [radius, size] = [radiusOf(scene, camera), clamp(radiusOf(scene, camera) + 2, 5.5, 8)];
  for (const [place, [x, y]] of placesInView(scene, camera)) {
    const style = listedStyle(scene, place);
    if (!style || place.junction) continue;
    // It stands clear of a pin on the place, unless places are so close that it might seem to be another's.
    const spots = [radius + size + 2, ...(radius > 4 ? [14 + size] : [])].flatMap((gap) =>
      [...SIDES].reverse().map(([dx, dy]) => [x + dx * gap, y + dy * gap]),
    );
    const spot = spots.find((one) => room.isFree(one, size * 1.2));
    if (!spot) continue;
    drawListing(pen, style, spot, size);
    room.take(spot, 2 * size);
  }
}

/** Tries each of `gaps` in turn. A name that must stand far off is tied to its point by a line. */
function writeBeside(pen, room, name, [x, y], gaps, style, { place, others, apart = 0 } = {}) {
  const text = shortened(name, Math.min(MOST_LETTERS, Math.floor(room.width / style.size / 0.7)));
  const [width, height] = [pen.measure(text, style) + 4, style.size + 1];
  for (const gap of gaps) {
    const spotOn = ([dx, dy]) => [
      // Above or below its point, a name can slide along to stay on the screen.
      dx ? x + dx * gap + (Math.sign(dx) * width) / 2 : clamp(x, width / 2 + 1, room.width - width / 2 - 1),
      y + dy * gap + (Math.sign(dy) * height) / 2,
    ];
    const fits = (spot) => room.isFree(spot, width, height) && (!apart || others.isFree(spot, width, height));
    const free = SIDES.map(spotOn).filter(fits);
    const spot = free.find((one) => room.isOffLines(one, width, height)) ?? free[0];
    if (!spot) continue;
    if (gap > gaps[0] + 8) {
      const end = [x, y].map((at, axis) => {
        const half = [width, height][axis] / 2;
        return clamp(at, spot[axis] - half, spot[axis] + half);
      });
      const start = between([x, y], end, (gaps[0] - 2) / distance([x, y], end));
      pen.stroke(traceLine(new Path2D(), [start, end]), style.colour, 1);
    }
    room.take(spot, width, height, place);
    others?.take(spot, width + apart, height + apart);
    pen.write(text, spot, { halo: HALO, ...style });
    return;
  }
}

function areaNames(scene, tiles) {
  const named = (layer, kinds) =>
    kinds.some(({ name }) => name)
      ? [...heartsOf(scene.grid, layer, tiles)].map(([index, point]) => ({ ...kinds[index], point }))
      : [];
  return [...named(scene.faction, scene.factions), ...named(scene.zone, scene.zones)].filter(
    ({ name }) => name,
  );
}

function writeAreas(pen, camera, room, areas) {
  for (const { name, colour = "#5b5246", point } of areas) {
    const style = { size: camera.scale < 7 ? 10 : 12, weight: 600, spacing: 1.5, colour, halo: "#fbf8f0a0" };
    const [text, [x, y]] = [shortened(name.toUpperCase()), camera.toScreen(point)];
    if (!camera.sees([x, y])) continue;
    const width = pen.measure(text, style);
    const across = clamp(x, width / 2 + 3, camera.width - width / 2 - 3);
    const spot = [0, 16, -16, 32, -32]
      .map((dy) => [across, y + dy])
      .find((one) => room.isFree(one, width, 14));
    if (!spot) continue;
    room.take(spot, width, 14);
    pen.write(text, spot, style);
  }
}

function writeAlong(pen, camera, room, name, points, style) {
  const line = points.map((point) => camera.toScreen(point));
  const [text, length] = [shortened(name), lengthOf(line)];
  const width = pen.measure(text, style);
  if (length < width * 1.25 || !line.some((point) => camera.sees(point, length / line.length))) return;
  for (const gap of [13, -13, 22]) {
    for (const share of [0.5, 0.35, 0.65, 0.2, 0.8]) {
      const [[x0, y0], [x1, y1]] = [-0.5, 0.5].map(
        (end) => along(line, clamp(share + (end * width) / length, 0, 1)).point,
      );
      const angle = Math.atan((y1 - y0) / (x1 - x0));
      const at = [(x0 + x1) / 2 + gap * Math.sin(angle), (y0 + y1) / 2 - gap * Math.cos(angle)];
      const size = [width * Math.cos(angle) + 8, width * Math.abs(Math.sin(angle)) + 12];
      if (Math.hypot(x1 - x0, y1 - y0) < width * 0.9 || !room.isFree(at, ...size)) continue;
      room.take(at, ...size);
      pen.within({ at, angle }, () => pen.write(text, [0, 0], { halo: HALO, ...style }));
      return;
    }
  }
}

function writeWays(pen, scene, camera, room) {
  for (const { caption, curve, hidden } of scene.links.slice(0, 400)) {
    const style = { size: scene.grid ? 12 : 13, italic: true, colour: hidden ? SECRET : "#54402c" };
    if (caption) writeAlong(pen, camera, room, caption, curve, style);
  }
  for (const { name, kind, tiles } of camera.scale >= 9 ? scene.paths.slice(0, 400) : []) {
    const style =
      kind === "river"
        ? { size: 12, italic: true, colour: "#235d8c" }
        : { size: 10, plain: true, colour: "#54402c" };
    const line = name && tiles.map(([x, y]) => scene.grid.centre(x, y));
    if (line) writeAlong(pen, camera, room, name, line, style);
  }
}

/** A pin's `caption` is written first, and then the `place` that it names, larger than the others. */
export function drawLabels(pen, scene, camera, room, pins) {
  // Paper cannot be zoomed, so there names stand closer together, and farther from their places.
  const onPaper = camera.isFixed;
  const first = new Set(pins.map((pin) => pin.place));
  const covered = new Map(pins.map(({ point, radius = 12 }) => [String(point), radius]));
  const gapsAt = (point, insists) =>
    (insists ? [2, 8, 18, 30, 46] : [2]).map(
      (gap) => gap + (covered.get(String(point)) ?? radiusOf(scene, camera)),
    );
  for (const { caption, point, colour = INK } of pins) {
    const [at, style] = [camera.toScreen(point), { size: 12, weight: 700, plain: true, colour }];
    if (caption && camera.sees(at)) writeBeside(pen, room, caption, at, gapsAt(point, true), style);
  }
  const rank = ([place]) =>
    first.has(place.name) ? 0 : place.fuel || place.lodging || place.hostile ? 1 : 2;
  const places = placesInView(scene, camera).filter(([place]) => !place.junction);
  const size = scene.grid ? clamp(10.5 + camera.scale / 5, 11, 14) : camera.width < 500 ? 13 : 16;
  const isCrowded = places.length > (onPaper ? (camera.width * camera.height) / 6000 : CROWD);
  const others = new Room(camera);
  for (const [place, point] of places.sort((one, other) => rank(one) - rank(other)).slice(0, 800)) {
    const isFirst = first.has(place.name);
    if (isCrowded && !isFirst && !others.isFree(point, 1)) continue;
    const style = {
      size: isFirst ? Math.max(size, 15) : isCrowded ? Math.min(size, 13) : size,
      weight: isFirst ? 700 : 600,
      italic: place.hidden,
      // A painted picture is busier than the drawn ground.
      ...(scene.picture?.image && { halo: PAPER, haloWidth: 6 }),
      colour: place.hidden ? SECRET : place.hostile ? HOSTILE : INK,
    };
    const gaps = gapsAt(place.point, isFirst || (onPaper && !isCrowded));
    writeBeside(pen, room, place.name, point, gaps, style, {
      place,
      others,
      apart: isCrowded && !isFirst ? 44 : 0,
    });
  }
  if (scene.grid)
    writeAreas(
      pen,
      camera,
      room,
      onPaper ? areaNames(scene, scene.grid.within(camera.box)) : scene.cached(areaNames),
    );
  writeWays(pen, scene, camera, room);
}
