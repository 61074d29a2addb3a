import { h } from "../../lib/dom.js";
import { fold } from "../../lib/words.js";
import { defineKind } from "../things.js";

export const zone = defineKind({
  one: "zone",
  title: "Zones",
  section: "zones",
  nameOf: ({ name, activity, table }) => name ?? `Zone of ${table ?? `activity ${activity ?? "as usual"}`}`,
  identity: ({ name, symbol, area, tiles }) => (name ? fold(name) : `at ${symbol ?? area ?? tiles[0]}`),
  start: () => ({ tiles: [] }),
  fields: ({ draft, text, activity, table, climate, closed, hidden }, { desk }) => [
    text("Name", "name", { required: draft.name !== null }),
    desk.scene.grid && h(".pair", activity(), table()),
    climate(),
    closed(),
    hidden(),
  ],
});
