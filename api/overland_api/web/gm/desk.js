// What the GM's tabs share: the open map, the trip being asked about, and its plan.

import { at, get, post } from "../lib/api.js";
import { only, withValue } from "../lib/nested.js";
import { Scene } from "../map/scene.js";
import { writeAddress } from "./address.js";

const TRAVEL = [
  "pace",
  "window",
  "depart",
  "weather",
  "party",
  "vehicle",
  "stances",
  "avoid",
  "closures",
  "secrets",
  "clock",
];

export class Desk {
  /** The server's summary of the open map. */
  summary = null;
  rules = null;
  mode = "plan";
  /** A plan request, holding only what the GM has set. */
  trip = {};
  /** The id of the route that the GM has picked, if any. */
  route = undefined;
  /** What the tabs keep in the address, beside the trip. */
  kept = {};
  /** Called when the trip changes; `rebuild` says that forms no longer match it. */
  onTrip = null;
  #planned = {};

  constructor(view) {
    this.view = view;
  }

  get scene() {
    return this.view.scene;
  }

  /** A path of the API under the open map. */
  path(rest) {
    return `${at`maps/${this.summary.id}`}/${rest}`;
  }

  async load(id, signal) {
    const path = at`maps/${id}`;
    const [summary, drawing, rules] = await Promise.all(
      [path, `${path}/drawing`, `${path}/rules`].map((one) => get(one, { signal })),
    );
    const refit = id !== this.summary?.id;
    Object.assign(this, { summary, rules });
    this.view.setScene(new Scene(drawing), { refit });
    document.title = `${summary.name} · Overland`;
  }

  remember(options) {
    writeAddress(
      { map: this.summary.id, mode: this.mode, trip: this.trip, route: this.route, view: this.kept },
      options,
    );
  }

  keep(values) {
    Object.assign(this.kept, values);
    this.remember({ replace: true });
  }

  /** One seed for the simulation, the session sheet and a journey, so that they roll alike. */
  get seed() {
    if (!Number.isInteger(this.kept.seed)) this.keep({ seed: Math.floor(Math.random() * 1e6) });
    return this.kept.seed;
  }

  pick(route) {
    this.route = route;
    this.remember({ replace: true });
  }

  /** What was chosen among the old trip's routes, in `route` and `kept.plan`, does not outlive it. */
  #replaceTrip(trip) {
    Object.assign(this, { trip, route: undefined, kept: { ...this.kept, plan: undefined } });
  }

  setTrip(trip, { rebuild = true } = {}) {
    this.#replaceTrip(trip);
    this.remember();
    this.onTrip?.({ rebuild });
  }

  planTrip(trip) {
    this.#replaceTrip(trip);
    this.go("plan");
  }

  /** Change one part of the trip, by its path of keys. */
  set(path, value, options) {
    this.setTrip(withValue(this.trip, path, value), options);
  }

  /** Who travels, when and how, without where to. */
  get travel() {
    return only(this.trip, TRAVEL);
  }

  get hasEnds() {
    return this.trip.from !== undefined && this.trip.to !== undefined;
  }

  /** The trip's plan, asked for once however many tabs want it. */
  async plan(signal) {
    const question = JSON.stringify([this.summary.id, this.summary.revision, this.trip]);
    if (this.#planned.question !== question) {
      this.#planned = {
        question,
        plan: await post(this.path("plan"), this.trip, { signal }),
      };
    }
    return this.#planned.plan;
  }
}
