// The Ask tab: the questions around a route, each about the trip that is being planned.

import { warnings } from "../lib/answers.js";
import { post } from "../lib/api.js";
import { emptyState, oneOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { withValue } from "../lib/nested.js";
import { answersTo } from "../trip/answers.js";
import { limits } from "../trip/bounds.js";
import { tripForm } from "../trip/form.js";
import { leavingAtOnce } from "../trip/timing.js";
import { refusalWithOffer, setTransport } from "../trip/transport.js";
import { departures } from "./departures.js";
import { order } from "./order.js";
import { race } from "./race.js";
import { reach } from "./reach.js";
import { times } from "./times.js";
import { whatIf } from "./what-if.js";

/**
 * By their paths in the API. Each has a `name`, a `title`, the `shape` of its trip, and these functions of
 * `{desk, own, set}`, where `own` holds the question's own settings: `fields`, `request` (nothing while it
 * `needs` more), `answer` (also given the reply and the request), and perhaps `stops` and `actions`.
 */
const QUESTIONS = { reach, departures, race, order, times, "what-if": whatIf };

function unheeded(desk, request) {
  const note = `Your plan's limits (${limits.summary(desk)}) do not apply to this question.`;
  return desk.trip.limits && !request.limits ? [note] : [];
}

export function askTab(desk, { left, right, life }) {
  const key = Object.hasOwn(QUESTIONS, desk.kept.question) ? desk.kept.question : "reach";
  const question = QUESTIONS[key];
  const asking = {
    desk,
    get own() {
      return desk.kept[key] ?? {};
    },
    set(path, value, { rebuild = false } = {}) {
      desk.keep({ [key]: withValue(asking.own, path, value) });
      desk.onTrip({ rebuild });
    },
  };
  const clear = () => desk.view.show({ trails: [], pins: [], areas: [], glow: null });
  const work = async (signal) => {
    const request = question.request(asking);
    const reply = request && (await post(desk.path(key), request, { signal }));
    signal.throwIfAborted();
    clear();
    if (!reply) return emptyState("ask", question.title, question.needs);
    return [
      h("h2", question.title),
      h("p.verdict", reply.verdict),
      warnings(unheeded(desk, request)),
      question.answer(asking, reply, request),
      warnings(reply.warnings),
      leavingAtOnce(desk, reply.assumes.window_at_departure),
    ];
  };
  const form = h(".stack");
  const ask = answersTo(form, right, life, work, (error) => {
    clear();
    return refusalWithOffer(error, form, (names) => setTransport(desk, names));
  });
  const choices = Object.entries(QUESTIONS).map(([value, { name, title }]) => [value, name, title]);
  left.append(
    oneOf("Ask", key, choices, (chosen) => desk.go("ask", { question: chosen })),
    form,
  );
  tripForm(desk, form, ask, {
    ...question.shape,
    own: () => question.fields(asking),
    stops: () => question.stops?.(asking) ?? [],
    actions: (spot) => question.actions?.(asking, spot) ?? [],
  });
}
