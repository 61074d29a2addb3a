// A player follows a journey: where the party believes that it is.

import { conditions, journeyLayers, parkedPin, partyPin } from "../journey/whereabouts.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { watching } from "../lib/watching.js";
import { knownMap } from "./known-map.js";

const REFRESH_SECONDS = 3;

export async function showProgress({ path, view, panel, heading, life, gone }) {
  let shown;
  const drawMap = knownMap(view, path, "journey/map");
  const refresh = async (signal) => {
    const [isRedrawn, journey] = await Promise.all([drawMap(signal), get(`${path}/journey`, { signal })]);
    if (!isRedrawn && JSON.stringify(journey) === JSON.stringify(shown)) return;
    const { title, point, found, travelled, ahead } = journey;
    const layers = journeyLayers(view.scene, {
      ...journey,
      travelled: { line: travelled, stages: journey.travelled_stages },
      ahead: { line: ahead, stages: journey.ahead_stages },
    });
    const parked = Object.entries(journey.parked).map((left) => parkedPin(view.scene, ...left));
    view.show({ ...layers, pins: [...parked, ...(point ? [partyPin(point)] : [])] });
    if (!shown) view.frame([...travelled, ...ahead]);
    else if (String(point) !== String(shown.point)) view.follow(point);
    shown = journey;
    heading(title, "Where the party believes it is");
    fill(
      panel,
      conditions(journey),
      found.length > 0 && [
        h("h2.minor", "Found on the way"),
        h(
          "ul",
          found.map((name) => h("li", name)),
        ),
      ],
    );
  };
  await refresh(life);
  return watching(refresh, life, { seconds: REFRESH_SECONDS, gone }).status;
}
