// The trip in the page's address follows the map's edits, as stored offers and journeys do on the server.

import { only, withValue } from "../lib/nested.js";
import { fold } from "../lib/words.js";

const KIND_UNDER = {
  from: "place",
  to: "place",
  via: "place",
  place: "place",
  tiles: "place",
  parked: "place",
  link: "way",
  links: "way",
  faction: "faction",
  factions: "faction",
  stances: "faction",
  terrain: "terrain",
  zone_weather: "zone",
};

export function withRenames(value, renames, key = "") {
  const follow = (inner, innerKey = key) => withRenames(inner, renames, innerKey);
  if (typeof value === "string")
    return (
      renames.find(({ kind, before }) => kind === KIND_UNDER[key] && fold(before) === fold(value))?.after ??
      value
    );
  if (Array.isArray(value)) return value.map((item) => follow(item));
  if (value?.constructor !== Object) return value;
  const entry = ([name, inner]) =>
    ["stances", "zone_weather"].includes(key)
      ? [follow(name), inner]
      : [name, follow(inner, key === "parked" ? key : name)];
  return Object.fromEntries(Object.entries(value).map(entry));
}

/** Without what the forms could no longer show, and so the GM could not take out: a deleted faction, zone or calendar, or other rules' words. */
export function fitted(trip, { factions, zones, calendar }, hasOtherRules) {
  if (hasOtherRules) {
    const stops = trip.via?.map((stop) => stop.place ?? stop);
    return withValue(only(trip, ["from", "to", "secrets"]), ["via"], stops);
  }
  const isThere = (name) => factions.some((one) => [one.key, one.name].map(fold).includes(fold(name)));
  const stances = Object.fromEntries(Object.entries(trip.stances ?? {}).filter(([name]) => isThere(name)));
  const isZone = (name) => zones.some((zone) => fold(zone.name ?? "") === fold(name));
  return [
    [["stances"], stances],
    [["avoid", "factions"], trip.avoid?.factions?.filter(isThere)],
    [["zone_weather"], only(trip.zone_weather ?? {}, Object.keys(trip.zone_weather ?? {}).filter(isZone))],
    [["depart", "date"], calendar ? trip.depart?.date : undefined],
  ].reduce((kept, [keys, value]) => withValue(kept, keys, value), trip);
}
