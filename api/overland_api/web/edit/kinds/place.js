import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { listingField } from "../rules/transport.js";
import { defineKind } from "../things.js";

/** Without a grid, places that were laid out for the GM are pinned, or all would shift with each edit. */
function pinAll(file, scene) {
  for (const other of scene.grid ? [] : file.places) other.position ??= scene.place(other.name)?.point;
}

/** The keys that put a place at a spot of the map. */
export const standingAt =
  ({ tile, point }) =>
  (file, scene) => {
    pinAll(file, scene);
    const position = point.map((value) => Number(value.toPrecision(5)));
    return tile ? { at: tile, position: null } : { at: null, position };
  };

export const place = defineKind({
  one: "place",
  title: "Places",
  section: "places",
  isDrawn: true,
  fields: ({ draft, set, name, check, number, refills, hidden, note }, { desk: { rules } }) => [
    name(),
    h(
      ".pair",
      check("Fuel", "fuel"),
      check("Lodging", "lodging"),
      check("Hostile", "hostile"),
      check("Railway station", "station"),
    ),
    refills(),
    listingField(
      "Boarded, hired or left here",
      { draft, set },
      rules,
      (one) => one.figures.taken_up !== "anywhere",
    ),
    h(
      ".pair",
      rules.transport.some(({ figures }) => figures.taken_up !== "anywhere") &&
        number("Hours to board", "boarding_hours", { step: "any", placeholder: "as the rules say" }),
      rules.transport.some((one) => one.burns_fuel) &&
        number("Price of one fuel", "fuel_price", { step: "any", placeholder: "as the rules say" }),
    ),
    hidden(),
    note(),
  ],
  remove(file, { index, scene }) {
    if (!scene.grid && file.places.length === 1)
      throw new Refusal("A map with no grid needs at least one place. Add another first.");
    pinAll(file, scene);
    file.places.splice(index, 1);
  },
});
