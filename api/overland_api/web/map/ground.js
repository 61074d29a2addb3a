// Terrain, relief, the grid, and whose land it is.

import { clamp, INK, paint, SANS, stroke, write } from "./ink.js";
import { outline } from "./outlines.js";
import { drawSymbols } from "./symbols.js";

// Past these, outlines take too long to trace or to fill, and each tile is a pixel of one picture instead.
const MOST_SOFTENED = 1_500_000;
const MOST_HEXES_IN_VIEW = 30_000;

function picture(grid, colourAt) {
  const image = new ImageData(grid.width, grid.height);
  for (let index = 0; index < grid.width * grid.height; index++) image.data.set(colourAt(index), index * 4);
  const canvas = new OffscreenCanvas(grid.width, grid.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function terrainPicture({ grid, terrains, terrain }) {
  const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const colours = terrains.map(({ colour }) => [...channels(colour), 255]);
  return picture(grid, (index) => colours[terrain[index]]);
}

/** Slopes lit from the north-west. */
function reliefPicture({ grid, terrains, terrain }) {
  const height = (x, y) =>
    terrains[terrain[grid.index(clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1))]].relief;
  return picture(grid, (index) => {
    const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
    const rise = (dx, dy) => height(x + dx, y + dy) - height(x - dx, y - dy);
    const slope = (rise(1, 1) + rise(1, 0) + rise(0, 1) + rise(2, 2)) / 4;
    return slope > 0 ? [255, 250, 235, slope * 70] : [60, 40, 30, -slope * 60];
  });
}

/** The commonest first, so that thin features lie on top. */
function softAreas({ grid, terrains, terrain }) {
  const counts = terrains.map(() => 0);
  for (const kind of terrain) counts[kind] += 1;
  return [...terrains.keys()]
    .sort((one, other) => counts[other] - counts[one])
    .map((kind) => [terrains[kind].colour, outline(grid, (index) => terrain[index] === kind, true)]);
}

function eachInView(grid, camera, visit) {
  const [x0, y0, x1, y1] = grid.within(camera.box);
  for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) visit(x, y);
}

function drawSquares(context, scene, camera, crisp) {
  const { grid } = scene;
  context.clip(new Path2D(`M0 0H${grid.width}V${grid.height}H0z`));
  context.imageSmoothingEnabled = camera.scale < 2;
  context.drawImage(scene.cached(terrainPicture), 0, 0);
  if (!crisp && scene.terrain.length * scene.terrains.length <= MOST_SOFTENED) {
    for (const [colour, area] of scene.cached(softAreas)) paint(context, area, colour);
  }
  context.imageSmoothingEnabled = true;
  if (!crisp) context.drawImage(scene.cached(reliefPicture), 0, 0);
  if (camera.scale < 11) return;
  const [x0, y0, x1, y1] = grid.within(camera.box);
  context.fillStyle = crisp ? "#26221d26" : "#26221d12";
  for (let x = x0; x <= x1; x++) context.fillRect(x, 0, 1 / camera.scale, grid.height);
  for (let y = y0; y <= y1; y++) context.fillRect(0, y, grid.width, 1 / camera.scale);
}

function drawHexes(context, scene, camera) {
  const { grid } = scene;
  const [x0, y0, x1, y1] = grid.within(camera.box);
  if ((x1 - x0) * (y1 - y0) > MOST_HEXES_IN_VIEW) {
    context.drawImage(scene.cached(terrainPicture), 0, 0, ...grid.extent);
    return;
  }
  eachInView(grid, camera, (x, y) => {
    const { colour } = scene.terrains[scene.terrain[grid.index(x, y)]];
    context.beginPath();
    grid.trace(context, x, y);
    Object.assign(context, {
      fillStyle: colour,
      strokeStyle: camera.scale < 9 ? colour : "#26221d2a",
      lineWidth: 1 / camera.scale,
    });
    context.fill();
    context.stroke();
  });
}

function areasOf(grid, layer, kinds) {
  const present = new Set(layer);
  return kinds.flatMap((kind, number) =>
    present.has(number) ? [[kind, outline(grid, (index) => layer[index] === number, true)]] : [],
  );
}

const factionAreas = (scene) => areasOf(scene.grid, scene.faction, scene.factions);
const zoneAreas = (scene) => areasOf(scene.grid, scene.zone, scene.zones);

function drawTerritory(context, scene, camera) {
  const pixel = 1 / camera.scale;
  for (const [{ colour, hidden }, area] of scene.cached(factionAreas)) {
    context.save();
    context.clip(area);
    paint(context, area, `${colour}1c`);
    stroke(context, area, `${colour}30`, 11 * pixel);
    context.restore();
    stroke(context, area, `${colour}d0`, 1.3 * pixel, hidden ? [5 * pixel, 4 * pixel] : []);
  }
  for (const [, area] of scene.cached(zoneAreas))
    stroke(context, area, "#26221d90", 1.5 * pixel, [2 * pixel, 4 * pixel]);
}

export function drawGround(context, scene, camera, crisp) {
  const inMapUnits = (draw) => {
    context.save();
    camera.apply(context);
    draw(context, scene, camera, crisp);
    context.restore();
  };
  inMapUnits(scene.grid.square ? drawSquares : drawHexes);
  drawSymbols(context, scene, camera);
  inMapUnits(drawTerritory);
  if (scene.grid.square) {
    const [left, top] = camera.toScreen([0, 0]);
    Object.assign(context, { strokeStyle: INK, lineWidth: 1 });
    context.strokeRect(left, top, scene.grid.width * camera.scale, scene.grid.height * camera.scale);
  }
  if (scene.numbering && camera.scale >= 40) {
    eachInView(scene.grid, camera, (x, y) => {
      const [cx, cy] = scene.grid.centre(x, y);
      write(context, scene.number([x, y]), camera.toScreen([cx, cy - 0.37]), {
        font: `9px ${SANS}`,
        colour: "#26221d99",
        halo: null,
      });
    });
  }
}
