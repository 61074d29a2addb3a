// The climates: which weather die is rolled in each season, and after each weather.

import { faultAt } from "../../lib/api.js";
import { button, folding, iconButton, numberField, selectField, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { dialog, telling } from "../../lib/notices.js";
import { fold, label } from "../../lib/words.js";
import { namesOf } from "../../trip/options.js";
import { timesOfYear } from "../form.js";
import { ownRules } from "./own.js";

const OWN = ownRules("climates");

/** A row of the file may name several, which the list then offers as one more choice. */
function someField(name, row, key, any, names) {
  const [written, now] = [row[key], row[key].join(", ")];
  const choices = [["", any], ...new Set([...names, now].filter(Boolean))];
  const set = (text) => Object.assign(row, { [key]: text === now ? written : text ? [text] : [] });
  return selectField(name, now, choices, set);
}

function dieRow({ rules, scene }, row, index, remove) {
  const weathers = namesOf(rules.weather);
  const faces = (weather) =>
    numberField(
      label(weather),
      row.faces[weather],
      (faces) => Object.assign(row.faces, { [weather]: faces }),
      {
        max: 1000,
        placeholder: 0,
      },
    );
  const times = scene.calendar && someField("In", row, "season", "All year", timesOfYear(scene));
  return keyed(
    ["rules", "climates", "*", index],
    h(
      ".form-row",
      { role: "group", "aria-label": `Die ${index + 1}` },
      h(
        ".stack.tight",
        h(".pair", times, someField("After", row, "after", "Any weather", weathers)),
        h(".fields", weathers.map(faces)),
      ),
      iconButton("close", `Remove die ${index + 1}`, remove),
    ),
  );
}

function climateDialog(editor, climate) {
  const { rules } = editor.desk;
  const usual = () => ({
    season: [],
    after: [],
    faces: Object.fromEntries(rules.weather.map(({ name, figures }) => [name, figures.faces])),
  });
  const draft = { name: climate?.name, rows: structuredClone(climate?.rows ?? [usual()]) };
  const dice = h(".stack.tight");
  const show = (rows) => {
    draft.rows = rows;
    fill(
      dice,
      rows.map((row, index) => dieRow(editor.desk, row, index, () => show(rows.toSpliced(index, 1)))),
    );
  };
  const setName = (name) => Object.assign(draft, { name });
  const body = [
    !climate && keyed(["name"], textField("Name", "", setName, { required: true, maxlength: 200 })),
    h("p.hint", "Give each weather its faces of the die. Of the dice that fit a day, the last is rolled."),
    dice,
    button("Add a die", () => show([...draft.rows, usual()]), { symbol: "plus", kind: "link" }),
  ];
  const submit = () => {
    if (!climate && rules.climates.some(({ name }) => fold(name) === fold(draft.name)))
      throw faultAt(["name"], "Another climate has this name.");
    return editor.apply(`Edit the climate ${draft.name}`, (file) => OWN.put(file, draft.name, draft.rows));
  };
  show(draft.rows);
  dialog(climate ? `Climate: ${label(climate.name)}` : "A new climate", body, { submit });
}

/** One that the ruleset has too goes back to the ruleset's dice. */
function removeClimate(file, { name, bundled }) {
  OWN.remove(file, name);
  for (const user of bundled ? [] : [file, ...file.zones])
    if (fold(user.climate ?? "") === fold(name)) user.climate = null;
}

export function climates(editor, parts) {
  const line = (climate) => {
    const title = `${climate.bundled ? "Reset" : "Remove"} the climate ${climate.name}`;
    const remove = telling(() => editor.apply(title, (file) => removeClimate(file, climate)));
    return h(
      "li",
      button(label(climate.name), () => climateDialog(editor, climate), { kind: "link" }),
      OWN.has(editor.file, climate.name) && iconButton("close", title, remove),
    );
  };
  const choose = telling((climate) =>
    editor.apply("Change the map's climate", (file) => Object.assign(file, { climate })),
  );
  const section = ([all, named, weather]) => {
    const own = all.find(({ name }) => fold(name) === fold(named ?? ""))?.name ?? null;
    return folding(
      "Climates",
      own ? label(own) : "As the rules roll it",
      selectField("The map's climate", own, [[null, "As the rules roll it"], ...namesOf(all)], choose, {
        hint: "A zone can have another.",
      }),
      h("ul.list", all.map(line)),
      weather.length > 1
        ? button("Add a climate", () => climateDialog(editor), { symbol: "plus", kind: "link" })
        : h("p.hint", "These rules have no weather. House rules in the map's file can add some."),
    );
  };
  return parts.add(
    () => [editor.desk.rules.climates, editor.file.climate, editor.desk.rules.weather],
    section,
  );
}
