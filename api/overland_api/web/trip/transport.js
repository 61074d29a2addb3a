// What the party may travel by, which it starts with, and where it left any of them.

import { button, folding, oneOf, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { clearFaults, keyed } from "../lib/faults.js";
import { icon } from "../lib/icons.js";
import { only, without, withValue } from "../lib/nested.js";
import { refusal } from "../lib/notices.js";
import { fold, label, listed } from "../lib/words.js";
import { byAnyOf, byTransport, spoken } from "../map/painter.js";
import { namesOf } from "./options.js";
import { drives, FOOT, pacesOf, TRAIN, VEHICLE, withPossiblePaces } from "./pace.js";
import { placeField, plainStop } from "./stops.js";

export const isCalled = (name) => (other) => fold(other) === fold(name);
const ruled = (rules, name) => rules.transport.find((one) => one.name === name);

/** A trip that names no transport goes on foot or by vehicle, and takes any train. */
function implied({ rules, scene }, first) {
  const hasTrains = ruled(rules, TRAIN) && scene.paths.some(({ kind }) => kind === "rail");
  return hasTrains ? [first, TRAIN] : [first];
}

/** The party starts with the first. */
export const transportOf = (model) => model.trip.transport ?? implied(model, drives(model) ? VEHICLE : FOOT);

/** The trip by this transport, without the paces, tank and so on that belonged to any other. */
export function withTransport(rules, trip, transport) {
  const model = { rules, trip: { ...trip, transport } };
  const paces = [trip.pace ?? []].flat().filter((pace) => namesOf(pacesOf(model)).includes(pace));
  const fitted = (stop) =>
    stop.transport && !transport.includes(stop.transport) ? plainStop(without(stop, ["transport"])) : stop;
  const kept = [
    [["pace"], paces.length === 1 ? paces[0] : paces],
    [["parked"], only(trip.parked ?? {}, transport.slice(1))],
    [["via"], trip.via?.map(fitted)],
  ].reduce((rest, change) => withValue(rest, ...change), model.trip);
  return withPossiblePaces(rules, drives(model) ? kept : without(kept, ["vehicle"]));
}

/** The tank is remembered while nothing that burns fuel is ticked. */
export function setTransport(model, wanted) {
  const names = wanted.length ? wanted : [model.rules.transport[0].name];
  const vehicle = model.trip.vehicle ?? model.kept.parked?.vehicle;
  let trip = withTransport(model.rules, { ...model.trip, ...(vehicle && { vehicle }) }, names);
  if (model.trip.vehicle && !trip.vehicle) model.keep({ parked: { vehicle } });
  if ([FOOT, VEHICLE].includes(names[0]) && String(names) === String(implied(model, names[0]))) {
    const via = trip.via?.map((stop) => (stop.transport ? plainStop(without(stop, ["transport"])) : stop));
    trip = {
      ...(names[0] === VEHICLE && { vehicle: {} }),
      ...without(withValue(trip, ["via"], via), ["transport"]),
    };
  }
  model.setTrip(trip);
}

function figuresInWords({ units }, { about, figures: { speed, hours, departs } }) {
  const words = [
    about,
    Number.isFinite(speed) && `Speed, in ${units.distance} an hour: ${speed}`,
    hours && `Hours a day: ${hours}`,
    departs && `Leaves at ${listed(departs)}`,
  ];
  return words.filter(Boolean).join("\n");
}

/**
 * As choices, each with its mark. The kinds of vehicle are left to the field that asks for one.
 * Whatever is `ticked` is there even if the rules lack it, so that it can be taken away.
 */
export function transportChoices(rules, among = () => true, ticked = []) {
  const isOffered = (one) =>
    ticked.includes(one.name) || (among(one) && !namesOf(rules.vehicles).includes(one.name));
  return [
    ...rules.transport
      .filter(isOffered)
      .map((one) => [one.name, [icon(one.style), label(one.name)], figuresInWords(rules, one)]),
    ...ticked.filter((name) => !ruled(rules, name)).map((name) => [name, label(name)]),
  ];
}

/** Says which of these the party could never take up. */
export function nowhereHint({ rules, scene }, names) {
  const listings = [...scene.places, ...scene.links].flatMap(({ transport }) => transport);
  const missing = names.filter(
    (name) => ruled(rules, name)?.figures.taken_up !== "anywhere" && !listings.some(isCalled(name)),
  );
  const what = listed(missing.map((name) => `the ${spoken(name)}`));
  return (
    missing.length > 0 &&
    h("p.hint", `There is nowhere to take up ${what}. Under Edit, a place can be given its transport.`)
  );
}

function parkedFields(model, names) {
  const { rules, scene, trip } = model;
  const canBeLeft = (name) => {
    const { left, taken_up: takenUp } = ruled(rules, name)?.figures ?? {};
    return trip.parked?.[name] || (ruled(rules, name) && !left && !takenUp);
  };
  const field = (name) =>
    keyed(
      ["parked", name],
      placeField(
        scene,
        `The ${spoken(name)} was left at`,
        trip.parked?.[name],
        (spot) => model.set(["parked", name], spot),
        {
          placeholder: "Nowhere",
        },
      ),
    );
  return names.filter(canBeLeft).map(field);
}

export function transportSection(model, title = "Transport") {
  const { rules, trip } = model;
  const names = transportOf(model);
  const [first, ...others] = names;
  const start = (name) => setTransport(model, [...new Set([name, ...names])]);
  const starts = names.map((name) => [name, label(byTransport(name))]);
  const summary = label(byAnyOf(names));
  const choices = transportChoices(rules, undefined, names);
  return (
    choices.length > 1 &&
    folding(
      title,
      others.length ? summary : `${summary} only`,
      keyed(
        ["transport"],
        someOf("They may use", names, choices, (ticked) => setTransport(model, ticked)),
      ),
      others.length > 0 && oneOf("They start", first, starts, start),
      parkedFields(model, others),
      nowhereHint(
        model,
        others.filter((name) => !trip.parked?.[name]),
      ),
    )
  );
}

/** A refusal. If other transport would do, a button passes its names to `take`. */
export function refusalWithOffer(error, form, take) {
  const isOffer = error.code === "no_route" && error.suggestions.length > 0;
  if (!isOffer || error.faults.some(({ at }) => at[0] !== "transport")) return refusal(error, form);
  clearFaults(form);
  const words = `Plan it ${listed(error.suggestions.map(byTransport))}`;
  return [
    h("p.fault", { role: "alert" }, error.faults[0]?.text ?? error.message),
    button(words, () => take(error.suggestions), { kind: "primary" }),
  ];
}
