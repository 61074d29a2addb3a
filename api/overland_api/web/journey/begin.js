// Setting out on a route.

import { get, post } from "../lib/api.js";
import { checkField, numberField, selectField, textField } from "../lib/controls.js";
import { drafting } from "../lib/nested.js";
import { dialog, telling } from "../lib/notices.js";
import { sheetRoutes } from "../plan/sheet.js";

export const beginJourney = telling(async (desk, { plan, routes, chosen }) => {
  const { journeys } = await get("journeys", { query: { map: desk.summary.id } });
  const name = `${desk.scene.nameOf(desk.trip.from)} to ${desk.scene.nameOf(desk.trip.to)}`;
  const [draft, set] = drafting({ name, seed: desk.seed, roll_weather: true, procedure: true });
  const earlier = [[undefined, "None"], ...journeys.map((journey) => [journey.id, journey.name])];
  const body = [
    textField("Name", name, set("name")),
    numberField("Seed", draft.seed, set("seed"), { hint: "This one gives the dice of the session sheet." }),
    desk.rules.weather.length > 1 &&
      checkField(
        "Roll the weather",
        true,
        set("roll_weather"),
        "For the days that the forecast does not give.",
      ),
    checkField("Play the whole procedure", true, set("procedure"), "The party can be delayed, or get lost."),
    journeys.length > 0 &&
      selectField("Follows on from", undefined, earlier, set("after"), {
        hint: "Its discoveries and unused encounters carry over.",
      }),
  ];
  const submit = async () => {
    // Its name reads better in the log, but what an earlier journey found may change the plan and its names.
    const route = chosen.named || (plan.routes.includes(chosen) && !draft.after) ? chosen.name : chosen.id;
    const only = [...new Set([...sheetRoutes(desk, routes, chosen), chosen.id])];
    const { id } = await post(desk.path("journeys"), {
      ...desk.trip,
      ...draft,
      route,
      only,
    });
    desk.go("journey", { journey: id });
  };
  dialog(`Set out: ${chosen.name}`, body, { confirm: "Set out", submit });
});
