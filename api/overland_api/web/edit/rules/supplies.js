// The supplies: how much of each a day uses, what it weighs, and where it is refilled.

import { faultAt } from "../../lib/api.js";
import {
  button,
  folding,
  iconButton,
  numberField,
  selectField,
  someOf,
  textField,
} from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { drafting, without } from "../../lib/nested.js";
import { dialog, telling } from "../../lib/notices.js";
import { fold, label, listed } from "../../lib/words.js";
import { namesOf } from "../../trip/options.js";
import { ownRules } from "./own.js";

const OWN = ownRules("supplies");
const USERS = [
  ["party.size", "Each traveller"],
  [1, "The whole party"],
];

/** Only what the GM has touched is written, so that the rest follows the ruleset. */
function supplyDialog(editor, supply) {
  const { rules, scene } = editor.desk;
  const figures = supply?.figures ?? { daily: "party.size", times: 1, weight: 1 };
  const [draft, set] = drafting(supply ? {} : { daily: "party.size" });
  const at = (key, control) => keyed(["rules", "supplies", "*", key], control);
  const number = (name, key) => at(key, numberField(name, figures[key] ?? 1, set(key), { step: "any" }));
  const terrains = [...namesOf(scene.terrains), ...namesOf(rules.terrain)].filter(Boolean).map(fold);
  const sources = [...new Set(["lodging", "river", ...terrains])].filter((name) => name !== "impassable");
  const isPlain =
    USERS.some(([daily]) => daily === figures.daily) && typeof (figures.times ?? 1) === "number";
  const body = [
    !supply && keyed(["name"], textField("Name", "", set("name"), { required: true, maxlength: 200 })),
    isPlain
      ? h(
          ".pair",
          number("Used in a day", "times"),
          at("daily", selectField("By", figures.daily, USERS, set("daily"))),
        )
      : h("p.hint", "The rules say how much of it a day uses."),
    number("Weight of one", "weight"),
    at("refill_at", someOf("Refilled at", figures.refill_at?.map(fold), sources, set("refill_at"))),
    h("p.hint", "A place can refill it too: see the place's own form."),
  ];
  const submit = () => {
    const name = supply?.name ?? draft.name;
    if (!supply && [...namesOf(rules.supplies), "names", "can"].some((it) => fold(it) === fold(name)))
      throw faultAt(["name"], "This name is taken.");
    return editor.apply(`Edit the supply ${name}`, (file) =>
      OWN.put(file, name, { ...OWN.get(file, name), ...without(draft, ["name"]) }),
    );
  };
  dialog(supply ? `Supply: ${label(supply.name)}` : "A new supply", body, { submit });
}

/** One that the ruleset has too goes back to the ruleset's figures. */
function removeSupply(file, { name, bundled }) {
  OWN.remove(file, name);
  for (const place of bundled ? [] : file.places)
    place.refills = place.refills.filter((other) => fold(other) !== fold(name));
}

export function supplies(editor, parts) {
  const line = (supply) => {
    const title = `${supply.bundled ? "Reset" : "Remove"} the supply ${supply.name}`;
    const remove = telling(() => editor.apply(title, (file) => removeSupply(file, supply)));
    return h(
      "li",
      button(label(supply.name), () => supplyDialog(editor, supply), { kind: "link" }),
      supply.figures.refill_at && h("small", listed(supply.figures.refill_at)),
      OWN.has(editor.file, supply.name) && iconButton("close", title, remove),
    );
  };
  return parts.add(
    () => [editor.desk.rules.supplies, editor.file.rules.supplies],
    ([all]) =>
      folding(
        "Supplies",
        label(listed(namesOf(all))),
        h("ul.list", all.map(line)),
        button("Add a supply", () => supplyDialog(editor), { symbol: "plus", kind: "link" }),
      ),
  );
}
