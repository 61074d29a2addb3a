// How a route goes, where its trip has more than one transport.

import { h } from "../lib/dom.js";
import { byTransport } from "../map/painter.js";

export function goingWords({ stages }) {
  const words = ({ transport, to }, index) =>
    index < stages.length - 1 ? `${byTransport(transport)} to ${to}` : byTransport(transport);
  const [first = "", ...rest] = stages.map(words).join(", then ");
  return stages.length === 1
    ? `All the way ${words(stages[0], 0)}`
    : `${first.toUpperCase()}${rest.join("")}`;
}

export const going = (route) => route.stages.length > 0 && h("p.hint.going", `${goingWords(route)}.`);
