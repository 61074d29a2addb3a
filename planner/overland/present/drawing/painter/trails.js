// Routes on the map. Where they share ground they run side by side, like lines on a metro map.

import { along, between, distance, distanceToLine, eased, lengthOf } from "./geometry.js";
import { arrowhead, badge, MARKS } from "./ink.js";
import { drawStage } from "./transport.js";

const LANE = 6;
const MOST_COMPARED = 12;

/** A line with few enough points to measure against many times. */
const thinned = (line) =>
  line.filter((_, index) => index % Math.ceil(line.length / 30) === 0).concat([line.at(-1)]);

function edgeOf(from, to) {
  const forward = from[0] < to[0] || (from[0] === to[0] && from[1] < to[1]);
  const ends = forward ? [...from, ...to] : [...to, ...from];
  return { key: ends.map((value) => value.toPrecision(7)).join(), forward };
}

/** For each trail, how far each of its points is pushed aside, in lanes. */
export function spread(trails) {
  const sharing = new Map();
  const edges = trails.map(({ line }, number) =>
    line.slice(1).map((to, index) => {
      const edge = edgeOf(line[index], to);
      if (!sharing.has(edge.key)) sharing.set(edge.key, { users: [], forward: edge.forward });
      const shared = sharing.get(edge.key);
      if (!shared.users.includes(number)) shared.users.push(number);
      return { users: shared.users, sign: edge.forward === shared.forward ? 1 : -1, from: line[index], to };
    }),
  );
  return trails.map((trail, number) => {
    const pushes = edges[number].map(({ users, sign, from, to }) => {
      const lane = (sign * (users.indexOf(number) - (users.length - 1) / 2)) / (distance(from, to) || 1);
      return [(from[1] - to[1]) * lane, (to[0] - from[0]) * lane];
    });
    const mean = (_, index) => {
      const [before, after] = [pushes[index - 1] ?? pushes[index], pushes[index] ?? pushes[index - 1]];
      return before ? [(before[0] + after[0]) / 2, (before[1] + after[1]) / 2] : [0, 0];
    };
    const others = trails
      .slice(0, MOST_COMPARED)
      .filter((other) => other !== trail && other.line.length)
      .map(({ line }) => thinned(line));
    return {
      ...trail,
      pushes: trail.line.map(mean),
      shares: trail.line.length > 1 ? letterShares(trail.line, others) : [],
    };
  });
}

/** Rounding a corner between two long links would take the route far from the place where they meet. */
function withTightCorners(line, reach) {
  return line.flatMap((point, index) => {
    const share = index ? reach / distance(line[index - 1], point) : 1;
    return share > 0.4
      ? [point]
      : [between(line[index - 1], point, share), between(point, line[index - 1], share), point];
  });
}

function onScreen({ line, pushes }, scene, camera) {
  const pushed = line.map((point, index) =>
    camera.toScreen(point).map((value, axis) => value + pushes[index][axis] * LANE),
  );
  const pinned = withTightCorners(pushed, scene.grid ? Math.max(3 * LANE, camera.scale) : 2 * LANE);
  if (!scene.grid?.square) return pinned;
  return camera.scale < 10 ? eased(eased(pinned)) : eased(pinned);
}

export function trailNear(trails, scene, camera, point) {
  const gaps = trails.map((trail) =>
    trail.line.length ? distanceToLine(point, onScreen(trail, scene, camera)) : Infinity,
  );
  const least = Math.min(...gaps);
  return least < 9 ? trails[gaps.indexOf(least)] : null;
}

/** A trail's `stages` each have a `transport`, its `style`, and the number of their `first` point. */
function stagesOnScreen({ line, pushes, stages = [] }, scene, camera) {
  return (stages.length ? stages : [{ first: 0 }]).map(({ style, first }, index) => {
    const part = (points) => points.slice(first, (stages[index + 1]?.first ?? Infinity) + 1);
    return { style, line: onScreen({ line: part(line), pushes: part(pushes) }, scene, camera) };
  });
}

function drawArrows(pen, camera, { colour }, line, strong) {
  const arrows = Math.min(200, Math.ceil(lengthOf(line) / (strong ? 110 : 220)));
  for (let index = 0; index < arrows; index++) {
    const { point, angle } = along(line, (index + 0.6) / arrows);
    if (camera.sees(point, 10)) arrowhead(pen, point, angle, strong ? 8 : 6, colour);
  }
}

/** Changes of transport, camps and refuels. One that would cover something steps aside, if there is room nearby. */
function drawStops(pen, camera, room, { marks, stages = [], line, colour }, radius) {
  const changes = stages
    .slice(1)
    .map(({ style, first }) => ({ symbol: style, point: line[first], isChange: true }));
  for (const { symbol, point, isChange } of [...changes, ...marks]) {
    const [x, y] = camera.toScreen(point);
    if (!camera.sees([x, y], radius)) continue;
    const aside = radius * (isChange ? 2.1 : symbol === "camp" ? -1.6 : 1.6);
    const spots = [
      [x, y],
      [x, y + aside],
      [x, y - aside],
      [x + aside, y],
      [x - aside, y],
    ];
    const spot = spots.find((one) => room.isFree(one, radius)) ?? spots[0];
    badge(pen, spot, {
      colour,
      icon: MARKS[symbol],
      radius: isChange ? radius + 1.5 : radius,
      hollow: !isChange,
    });
    room.take(spot, 2 * radius);
  }
}

/** Shares of a line's length at which its letter could go: first those where it is farthest from the others. */
function letterShares(line, others) {
  const enough = lengthOf(line) / 15;
  const apart = (share) =>
    Math.min(enough, ...others.map((other) => distanceToLine(along(line, share).point, other)));
  const shares = Array.from({ length: 15 }, (_, index) => 0.5 + (index % 2 ? -1 : 1) * index * 0.028);
  return shares
    .map((share) => [share, apart(share)])
    .sort((one, other) => other[1] - one[1])
    .map(([share]) => share);
}

/** Draws the lines, and returns a function that draws what lies above the places. */
export function drawTrails(pen, scene, camera, room, trails, chosen) {
  // On paper no route can be chosen, so each is drawn with all its marks.
  const onPaper = camera.isFixed;
  const isStrong = (trail) => trails.length === 1 || (!onPaper && trail.id === chosen);
  const ordered = trails
    .filter(({ line }) => line.length)
    .sort((one, other) => isStrong(one) - isStrong(other));
  const stages = ordered.map((trail) => stagesOnScreen(trail, scene, camera));
  const lines = stages.map((parts) => parts.flatMap(({ line }, index) => line.slice(index ? 1 : 0)));
  for (const [index, trail] of ordered.entries()) {
    for (const stage of stages[index])
      drawStage(pen, stage, trail, isStrong(trail) ? 5.5 : onPaper ? 3.6 : 2.6);
    drawArrows(pen, camera, trail, lines[index], isStrong(trail));
    room.cross(lines[index]);
  }
  return () => {
    for (const trail of ordered) {
      if (isStrong(trail) || onPaper) drawStops(pen, camera, room, trail, isStrong(trail) ? 9 : 7.5);
    }
    for (const [index, trail] of ordered.entries()) {
      if (!trail.letter || !trail.shares.length) continue;
      const spotAt = (share) => along(lines[index], share).point;
      const fits = (share) => room.isFree(spotAt(share), 22);
      const spot = spotAt(trail.shares.find(fits) ?? 0.5);
      badge(pen, spot, { colour: trail.colour, text: trail.letter, radius: 11 });
      room.take(spot, 24);
    }
  };
}
