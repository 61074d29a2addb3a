// Changing a request without leaving empty parts in it.

function isEmpty(value) {
  return value === undefined || (typeof value === "object" && Object.keys(value).length === 0);
}

/** A copy with `value` at the path of keys. Whatever that leaves empty is dropped. */
export function withValue(table, [key, ...rest], value) {
  const inner = rest.length ? withValue(table?.[key], rest, value) : value;
  const { [key]: _, ...others } = table ?? {};
  return isEmpty(inner) ? others : { ...table, [key]: inner };
}

export function only(table, keys) {
  return Object.fromEntries(keys.filter((key) => table[key] !== undefined).map((key) => [key, table[key]]));
}

/** The server fills a request in with nulls and empty lists, which the forms take for "not set". */
export function pruned(value) {
  if (value?.constructor !== Object) return value ?? undefined;
  return Object.entries(value).reduce(
    (table, [key, inner]) =>
      withValue(table, [key], Array.isArray(inner) ? inner.map(pruned) : pruned(inner)),
    {},
  );
}

export function without(table, keys) {
  return Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
}

/** A table for a form to fill in, and a function that gives the setter of one of its keys. */
export function drafting(draft) {
  const set = (key) => (value) => {
    draft[key] = value;
  };
  return [draft, set];
}
