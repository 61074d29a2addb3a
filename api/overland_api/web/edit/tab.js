// The Edit tab: tools on the left, the map's contents on the right. A save redraws only what it changed.

import { get, save } from "../lib/api.js";
import { button, oneOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { refusal, telling } from "../lib/notices.js";
import { Parts } from "../lib/parts.js";
import { refitButton } from "../picture/refit.js";
import { replaceButton } from "../picture/replace.js";
import { encounterTables } from "../tables/panel.js";
import { placeNames } from "../trip/stops.js";
import { calendar } from "./calendar.js";
import { contents } from "./contents.js";
import { Editor } from "./editor.js";
import { climates } from "./rules/climates.js";
import { houseRules } from "./rules/house-rules.js";
import { supplies } from "./rules/supplies.js";
import { ownTransport } from "./rules/transport.js";
import { settingsDialog } from "./settings.js";
import { toolsOf } from "./tools.js";

function toolPanel(editor, parts) {
  const { desk, choice } = editor;
  const tools = toolsOf(editor);
  const pick = (key) => {
    choice.tool = key;
    desk.view.reset(tools[key].pointer());
    editor.onChange();
  };
  editor.onChange = () => {
    const strokes = (desk.view.layers.areas ?? []).filter(({ isStroke }) => isStroke);
    desk.view.show({ areas: [...(tools[choice.tool].overlay?.(editor) ?? []), ...strokes] });
    parts.update();
  };
  pick(choice.tool);
  const names = Object.entries(tools).map(([key, { name }]) => [key, name]);
  const palette = () => [h("p.hint", tools[choice.tool].hint), tools[choice.tool].palette?.(editor)];
  const shown = () => {
    const { terrains, factions, zones, paths } = desk.scene;
    const picked = [choice.tool, choice.terrain, choice.faction, choice.zone, choice.mistake];
    return [
      picked,
      terrains,
      factions,
      zones,
      desk.rules.terrain,
      paths.some(({ kind }) => kind === "river"),
    ];
  };
  return [oneOf("Tool", choice.tool, names, pick), parts.add(shown, palette, h(".stack"))];
}

function historyPanel(editor, parts, life) {
  const step = (direction) => telling(() => editor.step(direction));
  const onKey = (event) => {
    const key = event.key?.toLowerCase();
    const isTyping = event.target.closest("dialog, input[type=text], input[type=number]");
    if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(key)) return;
    event.preventDefault();
    step(event.shiftKey || key === "y" ? "redo" : "undo")();
  };
  addEventListener("keydown", onKey, { signal: life });
  const next = (direction) => editor.history[direction].at(-1)?.title;
  const stepper = (text, direction) => {
    const control = button(text, step(direction), { symbol: direction });
    parts.watch(() => Object.assign(control, { disabled: !next(direction), title: next(direction) ?? "" }));
    return control;
  };
  const status = () => {
    const copy = editor.desk.summary.original ? ", to a copy. The original stays as it is" : "";
    return next("undo") ? `Saved: ${next("undo")}.` : `Each change is saved as you make it${copy}.`;
  };
  return [
    h(".pair", stepper("Undo", "undo"), stepper("Redo", "redo")),
    parts.add(status, String, h("p.hint", { role: "status" })),
  ];
}

function heading(editor, { name, about, isStale }) {
  const warning =
    "The map's file has changed since you edited it here. To use the file, drop your edits under Maps.";
  return [
    h("h2", name),
    about && h("p.hint", about),
    isStale && h("p.warning", warning),
    button(
      "Name, rules and scale",
      telling(() => settingsDialog(editor)),
      { symbol: "edit", kind: "link" },
    ),
    refitButton(editor),
    replaceButton(editor),
  ];
}

function filePanel({ desk }, parts) {
  // What was amiss is about one revision, so it goes with the next edit.
  const advice = parts.add(
    () => desk.summary.revision,
    () => [],
    h(".stack.tight"),
  );
  const check = telling(async () => {
    const { warnings } = await desk.inTurn(() => get(desk.path("check")));
    fill(
      advice,
      warnings.length ? warnings.map((text) => h("p.warning", text)) : h("p.hint", "Nothing is amiss."),
    );
  });
  const download = telling(() => desk.inTurn(() => save(`${desk.summary.id}.toml`, desk.path("export"))));
  return [
    h(
      ".pair",
      button("Download the file", download, { symbol: "download" }),
      button("Check the map", check, { symbol: "tick" }),
    ),
    advice,
  ];
}

function showEditor(editor, { left, right, life }) {
  const { desk } = editor;
  const parts = new Parts();
  const about = () => {
    const { name, about, original_changed: isStale } = desk.summary;
    return { name, about, isStale, pictures: [editor.file.picture, desk.scene.picture].map(Boolean) };
  };
  fill(
    left,
    toolPanel(editor, parts),
    historyPanel(editor, parts, life),
    parts.add(
      () => editor.file.places,
      () => placeNames(desk.scene),
      h("div", { hidden: true }),
    ),
  );
  fill(
    right,
    parts.add(about, (data) => heading(editor, data), h(".stack.tight")),
    h(
      "div",
      contents(editor, parts),
      encounterTables(editor, parts, life),
      calendar(editor, parts),
      climates(editor, parts),
      supplies(editor, parts),
      ownTransport(editor, parts),
      houseRules(editor, parts, life),
    ),
    filePanel(editor, parts),
  );
  desk.onStale = () => editor.read();
  life.addEventListener("abort", () => Object.assign(editor, { onChange: null }));
}

export async function editTab(desk, panels) {
  try {
    const editor = new Editor(desk);
    await desk.inTurn(() => editor.read());
    if (!panels.life.aborted) showEditor(editor, panels);
  } catch (error) {
    if (!panels.life.aborted) fill(panels.left, refusal(error));
  }
}
