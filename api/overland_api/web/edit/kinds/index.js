// The kinds of thing that a map holds. The editor lists, adds, changes, hides and deletes them all alike.
//
// A kind gives `one` and `title` (what to call one, and their list), its `section` of the file, and
// `fields(form, editor)`. Where it differs from a list of named things (see `defineKind`), it also gives:
//   all, put, remove     to read and write the file
//   nameOf, identity     what the GM calls one, and what tells it from the others
//   nameKind, referredBy the kind of name, and the name, by which other things refer to it
//   start, draftOf, finished   a new one's values; and to and from the shape that its form fills in
//   actions, beside      more buttons for its dialog; and more for its line in the list
//   needsGrid, isDrawn   whether only a map of tiles has any; and whether they are made on the map

import { faction } from "./faction.js";
import { link } from "./link.js";
import { path } from "./path.js";
import { place } from "./place.js";
import { route } from "./route.js";
import { terrain } from "./terrain.js";
import { zone } from "./zone.js";

export const KINDS = [place, link, route, path, faction, zone, terrain];
