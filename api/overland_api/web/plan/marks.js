// How a route is told apart beside the map: the same letter and dashes as on it.

import { h, svg } from "../lib/dom.js";

export function letter(look) {
  return h("span.letter", { "--route": look.colour }, look.letter);
}

export function card(look, name, chosen, choose, ...body) {
  const dashes = svg(
    "svg",
    { class: "dashes", "aria-hidden": true },
    svg("path", { d: "M0 3H44", "stroke-dasharray": look.dash.join(" ") || null }),
  );
  const pick = h(
    "button",
    { type: "button", "aria-pressed": chosen, "data-key": `route ${look.letter}`, onclick: choose },
    name,
  );
  return h(
    chosen ? "li.card.chosen" : "li.card",
    { "--route": look.colour },
    h(".card-title", letter(look), pick, dashes),
    body,
  );
}

export function meter(share, colour) {
  return h(".meter", { "--share": `${share * 100}%`, "--route": colour });
}
