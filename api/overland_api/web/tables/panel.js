// The map's encounter tables in the Edit tab: a list, from which each can be changed, and ways to add one.

import { answering } from "../lib/answers.js";
import { faultAt, get } from "../lib/api.js";
import { button, folding } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog } from "../lib/notices.js";
import { fold, label, percent } from "../lib/words.js";
import { saveTables, tableForm } from "./form.js";
import { pasteDialog } from "./paste.js";

function tableDialog(editor, shelf, shown) {
  const was = shown?.table.name;
  const blank = (_, index) => ({ roll: String(index + 1), entries: [], kind: shelf.hostile_kind });
  const draft = shown
    ? structuredClone(shown.table)
    : { name: "", dice: "d6", rows: Array.from({ length: 6 }, blank), applies: [] };
  const life = new AbortController();
  const submit = async () => {
    const isAnothers = ({ table }) => table.name !== was && fold(table.name) === fold(draft.name);
    if (shelf.tables.some(isAnothers))
      throw faultAt(["tables", 0, "name"], "Another table has this name. Choose a new one.");
    await saveTables(editor, { tables: [draft], renames: was && draft.name ? { [was]: draft.name } : {} });
  };
  const form = tableForm(draft, { shelf, kinds: editor.desk.rules.kinds, life: life.signal, shown });
  const body = h(
    ".stack.wide",
    shown && !shown.own && h("p.hint", "This is one of the rules' own. Your changes are for this map alone."),
    keyed(["tables", 0], form),
  );
  const others = [shown?.own && ["Delete", () => saveTables(editor, { remove: [was] }), "danger"]];
  const box = dialog(was ? `Table: ${label(was)}` : "A new table", body, { submit, others });
  box.addEventListener("close", () => life.abort());
}

function listing(editor, shelf) {
  const line = (shown) =>
    h(
      "li",
      h(
        ".stack.tight",
        button(label(shown.table.name), () => tableDialog(editor, shelf, shown), { kind: "link" }),
        h(
          shown.rolled || !shown.own ? "small" : "small.warning",
          `${shown.dice}, ${percent(shown.hostile)} hostile. ${shown.where}`,
        ),
      ),
    );
  return [
    h(
      ".pair",
      button("Paste a table", () => pasteDialog(editor, shelf), { symbol: "upload" }),
      button("Write a table", () => tableDialog(editor, shelf), { symbol: "plus" }),
    ),
    h("ul.list", shelf.tables.map(line)),
  ];
}

export function encounterTables(editor, parts, life) {
  const { desk } = editor;
  const panel = h(".stack");
  const answer = answering(panel, life);
  const summary = parts.add(() => desk.rules.tables.length, String, h("span"));
  const section = folding("Encounter tables", summary, panel);
  let revision = null;
  // Every stroke of a brush makes a revision, so the list is read only while it is in sight.
  const refresh = () => {
    if (!section.open || revision === desk.summary.revision) return;
    revision = desk.summary.revision;
    answer(async (signal) => listing(editor, await get(desk.path("tables"), { signal })));
  };
  section.addEventListener("toggle", refresh);
  parts.watch(refresh);
  return section;
}
