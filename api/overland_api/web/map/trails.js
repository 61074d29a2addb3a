// A plan's routes, as the painter takes them.

import { routeLook } from "./painter.js";

/** What the map needs to draw a route: its line, and its camps and refuels. */
export function trailOf(scene, route, index) {
  const days = route.itinerary ?? [];
  const marks = days.flatMap(({ entries }) =>
    entries.filter(({ kind }) => kind === "camp" || kind === "refuel"),
  );
  return {
    ...routeLook(index),
    id: route.id,
    line: scene.lineOf(route.start, route.steps ?? []),
    marks: marks.map(({ kind, at }) => ({ symbol: kind, point: scene.pointOf(at) })),
  };
}

export function showRoutes(view, routes, chosen, choose, isDrawn = () => true) {
  const trail = (route, index) => ({
    ...trailOf(view.scene, route, index),
    pick: choose && (() => choose(route)),
  });
  const trails = routes.flatMap((route, index) => (isDrawn(route, chosen) ? [trail(route, index)] : []));
  view.show({ trails, chosen: chosen?.id, glow: null });
}
