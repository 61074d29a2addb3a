// Uploading a map: see how it was read, correct the guesses, then keep it.

import { ruledTerrains } from "../../edit/kinds/terrain.js";
import { answering } from "../../lib/answers.js";
import { at, faultAt, get, post } from "../../lib/api.js";
import { checkField, filePicker, folding, numberField, selectField, textField } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { withValue } from "../../lib/nested.js";
import { dialog, refusal, telling } from "../../lib/notices.js";
import { Parts } from "../../lib/parts.js";
import { count, ENCODINGS, label, listed, STANCES } from "../../lib/words.js";
import { Scene } from "../../map/scene.js";
import { MapView } from "../../map/view.js";
import { ALL_THE_REST, terrainTable } from "./terrains.js";

export const GRIDS = [
  ["square", "Squares"],
  ["hex-odd-q", "Flat hexes, first column high"],
  ["hex-even-q", "Flat hexes, first column low"],
  ["hex-odd-r", "Pointed hexes, first row left"],
  ["hex-even-r", "Pointed hexes, first row right"],
];
/** A change to one of these gives other terrains, or other rules, so what was said of the old ones is dropped. */
const RESTARTS = ["ruleset", "layer", "column", "block", "encoding"];

/** What a file may not say for itself. These stay at hand when it is refused, since they are often the cure. */
function readingFields(set) {
  const of = (control, name, path, ...rest) => {
    const change = (value) => set(path, value || undefined);
    const made =
      control === selectField
        ? control(name, undefined, ...rest, change)
        : control(name, undefined, change, ...rest);
    return keyed(path.slice(0, 1), made);
  };
  const auto = (choices) => [[undefined, "As the file suggests"], ...choices];
  return folding(
    "Help it read the file",
    "",
    h(
      ".thirds",
      of(textField, "Distance per tile", ["scale"], { placeholder: "6 miles" }),
      of(textField, "Number of the first tile", ["numbering"], { placeholder: "0101" }),
      of(textField, "Sheet, layer or level", ["layer"]),
      of(textField, "Column with the terrain", ["column", "terrain"], {
        placeholder: "Its heading or letter",
      }),
      of(selectField, "Lengths are in", ["unit"], auto(["miles", "km", "days", "segments"])),
      of(selectField, "Factions are", ["stance"], auto(STANCES)),
      of(numberField, "Rivers' speed, an hour", ["current"], { step: "any" }),
      of(numberField, "Pixels per tile, in a picture", ["block"], { min: 1, step: "any" }),
      of(selectField, "The file's letters", ["encoding"], ENCODINGS),
      of(checkField, "Make places of unnamed features", ["features"]),
    ),
  );
}

class Upload {
  options = {};
  /** Tilesets that go to the server with the map, and their pictures, which stay here. Both are by name. */
  beside = new Map();
  pictures = new Map();
  /** From the last reading that was not refused. */
  report = null;
  ruled = [];
  scene = null;

  constructor(file) {
    this.file = file;
  }

  send(save, signal) {
    const sizes = Object.fromEntries([...this.beside].map(([name, { size }]) => [name, size]));
    const query = {
      filename: this.file.name,
      options: JSON.stringify(this.options),
      beside: JSON.stringify(sizes),
      save,
    };
    const beside = Object.keys(sizes).map((name) => this.beside.get(name));
    return post("imports", new Blob([this.file, ...beside]), { signal, query });
  }

  set(path, value) {
    const kept = RESTARTS.includes(path[0]) ? withValue(this.options, ["terrain"]) : this.options;
    this.options = withValue(kept, path, value);
  }

  async add(files) {
    for (const file of files) {
      const picture = await createImageBitmap(file).catch(() => null);
      if (picture) this.pictures.set(file.name, picture);
      else this.beside.set(file.name, file);
      if (!picture) this.set(["terrain"]);
    }
  }

  /** The files that would help: tilesets that may name the terrains, and pictures that show the rest. */
  get wanted() {
    const pictures = (this.report?.terrains ?? []).map(({ picture }) => picture?.file);
    const unseen = pictures.filter((name) => name && !this.pictures.has(name));
    return [...new Set([...(this.report?.missing_files ?? []), ...unseen])];
  }
}

function heading(report, rulesets, set) {
  const setting = (key) => (value) => set([key], value);
  return h(
    ".thirds",
    keyed(["name"], textField("Name", report.name, setting("name"))),
    keyed(["ruleset"], selectField("Rules", report.ruleset, rulesets, setting("ruleset"))),
    report.grid && keyed(["grid"], selectField("Tiles", report.grid, GRIDS, setting("grid"))),
  );
}

function wanting(names, add) {
  const some = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return h(
    ".row.apart.warning",
    h("span", `This map uses ${listed(some)}. With that, its tiles can be named or shown.`),
    filePicker("Add files", add, { multiple: true }),
  );
}

function howItWasRead(report, drawing) {
  if (!report)
    return h("p", `${drawing.name}, with ${count(drawing.places.length, "place")}. It needs no corrections.`);
  const notes = report.notes.filter(({ option }) => option !== "terrain");
  return [
    h("h3", "How it was read"),
    h(
      "ul.hint",
      notes.map(({ kind, text }) => h("li", h("b", `${label(kind)}: `), text)),
    ),
  ];
}

export function upload(desk, file, rulesets) {
  const [state, life, parts] = [new Upload(file), new AbortController(), new Parts()];
  const [frame, panel] = [h(".map.preview", { hidden: true }), h(".stack")];
  const isOwnFile = file.name.toLowerCase().endsWith(".toml");
  const body = h(".stack.wide");
  // A GM who typed a map file has no form to mend it in, and needs its own line numbers.
  const refused = (error) =>
    isOwnFile && error.isRefusal ? h("p.fault", { role: "alert" }, error.detail) : refusal(error, body);
  const answer = answering(panel, life.signal, refused, body);

  const preview = () =>
    answer(async (signal) => {
      const { report, drawing } = await state.send(false, signal);
      const ruled = report ? ruledTerrains(await get(at`rulesets/${report.ruleset}`, { signal })) : [];
      const scene = new Scene(drawing);
      const refit = String(scene.bounds) !== String(state.scene?.bounds);
      Object.assign(state, { report, ruled, scene });
      frame.hidden = false;
      view ??= new MapView(frame);
      view.setScene(scene, { refit });
      parts.update();
      return howItWasRead(report, drawing);
    });
  let view = null;
  const set = (path, value) => {
    state.set(path, value);
    preview();
  };
  const add = telling(async (...files) => {
    await state.add(files);
    await preview();
  });
  const submit = async () => {
    const { map, report } = await state.send(true);
    const unfilled = report?.terrains.filter(({ how }) => how === "unfilled").length;
    if (!map)
      throw faultAt(
        ["terrain", ALL_THE_REST],
        `Choose for the ${count(unfilled, "terrain")} still without, here or one by one.`,
      );
    await desk.open(map.id, { mode: "plan" });
  };

  const head = () => state.report && [state.report.name, state.report.ruleset, state.report.grid];
  const show = (areas) => view.show({ areas });
  body.append(
    frame,
    parts.add(head, (data) => data && heading(state.report, rulesets, set), h(".stack")),
    parts.add(
      () => state.wanted,
      (names) => names.length > 0 && wanting(names, add),
      h(".stack"),
    ),
    terrainTable(state, parts, set, show),
    panel,
    ...(isOwnFile ? [] : [readingFields(set)]),
  );
  dialog(`Upload ${file.name}`, body, { confirm: "Keep this map", submit }).addEventListener("close", () =>
    life.abort(),
  );
  preview();
}
