// The routes from here and now, any of which the party can take.

import { warnings } from "../lib/answers.js";
import { post } from "../lib/api.js";
import { button, checkField, folding } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, withValue } from "../lib/nested.js";
import { showRoutes } from "../map/trails.js";
import { adviceOf } from "../plan/advice.js";
import { cards, drawnOf } from "../plan/cards.js";
import { itineraryDays } from "../plan/itinerary.js";
import { usualRoute } from "../plan/party.js";
import { answersTo } from "../trip/answers.js";
import { avoid, avoidedList } from "../trip/bounds.js";
import { closures } from "../trip/closures.js";
import { showQuestion } from "../trip/form.js";
import { paceChoice } from "../trip/pace.js";
import { stopsForm, stopsOf } from "../trip/stops.js";
import { refusalWithOffer, withTransport } from "../trip/transport.js";
import { tripAhead } from "./standing.js";
import { allowTransport, otherTransport } from "./transport.js";

const SHAPE = { ends: ["to"] };

/** The rest of the trip as the GM is redrawing it. It has what the plan's forms need of a desk. */
export class Replanning {
  #form = h(".stack", { "data-scope": "replan" });
  #oldGoal = h("div");
  #summaries = [avoid, closures].map((section) => [section, h("span")]);

  constructor(play, life) {
    const { scene, rules, view } = play.desk;
    Object.assign(this, { play, scene, rules, view, trip: tripAhead(play.journey) });
    const routes = h("div");
    const refused = (error, form) => {
      view.show({ trails: [] });
      return refusalWithOffer(error, form, (names) => allowTransport(this, names));
    };
    this.ask = answersTo(this.#form, routes, life, (signal) => this.#routes(signal), refused);
    this.question = [
      h("p.warning", "You are replanning. The party keeps to its way until you take a route."),
      button("Keep to the old way", () => play.show()),
      this.#form,
    ];
    this.answer = [h("h2", "From here and now"), routes];
  }

  set(path, value, options) {
    this.setTrip(withValue(this.trip, path, value), options);
  }

  /** A journey always has a goal and a pace, so taking either away brings back the old one. */
  setTrip(trip, { rebuild = true } = {}) {
    this.trip = { ...only(tripAhead(this.play.journey), ["to", "pace"]), ...trip };
    if (trip.transport) this.trip = withTransport(this.rules, this.trip, trip.transport);
    for (const [section, summary] of this.#summaries) fill(summary, section.summary(this));
    const oldGoal = this.scene.nameOf(this.play.journey.to);
    const back = button(`Go to ${oldGoal} after all`, () => this.set(["to"]), {
      symbol: "undo",
      kind: "link",
    });
    fill(this.#oldGoal, this.scene.nameOf(this.trip.to) !== oldGoal && back);
    if (rebuild || trip.to === undefined) fill(this.#form, this.#fields());
    showQuestion(this, stopsOf(this, SHAPE));
    this.ask();
  }

  #fields() {
    const secrets = checkField("Use places and paths that are still hidden", this.trip.secrets, (on) =>
      this.set(["secrets"], on, { rebuild: false }),
    );
    const folded = ([section, summary]) => folding(section.title, summary, section.body(this, false));
    return [
      stopsForm(this, SHAPE),
      this.#oldGoal,
      avoidedList(this),
      otherTransport(this),
      paceChoice(this),
      h("div", this.#summaries.map(folded)),
      keyed(["secrets"], secrets),
    ];
  }

  /** What is left out would stay as it was, so an emptied list is sent as one. */
  get #request() {
    const given = only(this.trip, ["to", "via", "avoid", "closures", "pace", "secrets"]);
    return { via: [], avoid: {}, closures: [], transport: this.trip.transport?.slice(1), ...given };
  }

  async #routes(signal) {
    const { play, view } = this;
    const request = this.#request;
    const plan = await post(`${play.path}/routes`, request, { signal });
    const panel = h(".stack");
    const choose = (route) => {
      if (signal.aborted) return;
      showRoutes(view, plan.routes, route, choose, drawnOf(plan));
      fill(
        panel,
        adviceOf(plan),
        h("div", cards(plan.routes, plan, route, choose)),
        warnings([
          ...plan.unavailable.map(({ name, why }) => `${name} is not open. ${why}`),
          ...plan.warnings,
        ]),
        play.desk.summary.fog &&
          plan.unavailable.length > 0 &&
          !request.secrets &&
          button("Go as the party would", play.doing("replan", request)),
        button("Take this route", play.doing("replan", { ...request, route: route.id }), { kind: "primary" }),
        h("div", itineraryDays(view, route)),
      );
    };
    choose(usualRoute(plan.routes, request, plan.advice));
    view.frameTrails();
    return panel;
  }
}
