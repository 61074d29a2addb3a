// Transport in the editor: what a place or a link lists, and the map's own ways of travelling.

import { faultAt } from "../../lib/api.js";
import { button, folding, iconButton, someOf, textField } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { without } from "../../lib/nested.js";
import { dialog, telling } from "../../lib/notices.js";
import { label } from "../../lib/words.js";
import { spoken } from "../../map/painter.js";
import { namesOf } from "../../trip/options.js";
import { isCalled, transportChoices } from "../../trip/transport.js";
import { formFor } from "../form.js";
import { ownRules } from "./own.js";

const GROUNDS = ["road", "river", "anywhere"];

export function listingField(title, { draft, set }, rules, among) {
  const known = namesOf(rules.transport);
  const own = (draft.transport ?? []).map((name) => known.find(isCalled(name)) ?? name);
  return keyed(["transport"], someOf(title, own, transportChoices(rules, among, own), set("transport")));
}

const OWN = ownRules("transport");

/** Times as people write them: "9:00, 14:00". */
const timesIn = (text) =>
  text
    ?.split(/[\s,;]+/)
    .filter(Boolean)
    .map((time) => time.padStart(5, "0"));

function transportDialog(editor, name) {
  const { rules } = editor.desk;
  const before = name ? OWN.get(editor.file, name) : {};
  const { draft, set, name: nameField, text, number, choice } = formFor({ ...before }, editor);
  const figures = rules.transport.find((one) => one.name === name)?.figures ?? {};
  const positive = { min: 0.01, step: "any" };
  const lefts = [
    [null, figures.left && !before.left ? "As it is" : "Anywhere"],
    ["where_listed", "Only where it is listed, as a ship is"],
  ];
  const grounds = [...new Set([...namesOf(rules.terrain), ...GROUNDS])];
  const body = [
    !name && nameField(),
    keyed(
      ["rules", "transport", "*"],
      h(
        ".stack",
        text("What it is", "about"),
        h(
          ".pair",
          typeof draft.speed !== "object" &&
            number(`Speed, in ${rules.units.distance} an hour`, "speed", {
              ...positive,
              placeholder: figures.speed ?? "at the paces",
            }),
          number("Hours a day", "hours", {
            min: 0.25,
            max: 24,
            step: "any",
            placeholder: figures.hours ?? "as the party",
          }),
        ),
        keyed(["ground"], someOf("It keeps to", draft.ground ?? figures.ground, grounds, set("ground"))),
        h("p.hint", "With nothing ticked, it goes wherever the party could walk."),
        choice("It can be left", "left", lefts),
        h(
          ".pair",
          keyed(
            ["departs"],
            textField("It leaves at", draft.departs?.join(", "), (times) => set("departs")(timesIn(times)), {
              placeholder: "any time",
              hint: "Such as 09:00, 14:00",
            }),
          ),
          number("Hours to board", "boarding_hours", {
            step: "any",
            placeholder: figures.boarding_hours ?? 0,
          }),
        ),
      ),
    ),
  ];
  const submit = () => {
    const called = name ?? draft.name?.toLowerCase().replaceAll(" ", "_");
    if (!called) throw faultAt(["name"], "Give it a name.");
    if (!name && namesOf(rules.transport).some(isCalled(called)))
      throw faultAt(["name"], "These rules have a transport of this name.");
    return editor.apply(`${name ? "Edit" : "Add"} the ${spoken(called)}`, (file) => {
      const given = Object.entries(without(draft, ["name", !draft.ground?.length && "ground"]));
      const own = Object.fromEntries(given.filter(([, value]) => value != null));
      OWN.put(file, called, own);
    });
  };
  dialog(name ? label(name) : "A new transport", body, { submit });
}

/** One that the ruleset has too goes back to the ruleset's figures, and stays listed. */
function removeTransport(file, { name, bundled }) {
  const isIt = isCalled(name);
  const lane = !bundled && file.links.find(({ transport }) => transport?.length && transport.every(isIt));
  if (lane)
    throw faultAt(
      [],
      `The link from ${lane.from} to ${lane.to} is kept for the ${spoken(name)}. Change that first.`,
    );
  OWN.remove(file, name);
  for (const user of bundled ? [] : [...file.places, ...file.links])
    user.transport = user.transport?.filter((other) => !isIt(other));
}

export function ownTransport(editor, parts) {
  const line = (one) => {
    const title = `${one.bundled ? "Reset" : "Remove"} the ${spoken(one.name)}`;
    return h(
      "li",
      button(label(one.name), () => transportDialog(editor, one.name), { kind: "link" }),
      iconButton(
        "close",
        title,
        telling(() => editor.apply(title, (file) => removeTransport(file, one))),
      ),
    );
  };
  return parts.add(
    () => editor.desk.rules.transport.filter(({ name }) => OWN.has(editor.file, name)),
    (own) =>
      folding(
        "Your own transport",
        own.length ? label(own.map(({ name }) => spoken(name)).join(", ")) : "None",
        h("p.hint", "A camel, a ferry or an airship. Then list it at the places where it can be had."),
        h("ul.list", own.map(line)),
        button("Add a transport", () => transportDialog(editor), { symbol: "plus", kind: "link" }),
      ),
  );
}
