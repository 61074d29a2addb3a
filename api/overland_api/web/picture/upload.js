// From a picture to a map: fit the grid or measure, name the terrains, and keep it.

import { GRIDS, upload } from "../gm/upload/dialog.js";
import { answering } from "../lib/answers.js";
import { faultAt } from "../lib/api.js";
import { button, folding, numberField, oneOf, selectField, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog, refusal } from "../lib/notices.js";
import { Parts } from "../lib/parts.js";
import { Board } from "./board.js";
import { Lattice } from "./lattice.js";
import { DRAG_HINT, edgeButtons, nudgeButtons } from "./nudging.js";
import { Reading } from "./reading.js";
import { hidingField } from "./refit.js";
import { terrainList } from "./terrains.js";

const MODES = [
  ["grid", "It has a grid"],
  ["measure", "No grid"],
  ["pointcrawl", "A pointcrawl"],
];
const LARGEST_SHOWN = 4096;
/** Nudges come in runs, and the picture is read again only after the last. */
const PAUSE_MS = 400;

export const isPicture = (file) => /\.(jpe?g|png|webp)$/i.test(file.name);

/** The picture at a size that is quick to draw, and its full size. Null if the browser cannot read it. */
async function opened(file) {
  const full = await createImageBitmap(file).catch(() => null);
  if (!full) return null;
  const size = [full.width, full.height];
  const resizeWidth = Math.ceil(full.width * Math.min(1, LARGEST_SHOWN / Math.max(...size)));
  const image = await createImageBitmap(full, { resizeWidth, resizeQuality: "high" });
  full.close();
  return [image, size];
}

class PictureForm {
  life = new AbortController();
  parts = new Parts();
  status = h(".stack.tight", { role: "status" }, h("p.hint", "Looking for a grid…"));
  /** The grid that was found or laid at first, to go back to. */
  first = null;

  constructor(file, rulesets, onFlat) {
    Object.assign(this, { reading: new Reading(file), rulesets, onFlat });
    const tools = {
      onFit: (lattice) => this.fit(lattice),
      onMark: (pixel) => this.mark([...this.reading.marks, pixel.map(Math.round)]),
    };
    this.board = new Board(tools, this.life.signal);
    this.shown = opened(file).then((picture) => picture && this.board.show(...picture));
    this.panel = h(".stack", this.status, this.fields());
    this.answer = answering(this.status, this.life.signal, (error) => refusal(error, this.panel), this.panel);
  }

  /** Shows what the GM has said at once, and what the server makes of it when that comes. */
  changed(pause = 0) {
    this.update();
    this.answer(async (signal) => {
      await new Promise((resume) => setTimeout(resume, pause));
      await Promise.all([this.reading.read(signal), this.shown]);
      const { report, lattice, foundGrid } = this.reading;
      if (!report.picture) return this.onFlat();
      if (!this.first && !foundGrid) this.reading.mode = "measure";
      this.first ??= lattice;
      this.update();
      return h("p", this.summary());
    });
  }

  update() {
    const { mode, lattice, marks, isMeasured } = this.reading;
    const hasTiles = mode === "grid" || (mode === "measure" && isMeasured);
    Object.assign(this.board, {
      lattice: hasTiles ? lattice : null,
      marks: mode === "grid" ? null : marks,
      lit: null,
    });
    this.board.redraw();
    this.parts.update();
  }

  summary() {
    const { mode, report, foundGrid, lattice, isMeasured } = this.reading;
    if (mode === "pointcrawl")
      return "It starts with two places. You add the rest on the picture, in the Edit tab.";
    if (mode === "measure" && !isMeasured)
      return foundGrid ? "The grid on it is not used." : "No grid was found on it.";
    const tiles = `${report.width} by ${report.height} ${report.grid === "square" ? "squares" : "hexes"}`;
    if (mode === "measure")
      return `${tiles}. ${report.notes.find(({ option }) => option === "distance").text}`;
    return foundGrid && lattice === this.first ? `Found a grid of ${tiles}.` : `A grid of ${tiles}.`;
  }

  fit(lattice) {
    this.reading.fit(lattice);
    this.changed(PAUSE_MS);
  }

  mark(marks) {
    const { reading } = this;
    reading.marks = marks;
    this.measure();
    if (marks.length === 2 && !reading.distance) this.panel.querySelector("[data-key^=Distance]").focus();
  }

  measure() {
    this.reading.fit(this.reading.isMeasured && this.reading.mode === "measure" ? null : this.first);
    this.changed();
  }

