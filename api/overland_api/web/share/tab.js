// The Players tab: choose which routes are on offer, share them, and watch the votes.

import { answering } from "../lib/answers.js";
import { get, post, Refusal } from "../lib/api.js";
import { button, checkField, emptyState, textField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, without } from "../lib/nested.js";
import { refusal } from "../lib/notices.js";
import { fold } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { trailOf } from "../map/trails.js";
import { letter } from "../plan/marks.js";
import { partysRoutes } from "../plan/party.js";
import { markOffered, routesOf } from "../plan/picks.js";
import { going } from "../plan/stages.js";
import { offerPanel } from "./offer.js";

const MOST_OPTIONS = 8;

function offerForm(desk, routes, made) {
  const { scene, trip } = desk;
  const draft = { forecast: false };
  const forecasts = only(trip, ["weather", "zone_weather"]);
  const theirs = partysRoutes(routes);
  const own = theirs.filter(({ named }) => named);
  // A variant is no real choice beside its own way, unless there is only the one way.
  const ways = theirs.filter(({ variant }) => !variant);
  const usual = own.length > 1 ? own : (ways.length > 1 ? ways : theirs).slice(0, 3);
  const options = routes.map((route) => ({
    route: route.named ? route.name : route.id,
    offered: route.id === desk.route || usual.includes(route),
    anyway: false,
    place: [...theirs, ...routes].indexOf(route),
  }));
  const set = (table, key) => (value) => {
    table[key] = value;
  };
  const showTicked = () =>
    desk.view.show({
      trails: routes
        .map((route, index) => trailOf(scene, route, index))
        .filter((_, index) => options[index].offered),
    });
  const line = (route, index) => {
    const option = options[index];
    const input = (key, name, placeholder) =>
      h("input", {
        type: "text",
        "aria-label": name,
        maxlength: key === "name" ? 200 : undefined,
        placeholder,
        onchange: ({ target }) => set(option, key)(target.value.trim() || undefined),
      });
    const words = h(
      ".stack.tight",
      { hidden: !option.offered },
      !route.named && input("name", `Players' name for ${route.name}`, "What the players call it"),
      route.gm_only &&
        !route.named &&
        checkField("Show it anyway", false, set(option, "anyway"), "Its shape may give a secret away."),
      input("rumour", `Rumour about ${route.name}`, route.rumour ?? "A rumour, true or not"),
    );
    const tick = (on) => {
      option.offered = on;
      words.hidden = !on;
      showTicked();
    };
    return h(
      "li.stack.tight",
      h(
        ".row.apart",
        checkField(route.name, option.offered, tick, route.gm_only ? "Only you could find it." : undefined),
        letter(routeLook(index)),
      ),
      going(route),
      words,
    );
  };
  showTicked();
  desk.view.frameTrails();
  const offer = async () => {
    const offered = options
      .filter((option) => option.offered)
      .toSorted((one, other) => one.place - other.place)
      .map((option) => only(option, ["route", "name", "rumour", "anyway"]));
    if (!offered.length || offered.length > MOST_OPTIONS)
      throw new Refusal(`Tick from 1 to ${MOST_OPTIONS} routes.`);
    const names = offered.filter(({ name }) => name).map(({ name }) => fold(name));
    if (new Set(names).size < names.length) throw new Refusal("Give each route a name of its own.");
    const untold = draft.forecast ? {} : forecasts;
    const terms = {
      map: desk.summary.id,
      title: draft.title || undefined,
      trip: without(trip, Object.keys(untold)),
      untold,
    };
    const { id } = await post("offers", { ...terms, options: offered, open: true });
    markOffered(desk, id);
    made(id);
  };
  const share = async ({ currentTarget }) => {
    // A second click would make a second offer.
    currentTarget.disabled = true;
    try {
      await offer();
    } catch (error) {
      fill(fault, refusal(error, form));
      currentTarget.disabled = false;
    }
  };
  const fault = h("div");
  const form = h(
    ".stack",
    { oninput: () => fill(fault) },
    keyed(
      ["title"],
      textField("Title", draft.title, set(draft, "title"), { placeholder: "The way to where they go" }),
    ),
    h("ul.stack", routes.map(line)),
    Object.keys(forecasts).length > 0 &&
      checkField("The party knows the forecast", false, set(draft, "forecast")),
    fault,
    button("Offer these routes", share, { kind: "primary", symbol: "players" }),
    h(
      "p.hint",
      "Their figures, and any name that you leave empty, are worked out afresh, from only what the party knows.",
    ),
  );
  return form;
}

export function shareTab(desk, { left, right, life }) {
  const [form, list] = [h(".stack"), h(".stack.tight")];
  left.append(h("h2", "Offer a choice"), form, list);
  const [showForm, showList, showOffer] = [form, list, right].map((panel) => answering(panel, life));
  const invitation =
    "Offer a few routes. The players compare them on their phones and vote, and see none of your secrets.";

  const open = (id) => {
    desk.keep({ offer: id });
    showOffer((signal) =>
      id ? offerPanel(desk, id, signal, open) : emptyState("players", "Let the table choose", invitation),
    );
    showForm(async (signal) => {
      if (id) return button("Make another offer", () => open(), { symbol: "plus" });
      desk.view.show({ trails: [] });
      if (!desk.hasEnds)
        return [
          h("p.hint", "Plan a trip first, and its routes will be here to offer."),
          button("Plan a trip", () => desk.go("plan")),
        ];
      const routes = await routesOf(desk, signal);
      signal.throwIfAborted();
      return offerForm(desk, routes, open);
    });
    showList(async (signal) => {
      const { offers } = await get("offers", { signal, query: { map: desk.summary.id } });
      const line = (offer) =>
        h(
          "li",
          button(offer.title, () => open(offer.id), {
            kind: "link",
            "aria-current": offer.id === id,
            "data-key": offer.id,
          }),
          !offer.open && h("span.tag.plain", "Closed"),
        );
      return offers.length > 0 && [h("h3", "Your offers"), h("ul.list", offers.toReversed().map(line))];
    });
  };
  open(desk.kept.offer);
}
