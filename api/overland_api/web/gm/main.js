// The GM's page: opens the map in the address and shows one tab beside it.

import { askTab } from "../ask/tab.js";
import { editTab } from "../edit/tab.js";
import { journeyTab } from "../journey/tab.js";
import { get, keepToken, newest } from "../lib/api.js";
import { button, select, tabs } from "../lib/controls.js";
import { fill, h, keepingFocus } from "../lib/dom.js";
import { refusal, tell, telling } from "../lib/notices.js";
import { listed } from "../lib/words.js";
import { MapView } from "../map/view.js";
import { planTab } from "../plan/tab.js";
import { shareTab } from "../share/tab.js";
import { readAddress } from "./address.js";
import { Desk } from "./desk.js";
import { library } from "./library.js";

/** Each is called with the desk and `{left, right, life}`; `life` is aborted when the tab is left. */
const TABS = {
  plan: ["Plan", "plan", planTab],
  ask: ["Ask", "ask", askTab],
  players: ["Players", "players", shareTab],
  journey: ["Journey", "journey", journeyTab],
  edit: ["Edit", "edit", editTab],
};
const LAST_MAP = "overland map";

const part = (id) => document.getElementById(id);
const desk = new Desk(new MapView(part("map")));
const opening = newest(new AbortController().signal);
let tabLife = new AbortController();

/** No tab opens while an edit is being saved, or it would answer for the map as it was. */
async function showTab() {
  tabLife.abort();
  tabLife = new AbortController();
  const life = tabLife.signal;
  const [left, right] = [h(".stack"), h(".stack")];
  fill(part("question"), left);
  fill(part("answer"), right);
  Object.assign(desk, { onTrip: null, onStale: null });
  desk.view.reset();
  if (desk.isBusy) {
    fill(left, h("p.hint", { "aria-busy": true }, "Saving…"));
    await desk.settled();
    fill(left);
  }
  if (!life.aborted) TABS[desk.mode][2](desk, { left, right, life });
}

/** Takes in what was changed elsewhere. If the server is away, the GM's next question will say so. */
async function catchUp() {
  try {
    if (!desk.summary || document.hidden || !(await desk.isStale())) return;
    const { onStale } = desk;
    await desk.inTurn(onStale ?? (() => desk.load(desk.summary.id)));
    if (!onStale) await showTab();
  } catch (error) {
    if (!error.isRefusal) throw error;
  }
}

function showTabs() {
  const choices = Object.entries(TABS).map(([key, [name, symbol]]) => [key, name, symbol]);
  fill(
    part("modes"),
    tabs("What to do", choices, desk.mode, (mode) => desk.go(mode)),
  );
}

function showMaps(maps, chosen) {
  const names = maps.map((map) => [
    map.id,
    maps.filter(({ name }) => name === map.name).length > 1 ? `${map.name} (${map.id})` : map.name,
  ]);
  const picker = select(chosen, names, telling(desk.open), { "aria-label": "Map", "data-key": "map" });
  fill(
    part("maps"),
    picker,
    button("Maps…", () => library(desk)),
  );
}

desk.go = (mode, kept = {}) => {
  Object.assign(desk, { mode, kept: { ...desk.kept, ...kept } });
  desk.remember();
  showTabs();
  keepingFocus(part("question"), showTab);
  catchUp();
};

desk.open = (id, { mode = desk.mode, trip = {}, route, view = {}, replace = false } = {}) =>
  opening(async (signal) => {
    const { maps } = await get("maps", { signal });
    const has = (wanted) => maps.some((map) => map.id === wanted);
    if (id && !has(id)) tell(`There is no map called "${id}" here.`, { fault: true });
    const chosen = [id, localStorage.getItem(LAST_MAP), "arizona", maps[0].id].find(has);
    showMaps(maps, chosen);
    desk.onLoad = () => {
      const entry = maps.find((map) => map.id === desk.summary.id);
      if (entry && entry.name !== desk.summary.name) showMaps(maps, Object.assign(entry, desk.summary).id);
    };
    await desk.inTurn(() => desk.load(chosen, signal));
    localStorage.setItem(LAST_MAP, chosen);
    Object.assign(desk, {
      mode: Object.hasOwn(TABS, mode) ? mode : "plan",
      trip: id && id !== chosen ? {} : trip,
      route,
      kept: view,
    });
    desk.remember({ replace });
    showTabs();
    await showTab();
  });

async function followAddress() {
  const { map, mode = "plan", unreadable, ...rest } = readAddress();
  if (unreadable.length)
    tell(`The address has ${listed(unreadable)} in a form that cannot be read, so that was left out.`, {
      fault: true,
    });
  try {
    await desk.open(map, { mode, ...rest, replace: true });
  } catch (error) {
    fill(part("question"), h(".stack", refusal(error), button("Try again", followAddress)));
  }
}

keepToken();
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
addEventListener("popstate", () => {
  keepToken();
  followAddress();
});
followAddress();
