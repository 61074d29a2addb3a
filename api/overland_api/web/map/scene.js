// A map with the look-ups that the page needs.

import { fold, label } from "../lib/words.js";
import { along, DrawnMap, distance, distanceToLine, halves, spoken } from "./painter.js";

/** How a request names a link or a path. A path with no name cannot be named. */
export const wayName = ({ name, from, to }) => name ?? (from && `${from} - ${to}`);

export class Scene extends DrawnMap {
  /** `picturePath` is where the API has the GM's own picture of it. */
  constructor(drawing, picturePath = undefined) {
    super(drawing);
    Object.assign(this, { picturePath, calendar: drawing.calendar });
    this.named = new Map(this.places.map((place) => [fold(place.name), place]));
  }

  place(spot) {
    return typeof spot === "string" ? this.named.get(fold(spot)) : undefined;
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

  /** A map's file lists a tile by its number, or as [x, y]. */
  listedTile(spot) {
    return typeof spot === "string" ? this.read(spot) : spot;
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
    words.push(...((place ?? link)?.transport ?? []).map(spoken));
    if (tile) {
      const index = this.grid.index(...tile);
      const isUnknown = this.fog?.[index] === 0;
      if (isUnknown && this.forPlayers) return [...words.filter(Boolean), "Unknown", this.number(tile)];
      words.push(label(this.terrains[this.terrain[index]].name), this.roads[index] > 0 && "road");
      words.push(...this.pathsThrough(tile).map(({ name, kind }) => name ?? kind));
      words.push(
        this.factions[this.faction[index]]?.name,
        this.zones[this.zone[index]]?.name,
        isUnknown && "unknown to the party",
        this.number(tile),
      );
    }
    return [...new Set(words.filter(Boolean))];
  }
}
