// The trip in the page's address follows a rename, as stored offers and journeys do on the server.

import { fold } from "../lib/words.js";

const KIND_UNDER = {
  from: "place",
  to: "place",
  via: "place",
  place: "place",
  tiles: "place",
  link: "way",
  links: "way",
  faction: "faction",
  factions: "faction",
  stances: "faction",
  terrain: "terrain",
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
  const entry = ([name, inner]) => (key === "stances" ? [follow(name), inner] : [name, follow(inner, name)]);
  return Object.fromEntries(Object.entries(value).map(entry));
}
