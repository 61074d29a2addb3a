// How the party travels: on foot or by vehicle, and at which paces.

import { numberField, oneOf, selectField, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { without, withValue } from "../lib/nested.js";
import { label } from "../lib/words.js";
import { namesOf } from "./options.js";

export function drives({ trip, rules }) {
  const asked = [trip.pace ?? []].flat();
  return asked.length
    ? rules.paces.some(({ name, vehicle }) => vehicle && asked.includes(name))
    : Boolean(trip.vehicle);
}

/** The paces open to the party as it is travelling. */
export function pacesOf(model) {
  const { trip, rules } = model;
  const fitted =
    drives(model) && rules.vehicles.find(({ name }) => name === trip.vehicle?.name)?.figures.paces;
  return rules.paces.filter(
    ({ name, vehicle }) => vehicle === drives(model) && (!fitted || fitted.includes(name)),
  );
}

function vehicleFields(model) {
  const { trip, rules } = model;
  // An empty `vehicle` still says that the party drives, so it is not dropped.
  const set = (key, rebuild) => (value) => {
    const rest = rebuild ? withValue(model.trip, ["pace"]) : model.trip;
    model.setTrip({ ...rest, vehicle: withValue(model.trip.vehicle, [key], value) }, { rebuild });
  };
  const { name, tank, fuel, cans } = trip.vehicle ?? {};
  const usualTank = rules.vehicles.find((vehicle) => vehicle.name === name)?.figures.tank;
  return [
    rules.vehicles.length > 0 &&
      selectField("Vehicle", name, [[undefined, "Any"], ...namesOf(rules.vehicles)], set("name", true)),
    h(
      ".row",
      numberField("Tank", tank, set("tank", false), { placeholder: usualTank ?? "no limit" }),
      numberField("Fuel now", fuel, set("fuel", false), { placeholder: "full" }),
      numberField("Spare cans", cans, set("cans", false), { placeholder: 0 }),
    ),
  ];
}

export function paceFields(model) {
  const { trip, rules } = model;
  const paces = pacesOf(model);
  const ways = new Set(rules.paces.map(({ vehicle }) => vehicle));
  const setWay = (driving) =>
    model.setTrip({ ...without(model.trip, ["pace", "vehicle"]), ...(driving && { vehicle: {} }) });
  const chosen = [trip.pace ?? namesOf(paces.filter((pace) => pace.default))].flat();
  const setPaces = (names) => model.set(["pace"], names.length === 1 ? names[0] : names);
  return [
    ways.size > 1 &&
      oneOf(
        "Travel",
        drives(model),
        [
          [false, "On foot"],
          [true, "By vehicle"],
        ],
        setWay,
      ),
    paces.length > 1 &&
      someOf(
        "Paces to choose from",
        chosen,
        paces.map(({ name, about }) => [name, label(name), about]),
        setPaces,
      ),
    drives(model) && vehicleFields(model),
  ];
}
