// The fields of a dialog, each of which fills in one key of a draft and shows that key's faults.

import { checkField, field, numberField, selectField, someOf, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { fold } from "../lib/words.js";
import { placeField } from "../trip/stops.js";

/** The seasons, and then the months. */
export function timesOfYear({ calendar }) {
  const months = calendar?.months ?? [];
  return [...new Set([...months.flatMap(({ season }) => season ?? []), ...months.map(({ name }) => name)])];
}

export function formFor(draft, { desk }) {
  const [, set] = drafting(draft);
  const of = (control) => (name, key, options) => keyed([key], control(name, draft[key], set(key), options));
  const [text, check, number] = [of(textField), of(checkField), of(numberField)];
  const choice = (name, key, choices, options) =>
    keyed([key], selectField(name, draft[key] ?? null, choices, set(key), options));
  return {
    draft,
    set,
    text,
    check,
    number,
    choice,
    name: () => text("Name", "name", { required: true, maxlength: 200 }),
    hidden: () => check("Hidden from the players", "hidden"),
    rumour: () => text("Rumour", "rumour", { hint: "What the players are told." }),
    note: () => text("Note", "note", { hint: "For you alone." }),
    activity: () => number("Activity rating", "activity", { max: 100 }),
    ends: () =>
      h(
        ".pair",
        ["From", "To"].map((name) =>
          of(placeField.bind(null, desk.scene))(name, fold(name), { required: true }),
        ),
      ),
    table() {
      const tables = desk.rules.tables.map(({ name }) => name);
      const own = tables.find((name) => fold(name) === fold(draft.table ?? "")) ?? null;
      return keyed(
        ["table"],
        selectField("Encounter table", own, [[null, "The usual"], ...tables], set("table")),
      );
    },
    closed: () =>
      keyed(["closed"], someOf("Closed in", draft.closed, timesOfYear(desk.scene), set("closed"))),
    refills() {
      const supplies = desk.rules.supplies.map(({ name }) => fold(name));
      return keyed(["refills"], someOf("Refills", draft.refills?.map(fold), supplies, set("refills")));
    },
    climate() {
      const climates = desk.rules.climates.map(({ name }) => name);
      const own = climates.find((name) => fold(name) === fold(draft.climate ?? "")) ?? null;
      const choices = [[null, "The map's"], ...climates];
      return climates.length > 0 && keyed(["climate"], selectField("Climate", own, choices, set("climate")));
    },
    /** `drawn` is shown while the draft has no colour of its own. */
    colour(drawn) {
      const onchange = ({ target }) => set("colour")(target.value);
      return field("Colour", h("input", { type: "color", value: draft.colour ?? drawn, onchange }));
    },
  };
}
