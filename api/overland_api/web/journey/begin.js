// Setting out on a route.

import { get, post } from "../lib/api.js";
import { checkField, numberField, selectField, textField } from "../lib/controls.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { dialog, telling } from "../lib/notices.js";
import { sheetRequest } from "../plan/sheet.js";
import { requireClock } from "../trip/timing.js";
import { weatherChoice } from "../trip/weather.js";

export const beginJourney = telling(async (desk, { plan, routes, chosen }) => {
  requireClock(desk, "A journey");
  const { journeys } = await get("journeys", { query: { map: desk.summary.id } });
  const name = `${desk.scene.nameOf(desk.trip.from)} to ${desk.scene.nameOf(desk.trip.to)}`;
  const [draft, set] = drafting({ name, seed: desk.seed, procedure: true });
  const earlier = [[undefined, "None"], ...journeys.map((journey) => [journey.id, journey.name])];
  const hints = {
    seed: "This one gives the dice of the session sheet.",
    after: "Its unused encounters carry over.",
  };
  const body = [
    keyed(["name"], textField("Name", name, set("name"))),
    keyed(["seed"], numberField("Seed", draft.seed, set("seed"), { hint: hints.seed })),
    weatherChoice(desk),
    checkField("Play the whole procedure", true, set("procedure"), "The party can be delayed, or get lost."),
    journeys.length > 0 &&
      keyed(
        ["after"],
        selectField("Follows on from", undefined, earlier, set("after"), { hint: hints.after }),
      ),
  ];
  const submit = async () => {
    // Its name reads better in the log, but what an earlier journey found may change the plan and its names.
    const route = chosen.named || (plan.routes.includes(chosen) && !draft.after) ? chosen.name : chosen.id;
    const request = { ...sheetRequest(desk, routes, chosen), ...draft, route };
    const { id } = await post(desk.path("journeys"), request);
    await desk.relearn();
    desk.go("journey", { journey: id });
  };
  dialog(`Set out: ${chosen.name}`, body, { confirm: "Set out", submit });
});
