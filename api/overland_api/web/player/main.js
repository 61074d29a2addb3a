// The players' page. The link in the address opens one offer or one journey.

import { at, get } from "../lib/api.js";
import { button, emptyState } from "../lib/controls.js";
import { fill } from "../lib/dom.js";
import { refusal } from "../lib/notices.js";
import { MapView } from "../map/view.js";
import { showChoice } from "./choice.js";
import { showProgress } from "./progress.js";

const part = (id) => document.getElementById(id);
const link = location.hash.slice(1);

function heading(title, subtitle) {
  document.title = title ? `${title} · Overland` : "Overland";
  fill(part("title"), title ?? "Overland");
  fill(part("subtitle"), subtitle);
}

function showDeadEnd(error) {
  const isGone = !error || error.code === "not_found";
  for (const element of [part("map"), ...document.querySelectorAll(".stale")]) element.hidden = true;
  part("panel").removeAttribute("aria-busy");
  heading();
  const again = button("Try again", () => location.reload());
  fill(
    part("panel"),
    isGone
      ? emptyState("players", "This link leads nowhere", "Ask your GM for a new one.")
      : [refusal(error), again],
  );
}

addEventListener("hashchange", () => location.reload());
try {
  const path = at`players/${link}`;
  const show = link && { offer: showChoice, journey: showProgress }[(await get(path)).kind];
  if (show) {
    const status = await show({
      path,
      view: new MapView(part("map")),
      panel: part("panel"),
      heading,
      life: new AbortController().signal,
      gone: showDeadEnd,
    });
    part("panel").before(status);
  } else showDeadEnd();
} catch (error) {
  showDeadEnd(error);
}
