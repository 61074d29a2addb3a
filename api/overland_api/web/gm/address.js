// The page's address holds the question, so that it can be bookmarked, sent and gone back to.

const SPOT = (value) =>
  typeof value === "string" || (Array.isArray(value) && value.length === 2 && value.every(Number.isInteger));
const TEXT = (value) => typeof value === "string";
const TABLE = (value) => value?.constructor === Object;
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);
const either =
  (...shapes) =>
  (value) =>
    shapes.some((fits) => fits(value));
const PLACED = (value) => TABLE(value) && SPOT(value.place);
const FLAG = (value) => typeof value === "boolean";
const FORECAST = listOf(either(TEXT, listOf(TEXT)));

/** How the party travels, wherever it goes. Shapes are only what the forms rely on: the server judges the rest. */
export const TRAVEL = {
  transport: (value) => listOf(TEXT)(value) && value.length > 0,
  parked: (value) => TABLE(value) && Object.values(value).every(SPOT),
  pace: either(TEXT, listOf(TEXT)),
  window: TABLE,
  rest_every: Number.isFinite,
  depart: TABLE,
  weather: FORECAST,
  zone_weather: (value) => TABLE(value) && Object.values(value).every(FORECAST),
  party: (value) => TABLE(value) && listOf(TABLE)(value.members ?? []),
  vehicle: TABLE,
  stances: TABLE,
  avoid: (value) => TABLE(value) && Object.values(value).every(listOf(either(SPOT, PLACED))),
  closures: listOf(TABLE),
  secrets: FLAG,
  clock: FLAG,
};
const TRIP = {
  ...TRAVEL,
  from: SPOT,
  to: SPOT,
  via: listOf(either(SPOT, PLACED)),
  limits: TABLE,
  prefer: TEXT,
  stretch: Number.isFinite,
  routes: either(Number.isFinite, TEXT),
};

function decoded(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function encoded(value) {
  return typeof value === "string" && decoded(value) === value ? value : JSON.stringify(value);
}

const fits = ([key, value]) => Object.hasOwn(TRIP, key) && TRIP[key](value);

export function tripOf(table) {
  return Object.fromEntries(Object.entries(table ?? {}).filter(fits));
}

/** `view` is what the current tab is showing; `unreadable` names the parts that were left out. */
export function readAddress() {
  const { map, mode, route, view, ...rest } = Object.fromEntries(new URLSearchParams(location.search));
  const given = Object.entries(rest).map(([key, text]) => [key, decoded(text)]);
  return {
    map,
    mode,
    route,
    view: TABLE(decoded(view)) ? decoded(view) : {},
    trip: Object.fromEntries(given.filter(fits)),
    unreadable: given.filter((entry) => !fits(entry)).map(([key]) => key),
  };
}

export function writeAddress({ map, mode, trip, route, view }, { replace = false } = {}) {
  const parts = new URLSearchParams({ map, ...(mode !== "plan" && { mode }) });
  for (const [key, value] of Object.entries(trip)) parts.set(key, encoded(value));
  if (route) parts.set("route", route);
  if (JSON.stringify(view) !== "{}") parts.set("view", JSON.stringify(view));
  if (`?${parts}` !== location.search) history[replace ? "replaceState" : "pushState"](null, "", `?${parts}`);
}
