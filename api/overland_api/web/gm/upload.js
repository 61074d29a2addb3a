// Uploading a map: see how it was read, correct the guesses, then keep it.

import { ruledTerrains } from "../edit/contents.js";
import { answering } from "../lib/answers.js";
import { at, get, post, Refusal } from "../lib/api.js";
import { checkField, folding, numberField, select, selectField, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { withValue } from "../lib/nested.js";
import { dialog } from "../lib/notices.js";
import { count, label } from "../lib/words.js";
import { Scene } from "../map/scene.js";
import { MapView } from "../map/view.js";

export const GRIDS = [
  ["square", "Squares"],
  ["hex-odd-q", "Flat hexes, first column high"],
  ["hex-even-q", "Flat hexes, first column low"],
  ["hex-odd-r", "Pointed hexes, first row left"],
  ["hex-even-r", "Pointed hexes, first row right"],
];
const DOUBTS = { guessed: "Guessed", nearest: "Nearest", assumed: "Assumed", unfilled: "Choose one" };

function terrainLine({ name, counts_as: ruled, count: tiles, how }, terrains, set) {
  const choices = ruled ? terrains : [["", "…"], ...terrains];
  return h(
    "li",
    h("span", name, " ", h("small", `× ${tiles}`)),
    DOUBTS[how] && h(how === "unfilled" ? "span.tag.hostile" : "span.tag.plain", DOUBTS[how]),
    select(ruled, choices, (value) => set(["terrain", name], value), {
      "aria-label": `${name} counts as`,
      "data-key": `terrain ${name}`,
    }),
  );
}

/** What a file may not say for itself. These stay at hand when it is refused, since they are often the cure. */
function readingFields(set) {
  const setting =
    (...path) =>
    (value) =>
      set(path, value);
  const auto = (choices) => [[undefined, "As the file suggests"], ...choices];
  const encodings = [
    [undefined, "UTF-8"],
    ["cp1252", "Windows (Excel's plain CSV)"],
    ["utf-16", "UTF-16"],
  ];
  return folding(
    "Help it read the file",
    "",
    h(
      ".thirds",
      textField("Distance per tile", undefined, setting("scale"), { placeholder: "6 miles" }),
      textField("Number of the first tile", undefined, setting("numbering"), { placeholder: "0101" }),
      textField("Sheet, layer or level", undefined, setting("layer")),
      textField("Column with the terrain", undefined, setting("column", "terrain"), {
        placeholder: "Its heading or letter",
      }),
      selectField("Lengths are in", undefined, auto(["miles", "km", "days", "segments"]), setting("unit")),
      selectField("Factions are", undefined, auto(["hostile", "neutral", "friendly"]), setting("stance")),
      numberField("Pixels per tile, in a picture", undefined, setting("block"), { min: 1, step: "any" }),
      selectField("The file's letters", undefined, encodings, setting("encoding")),
      checkField("Make places of unnamed features", undefined, (on) => set(["features"], on || undefined)),
    ),
  );
}

export function upload(desk, file, rulesets) {
  let options = {};
  const life = new AbortController();
  const [frame, panel] = [h(".map.preview"), h(".stack")];
  const send = (save, signal) =>
    post("imports", file, { signal, query: { filename: file.name, options: JSON.stringify(options), save } });
  const set = (path, value) => {
    options = withValue(path[0] === "ruleset" ? withValue(options, ["terrain"]) : options, path, value);
    preview();
  };
  const answer = answering(panel, life.signal);
  const help = !file.name.toLowerCase().endsWith(".toml") && readingFields(set);

  const preview = () =>
    answer(async (signal) => {
      const { report, drawing } = await send(false, signal);
      frame.hidden = !drawing;
      if (drawing) view.setScene(new Scene(drawing), { refit: true });
      if (!report)
        return h(
          "p",
          `${drawing.name}, with ${count(drawing.places.length, "place")}. It needs no corrections.`,
        );
      const terrains = ruledTerrains(await get(at`rulesets/${report.ruleset}`, { signal }));
      return [
        h(
          ".row",
          textField("Name", report.name, (value) => set(["name"], value)),
          selectField("Rules", report.ruleset, rulesets, (value) => set(["ruleset"], value)),
          report.grid && selectField("Tiles", report.grid, GRIDS, (value) => set(["grid"], value)),
        ),
        h("h3", "What each terrain counts as"),
        h(
          "ul.list",
          report.terrains.map((terrain) => terrainLine(terrain, terrains, set)),
        ),
        h("h3", "How it was read"),
        h(
          "ul.hint",
          report.notes.map(({ kind, text }) => h("li", h("b", `${label(kind)}: `), text)),
        ),
      ];
    });

  const submit = async () => {
    const { map } = await send(true);
    if (!map) throw new Refusal("Choose what each terrain counts as first.");
    await desk.open(map.id, { mode: "plan" });
  };
  const box = dialog(`Upload ${file.name}`, h(".stack.wide", frame, panel, help), {
    confirm: "Keep this map",
    submit,
  });
  box.addEventListener("close", () => life.abort());
  const view = new MapView(frame);
  preview();
}
