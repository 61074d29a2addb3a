// Terrain, relief, the grid, and whose land it is.

import { INK, paint, rectangle } from "./ink.js";
import { outlinesOf } from "./outlines.js";
import { drawSymbols } from "./symbols.js";

// Past this, outlines take too long to trace or to fill, and each tile is a pixel of one picture instead.
const MOST_OUTLINED = 60_000;
const OVER_A_PICTURE = "80";

const countOf = ([x0, y0, x1, y1]) => (x1 - x0 + 1) * (y1 - y0 + 1);

/** On paper, only those in sight, and enough round them that nothing is seen to be cut off. */
const tilesToWorkOut = (grid, camera) =>
  camera.isFixed ? grid.within(camera.boxWith(2 * camera.scale + 12)) : grid.whole;

/** Red is the lowest byte of a pixel, and opacity the highest. */
const pixelOf = (colour) => Number.parseInt(`ff${colour.match(/\w\w/g).reverse().join("")}`, 16);

/** `values[terrain]` for each of a range of tiles, row by row. */
function valuesIn({ grid, terrain }, [x0, y0, x1, y1], values) {
  const found = new values.constructor(countOf([x0, y0, x1, y1]));
  for (let y = y0, at = 0; y <= y1; y++) {
    for (let index = grid.index(x0, y), last = grid.index(x1, y); index <= last; index++)
      found[at++] = values[terrain[index]];
  }
  return found;
}

function terrainRaster(scene, pen, tiles) {
  const colours = Uint32Array.from(scene.terrains, ({ colour }) => pixelOf(colour));
  return pen.raster(valuesIn(scene, tiles, colours), tiles[2] - tiles[0] + 1);
}

/** Slopes lit from the north-west. */
function reliefRaster(scene, pen, tiles) {
  const heights = valuesIn(
    scene,
    tiles,
    Float32Array.from(scene.terrains, ({ relief }) => relief),
  );
  const width = tiles[2] - tiles[0] + 1;
  const pixels = new Uint32Array(heights.length);
  const rise = (at, step) => heights[at + step] - heights[at - step] || 0;
  for (let at = 0; at < pixels.length; at++) {
    if (at % width < 2 || at % width > width - 3) continue;
    const slope = (rise(at, width + 1) + rise(at, 1) + rise(at, width) + rise(at, 2 * width + 2)) / 4;
    pixels[at] = slope > 0 ? ((slope * 70) << 24) | 0xebfaff : ((-slope * 60) << 24) | 0x1e283c;
  }
  return pen.raster(pixels, width);
}

/** The commonest first, so that thin features lie on top. */
function terrainAreas({ grid, terrains, terrain }, soft, tiles) {
  const counts = terrains.map(() => 0);
  // A sample will do, and it is the same wherever the camera is.
  const stride = Math.ceil(terrain.length / MOST_OUTLINED);
  for (let index = 0; index < terrain.length; index += stride) counts[terrain[index]] += 1;
  return [...outlinesOf(grid, terrain, soft, tiles)].sort(([one], [other]) => counts[other] - counts[one]);
}

const softAreas = (scene) => terrainAreas(scene, true);
const crispAreas = (scene) => terrainAreas(scene, false);

function drawTerrain(pen, scene, camera, crisp, isTint) {
  const { grid, terrains } = scene;
  const tiles = grid.within(camera.box);
  const rastered = tilesToWorkOut(grid, camera);
  const rasterBox = rastered.map(
    (line, at) => ((line + (at >> 1)) * grid.extent[at % 2]) / [grid.width, grid.height][at % 2],
  );
  const isOutlined = countOf(tiles) <= MOST_OUTLINED;
  const areas = () =>
    scene.terrain.length <= MOST_OUTLINED && !camera.isFixed
      ? scene.cached(crisp ? crispAreas : softAreas)
      : terrainAreas(scene, !crisp, tiles);
  if (isTint) {
    for (const [kind, area] of isOutlined ? areas() : [])
      pen.fill(area, terrains[kind].colour + OVER_A_PICTURE);
    return;
  }
  if (grid.square || !isOutlined)
    pen.image(scene.cached(terrainRaster, pen, rastered), rasterBox, camera.scale >= 2);
  if (isOutlined && !(crisp && grid.square)) {
    // An edge of its own colour closes the seam between two areas of hexes.
    for (const [kind, area] of areas())
      paint(pen, area, terrains[kind].colour, !grid.square && terrains[kind].colour, 1 / camera.scale);
  }
  const isHilly = terrains.some(({ relief }) => relief);
  if (grid.square && !crisp && isHilly && camera.scale >= 2)
    pen.image(scene.cached(reliefRaster, pen, rastered), rasterBox);
}

