// A map as an SVG file. This is where the library enters the painter: see `Job` in painting.py.

import { Camera } from "../camera.js";
import { DrawnMap, unpacked } from "../drawn-map.js";
import { boxOf, distance } from "../geometry.js";
import { badge, bandColour, clamp, MARKS, rectangle, routeLook } from "../ink.js";
import { keysOf, markKey, shadeKey, stageKeys } from "../keys.js";
import { shortened } from "../labels.js";
import { drawBackdrop, drawOverlay } from "../layers.js";
import { shadedAreas } from "../outlines.js";
import { Room } from "../room.js";
import { spread } from "../trails.js";
import { drawStage } from "../transport.js";
import { Frame } from "./frame.js";
import { SvgPen } from "./svg-pen.js";

const PARCHMENT = "#f3ecd9";
const LARGEST_TILE = 68;

function cameraOn([left, top, right, bottom], scale) {
  const [width, height] = [right - left, bottom - top].map((span) => Math.max(1, Math.round(span * scale)));
  return Object.assign(new Camera(), {
    width,
    height,
    scale,
    isFixed: true,
    x: (left + right) / 2,
    y: (top + bottom) / 2,
  });
}

/** The whole map, or the surroundings of `focus`, at a size that suits it. */
function cameraFor(scene, focus, size) {
  let box = scene.bounds;
  if (focus) {
    const diagonal = (one) => distance(one.slice(0, 2), one.slice(2));
    const near = boxOf(focus);
    const room = Math.max(0.12 * diagonal(near), scene.grid ? 4 : 0.1 * diagonal(box));
    // A route through a hidden place can leave the map as the party knows it.
    box = boxOf([box.slice(0, 2), box.slice(2), ...focus]);
    box = near.map((edge, at) => clamp(edge + [-1.3, -1, 1.3, 1][at] * room, box[at % 2], box[2 + (at % 2)]));
  }
  const span = Math.max(box[2] - box[0], box[3] - box[1]);
  if (scene.grid) {
    const most = focus && span < 100 ? Math.min(size, 1200) : size;
    return cameraOn(box, Math.min(most / span, scene.picture ? Infinity : LARGEST_TILE));
  }
  const places = scene.places.filter(({ junction }) => !junction).length;
  const isSparse = !scene.picture && !scene.isMesh;
  return cameraOn(box, Math.min(size, isSparse ? Math.max(900, 280 * Math.sqrt(places)) : size) / span);
}

/** Names the part of the GM's picture that is in sight, and its size there. The library puts it in. */
function namePicture(scene, camera, density) {
  const { picture } = scene;
  const [whole, sizes] = [scene.boxOfPixels(), [picture.width, picture.height]];
  const pixelAt = (edge, at) =>
    ((edge - whole[at % 2]) / (whole[2 + (at % 2)] - whole[at % 2])) * sizes[at % 2];
  picture.part = camera.box.map((edge, at) => clamp(Math.round(pixelAt(edge, at)), 0, sizes[at % 2]));
  const [left, top, right, bottom] = scene.boxOfPixels(picture.part);
  const shown = [right - left, bottom - top].map((span) => Math.round(span * camera.scale * density));
  if (Math.min(...shown) > 0) picture.image = `picture:${[...picture.part, ...shown]}`;
}

function trailOf({ name, points, camps, refuels, letter, stages }, index) {
  const marks = Object.entries({ camp: camps, refuel: refuels }).flatMap(([symbol, spots]) =>
    spots.map((point) => ({ symbol, point })),
  );
  const look = routeLook(letter ? Number(letter) - 1 || letter.charCodeAt(0) - 65 : index);
  return { ...look, letter: letter ?? String(index + 1), name, line: points, marks, stages };
}

function endPins(scene, trails) {
  const pins = new Map();
  for (const [symbol, end] of Object.entries({ arrive: -1, stop: 0 })) {
    for (const point of trails.map(({ line }) => line.at(end)).filter(Boolean)) {
      const place = scene.places.find((one) => distance(one.point, point) < 1e-6)?.name;
      pins.set(String(point), { point, symbol, icon: MARKS[symbol], place });
    }
  }
  return [...pins.values()];
}

function legendOf(scene, camera, { trails, pins }, bands) {
  const trailKey = (trail) => ({
    name: trail.name,
    width: 68,
    draw(pen) {
      drawStage(
        pen,
        {
          line: [
            [18, 10],
            [66, 10],
          ],
        },
        trail,
        3.6,
      );
      badge(pen, [10, 10], { colour: trail.colour, text: trail.letter });
    },
  });
  const used = new Set([...pins, ...trails.flatMap(({ marks }) => marks)].map(({ symbol }) => symbol));
  const marks = [
    markKey("Start", "stop", false),
    markKey("End", "arrive", false),
    markKey("Camp", "camp"),
    markKey("Refuel", "refuel"),
  ];
  const [x0, y0, x1, y1] = scene.grid?.within(camera.box) ?? [0, 0, 0, -1];
  const onLinks = new Set(scene.links.flatMap(({ segments, faction }) => [...segments, faction]));
  const shows = (layer, index) => {
    if (layer === scene.terrain && scene.picture?.image) return false;
    for (let y = y0; y <= y1; y++) {
      if (layer.subarray(scene.grid.index(x0, y), scene.grid.index(x1, y) + 1).includes(index)) return true;
    }
    return layer === scene.faction
      ? onLinks.has(scene.factions[index].key)
      : layer === scene.terrain && onLinks.has(scene.terrains[index].name);
  };
  const [terrains, areas, others] = keysOf(scene, shows);
  return [
    trails.map(trailKey),
    stageKeys(trails),
    bands.map((name, index) => shadeKey(name, bandColour(index))),
    terrains,
    areas,
    [...others, ...marks.filter((_, index) => used.has(["stop", "arrive", "camp", "refuel"][index]))],
  ];
}

export function print(job, widthOf) {
  const scene = new DrawnMap(job.drawing);
  const pen = new SvgPen(widthOf);
  const camera = job.bare ? cameraOn(job.bare.box, job.bare.scale) : cameraFor(scene, job.focus, job.size);
  if (scene.picture) namePicture(scene, camera, job.density);
  const trails = spread(job.routes.map(trailOf));
  const shaded = job.bands.length && unpacked(job.shaded, scene.terrain.length, -1);
  const areas = shaded
    ? shadedAreas(
        scene.grid,
        shaded,
        job.bands.map((_, index) => bandColour(index)),
      )
    : [];
  const layers = { trails, areas, pins: endPins(scene, trails) };
  const frame = !job.bare && new Frame(pen, camera, legendOf(scene, camera, layers, job.bands));
  const { width, height } = frame || camera;
  pen.fill(rectangle([0, 0, width, height]), PARCHMENT);
  pen.within({ at: frame.corner }, () => {
    drawBackdrop(pen, scene, camera, job.tiles);
    drawOverlay(pen, scene, camera, new Room(camera), layers);
  });
  if (frame) frame.draw(scene, job.title);
  return pen.finished(width, height, shortened(job.title, 100));
}
