// A table's rows as fields, each with its chance, and with any gap or overlap told under its row.

import { newest, post } from "../lib/api.js";
import { button, iconButton, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { label } from "../lib/words.js";

const HEADINGS = ["Roll", "Chance", "What is met", "Hostile", "Counts as", ""];

function chance(share) {
  return `${(100 * share).toLocaleString("en", { maximumFractionDigits: share < 0.01 ? 3 : 1 })}%`;
}

export class Rows {
  #list = h("ol.table-rows");
  #sum = h("p.hint", { role: "status" });
  /** For each row, where its chance and its fault are shown. */
  #cells = [];
  #odds = null;

  /** `others` are the names of the tables that a row may lead to. */
  constructor(draft, { shelf, kinds, others, life }) {
    Object.assign(this, { draft, shelf, kinds, others, run: newest(life) });
    this.element = h(
      ".stack.tight",
      h(
        ".table-row.headings",
        { "aria-hidden": true },
        HEADINGS.map((text) => h("span", text)),
      ),
      this.#list,
      h(
        ".row.wraps",
        button("Add a row", () => this.#add(), { symbol: "plus" }),
        button("All hostile", () => this.#markAll(true)),
        button("None hostile", () => this.#markAll(false)),
        this.#sum,
      ),
    );
    this.#draw();
  }

  /** Shows odds that the server has given already, or else asks for them. */
  show(odds) {
    if (!odds) return this.reckon();
    this.#odds = odds;
    for (const [index, { share, fault }] of this.#cells.entries()) {
      const ways = odds.ways[index];
      fill(share, ways > 0 && chance(ways / odds.outcomes));
      share.title = ways > 0 ? `${ways} in ${odds.outcomes}` : "";
      fill(
        fault,
        (odds.faults ?? [])
          .filter(([row]) => row === index)
          .map(([, text]) => text)
          .join(" "),
      );
    }
    this.#total();
  }

  reckon() {
    const { dice, rows } = this.draft;
    return this.run(async (signal) => {
      try {
        this.show(await post("tables/odds", { dice, rolls: rows.map(({ roll }) => roll) }, { signal }));
      } catch (error) {
        if (!error.isRefusal) throw error;
        this.show({ ways: [], outcomes: 1, refusal: error.message });
      }
    });
  }

  #isHostile(row) {
    return !row.table && this.kinds.some(({ name, hostile }) => hostile && name === row.kind);
  }

  #total() {
    const { ways = [], outcomes, refusal } = this.#odds ?? {};
    const share = (picks) =>
      this.draft.rows.reduce((sum, row, at) => sum + (picks(row) ? (ways[at] ?? 0) : 0), 0) / outcomes;
    const [hostile, leads] = [share((row) => this.#isHostile(row)), share((row) => row.table)];
    const onward = leads > 0 ? `, and ${chance(leads)} lead to other tables` : "";
    this.#sum.className = refusal ? "field-fault" : "hint";
    fill(this.#sum, refusal ?? (this.#odds && `${chance(hostile)} of rolls are hostile${onward}.`));
  }

  #add() {
    const last = Number(this.draft.rows.at(-1).roll.match(/\d+(?=\D*$)/)?.[0] ?? 0);
    this.draft.rows.push({ roll: String(last + 1), entries: [], kind: this.shelf.hostile_kind });
    this.#draw();
    this.reckon();
    this.#list.lastChild.querySelector("input").select();
  }

  #mark(row, isHostile) {
    if (isHostile !== this.#isHostile(row))
      row.kind = this.shelf[isHostile ? "hostile_kind" : "peaceful_kind"];
  }

  /** Rows that are no encounter, or lead on, stay as they are. */
  #markAll(isHostile) {
    const isMet = (row) => !row.table && this.kinds.find(({ name }) => name === row.kind)?.encounter;
    for (const row of this.draft.rows.filter(isMet)) this.#mark(row, isHostile);
    this.#draw();
    this.show(this.#odds);
  }

  #draw() {
    this.#cells = this.draft.rows.map(() => ({ share: h("output"), fault: h("small.field-fault.reckoned") }));
    fill(
      this.#list,
      this.draft.rows.map((row, index) => this.#line(row, index)),
    );
  }

  #line(row, index) {
    const named = (what) => ({ "aria-label": `${what}, row ${index + 1}`, "data-key": `${what} ${index}` });
    const { share, fault } = this.#cells[index];
    const onRoll = ({ target }) => {
      row.roll = target.value;
      this.reckon();
    };
    const onEntries = ({ target }) => {
      row.entries = target.value.split("\n");
    };
    const remove = () => {
      this.draft.rows.splice(index, 1);
      this.#draw();
      this.reckon();
    };
    const counts = h(".table-kind");
    const drawKind = () => {
      fill(counts, this.#kindControls(row, index, named, drawKind));
      this.#total();
    };
    drawKind();
    const entries = h("textarea", {
      rows: 1,
      value: row.entries.join("\n"),
      oninput: onEntries,
      ...named("What is met"),
    });
    return h(
      "li",
      h(
        ".row.table-row",
        keyed(
          ["rows", index, "roll"],
          h("input", { type: "text", value: row.roll, oninput: onRoll, ...named("Roll") }),
        ),
        share,
        keyed(["rows", index, "entries"], entries),
        counts,
        iconButton("close", `Remove row ${index + 1}`, remove, { disabled: this.draft.rows.length < 2 }),
      ),
      fault,
    );
  }

  #kindControls(row, index, named, changed) {
    const onchange = ({ target }) => {
      this.#mark(row, target.checked);
      changed();
    };
    const choose = (choice) => {
      const [key, name] = JSON.parse(choice);
      Object.assign(row, { table: null, [key]: name });
      changed();
    };
    const choice = (key, name) => JSON.stringify([key, name ?? null]);
    const tables = [...new Set([...this.others, row.table ?? []].flat())];
    const choices = [
      ...(row.kind || row.table ? [] : [[choice("kind"), "As the row that led here"]]),
      ...this.kinds.map((kind) => [choice("kind", kind.name), label(kind.label)]),
      ...tables.map((name) => [choice("table", name), `Roll on ${label(name)}`]),
    ];
    const chosen = row.table ? choice("table", row.table) : choice("kind", row.kind);
    const box = { type: "checkbox", checked: this.#isHostile(row), disabled: Boolean(row.table), onchange };
    return [
      h("label.check", h("input", { ...box, ...named("Hostile") }), h("span", "Hostile")),
      keyed(["rows", index], select(chosen, choices, choose, named("Counts as"))),
    ];
  }
}
