// Pasting or uploading tables: see how they were read, say which rows are hostile, then keep them.

import { answering } from "../lib/answers.js";
import { faultAt, post } from "../lib/api.js";
import { checkField, field, filePicker, folding, selectField, textField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog, refusal } from "../lib/notices.js";
import { ENCODINGS } from "../lib/words.js";
import { areaName, saveTables, tableForm } from "./form.js";

const PAUSE_MILLISECONDS = 350;
const EXAMPLE = "Forest (2d6)\n2-4 2d4 wolves\n5-9 Nothing\n10-11 A pedlar (friendly)\n12 An ogre";

function optionFields(shelf, set) {
  const areas = shelf.areas.map((area) => [[`${area.kind}=${area.name}`], areaName(area)]);
  const text = (name, key, placeholder) => keyed([key], textField(name, "", set(key), { placeholder }));
  return [
    h(
      ".thirds",
      keyed(
        ["for"],
        selectField("It is for", undefined, [[undefined, "As its title says"], ...areas], set("for")),
      ),
      text("Rolled with", "dice", "As it says, or 2d6"),
      checkField("At night only", false, set("night")),
    ),
    folding(
      "Help it read the file",
      "",
      h(
        ".thirds",
        text("Call it", "name"),
        text("Only this column or table", "column", "Its heading or title"),
        text("Only this sheet", "sheet"),
        keyed(["encoding"], selectField("The file's letters", undefined, ENCODINGS, set("encoding"))),
      ),
    ),
  ];
}

export function pasteDialog(editor, shelf) {
  const { desk } = editor;
  const [options, life] = [{}, new AbortController()];
  const [panel, chosen] = [h(".stack"), h("small")];
  let [file, asRead, drafts, timer, reading] = [null, [], [], null, null];

  /** The kinds that the GM has chosen, by entry, so that reading the text again does not undo them. */
  const kinds = new Map();
  const rememberKinds = () => {
    for (const row of drafts.flatMap(({ rows }) => rows)) {
      const key = String(row.entries);
      const isAsRead = asRead.some(({ entries, kind }) => String(entries) === key && kind === row.kind);
      if (isAsRead) kinds.delete(key);
      else if (key) kinds.set(key, row.kind);
    }
  };
  const howItWasRead = ({ tables, notes }, signal) => {
    asRead = tables.flatMap(({ table }) => table.rows);
    drafts = tables.map(({ table }) => structuredClone(table));
    for (const row of drafts.flatMap(({ rows }) => rows))
      row.kind = kinds.get(String(row.entries)) ?? row.kind;
    const context = { shelf, kinds: desk.rules.kinds, life: signal, beside: drafts.map(({ name }) => name) };
    const asksRate = options.usual_rate || notes.some(({ option }) => option === "usual_rate");
    return [
      h(
        "ul.hint.losses",
        notes.map(({ text }) => h("li", text)),
      ),
      asksRate &&
        checkField("Meet things only as often as the rules do", options.usual_rate, set("usual_rate")),
      drafts.map((draft, index) => {
        const form = tableForm(draft, { ...context, shown: tables[index] });
        form.dataset.scope = draft.name;
        return keyed(["tables", index], form);
      }),
    ];
  };
  const read = () => {
    clearTimeout(timer);
    rememberKinds();
    [timer, drafts] = [null, []];
    reading = answer(async (signal) => {
      if (!file && !box.value.trim()) return null;
      // What is pasted is always UTF-8, whatever a file before it was.
      const asked = { ...options, encoding: file ? options.encoding : undefined };
      const query = { filename: file?.name, options: JSON.stringify(asked), save: false };
      const reply = await post(desk.path("tables/imports"), file ?? new Blob([box.value]), { signal, query });
      return howItWasRead(reply, signal);
    });
  };
  const set = (key) => (value) => {
    options[key] = value;
    read();
  };
  const take = (taken) => {
    file = taken;
    fill(chosen, file?.name ?? "CSV, xlsx, ods, Markdown or text");
  };
  const oninput = () => {
    take(null);
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MILLISECONDS);
  };
  const upload = (taken) => {
    box.value = "";
    take(taken);
    read();
  };
  const submit = async () => {
    if (timer) read();
    await reading;
    if (!drafts.length) throw faultAt(["text"], "Paste a table that can be read, or choose a file.");
    await saveTables(editor, { tables: drafts });
  };

  const box = h("textarea.pasted", {
    rows: 6,
    placeholder: EXAMPLE,
    wrap: "off",
    spellcheck: "false",
    oninput,
  });
  const body = h(
    ".stack.wide",
    keyed(["text"], field("Cells from a spreadsheet, Markdown or a numbered list", box)),
    h(".row.wraps", filePicker("Choose a file", upload), chosen),
    optionFields(shelf, set),
    panel,
  );
  const answer = answering(panel, life.signal, refusal, body);
  take(null);
  dialog("Paste a table", body, { confirm: "Keep", submit }).addEventListener("close", () => {
    clearTimeout(timer);
    life.abort();
  });
}
