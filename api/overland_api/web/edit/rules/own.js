// The map's own entries in a section of the rules, such as its climates, supplies or transport.

import { without } from "../../lib/nested.js";
import { isCalled } from "../../trip/transport.js";

export function ownRules(section) {
  /** As the file spells it, if it has one of this name. */
  const keyOf = (file, name) => Object.keys(file.rules[section] ?? {}).find(isCalled(name));
  return {
    has: (file, name) => keyOf(file, name) !== undefined,
    get: (file, name) => file.rules[section]?.[keyOf(file, name)],
    put(file, name, entry) {
      file.rules[section] = { ...file.rules[section], [keyOf(file, name) ?? name.toLowerCase()]: entry };
    },
    remove(file, name) {
      file.rules[section] = without(file.rules[section], [keyOf(file, name)]);
      if (!Object.keys(file.rules[section]).length) delete file.rules[section];
    },
  };
}
