// The Edit tab: tools on the left, the map's contents on the right.

import { get, save } from "../lib/api.js";
import { button, oneOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { drafting } from "../lib/nested.js";
import { refusal, telling } from "../lib/notices.js";
import { fold, label } from "../lib/words.js";
import { terrainSwatch } from "../map/legend.js";
import { placeNames } from "../trip/stops.js";
import { contents, ruledTerrains } from "./contents.js";
import { factionDialog } from "./dialogs.js";
import { editorOf } from "./editor.js";
import { toolsOf } from "./tools.js";

function palette(editor, choice) {
  const { scene, rules } = editor.desk;
  const [, set] = drafting(choice);
  const own = scene.terrains.map(({ name }) => name);
  const terrains = [
    ...scene.terrains.map((terrain) => [terrain.name, [terrainSwatch(terrain), label(terrain.name)]]),
    ...ruledTerrains(rules).filter((name) => !own.map(fold).includes(name)),
  ];
  const factions = [...scene.factions.map(({ key, name }) => [key, name]), [undefined, "No one"]];
  const size = oneOf(
    "Brush",
    choice.radius,
    [
      [0, "One tile"],
      [1, "Small"],
      [3, "Large"],
    ],
    set("radius"),
  );
  if (choice.tool === "terrain") return [oneOf("Paint with", choice.terrain, terrains, set("terrain")), size];
  const add = button("Add a faction", () => factionDialog(editor), { symbol: "plus", kind: "link" });
  return (
    choice.tool === "faction" && [oneOf("Whose land", choice.faction, factions, set("faction")), add, size]
  );
}

function showEditor(editor, { left, right, life }) {
  const { desk } = editor;
  const choice = {
    tool: "select",
    radius: 0,
    terrain: desk.scene.terrains[0]?.name,
    faction: desk.scene.factions[0]?.key,
  };
  const tools = toolsOf(editor, choice);
  const [undo, redo] = [telling(() => editor.undo()), telling(() => editor.redo())];
  const advice = h(".stack.tight");

  const check = telling(async () => {
    const { warnings } = await get(desk.path("check"));
    fill(
      advice,
      warnings.length ? warnings.map((text) => h("p.warning", text)) : h("p.hint", "Nothing is amiss."),
    );
  });
  const pick = (tool) => {
    choice.tool = tool;
    desk.view.reset(tools[tool][2]);
    show();
  };
  const show = () => {
    const [done, undone] = [editor.undos.at(-1), editor.redos.at(-1)];
    const { id, name, about, original, original_changed: isStale } = desk.summary;
    fill(
      left,
      oneOf(
        "Tool",
        choice.tool,
        Object.entries(tools).map(([key, [text]]) => [key, text]),
        pick,
      ),
      h("p.hint", tools[choice.tool][1]),
      palette(editor, choice),
      h(
        ".pair",
        button("Undo", undo, { symbol: "undo", disabled: !done, title: done?.name }),
        button("Redo", redo, { symbol: "redo", disabled: !undone, title: undone?.name }),
      ),
      h(
        "p.hint",
        { role: "status" },
        done
          ? `Saved: ${done.name}.`
          : `Each change is saved as you make it${original ? ", to a copy. The original stays as it is" : ""}.`,
      ),
      placeNames(desk.scene),
    );
    fill(
      right,
      h("h2", name),
      about && h("p.hint", about),
      isStale &&
        h(
          "p.warning",
          "The map's file has changed since you edited it here. To use the file, drop your edits under Maps.",
        ),
      contents(editor),
      h(
        ".pair",
        button(
          "Download the file",
          telling(() => save(`${id}.toml`, desk.path("export"))),
          { symbol: "download" },
        ),
        button("Check the map", check, { symbol: "tick" }),
      ),
      fill(advice),
    );
  };

  const onKey = (event) => {
    const isTyping = event.target.closest("dialog, input[type=text], input[type=number]");
    if (!(event.ctrlKey || event.metaKey) || isTyping || !["z", "y"].includes(event.key.toLowerCase()))
      return;
    event.preventDefault();
    (event.shiftKey || event.key === "y" ? redo : undo)();
  };
  addEventListener("keydown", onKey, { signal: life });
  editor.onChange = () => life.aborted || show();
  pick("select");
}

export async function editTab(desk, panels) {
  try {
    const editor = await editorOf(desk);
    if (editor.revision !== desk.summary.revision) await desk.load(editor.id, panels.life);
    if (!panels.life.aborted) showEditor(editor, panels);
  } catch (error) {
    if (!panels.life.aborted) fill(panels.left, refusal(error));
  }
}
