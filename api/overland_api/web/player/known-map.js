// The party's map. The GM may hide or reveal something at any time, so every refresh asks after it.

import { get } from "../lib/api.js";
import { Scene } from "../map/scene.js";

/** Returns a function that brings the view up to date, and says whether the map had changed. */
export function knownMap(view, link, mapPath) {
  let drawn;
  return async (signal) => {
    const { version } = await get(`${link}/map-version`, { signal });
    if (version === drawn) return false;
    view.setScene(new Scene(await get(`${link}/${mapPath}`, { signal }), `${link}/own-picture`), {
      refit: !drawn,
    });
    // The name of what was last pointed at may be a secret by now.
    view.hover(null);
    drawn = version;
    return true;
  };
}
