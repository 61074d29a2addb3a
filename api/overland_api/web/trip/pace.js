// How the party travels: on foot or by vehicle, and at which paces.

import { tripOf } from "../gm/address.js";
import { numberField, oneOf, selectField, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, without, withValue } from "../lib/nested.js";
import { label } from "../lib/words.js";
import { namesOf } from "./options.js";

export const [FOOT, VEHICLE, TRAIN] = ["foot", "vehicle", "train"];
const WAY = ["pace", "vehicle"];

/** What the rules say of each transport that the trip names. Its `vehicle` says which vehicle is meant. */
function namedTransport({ trip, rules }) {
  const meant = (name) => (name === VEHICLE && trip.vehicle?.name) || name;
  return (trip.transport ?? []).flatMap(
    (name) => rules.transport.find((one) => one.name === meant(name)) ?? [],
  );
}

export function drives({ trip, rules }) {
  if (trip.transport) return namedTransport({ trip, rules }).some((one) => one.burns_fuel);
  const asked = [trip.pace ?? []].flat();
  return asked.length
    ? rules.paces.some(({ name, vehicle }) => vehicle && asked.includes(name))
    : Boolean(trip.vehicle);
}

/** The paces open to the party as it is travelling. */
export function pacesOf(model) {
  const { trip, rules } = model;
  if (trip.transport)
    return rules.paces.filter(({ name }) => namedTransport(model).some(({ paces }) => paces.includes(name)));
  const fitted =
    drives(model) && rules.vehicles.find(({ name }) => name === trip.vehicle?.name)?.figures.paces;
  return rules.paces.filter(
    ({ name, vehicle }) => vehicle === drives(model) && (!fitted || fitted.includes(name)),
  );
}

/** A stop forgets a pace that the party can no longer keep. */
export function withPossiblePaces(rules, trip) {
  const possible = namesOf(pacesOf({ rules, trip }));
  const fitted = (stop) =>
    [stop.pace ?? []].flat().every((pace) => possible.includes(pace)) ? stop : without(stop, ["pace"]);
  return withValue(trip, ["via"], trip.via?.map(fitted));
}

/** The vehicle and paces of the other way of travelling are kept, for when the GM changes back. */
function setDriving(model, driving) {
  const { trip, rules, kept } = model;
  const parked = only(tripOf(kept.parked), WAY);
  const resumed = drives({ rules, trip: parked }) === driving ? parked : driving && { vehicle: {} };
  model.keep({ parked: trip.pace || trip.vehicle ? only(trip, WAY) : undefined });
  model.setTrip(withPossiblePaces(rules, { ...without(trip, WAY), ...resumed }));
}

function vehicleFields(model) {
  const { trip, rules } = model;
  // An empty `vehicle` still says that the party drives, so it is not dropped.
  const set = (key, rebuild) => (value) => {
    const rest = rebuild ? withValue(model.trip, ["pace"]) : model.trip;
    const vehicle = withValue(model.trip.vehicle, [key], value);
    model.setTrip(withPossiblePaces(rules, { ...rest, vehicle }), { rebuild });
  };
  const given = trip.vehicle ?? {};
  const usualTank = rules.vehicles.find(({ name }) => name === given.name)?.figures.tank;
  const number = (name, key, placeholder) =>
    keyed(["vehicle", key], numberField(name, given[key], set(key, false), { placeholder }));
  const kinds = [[undefined, "Any"], ...namesOf(rules.vehicles)];
  return [
    rules.vehicles.length > 0 &&
      keyed(["vehicle", "name"], selectField("Vehicle", given.name, kinds, set("name", true))),
    h(
      ".row.top",
      keyed(["vehicle"], number("Tank", "tank", usualTank ?? "no limit")),
      number("Fuel now", "fuel", "full"),
      number("Spare cans", "cans", 0),
    ),
  ];
}

/** Those that the GM chose, and the usual ones of each transport that has none of them. */
function chosenPaces(model) {
  const usual = namesOf(pacesOf(model).filter((pace) => pace.default));
  if (!model.trip.transport) return [model.trip.pace ?? usual].flat();
  const given = [model.trip.pace ?? []].flat();
  const among = (names, { paces }) => paces.filter((pace) => names.includes(pace));
  const own = (one) => [among(given, one), among(usual, one), one.paces].find(({ length }) => length) ?? [];
  return [...new Set(namedTransport(model).flatMap(own))];
}

export function paceChoice(model) {
  const [paces, chosen] = [pacesOf(model), chosenPaces(model)];
  const choices = paces.map(({ name, about }) => [name, label(name), about]);
  const set = (names) => model.set(["pace"], names.length === 1 ? names[0] : names);
  return paces.length > 1 && keyed(["pace"], someOf("Paces to choose from", chosen, choices, set));
}

/** `transport` is the section in which more ways of travelling are ticked. */
export function paceFields(model, transport) {
  const ways = [
    [false, "On foot"],
    [true, "By vehicle"],
  ];
  const hasBoth = new Set(model.rules.paces.map(({ vehicle }) => vehicle)).size > 1;
  return [
    hasBoth &&
      !model.trip.transport &&
      oneOf("Travel", drives(model), ways, (driving) => setDriving(model, driving)),
    transport,
    paceChoice(model),
    drives(model) && vehicleFields(model),
  ];
}
