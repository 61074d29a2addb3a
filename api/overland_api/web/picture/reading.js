// A picture on its way to being a map: what the GM has said of it, and what the server made of that.

import { ruledTerrains } from "../edit/kinds/terrain.js";
import { at, get, post } from "../lib/api.js";
import { fold } from "../lib/words.js";
import { Scene } from "../map/scene.js";
import { Lattice } from "./lattice.js";

export class Reading {
  /** "grid", "measure" or "pointcrawl". */
  mode = "grid";
  /** Options that are sent as they are. */
  options = {};
  marks = [];
  distance = undefined;
  /** Of the tiles that are laid by the two marks. */
  grid = "hex-odd-q";
  /** Null leaves it to the server. */
  lattice = null;
  /** The terrains as they were found, each `{found, name, countsAs, tiles}`. Null after the grid has moved. */
  groups = null;
  report = null;
  ruled = [];

  constructor(file) {
    this.file = file;
  }

  get isMeasured() {
    return this.mode !== "grid" && this.marks.length === 2 && Boolean(this.distance);
  }

  fit(lattice) {
    Object.assign(this, { lattice, groups: null });
  }

  /** The row of the report that a group has become. */
  terrainOf({ name }) {
    return this.report.terrains.find((terrain) => fold(terrain.name) === fold(name));
  }

  #tileOptions() {
    const { grid, counts, origin, step } = this.lattice ?? {};
    const groups = this.groups ?? [];
    const renamed = groups.filter(({ found, name }) => found !== name);
    return {
      ...(this.isMeasured && { grid: this.grid }),
      ...(this.lattice && { grid, origin, step, tiles: counts.join("x") }),
      rename: Object.fromEntries(renamed.map(({ found, name }) => [found, name])),
      terrain: Object.fromEntries(groups.filter((it) => it.countsAs).map((it) => [it.name, it.countsAs])),
    };
  }

  send(save, signal) {
    const options = {
      ...this.options,
      ...(this.isMeasured && { points: this.marks.flat(), distance: this.distance }),
      ...(this.mode === "pointcrawl" ? { pointcrawl: true, scale: undefined } : this.#tileOptions()),
    };
    const query = { filename: this.file.name, options: JSON.stringify(options), save };
    return post("imports", this.file, { signal, query });
  }

  async read(signal) {
    const { report, drawing } = await this.send(false, signal);
    const ruled = ruledTerrains(await get(at`rulesets/${report.ruleset}`, { signal }));
    signal.throwIfAborted();
    if (!this.report)
      this.foundGrid = report.notes.some((it) => it.kind === "guessed" && it.option === "tiles");
    Object.assign(this, { report, ruled });
    if (!report.picture || !report.grid) return;
    this.lattice ??= new Lattice({
      ...report.picture,
      grid: report.grid,
      counts: [report.width, report.height],
    });
    this.groups ??= groupsOf(report, new Scene(drawing));
  }
}

function groupsOf({ terrains, width }, scene) {
  const tiles = scene.terrains.map(() => []);
  scene.terrain.forEach((code, index) => {
    tiles[code].push([index % width, Math.floor(index / width)]);
  });
  return terrains
    .filter(({ colour }) => colour)
    .map(({ name }) => {
      const code = scene.terrains.findIndex((terrain) => fold(terrain.name) === fold(name));
      return { found: name, name, countsAs: undefined, tiles: tiles[code] };
    });
}
