// The votes on an offer. Its routes go by the plan's letters and names, with the players' own beneath.

import { button, removable } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { letter, meter } from "../plan/marks.js";

/** Where an offered route is among the plan's `routes`, or -1. */
export const placeInPlan = (routes, option) =>
  routes.findIndex(({ id, name }) => option.route === (option.named ? name : id));

export function lookOf(routes, option) {
  const place = placeInPlan(routes, option);
  return place < 0 ? { letter: "–", colour: "#655c4e", dash: [] } : routeLook(place);
}

/** `seen` are the options as the players have them. */
export function tally({ options, votes }, routes, seen, { strike, start }) {
  const most = Math.max(...options.map((option) => option.votes));
  const isTie = options.filter((option) => option.votes === most).length > 1;
  const voter = ({ player, pace }) => removable(pace ? `${player} (${pace})` : player, () => strike(player));
  const line = (option) => {
    const look = lookOf(routes, option);
    const name = routes[placeInPlan(routes, option)]?.name ?? option.name;
    const theirs = seen.findIndex((one) => one.name === option.name);
    const known = theirs >= 0 && `${routeLook(theirs).letter}, ${option.name}`;
    const voters = votes.filter((vote) => vote.option === option.name);
    const starting = { kind: isTie ? undefined : "primary", symbol: "journey", "data-key": `start ${name}` };
    return h(
      "li.stack.tight",
      h(".row.apart", h("b.row", letter(look), name), h("span.unbroken", count(option.votes, "vote"))),
      known && known !== `${look.letter}, ${name}` && h("small", `The players see it as ${known}.`),
      meter(option.votes / (votes.length || 1), look.colour),
      voters.length > 0 && h("ul.chips", voters.map(voter)),
      most > 0 &&
        option.votes === most &&
        button(`Start the journey: ${name}`, () => start(option), starting),
    );
  };
  return options.map(line);
}