const rimOf = ({ grid }, tiles) =>
  grid.square
    ? rectangle([0, 0, ...grid.extent])
    : outlinesOf(grid, new Int8Array(grid.width * grid.height), false, tiles).get(0);

function drawGrid(pen, scene, camera, crisp, isTint) {
  const { grid } = scene;
  const [x0, y0, x1, y1] = grid.within(camera.box);
  const colour = INK + (isTint ? "a0" : !grid.square ? "40" : crisp ? "26" : "12");
  if (camera.scale >= 11 && grid.square) {
    for (let x = x0; x <= x1; x++) pen.fill(rectangle([x, y0, x + 1 / camera.scale, y1 + 1]), colour);
    for (let y = y0; y <= y1; y++) pen.fill(rectangle([x0, y, x1 + 1, y + 1 / camera.scale]), colour);
  }
  for (let y = y0; y <= y1 && camera.scale >= 9 && !grid.square; y++) {
    // Each hex draws three of its sides, and its neighbours draw the others.
    const row = new Path2D();
    for (let x = x0; x <= x1; x++) grid.trace(row, x, y, 3);
    pen.stroke(row, colour, 1 / camera.scale);
  }
  pen.stroke(scene.cached(rimOf, tilesToWorkOut(grid, camera)), grid.square ? INK : colour, 1 / camera.scale);
}

function drawNumbers(pen, scene, camera) {
  const [x0, y0, x1, y1] = scene.grid.within(camera.box);
  for (let y = y0; y <= y1; y++) {
    for (let x = x0; x <= x1; x++) {
      const [cx, cy] = scene.grid.centre(x, y);
      pen.write(scene.number([x, y]), camera.toScreen([cx, cy - 0.37]), {
        size: 9,
        plain: true,
        colour: `${INK}99`,
      });
    }
  }
}

/** `crisp` shows exactly which tile is which, for editing. `isTint` lets a picture show through. */
export function drawGround(pen, scene, camera, crisp, isTint = false) {
  pen.within(camera.transform, () => {
    drawTerrain(pen, scene, camera, crisp, isTint);
    drawGrid(pen, scene, camera, crisp, isTint);
  });
  drawSymbols(pen, scene, camera);
  if (!isTint && scene.numbering && camera.scale >= 40) drawNumbers(pen, scene, camera);
}

/** Tiles that the party's map has wrong. The picture would show the truth, so they are drawn instead. */
function hearsayArea({ grid, unpictured, fog }) {
  const layer = unpictured.map((value, index) => (fog?.[index] === 0 ? -1 : value));
  return outlinesOf(grid, layer).get(0);
}

export function drawHearsay(pen, scene, camera) {
  const clip = scene.unpictured && scene.cached(hearsayArea);
  if (!clip) return;
  const { at, scale } = camera.transform;
  const backToScreen = { at: at.map((pixels) => -pixels / scale), scale: 1 / scale };
  pen.within({ at, scale, clip }, () =>
    pen.within(backToScreen, () => drawGround(pen, scene, camera, false)),
  );
}

const factionAreas = (scene, tiles) => outlinesOf(scene.grid, scene.faction, true, tiles);
const zoneAreas = (scene, tiles) => outlinesOf(scene.grid, scene.zone, true, tiles);

/** Here and below, `pixel` is the length of one pixel in the units of the path. */
export function drawLand(pen, area, { colour, hidden }, pixel = 1) {
  // The band inside the border needs a clip, which is slow, and is lost on small tiles.
  if (pixel > 0.2) pen.fill(area, `${colour}28`);
  else pen.within({ clip: area }, () => paint(pen, area, `${colour}1c`, `${colour}30`, 11 * pixel));
  pen.stroke(area, `${colour}d0`, 1.3 * pixel, hidden ? [5 * pixel, 4 * pixel] : []);
}

export function drawZone(pen, area, pixel = 1) {
  pen.stroke(area, `${INK}90`, 1.5 * pixel, [2 * pixel, 4 * pixel]);
}

export function drawTerritory(pen, scene, camera) {
  const tiles = tilesToWorkOut(scene.grid, camera);
  pen.within(camera.transform, () => {
    for (const [index, area] of scene.factions.length ? scene.cached(factionAreas, tiles) : [])
      drawLand(pen, area, scene.factions[index], 1 / camera.scale);
    for (const [, area] of scene.zones.length ? scene.cached(zoneAreas, tiles) : [])
      drawZone(pen, area, 1 / camera.scale);
  });
}
