// Controls for a ruleset's options, whatever their kind, and for the trip's own numbers.

import { checkField, numberField, selectField, someOf, textField } from "../lib/controls.js";
import { keyed } from "../lib/faults.js";
import { label } from "../lib/words.js";

/** `set` is given `undefined` for the default, so that only what the GM changed is kept. */
export function optionField(option, value, set) {
  const { kind, about: hint, choices, least: min, most: max, default: usual } = option;
  const name = label(option.name);
  const current = value ?? usual;
  const change = (chosen) => set(chosen === usual ? undefined : chosen);
  if (kind === "choices") return someOf(name, [current].flat(), choices ?? [], set);
  if (kind === "choice") return selectField(name, current, choices, change, { hint });
  if (kind === "flag") return checkField(name, current, change, hint);
  if (kind === "text") return textField(name, current, change, { hint, placeholder: usual });
  return numberField(name, current, change, {
    hint,
    min,
    max,
    step: kind === "whole" ? 1 : "any",
    placeholder: usual,
  });
}

/** The field of a number in the trip, by its path of keys. */
export function tripNumber(desk, name, path, rest) {
  const value = path.reduce((part, key) => part?.[key], desk.trip);
  return keyed(
    path,
    numberField(name, value, (typed) => desk.set(path, typed, { rebuild: false }), rest),
  );
}

export const namesOf = (entries) => entries.map(({ name }) => name);
