// A player compares the routes on offer, tries another pace, and votes.

import { get } from "../lib/api.js";
import { button, oneOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { telling } from "../lib/notices.js";
import { watching } from "../lib/watching.js";
import { label } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { card } from "../plan/marks.js";
import { pinsOf } from "../trip/stops.js";
import { knownMap } from "./known-map.js";
import { comparison, optionDetails, optionTrails } from "./options.js";
import { Voter } from "./voting.js";

const REFRESH_SECONDS = 5;
const LOST = "Your vote is no longer counted: the GM removed it, or someone voted under the same name.";

export async function showChoice({ path, view, panel, heading, life, gone }) {
  const drawMap = knownMap(view, path, "map");
  const voter = new Voter(path, () => {
    choose(voter.vote?.option ?? chosen);
    // A refresh that is under way would bring back the vote as it was.
    watch.now();
  });
  let [choice, chosen, pace, shown] = [];

  const optionCard = (option, index) => {
    const isMine = voter.vote?.option === option.name;
    const look = {
      kind: isMine ? "vote.primary" : "vote",
      symbol: isMine && "tick",
      "data-key": `vote ${index}`,
      disabled: !choice.open || Boolean(option.problem),
    };
    const vote = telling(() => voter.voteFor(option.name, choice.pace));
    const voting = button(isMine ? "Your vote" : `Vote for ${routeLook(index).letter}`, vote, look);
    const pick = () => choose(option.name);
    return card(routeLook(index), option.name, option.name === chosen, pick, optionDetails(option), voting);
  };
  const tryPace = async (wanted) => {
    pace = wanted;
    panel.setAttribute("aria-busy", "true");
    await watch.now();
    if (pace !== wanted) return;
    panel.removeAttribute("aria-busy");
    // If the new figures did not come, the pace that is marked must still be that of the old ones.
    if (choice.pace === pace || watch.status.hasChildNodes()) choose(chosen);
  };
  const choose = (name) => {
    chosen = name;
    view.show({ chosen });
    const paces = [
      [null, "As planned"],
      ...choice.paces.map(({ name, about }) => [name, label(name), about]),
    ];
    fill(
      panel,
      !choice.open && h("p.warning", "Voting is closed."),
      voter.isLost && h("p.warning", LOST),
      choice.comparison.length > 1 &&
        h(
          "section.advice",
          { "aria-label": "In short" },
          choice.comparison.map((line) => h("p", line)),
        ),
      choice.options.length
        ? comparison(choice.options)
        : h("p.hint", "The party knows of no way there yet."),
      choice.paces.length > 1 && oneOf("Try another pace", choice.pace, paces, tryPace),
      h("ol.cards", { "aria-label": "Routes" }, choice.options.map(optionCard)),
      voter.controls(),
      h(
        "p.hint",
        "These figures come from what the party knows. The road may hold more, and rumours may be wrong.",
      ),
    );
  };
  const options = (signal) =>
    get(`${path}/options`, { signal, query: { pace } }).catch((error) => {
      // The GM may have changed the offer so that this pace is no longer in it.
      if (!pace || error.code !== "invalid_request") throw error;
      return get(`${path}/options`, { signal });
    });
  const refresh = async (signal) => {
    const [isRedrawn, fresh] = await Promise.all([drawMap(signal), options(signal), voter.refresh(signal)]);
    const state = JSON.stringify([fresh, voter.vote]);
    if (state === shown && !isRedrawn) return;
    [choice, shown] = [fresh, state];
    const [from, to] = [choice.from, choice.to].map((end) => view.scene.nameOf(end));
    heading(choice.title, from && to && `${from} to ${to}`);
    const pins = pinsOf(view.scene, [
      { spot: choice.from, mark: { symbol: "stop" } },
      { spot: choice.to, mark: { symbol: "arrive" } },
    ]);
    view.show({ trails: optionTrails(choice.options), pins });
    choose(chosen ?? voter.vote?.option);
  };

  await refresh(life);
  view.tool = { click: ({ screen }) => choose(view.trailAt(screen)?.id ?? chosen) };
  view.frameTrails();
  const watch = watching(refresh, life, { seconds: REFRESH_SECONDS, gone });
  return watch.status;
}
