// Where the trip goes: typed, clicked on the map, or dragged.

import { button, field, iconButton, numberField, selectField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { checked, keyed } from "../lib/faults.js";
import { icon } from "../lib/icons.js";
import { pruned, withValue } from "../lib/nested.js";
import { fold, label } from "../lib/words.js";
import { byTransport } from "../map/painter.js";
import { pacesOf } from "./pace.js";

const NAMES = "place-names";

export function placeNames(scene) {
  const names = scene.places.filter(({ junction }) => !junction).map(({ name }) => name);
  return h(
    "datalist",
    { id: NAMES },
    names.sort().map((value) => h("option", { value })),
  );
}

function placeInput(scene, spot, set, rest) {
  const onchange = ({ target }) => {
    const read = target.value.trim() ? scene.read(target.value.trim()) : undefined;
    if (typeof read === "string") target.value = read;
    set(read);
  };
  const value = Array.isArray(spot) ? scene.number(spot) : (spot ?? "");
  return h("input", {
    type: "text",
    list: NAMES,
    autocomplete: "off",
    spellcheck: "false",
    value,
    onchange,
    ...rest,
  });
}

export function placeField(scene, name, spot, set, rest) {
  return field(name, placeInput(scene, spot, set, rest));
}

/** For what is added to a list, where a wrong name would have no field left to be mended in. */
export function knownPlaceField(scene, name, spot, set, rest) {
  const take = (read) => {
    const isKnown = read === undefined || scene.pointOf(read);
    input.setCustomValidity(isKnown ? "" : "The map has no such place or tile.");
    if (checked(input)) set(read);
  };
  const input = placeInput(scene, spot, take, rest);
  return field(name, input);
}

export const placeOf = (stop) => stop?.place ?? stop;

/** Without those that repeat an earlier one, whether by name or by tile, or that are among `taken`. */
export function differentStops(scene, stops, taken = []) {
  const seen = new Set(taken.map((spot) => fold(scene.nameOf(spot))));
  return stops.filter((stop) => {
    const name = fold(scene.nameOf(placeOf(stop)));
    return !seen.has(name) && seen.add(name);
  });
}

/** A stop at which nothing is done is just its place. */
export function plainStop(stop) {
  const { place, ...rest } = pruned(
    Object.fromEntries(Object.entries(stop).filter(([, value]) => value !== 0)),
  );
  return Object.keys(rest).length ? { place, ...rest } : place;
}

export const addStop = (desk, spot) => desk.set(["via"], [...(desk.trip.via ?? []), spot]);

function moved(stop, spot) {
  return stop?.place === undefined ? spot : { ...stop, place: spot };
}

/** Each stop of the trip, with how to move it. */
export function stopsOf(desk, { ends = ["from", "to"], via = true } = {}) {
  const end = (key, name, mark) =>
    ends.includes(key) && {
      name,
      mark,
      keys: [key],
      spot: desk.trip[key],
      move: (spot, options) => desk.set([key], spot, options),
    };
  const between = (stop, index) => {
    const move = (spot, options) => {
      const stops = desk.trip.via;
      if (spot === undefined) desk.set(["via"], stops.toSpliced(index, 1));
      else desk.set(["via"], stops.with(index, moved(stops[index], spot)), options);
    };
    return {
      name: `Stop ${index + 1}`,
      mark: { text: String(index + 1), hollow: true },
      keys: ["via", index],
      spot: placeOf(stop),
      move,
      index,
    };
  };
  return [
    end("from", "From", { symbol: "stop" }),
    ...(via ? (desk.trip.via ?? []) : []).map(between),
    end("to", "To", { symbol: "arrive" }),
  ].filter(Boolean);
}

export function pinsOf(scene, stops) {
  const pin = ({ spot, mark, move }) => ({
    ...mark,
    point: scene.pointOf(spot),
    place: scene.place(spot)?.name,
    move,
  });
  return stops.map(pin).filter(({ point }) => point);
}

/** A drag that carries a pin, and calls its `move` with the spot where it is dropped. */
export function dragPin(view, pin) {
  const before = view.layers.stops;
  const cancel = () => view.show({ stops: before });
  return {
    move: ({ point }) =>
      view.show({ stops: [...before.filter((other) => other !== pin), { ...pin, point, place: undefined }] }),
    drop: ({ spot }) => (spot ? pin.move(spot) : cancel()),
    cancel,
  };
}

function stopDetails(desk, index) {
  const stop = () => ({
    place: placeOf(desk.trip.via[index]),
    ...(desk.trip.via[index].place && desk.trip.via[index]),
  });
  const set = (key) => (value) => {
    const changed = withValue(stop(), [key], value);
    desk.set(["via"], desk.trip.via.with(index, Object.keys(changed).length > 1 ? changed : changed.place), {
      rebuild: false,
    });
  };
  const paces = [[undefined, "As the rest"], ...pacesOf(desk).map(({ name }) => [name, label(name)])];
  const ways = [
    [undefined, "Any"],
    ...(desk.trip.transport ?? []).map((name) => [name, label(byTransport(name))]),
  ];
  const number = (name, key, rest) =>
    keyed(
      [key],
      numberField(name, stop()[key], set(key), { placeholder: 0, "data-key": `${key} ${index}`, ...rest }),
    );
  const details = h(
    ".pair.stop-details",
    number("Days there", "days"),
    number("Hours there", "hours", { step: "any" }),
    keyed(
      ["pace"],
      selectField("Pace to it", stop().pace, paces, set("pace"), { "data-key": `pace ${index}` }),
    ),
    ways.length > 2 &&
      keyed(
        ["transport"],
        selectField("Transport to it", stop().transport, ways, set("transport"), {
          "data-key": `transport ${index}`,
        }),
      ),
    desk.rules.schedule.noise && number("Loud deeds", "noise"),
  );
  return keyed(["via", index], details);
}

export function stopsForm(desk, options = {}) {
  const { scene, trip } = desk;
  const { via = true, ends = ["from", "to"] } = options;
  const row = ({ name, mark, keys, spot, move, index }) => {
    const placeholder = `${name}: type, or click`;
    const input = placeInput(scene, spot, (value) => move(value, { rebuild: false }), {
      "aria-label": name,
      "data-key": name,
      placeholder,
    });
    const line = h(
      ".stop",
      h("span.letter", { "aria-hidden": true }, mark.text ?? icon(mark.symbol)),
      keyed(keys, input),
    );
    if (index === undefined) return line;
    const earlier = () =>
      desk.set(
        ["via"],
        desk.trip.via.toSpliced(index - 1, 2, desk.trip.via[index], desk.trip.via[index - 1]),
      );
    const details = stopDetails(desk, index);
    details.hidden = desk.trip.via[index].place === undefined;
    const unfold = ({ currentTarget }) => {
      details.hidden = !details.hidden;
      currentTarget.setAttribute("aria-expanded", !details.hidden);
    };
    line.append(
      ...[
        iconButton("wait", `Time and pace for stop ${index + 1}`, unfold, {
          "aria-expanded": !details.hidden,
        }),
        index > 0 && iconButton("up", `Visit stop ${index + 1} earlier`, earlier),
        iconButton("close", `Remove stop ${index + 1}`, () => move(undefined)),
      ].filter(Boolean),
    );
    return [line, details];
  };
  const extra = h("div");
  const newStop = () => {
    const add = (spot) => spot && addStop(desk, spot);
    const name = `Stop ${(trip.via?.length ?? 0) + 1}`;
    const input = placeInput(scene, undefined, add, {
      "aria-label": name,
      "data-key": name,
      placeholder: "A stop on the way",
    });
    fill(extra, h(".stop", h("span.letter", { "aria-hidden": true }, "+"), input));
    input.focus();
  };
  const reverse = () => {
    const { from, to, via: stops } = desk.trip;
    desk.setTrip(
      withValue(withValue(withValue(desk.trip, ["from"], to), ["to"], from), ["via"], stops?.toReversed()),
    );
  };
  const rows = stopsOf(desk, options).map(row);
  rows.splice(ends.includes("to") ? -1 : rows.length, 0, extra);
  return h(
    ".stack.tight",
    rows,
    h(
      ".row.apart",
      via && button("Add a stop", newStop, { symbol: "plus", kind: "link" }),
      ends.length === 2 && button("Reverse", reverse, { symbol: "swap", kind: "link" }),
    ),
  );
}
