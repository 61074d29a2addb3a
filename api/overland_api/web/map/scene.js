// A map as the server draws it, unpacked for the canvas, with the look-ups that the page needs.

import { fold, label } from "../lib/words.js";
import { along, boxOf, distance, distanceToLine, Grid, lengthOf } from "./geometry.js";
import { clamp } from "./ink.js";

const TILE_NUMBER = /^(?:(\d\d)(\d\d)|(\d{3})(\d{3})|(-?\d+)[.,](-?\d+))$/;

const MOST_PATHS = 300;

function unpacked(runs, length, none) {
  const values = new Int16Array(length).fill(none);
  for (let index = 0, at = 0; index < runs.length; at += runs[index + 1], index += 2) {
    values.fill(runs[index], at, at + runs[index + 1]);
  }
  return values;
}

function halves(number) {
  return number.match(TILE_NUMBER)?.slice(1).filter(Boolean);
}

/** How a request names a link or a path. A path with no name cannot be named. */
export const wayName = ({ name, from, to }) => name ?? (from && `${from} - ${to}`);

export class Scene {
  #cache = new Map();

  constructor(drawing) {
    const { name, vague, numbering, terrains, factions, zones, places, paths, routes, layers } = drawing;
    Object.assign(this, { name, vague, numbering, terrains, factions, zones, places, paths, routes });
    this.grid = drawing.grid && new Grid(drawing.grid, drawing.width, drawing.height);
    const tiles = drawing.width * drawing.height;
    this.terrain = unpacked(layers.terrain, tiles, 0);
    this.roads = unpacked(layers.roads, tiles, 0);
    this.faction = unpacked(layers.factions, tiles, -1);
    this.zone = unpacked(layers.zones, tiles, -1);
    this.named = new Map(places.map((place) => [fold(place.name), place]));
    /** Links that stand for open country, as in an imported world map, and are drawn faintly. */
    this.isMesh = !this.grid && drawing.links.length > MOST_PATHS;
    this.links = drawing.links.map((link, index) => this.#drawn(link, index));
    const lengths = this.links
      .map(({ curve }) => lengthOf(curve))
      .filter(Boolean)
      .sort((a, b) => a - b);
    const corners = this.grid ? [[0, 0], this.grid.extent] : [];
    const box = boxOf([
      ...corners,
      ...places.map(({ point }) => point),
      ...this.links.flatMap(({ curve }) => curve),
    ]);
    const [left, top, right, bottom] = Number.isFinite(box[0]) ? box : [0, 0, 1, 1];
    this.spacing = lengths[lengths.length >> 1] ?? (Math.max(right - left, bottom - top) || 1);
    const margin = this.grid ? 0 : Math.max(right - left, bottom - top, this.spacing) * 0.1;
    this.bounds = [left - margin, top - margin, right + margin, bottom + margin];
  }

  #drawn(link, index) {
    const dots = link.segments.map(
      (name) => this.terrains.find((terrain) => fold(terrain.name) === fold(name))?.colour,
    );
    const colour = this.factions.find(
      ({ key, name }) => link.faction === key || link.faction === name,
    )?.colour;
    const caption = [link.name, !this.isMesh && link.length].filter(Boolean).join(", ");
    return {
      ...link,
      index,
      curve: link.points,
      oneWay: link.one_way,
      dots,
      washes: dots.filter(Boolean),
      colour,
      caption,
    };
  }

  /** `make(scene)`, worked out once. */
  cached(make) {
    if (!this.#cache.has(make)) this.#cache.set(make, make(this));
    return this.#cache.get(make);
  }

  /** From 1 where places lie well apart on the screen, down to a quarter where they crowd. Marks shrink by it. */
  roominess(camera) {
    return this.grid ? 1 : clamp((this.spacing * camera.scale) / 60, 0.25, this.isMesh ? 0.55 : 1);
  }

  place(spot) {
    return typeof spot === "string" ? this.named.get(fold(spot)) : undefined;
  }

  /** A tile as the GM would write it. */
  number([x, y]) {
    if (!this.numbering) return `[${x}, ${y}]`;
    const parts = halves(this.numbering).map((half, axis) =>
      String(Number(half) + [x, y][axis]).padStart(half.length, "0"),
    );
    return parts.join(
      /^\d+$/.test(this.numbering) && parts.join("").length === this.numbering.length ? "" : ".",
    );
  }

  /** What a GM typed, as a place's own name or a tile. Anything else is left for the server to judge. */
  read(text) {
    if (this.place(text)) return this.place(text).name;
    const numbered = this.numbering && halves(text);
    if (numbered) return numbered.map((half, axis) => Number(half) - Number(halves(this.numbering)[axis]));
    return (
      text
        .match(/^\[?\s*(\d+)\s*,\s*(\d+)\s*\]?$/)
        ?.slice(1)
        .map(Number) ?? text
    );
  }

  nameOf(position) {
    if (typeof position === "string") return position;
    if (!Array.isArray(position)) return position?.link ?? "";
    const here = ({ at, junction }) => !junction && at?.[0] === position[0] && at[1] === position[1];
    return this.places.find(here)?.name ?? this.number(position);
  }

  /** Where a place, a tile or a point along a link is drawn, if it is on this map. */
  pointOf(position) {
    if (Array.isArray(position))
      return this.grid?.contains(...position) ? this.grid.centre(...position) : undefined;
    const link = this.links[position?.index];
    return link ? along(link.curve, position.along).point : this.place(position)?.point;
  }

  lineOf(start, steps) {
    const line = [this.pointOf(start)];
    let here = start;
    for (const { to, link } of steps) {
      const curve = this.links[link]?.curve;
      if (curve?.length > 2) {
        const share = (end) => end.along ?? Number(distance(this.pointOf(end), curve[0]) > 0);
        const [from, until] = [share(here), share(to)];
        const passed = curve.filter(
          (_, index) => (index / (curve.length - 1) - from) * (until - index / (curve.length - 1)) > 1e-9,
        );
        line.push(...(from < until ? passed : passed.reverse()));
      }
      line.push(this.pointOf(to));
      here = to;
    }
    return line.filter(Boolean);
  }

  linkNear(point, reach) {
    return this.links.find(({ curve }) => distanceToLine(point, curve) < reach);
  }

  pathsThrough([x, y]) {
    return this.paths.filter(({ tiles }) => tiles.some((tile) => tile[0] === x && tile[1] === y));
  }

  /** The words for a spot, most telling first. */
  describe({ place, link, tile }) {
    const words = place
      ? [place.name, ...["fuel", "lodging", "station", "hostile", "hidden"].filter((flag) => place[flag])]
      : [];
    if (link)
      words.push(
        link.name ?? `${link.from} to ${link.to}`,
        link.length,
        ...new Set(link.segments),
        link.hidden && "hidden",
      );
    if (tile) {
      const index = this.grid.index(...tile);
      words.push(label(this.terrains[this.terrain[index]].name), this.roads[index] > 0 && "road");
      words.push(...this.pathsThrough(tile).map(({ name, kind }) => name ?? kind));
      words.push(
        this.factions[this.faction[index]]?.name,
        this.zones[this.zone[index]]?.name,
        this.number(tile),
      );
    }
    return [...new Set(words.filter(Boolean))];
  }
}
