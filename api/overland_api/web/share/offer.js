// One offer as the GM sees it: the tally, and the link that opens it.

import { at, get, poll, post, put, remove } from "../lib/api.js";
import { button, checkField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, telling } from "../lib/notices.js";
import { count } from "../lib/words.js";
import { routeLook } from "../map/ink.js";
import { letter, meter } from "../plan/marks.js";
import { optionTrails } from "../player/options.js";
import { linkPanel } from "./link.js";

function tally({ options, votes }, shown) {
  const line = (option) => {
    const place = shown.findIndex(({ name }) => name === option.name);
    const look = place < 0 ? { letter: "–" } : routeLook(place);
    const voters = votes
      .filter((vote) => vote.option === option.name)
      .map(({ player, pace }) => (pace ? `${player} (${pace})` : player));
    return h(
      "li.stack.tight",
      h(".row.apart", h("b.row", letter(look), option.name), count(option.votes, "vote")),
      meter(option.votes / (votes.length || 1), look.colour),
      h("small", voters.join(", ")),
    );
  };
  return options.map(line);
}

export async function offerPanel(desk, id, signal, changed) {
  const path = at`offers/${id}`;
  let [offer, { players, withheld }] = await Promise.all([
    get(path, { signal }),
    get(`${path}/preview`, { signal }),
  ]);
  const trails = optionTrails(players.options);
  desk.view.show({ trails, chosen: null, pins: [] });
  desk.view.frame(trails.flatMap(({ line }) => line));

  const votes = h(
    "ul.stack",
    { "aria-label": "Votes", "aria-live": "polite" },
    tally(offer, players.options),
  );
  poll(async () => {
    const fresh = await get(path, { signal });
    if (JSON.stringify(fresh.votes) !== JSON.stringify(offer.votes))
      fill(votes, tally(fresh, players.options));
    offer = fresh;
  }, signal);

  const setOpen = telling(async (open) => {
    const { map, title, trip, options, revision } = offer;
    await put(path, {
      map,
      title,
      trip,
      open,
      revision,
      options: options.map(({ route, name, rumour }) => ({ route, name, rumour })),
    }).finally(() => changed(id));
  });
  const erase = () =>
    confirmed("Delete this offer?", "Its votes and its link go with it.", "Delete", () =>
      remove(path).then(() => changed()),
    );
  return [
    h("h2", offer.title),
    withheld.map(({ name, why }) => h("p.warning", `The players do not see ${name}. ${why}`)),
    votes,
    checkField("Voting is open", offer.open, setOpen),
    linkPanel(offer.share, {
      renew: () => post(`${path}/link`).then(() => changed(id)),
      revoke: () => remove(`${path}/link`).then(() => changed(id)),
    }),
    button("Delete this offer", erase, { kind: "link" }),
  ];
}
