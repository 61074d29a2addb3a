// The map's own name, rules and scale.

import { answering } from "../lib/answers.js";
import { at, get } from "../lib/api.js";
import { select, selectField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog } from "../lib/notices.js";
import { count, fold, label } from "../lib/words.js";
import { formFor } from "./form.js";
import { ruledTerrains } from "./kinds/terrain.js";

/** House rules and the names of encounter tables belong to the old ruleset, and cannot be carried over. */
function putUnder(file, ruleset, { countsAs, tables }) {
  const own = Object.entries(countsAs).filter(([name, ruled]) => fold(name) !== fold(ruled));
  Object.assign(file, { ruleset, rules: {}, terrains: Object.fromEntries(own) });
  for (const thing of usersOfOtherTables(file, tables)) thing.table = null;
  for (const thing of [file, ...file.zones]) thing.climate = null;
}

function usersOfOtherTables({ links, zones, factions }, tables) {
  return [...links, ...zones, ...Object.values(factions)].filter(
    ({ table }) => table && !tables.includes(fold(table)),
  );
}

function whatChanges({ desk, file }, rules, { countsAs, tables }) {
  const line = (name) => {
    const set = (value) => Object.assign(countsAs, { [name]: value });
    const choices = select(countsAs[name], ruledTerrains(rules), set, { "aria-label": `${name} counts as` });
    return h("li", h("span", label(name)), choices);
  };
  const [houseRules, users] = [desk.rules.house_rules.length, usersOfOtherTables(file, tables).length];
  return [
    h("h3", `What each terrain counts as in ${rules.name}`),
    h("ul.list", Object.keys(countsAs).map(line)),
    houseRules > 0 && h("p.warning", `This drops ${count(houseRules, "house rule")}. You can undo it.`),
    users > 0 &&
      h("p.warning", `The usual encounter table takes the place of ${count(users, "special one")}.`),
  ];
}

export async function settingsDialog(editor) {
  const { desk } = editor;
  const { name, about, scale, ruleset } = editor.file;
  const start = { name, about, scale };
  const form = formFor({ ...start }, editor);
  const { rulesets } = await get("rulesets");
  const others = rulesets.filter(({ id }) => fold(id) !== fold(ruleset)).map((one) => [one.id, one.name]);
  const [life, changes] = [new AbortController(), h(".stack")];
  const show = answering(changes, life.signal);
  let move = null;

  const choose = (id) => {
    const fetched =
      id && Promise.all([get(at`rulesets/${id}`), get(desk.path("terrains"), { query: { ruleset: id } })]);
    move = fetched?.then(([rules, { counts_as: countsAs }]) => {
      return { id, rules, countsAs, tables: rules.tables.map((table) => fold(table.name)) };
    });
    show(async () => move && whatChanges(editor, (await move).rules, await move));
  };
  const submit = async () => {
    const moving = await move;
    const changed = Object.entries(form.draft).filter(([key, value]) => value !== start[key]);
    return editor.apply(moving ? `Play by ${moving.rules.name}` : "Edit the map's settings", (file) => {
      for (const [key, value] of changed) file[key] = value ?? null;
      if (moving) putUnder(file, moving.id, moving);
    });
  };
  const body = [
    form.name(),
    form.text("About", "about", { hint: "For you alone." }),
    h(
      ".pair",
      keyed(["ruleset"], selectField("Rules", null, [[null, desk.rules.name], ...others], choose)),
      desk.scene.grid && form.text("Distance per tile", "scale", { hint: "Such as 6 miles, 5 km or 1 day." }),
    ),
    changes,
  ];
  dialog("Map settings", body, { submit }).addEventListener("close", () => life.abort());
}