  gridFields() {
    const change = (how) => this.fit(how(this.reading.lattice));
    const refill = (how) => (value) =>
      change((old) => {
        const { grid, columns, rows } = { grid: old.grid, columns: old.counts[0], ...how(value, old) };
        return Lattice.filling(grid, old.box, columns, rows);
      });
    const reshape = refill((grid, old) => ({
      grid,
      rows: grid.at(-1) === old.grid.at(-1) ? old.counts[1] : undefined,
    }));
    const count = { min: 1, max: 1000, required: true };
    const fields = [
      selectField("Tiles", undefined, GRIDS, reshape),
      numberField(
        "Across",
        undefined,
        refill((columns) => ({ columns })),
        count,
      ),
      numberField(
        "Down",
        undefined,
        refill((rows) => ({ rows })),
        count,
      ),
    ];
    // Each of the three changes the others, so they are set where they stand.
    let shown = null;
    this.parts.watch(() => {
      const { lattice } = this.reading;
      if (!lattice || lattice === shown) return;
      shown = lattice;
      const [shape, across, down] = fields.map((field) => field.querySelector("select, input"));
      shape.selectedIndex = GRIDS.findIndex(([grid]) => grid === lattice.grid);
      [across.value, down.value] = lattice.counts;
    });
    return [
      keyed(["grid"], fields[0]),
      h(".pair", keyed(["tiles"], fields[1]), fields[2]),
      h("p.hint", DRAG_HINT),
      folding("Nudge and trim", "", nudgeButtons(change), edgeButtons(change)),
    ];
  }

  measureFields() {
    const { reading } = this;
    const set = (distance) => {
      reading.distance = distance;
      this.measure();
    };
    const ask = "Click two points whose distance you know, such as the ends of the scale bar.";
    const hasTiles = reading.mode === "measure";
    const reshape = (grid) => {
      reading.grid = grid;
      this.measure();
    };
    const change = (how) => reading.isMeasured && reading.lattice && this.fit(how(reading.lattice));
    const distance = textField("Distance between them", reading.distance, set, { placeholder: "150 miles" });
    return [
      h("p.hint", hasTiles ? ask : `${ask} You may skip this.`),
      h(
        ".pair.level",
        keyed(["distance"], distance),
        button("Mark them again", () => this.mark([])),
      ),
      hasTiles && selectField("Tiles", reading.grid, GRIDS, reshape),
      hasTiles && folding("Nudge and trim", "", nudgeButtons(change), edgeButtons(change)),
    ];
  }

  settings() {
    const { reading } = this;
    const { options, report, mode } = reading;
    const setting = (key, then) => (value) => {
      options[key] = value;
      if (key === "ruleset") for (const group of reading.groups ?? []) group.countsAs = undefined;
      then ? then() : this.changed();
    };
    const rescale = setting("scale", mode === "measure" ? () => this.measure() : undefined);
    const text = (name, key, set, placeholder) =>
      keyed([key], textField(name, options[key], set, { placeholder }));
    return [
      mode !== "pointcrawl" &&
        h(
          ".pair",
          text("Size of a tile", "scale", rescale, "6 miles"),
          text("First tile's number", "numbering", setting("numbering"), "0101"),
        ),
      h(
        ".pair",
        keyed(["name"], textField("Name", options.name ?? report.name, setting("name"))),
        this.parts.add(
          () => reading.report.ruleset,
          (id) => keyed(["ruleset"], selectField("Rules", id, this.rulesets, setting("ruleset"))),
        ),
      ),
      hidingField(options.hide_picture, setting("hide_picture")),
    ];
  }

  fields() {
    const { reading, parts } = this;
    const part = (shown, draw) =>
      parts.add(
        () => this.first && shown(),
        (data) => data && draw(),
        h(".stack"),
      );
    const setMode = (mode) => {
      reading.mode = mode;
      this.measure();
    };
    const hasTerrains = () => this.board.lattice && this.board.scene && reading.groups;
    return [
      part(
        () => true,
        () => oneOf("The picture", reading.mode, MODES, setMode),
      ),
      part(
        () => reading.mode === "grid",
        () => this.gridFields(),
      ),
      part(
        () => reading.mode !== "grid" && reading.mode,
        () => this.measureFields(),
      ),
      part(
        () => reading.mode,
        () => this.settings(),
      ),
      part(
        () => hasTerrains() && { ...reading.lattice },
        () => terrainList(reading, this.board, parts, () => this.changed()),
      ),
    ];
  }
}

export function uploadPicture(desk, file, rulesets) {
  // A PNG in flat colours is read as tiles, like any other file.
  const form = new PictureForm(file, rulesets, () => {
    box.close();
    upload(desk, file, rulesets);
  });
  const submit = async () => {
    if (form.reading.mode === "measure" && !form.reading.isMeasured)
      throw faultAt(["distance"], "Click two points on the picture, and give the distance between them.");
    const { map } = await form.reading.send(true);
    await desk.open(map.id, { mode: "edit" });
  };
  const body = h(".wide.fitting", form.board.element, form.panel);
  const box = dialog(`Upload ${file.name}`, body, { confirm: "Keep this map", submit });
  box.addEventListener("close", () => form.life.abort());
  // Enter in a field sets that field. It would otherwise keep a map that is not yet fitted.
  form.panel.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input[type=text], input[type=number]")) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change"));
  });
  form.changed();
}
