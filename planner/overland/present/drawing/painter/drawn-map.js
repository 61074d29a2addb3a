// The library's `Drawing` of a map, unpacked for painting.

import { boxOf, Grid, lengthOf } from "./geometry.js";
import { clamp } from "./ink.js";
import { spoken } from "./transport.js";

const TILE_NUMBER = /^(?:(\d\d)(\d\d)|(\d{3})(\d{3})|(-?\d+)[.,](-?\d+))$/;
const MOST_PATHS = 300;

export function unpacked(runs, length, none) {
  const values = new Int16Array(length).fill(none);
  for (let index = 0, at = 0; index < runs.length; at += runs[index + 1], index += 2) {
    values.fill(runs[index], at, at + runs[index + 1]);
  }
  return values;
}

/** The column and the row in a tile's number. */
export function halves(number) {
  return number.match(TILE_NUMBER)?.slice(1).filter(Boolean);
}

export class DrawnMap {
  #cache = new Map();

  constructor(drawing) {
    const { name, vague, numbering, terrains, factions, zones, places, paths, routes, layers } = drawing;
    Object.assign(this, { name, vague, numbering, terrains, factions, zones, places, paths, routes });
    this.styles = new Map(
      Object.entries(drawing.styles).map(([name, it]) => [spoken(name).toLowerCase(), it]),
    );
    this.forPlayers = drawing.for_players;
    /** The GM's own. It is painted once it has an `image`, which may be of only a `part` of its pixels. */
    this.picture = drawing.picture && { ...drawing.picture };
    this.grid = drawing.grid && new Grid(drawing.grid, drawing.width, drawing.height);
    const tiles = drawing.width * drawing.height;
    this.terrain = unpacked(layers.terrain, tiles, 0);
    this.roads = unpacked(layers.roads, tiles, 0);
    this.faction = unpacked(layers.factions, tiles, -1);
    this.zone = unpacked(layers.zones, tiles, -1);
    /** 0 on a tile that the party does not know, and -1 on the others. Null if the map has no fog. */
    this.fog = layers.fog && unpacked(layers.fog, tiles, -1);
    this.unpictured = layers.unpictured && unpacked(layers.unpictured, tiles, -1);
    /** Links that stand for open country, as in an imported world map, and are drawn faintly. */
    this.isMesh = !this.grid && drawing.links.length > MOST_PATHS;
    this.links = drawing.links.map((link, index) => this.#drawn(link, index));
    const lengths = this.links
      .map(({ curve }) => lengthOf(curve))
      .filter(Boolean)
      .sort((a, b) => a - b);
    const box = boxOf([...places.map(({ point }) => point), ...this.links.flatMap(({ curve }) => curve)]);
    const [left, top, right, bottom] = Number.isFinite(box[0]) ? box : [0, 0, 1, 1];
    this.spacing = lengths[lengths.length >> 1] ?? (Math.max(right - left, bottom - top) || 1);
    const margin = this.grid || this.picture ? 0 : Math.max(right - left, bottom - top, this.spacing) * 0.1;
    const boxes = [
      [left - margin, top - margin, right + margin, bottom + margin],
      this.grid && [0, 0, ...this.grid.extent],
      this.picture && this.boxOfPixels(),
    ];
    this.bounds = boxOf(boxes.flatMap((one) => (one ? [one.slice(0, 2), one.slice(2)] : [])));
  }

  #drawn(link, index) {
    const dots = link.segments.map((name) => this.terrains.find((terrain) => terrain.name === name)?.colour);
    return {
      ...link,
      index,
      curve: link.points,
      dots,
      washes: link.current == null ? dots.filter(Boolean) : [],
      colour: this.factions.find(({ key }) => link.faction === key)?.colour,
      caption: [link.name, !this.isMesh && link.length].filter(Boolean).join(", "),
    };
  }

  /** `make(map, ...)`, worked out once. */
  cached(make, ...more) {
    if (!this.#cache.has(make)) this.#cache.set(make, make(this, ...more));
    return this.#cache.get(make);
  }

  /** Where a box of the picture's pixels lies on the map; by default, the whole picture. */
  boxOfPixels(box = [0, 0, this.picture.width, this.picture.height]) {
    const { origin, step } = this.picture;
    const [first, pitch] = this.grid
      ? [this.grid.centre(0, 0), this.grid.pitch]
      : [
          [0, 0],
          [1, 1],
        ];
    return box.map((pixel, at) => first[at % 2] + ((pixel - origin[at % 2]) / step[at % 2]) * pitch[at % 2]);
  }

  /** From 1 where places lie well apart on the screen, down to a quarter where they crowd. Marks shrink by it. */
  roominess(camera) {
    return this.grid ? 1 : clamp((this.spacing * camera.scale) / 60, 0.25, this.isMesh ? 0.55 : 1);
  }

  /** A tile's column and row, as the GM numbers them. */
  numbersOf(tile) {
    const first = this.numbering ? halves(this.numbering) : ["0", "0"];
    return first.map((half, axis) => String(Number(half) + tile[axis]).padStart(half.length, "0"));
  }

  /** A tile as the GM would write it. */
  number(tile) {
    const parts = this.numbersOf(tile);
    if (!this.numbering) return `[${parts.join(", ")}]`;
    return parts.join(
      /^\d+$/.test(this.numbering) && parts.join("").length === this.numbering.length ? "" : ".",
    );
  }
}
