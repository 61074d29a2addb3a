// The Journey tab: follow the party at the table. Controls on the left, the log on the right.

import { answering } from "../lib/answers.js";
import { at, get, post, remove, save } from "../lib/api.js";
import { button, checkField, emptyState, folding, selectField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { showFaults } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { dialog, telling } from "../lib/notices.js";
import { linkPanel } from "../share/link.js";
import { dragPin, placeNames } from "../trip/stops.js";
import { changes, spotActions } from "./changes.js";
import { TableDice } from "./dice.js";
import { journeyLog, news } from "./log.js";
import { Replanning } from "./replan.js";
import { showParty, standing } from "./standing.js";
import { leftBehind } from "./transport.js";

function moves(play) {
  const go = (until) => play.moving("advance", { until });
  return [
    button("On to the next encounter", go("encounter"), { kind: "primary", symbol: "encounter" }),
    h(
      ".pair",
      button("One step", go("step"), { symbol: "leg" }),
      button("On to camp", go("camp"), { symbol: "camp" }),
    ),
  ];
}

/** One journey being played. `act` makes a move, and shows where that leaves the party. */
class Play {
  #busy = false;
  #standing = h(".stack");
  #refused = h("div");
  #actions = h(".stack", { oninput: () => fill(this.#refused) });
  /** While the GM is replanning, the trip as redrawn so far. */
  #replanning = null;

  constructor(desk, journey, panels) {
    Object.assign(this, { desk, journey, panels, path: at`journeys/${journey.id}` });
    this.showRight = answering(panels.right, panels.life);
    fill(panels.controls, this.#standing, this.#actions, placeNames(desk.scene));
  }

  async act(action, body) {
    // A second click before the first is answered was not meant for what comes after.
    if (this.#busy) return;
    this.#busy = true;
    this.panels.controls.setAttribute("aria-busy", "true");
    try {
      const { revision } = this.journey;
      const journey = await post(`${this.path}/${action}`, body, { query: { revision } });
      const movesToday = this.desk.scene.calendar && journey.arrived !== this.journey.arrived;
      if (this.desk.summary.fog || movesToday || String(journey.found) !== String(this.journey.found))
        await this.desk.relearn();
      // To reveal a place, or put the party somewhere, is not to give up replanning.
      const redrawn = action === "change" && this.#replanning?.trip;
      this.show(journey);
      if (redrawn) this.replan((ahead) => ahead.setTrip(redrawn));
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

  /** A move in which time passes, so that the dice typed for it are used. */
  moving(action, body) {
    const { controls } = this.panels;
    return async () => {
      const wrong = controls.querySelector("input:invalid");
      if (wrong) return wrong.focus();
      try {
        await this.act(action, { ...body, ...this.dice.request });
      } catch (error) {
        if (!error.isRefusal) throw error;
        const { rest } = showFaults(controls, error);
        fill(this.#refused, rest && h("p.fault", { role: "alert" }, rest)).scrollIntoView({
          block: "nearest",
        });
        controls.querySelector("[aria-invalid]")?.focus();
      }
    };
  }

  /** Opens the routes from here, unless they are open, and lets `amend` add to what the GM has asked so far. */
  replan(amend = (ahead) => ahead.setTrip(ahead.trip)) {
    if (this.#replanning) amend(this.#replanning);
    else
      this.showRight((life) => {
        this.#replanning = new Replanning(this, life);
        fill(this.#actions, this.#replanning.question);
        amend(this.#replanning);
        return this.#replanning.answer;
      });
  }

  async refresh() {
    this.show(await get(this.path));
  }

  show(journey = this.journey) {
    if (this.panels.life.aborted) return;
    const { desk, path } = this;
    this.journey = journey;
    this.#replanning = null;
    if (!this.dice?.areDueIn(journey)) this.dice = new TableDice(journey);
    const link = linkPanel(journey.share, {
      renew: () => post(`${path}/link`).then(() => this.refresh()),
      revoke: () => remove(`${path}/link`).then(() => this.refresh()),
    });
    const openReplan = () => {
      this.replan();
      // This button has gone with the other moves.
      this.#actions.querySelector("button").focus();
    };
    const erase = () => {
      const [draft, set] = drafting({ forget: false });
      const body = [
        h("p", "Its log and its link go with it."),
        checkField("The party forgets what it found and saw on it", false, set("forget")),
      ];
      const submit = async () => {
        await remove(`${path}?forget=${Boolean(draft.forget)}`);
        await desk.relearn();
        desk.go("journey", { journey: undefined });
      };
      dialog(`Delete ${journey.name}?`, body, { confirm: "Delete", submit });
    };
    fill(this.#standing, standing(desk, journey));
    fill(
      this.#actions,
      fill(this.#refused),
      !journey.arrived && [moves(this), this.dice.fields(journey, desk.scene.grid)],
      h(".when-narrow", news(journey)),
      h(
        ".pair",
        button("Replan", openReplan, { symbol: "plan" }),
        button("Undo", this.doing("undo", {}), { symbol: "undo", disabled: !journey.can_undo }),
      ),
      leftBehind(this),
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
    );
    showParty(desk, journey);
    this.showRight(() => journeyLog(this));
    this.panels.right.parentElement.scrollTop = 0;
    desk.view.tool = {
      click: (spot) => desk.view.offer(spot, spotActions(this, spot)),
      grab: ({ pin }) => pin?.move && dragPin(desk.view, pin),
    };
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
    desk.view.frameTrails();
    const names = journeys.map((journey) => [
      journey.id,
      journey.id === id ? journey.name : `${journey.name} (${journey.clock})`,
    ]);
    return [selectField("Journey", id, names, (journey) => desk.go("journey", { journey })), controls];
  });
}
