// Places and names. The most important are written first, and whatever would overlap them is left out.

import { along, between, distance, lengthOf } from "./geometry.js";
import { clamp, disc, INK, PAPER, paint, SANS, SECRET, SERIF, write } from "./ink.js";
import { heartOf } from "./outlines.js";

const HOSTILE = "#a3201d";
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
const CELL = 6;
const cellOf = (x, y) => Math.floor(x / CELL) * 4096 + Math.floor(y / CELL);

/** What is already on the screen. Text never covers a box, and stays off the lines where it can. */
export class Room {
  boxes = [];
  #crossed = new Set();

  take([x, y], width, height = width) {
    this.boxes.push([x - width / 2, y - height / 2, x + width / 2, y + height / 2]);
  }

  isFree([x, y], width, height = width) {
    const overlaps = ([left, top, right, bottom]) =>
      x + width / 2 > left && x - width / 2 < right && y + height / 2 > top && y - height / 2 < bottom;
    return !this.boxes.some(overlaps);
  }

  isOffLines([x, y], width, height) {
    for (let dx = -width / 2; dx < width / 2; dx += CELL) {
      if ([-height / 3, 0, height / 3].some((dy) => this.#crossed.has(cellOf(x + dx, y + dy)))) return false;
    }
    return true;
  }

  cross(line) {
    for (const [index, to] of line.entries()) {
      const from = line[index - 1] ?? to;
      const dots = Math.min(200, Math.ceil(distance(from, to) / CELL));
      for (let dot = 0; dot < dots; dot++) this.#crossed.add(cellOf(...between(from, to, dot / dots)));
    }
  }
}

export function drawPlace(context, place, [x, y], radius) {
  const colour = place.hidden ? SECRET : place.hostile ? HOSTILE : INK;
  const reach = radius * 1.4;
  if (place.junction) paint(context, disc([x, y], 2.5), colour);
  else if (place.hostile)
    paint(
      context,
      new Path2D(`M${x} ${y - reach}l${reach} ${reach}l${-reach} ${reach}l${-reach} ${-reach}z`),
      colour,
      PAPER,
    );
  else if (place.fuel)
    paint(
      context,
      new Path2D(`M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`),
      "#f2b632",
      colour,
    );
  else
    paint(context, disc([x, y], radius), place.hidden ? "#d9c6f0" : "#fff", colour, radius > 5 ? 2.2 : 1.5);
}

function radiusOf(scene, camera) {
  return scene.grid ? clamp(camera.scale * 0.3, 2.6, 6) : Math.max(3, 7 * scene.roominess(camera));
}

function placesInView(scene, camera) {
  const shown = scene.places.map((place) => [place, camera.toScreen(place.point)]);
  return shown.filter(([, point]) => camera.sees(point, 10));
}

export function drawPlaces(context, scene, camera, room) {
  const radius = radiusOf(scene, camera);
  const shown = placesInView(scene, camera).filter(
    ([place]) => !place.junction || scene.roominess(camera) > 0.6,
  );
  for (const [place, point] of shown) {
    if (!scene.vague) drawPlace(context, place, point, radius);
    // In a crowd some names must cover marks, or none would be written.
    if (shown.length <= CROWD || radius > 4) room.take(point, 2 * radius);
  }
}

export function writeBeside(context, camera, room, text, [x, y], gap, style) {
  context.font = style.font;
  const [width, height] = [context.measureText(text).width + 4, style.height ?? 14];
  const spots = SIDES.map(([dx, dy]) => [
    x + dx * gap + (Math.sign(dx) * width) / 2,
    y + dy * gap + (Math.sign(dy) * height) / 2,
  ]);
  const fits = (spot) =>
    spot[0] > width / 2 && spot[0] < camera.width - width / 2 && room.isFree(spot, width, height);
  const free = spots.filter(fits);
  const spot =
    free.find((one) => room.isOffLines(one, width, height)) ?? free[0] ?? (style.always && spots[0]);
  if (!spot) return;
  room.take(spot, width + (style.apart ?? 0), height + (style.apart ?? 0));
  write(context, text, spot, style);
}

function areaNames(scene) {
  const named = (layer) => (kind, number) =>
    kind.name && { ...kind, point: heartOf(scene.grid, (index) => layer[index] === number) };
  const areas = [
    ...scene.factions.slice(0, 40).map(named(scene.faction)),
    ...scene.zones.slice(0, 40).map(named(scene.zone)),
  ];
  return areas.filter((area) => area?.point);
}

function writeAreas(context, scene, camera, room) {
  context.letterSpacing = "1.5px";
  const font = `600 ${camera.scale < 7 ? 10 : 12}px ${SERIF}`;
  for (const { name, colour, point } of scene.cached(areaNames)) {
    const [x, y] = camera.toScreen(point);
    context.font = font;
    const width = context.measureText(name.toUpperCase()).width;
    const spot = [0, 16, -16, 32, -32].map((dy) => [x, y + dy]).find((one) => room.isFree(one, width, 14));
    if (!spot) continue;
    room.take(spot, width, 14);
    write(context, name.toUpperCase(), spot, { font, colour: colour ?? "#5b5246", halo: "#fbf8f0a0" });
  }
  context.letterSpacing = "0px";
}

function writeAlong(context, camera, room, text, line, style) {
  context.font = style.font;
  const width = context.measureText(text).width;
  const length = lengthOf(line);
  if (length < width * 1.25) return;
  for (const [share, gap] of [13, -13, 22].flatMap((side) =>
    [0.5, 0.35, 0.65, 0.2, 0.8].map((one) => [one, side]),
  )) {
    const [[x0, y0], [x1, y1]] = [-0.5, 0.5].map(
      (end) => along(line, clamp(share + (end * width) / length, 0, 1)).point,
    );
    const angle = Math.atan((y1 - y0) / (x1 - x0));
    const spot = [(x0 + x1) / 2 + gap * Math.sin(angle), (y0 + y1) / 2 - gap * Math.cos(angle)];
    const size = [Math.abs(x1 - x0) + 4, Math.abs(y1 - y0) + 10];
    if (Math.hypot(x1 - x0, y1 - y0) < width * 0.9 || !camera.sees(spot) || !room.isFree(spot, ...size))
      continue;
    room.take(spot, ...size);
    context.save();
    context.translate(...spot);
    context.rotate(angle);
    write(context, text, [0, 0], style);
    context.restore();
    return;
  }
}

function writeWays(context, scene, camera, room) {
  const onScreen = (points) => points.map((point) => camera.toScreen(point));
  for (const { caption, curve, hidden } of scene.links.slice(0, 400)) {
    const style = { font: `italic ${scene.grid ? 12 : 13}px ${SERIF}`, colour: hidden ? SECRET : "#54402c" };
    if (caption) writeAlong(context, camera, room, caption, onScreen(curve), style);
  }
  for (const { name, kind, tiles } of camera.scale >= 9 ? scene.paths.slice(0, 400) : []) {
    const style =
      kind === "river"
        ? { font: `italic 12px ${SERIF}`, colour: "#235d8c" }
        : { font: `10px ${SANS}`, colour: "#54402c" };
    if (name)
      writeAlong(
        context,
        camera,
        room,
        name,
        onScreen(tiles.map((tile) => scene.grid.centre(...tile))),
        style,
      );
  }
}

/** A pin that names its `place` has that name written first, and larger. */
export function drawLabels(context, scene, camera, room, pins) {
  const first = new Set(pins.map((pin) => pin.place));
  const covered = new Map(pins.map(({ point, radius = 12 }) => [String(point), radius]));
  const rank = ([place]) => (first.has(place.name) ? 0 : place.fuel || place.hostile ? 1 : 2);
  const places = placesInView(scene, camera).filter(([place]) => !place.junction);
  const size = scene.grid ? clamp(10.5 + camera.scale / 5, 11, 14) : camera.width < 500 ? 13 : 16;
  for (const [place, point] of places.sort((one, other) => rank(one) - rank(other)).slice(0, 800)) {
    const always = first.has(place.name);
    const font = `${place.hidden ? "italic " : ""}${always ? `700 ${Math.max(size, 15)}` : `600 ${size}`}px ${SERIF}`;
    const colour = place.hidden ? SECRET : place.hostile ? HOSTILE : INK;
    writeBeside(
      context,
      camera,
      room,
      place.name,
      point,
      (covered.get(String(place.point)) ?? radiusOf(scene, camera)) + 2,
      { font, colour, always, apart: places.length > CROWD ? 44 : 0 },
    );
  }
  if (scene.grid) writeAreas(context, scene, camera, room);
  writeWays(context, scene, camera, room);
}
