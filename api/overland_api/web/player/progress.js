// A player follows a journey: where the party believes that it is.

import { conditions, journeyLayers, partyPin } from "../journey/whereabouts.js";
import { get, poll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { Scene } from "../map/scene.js";

const REFRESH_SECONDS = 3;

export async function showProgress({ path, view, panel, heading, life, gone }) {
  let shown;
  const refresh = async () => {
    const journey = await get(`${path}/journey`, { signal: life });
    if (JSON.stringify(journey) === JSON.stringify(shown)) return;
    if (String(journey.found) !== String(shown?.found)) {
      view.setScene(new Scene(await get(`${path}/journey/map`, { signal: life })), { refit: !shown });
    }
    const { title, point, found, travelled, ahead } = journey;
    view.show({ ...journeyLayers(view.scene, journey), pins: point ? [partyPin(point)] : [] });
    if (shown) view.follow(point);
    else view.frame([...travelled, ...ahead]);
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
  await refresh();
  poll(refresh, life, { seconds: REFRESH_SECONDS, gone });
}
