// Some ways to make a trip, as cards, with the chosen one day by day.

import { fill, h } from "../lib/dom.js";
import { count, effectWords, figure } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { trailOf } from "../map/trails.js";
import { itineraryDays } from "../plan/itinerary.js";
import { card } from "../plan/marks.js";
import { goingWords } from "../plan/stages.js";

export function routeWords({ takes, totals, expected, effects, stages }) {
  const words = [
    goingWords({ stages }),
    takes,
    totals.fuel > 0 && `${totals.fuel} fuel`,
    `${figure(expected.hostile)} hostiles`,
    count(totals.risk, "surprise"),
  ];
  return [...words, ...effects.map(effectWords)].filter(Boolean).join(" · ");
}

/** Each way has a `name`, a `route` or else `why_not`, and `details` for its card. */
export function waysCompared(view, ways, first = ways.find(({ route }) => route)) {
  const [list, days] = [h("ol.cards"), h("div")];
  const choose = (chosen) => {
    const one = (way, index) =>
      card(
        routeLook(index),
        way.name,
        way === chosen,
        () => choose(way),
        way.details,
        h("p.hint", way.route ? routeWords(way.route) : way.why_not),
      );
    fill(list, ways.map(one));
    fill(days, chosen?.route?.itinerary && itineraryDays(view, chosen.route));
    view.show({ chosen: ways.indexOf(chosen) });
  };
  const trails = ways.flatMap((way, index) =>
    way.route ? [{ ...trailOf(view.scene, way.route, index), id: index, pick: () => choose(way) }] : [],
  );
  view.show({ trails });
  view.frameTrails();
  choose(first);
  return [list, days];
}
