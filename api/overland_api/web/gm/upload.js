// Uploading a map: see how it was read, correct the guesses, then keep it.

import { ruledTerrains } from "../edit/contents.js";
import { answering } from "../lib/answers.js";
import { at, get, post, Refusal } from "../lib/api.js";
import { select, selectField, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { withValue } from "../lib/nested.js";
import { dialog, refusal } from "../lib/notices.js";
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
  const encoding = () =>
    selectField(
      "The file's letters",
      options.encoding,
      [
        [undefined, "UTF-8"],
        ["cp1252", "Windows (Excel's plain CSV)"],
        ["utf-16", "UTF-16"],
      ],
      (value) => set(["encoding"], value),
    );
  const answer = answering(panel, life.signal, (error) => [
    refusal(error),
    /encoding|UTF-8/.test(error.message) && encoding(),
  ]);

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
  const box = dialog(`Upload ${file.name}`, h(".stack.wide", frame, panel), {
    confirm: "Keep this map",
    submit,
  });
  box.addEventListener("close", () => life.abort());
  const view = new MapView(frame);
  preview();
}
