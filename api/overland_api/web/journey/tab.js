// The Journey tab: follow the party at the table. Controls on the left, the log on the right.

import { answering } from "../lib/answers.js";
import { at, get, post, remove, save } from "../lib/api.js";
import { button, emptyState, folding, selectField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, telling } from "../lib/notices.js";
import { linkPanel } from "../share/link.js";
import { placeNames } from "../trip/stops.js";
import { advancing } from "./advance.js";
import { changes, spotActions } from "./changes.js";
import { journeyLog, news } from "./log.js";
import { replan } from "./replan.js";
import { showParty, standing } from "./standing.js";

/** One journey being played. `act` makes a move, and shows where that leaves the party. */
class Play {
  #busy = false;

  constructor(desk, journey, panels) {
    Object.assign(this, { desk, journey, panels, path: at`journeys/${journey.id}` });
    this.showRight = answering(panels.right, panels.life);
  }

  async act(action, body) {
    // A second click before the first is answered was not meant for what comes after.
    if (this.#busy) return;
    this.#busy = true;
    this.panels.controls.setAttribute("aria-busy", "true");
    try {
      this.show(await post(`${this.path}/${action}`, body, { query: { revision: this.journey.revision } }));
    } catch (error) {
      if (error.code === "conflict") await this.refresh();
      throw error;
    } finally {
      this.#busy = false;
      this.panels.controls.removeAttribute("aria-busy");
    }
  }

  doing(action, body) {
    return telling(() => this.act(action, body));
  }

  async refresh() {
    this.show(await get(this.path));
  }

  show(journey = this.journey) {
    if (this.panels.life.aborted) return;
    const { desk, path } = this;
    this.journey = journey;
    const link = linkPanel(journey.share, {
      renew: () => post(`${path}/link`).then(() => this.refresh()),
      revoke: () => remove(`${path}/link`).then(() => this.refresh()),
    });
    const erase = () =>
      confirmed(`Delete ${journey.name}?`, "Its log and its link go with it.", "Delete", () =>
        remove(path).then(() => desk.go("journey", { journey: undefined })),
      );
    fill(
      this.panels.controls,
      standing(journey),
      advancing(this),
      h(".when-narrow", news(journey)),
      h(
        ".pair",
        button("Replan", () => replan(this), { symbol: "plan" }),
        button("Undo", this.doing("undo", {}), { symbol: "undo", disabled: !journey.can_undo }),
      ),
      h("div", changes(this), folding("Players", journey.share ? "Following by link" : "No link", link)),
      h(
        ".row.apart",
        button(
          "Download the log",
          telling(() => save(`${journey.name}.md`, `${path}/log`)),
          { symbol: "download", kind: "link" },
        ),
        button("Delete", erase, { kind: "link" }),
      ),
      placeNames(desk.scene),
    );
    showParty(desk.view, journey);
    this.showRight(() => journeyLog(this));
    this.panels.right.parentElement.scrollTop = 0;
    desk.view.tool = { click: (spot) => desk.view.offer(spot, spotActions(this, spot)) };
  }
}

export function journeyTab(desk, { left, right, life }) {
  answering(
    left,
    life,
  )(async (signal) => {
    const { journeys } = await get("journeys", { signal, query: { map: desk.summary.id } });
    const { id } = journeys.find((journey) => journey.id === desk.kept.journey) ?? journeys.at(-1) ?? {};
    if (!id) {
      fill(
        right,
        emptyState(
          "journey",
          "No journey yet",
          "Follow the party step by step, with the dice rolled for you or at the table. It is kept until next week.",
        ),
      );
      return [
        h("p.hint", "Plan a trip, pick a route, and start the journey from there."),
        button("Plan a trip", () => desk.go("plan")),
      ];
    }
    const controls = h(".stack");
    const play = new Play(desk, await get(at`journeys/${id}`, { signal }), { controls, right, life });
    desk.keep({ journey: id });
    play.show();
    desk.view.frame(desk.view.layers.trails.flatMap(({ line }) => line));
    const names = journeys.map((journey) => [
      journey.id,
      journey.id === id ? journey.name : `${journey.name} (${journey.clock})`,
    ]);
    return [selectField("Journey", id, names, (journey) => desk.go("journey", { journey })), controls];
  });
}
