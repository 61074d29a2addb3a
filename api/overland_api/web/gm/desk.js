// What the GM's tabs share: the open map, the trip being asked about, and its plan.

import { at, get, post } from "../lib/api.js";
import { only, withValue } from "../lib/nested.js";
import { Scene } from "../map/scene.js";
import { withOwnLinks } from "../plan/party.js";
import { TRAVEL, writeAddress } from "./address.js";
import { fitted, withRenames } from "./following.js";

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
  /** A tab may set this to take in a map that was changed elsewhere. Otherwise it is shown afresh. */
  onStale = null;
  /** Called whenever a map has been read. */
  onLoad = null;
  #planned = {};
  #turns = Promise.resolve();
  #waiting = 0;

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

  /** Reads a map, and gives the replies of `more` calls under it. All are of one revision. */
  async load(id, signal, more = []) {
    const path = at`maps/${id}`;
    const { revision } = await get(path, { signal });
    const [drawing, rules, ...replies] = await Promise.all(
      ["drawing", "rules", ...more].map((one) => get(`${path}/${one}`, { signal })),
    );
    const summary = await get(path, { signal });
    if (summary.revision !== revision) return this.load(id, signal, more);
    const refit = id !== this.summary?.id;
    const [isEdited, hasOtherRules] = [
      !refit && revision !== this.summary.revision,
      rules.id !== this.rules?.id,
    ];
    Object.assign(this, { summary, rules });
    this.view.setScene(new Scene(drawing, this.path("own-picture")), { refit });
    if (isEdited) {
      this.trip = fitted(this.trip, this.scene, hasOtherRules);
      this.remember({ replace: true });
    }
    this.onLoad?.();
    document.title = `${summary.name} · Overland`;
    return replies;
  }

  /** Runs a task that changes or reloads the map, after those before it. */
  inTurn(task) {
    this.#waiting += 1;
    const done = this.#turns.then(task).finally(() => {
      this.#waiting -= 1;
    });
    this.#turns = done.catch(() => {});
    return done;
  }

  /** Whether the map is about to change, so that any answer would soon be out of date. */
  get isBusy() {
    return this.#waiting > 0;
  }

  async settled() {
    while (this.isBusy) await this.#turns;
  }

  /** Whether the map has been changed elsewhere, as in another window. */
  async isStale() {
    const { id, revision } = this.summary;
    const now = await get(at`maps/${id}`);
    return !this.isBusy && this.summary.revision === revision && now.revision !== revision;
  }

  /** The trip follows the renames of an edit. A route's id holds names too, so none stays picked. */
  follow(renames) {
    if (!renames.length) return;
    Object.assign(this, { trip: withRenames(this.trip, renames), route: undefined });
    this.remember({ replace: true });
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
    return only(this.trip, Object.keys(TRAVEL));
  }

  get hasEnds() {
    return this.trip.from !== undefined && this.trip.to !== undefined;
  }

  /** The trip as a plan is asked for: the party's routes beside the GM's, or on the party's map alone. */
  get request() {
    return { ...this.trip, view: this.kept.partysMap ? "party" : "both" };
  }

  /** The trip's plan, asked for once however many tabs want it. */
  async plan(signal) {
    const { summary, request } = this;
    const question = JSON.stringify([summary.id, summary.revision, request]);
    if (this.#planned.question !== question) {
      const plan = await post(this.path("plan"), request, { signal });
      this.#planned = {
        question,
        plan: request.view === "party" ? await withOwnLinks(this, plan, signal) : plan,
      };
    }
    return this.#planned.plan;
  }

  /** What the party learns changes the map and its plans, though not the map's revision. */
  relearn() {
    this.#planned = {};
    return this.inTurn(() => this.load(this.summary.id));
  }
}
