// One table as a form. It changes `draft` in place, and the server works out the chances as it does.

import { put } from "../lib/api.js";
import { removable, selectField, textField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { fold, label } from "../lib/words.js";
import { Rows } from "./rows.js";

const HINT =
  "Put several entries on lines of their own, and they take turns. Dice are rolled, as in 2d4 wolves, " +
  "and [[loot]] rolls on the table called Loot.";

export function areaName({ kind, name }) {
  return kind === "map" ? "Everywhere else" : `${label(name)} (${kind})`;
}

/** After a conflict the map is read again, so that saving once more goes through. */
export function saveTables(editor, edit) {
  const { desk } = editor;
  return desk.inTurn(async () => {
    try {
      await put(desk.path("tables"), { ...edit, revision: editor.history.revision });
    } finally {
      await editor.read();
    }
  });
}

function areasField(draft, shelf) {
  const holder = h(".stack.tight");
  const change = (areas) => {
    draft.applies = areas;
    draw();
  };
  const chosen = (area) =>
    area.kind === "terrain" && fold(area.name) === fold(draft.name)
      ? h("li.removable", h("span", `${areaName(area)}, by its name`))
      : removable(areaName(area), () => change(draft.applies.filter((other) => other !== area)));
  const draw = () => {
    const taken = new Set(draft.applies.map(areaName));
    const choices = shelf.areas.map((area) => [area, areaName(area)]).filter(([, name]) => !taken.has(name));
    const add = (area) => area && change([...draft.applies, area]);
    fill(
      holder,
      keyed(["applies"], selectField("Where it applies", null, [[null, "Choose to add…"], ...choices], add)),
      draft.applies.length > 0 && h("ul.table-areas", draft.applies.map(chosen)),
    );
  };
  draw();
  return { holder, draw };
}

/** `shown` is the table as the server last described it. `beside` names others that are saved with it. */
export function tableForm(draft, { shelf, kinds, life, shown, beside }) {
  const names = [...new Set([...(beside ?? []), ...shelf.tables.map(({ table }) => table.name)])];
  const others = names.filter((name) => name !== draft.name);
  const areas = areasField(draft, shelf);
  const rows = new Rows(draft, { shelf, kinds, others, life });
  const setName = (name = "") => {
    draft.name = name;
    areas.draw();
  };
  const setDice = (dice) => {
    draft.dice = dice;
    rows.reckon();
  };
  const setNight = (night) => {
    draft.night = night;
  };
  const nights = [
    [null, "The same table"],
    ...[...new Set([...others, draft.night ?? []].flat())].map((name) => [name, label(name)]),
  ];
  const diceField = textField("Dice", draft.dice, setDice, { placeholder: shown?.dice ?? "2d6" });
  rows.show(shown);
  return h(
    ".stack",
    beside && h("h3", label(draft.name)),
    h(
      ".table-head",
      !beside && keyed(["name"], textField("Name", draft.name, setName)),
      keyed(["dice"], diceField),
      keyed(["night"], selectField("At night", draft.night ?? null, nights, setNight)),
      areas.holder,
    ),
    shown && h(shown.rolled ? "p.hint" : "p.warning", shown.where),
    rows.element,
    !beside && h("small", HINT),
  );
}
