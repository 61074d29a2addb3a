// How long a new link of a pointcrawl is, going by the picture under it.

/** `{miles}` or `{km}`, at the scale of the map's middling link. Empty where there is nothing to go by. */
export function lengthByPicture({ picture, grid, places, links }, ends) {
  const unit = ["miles", "km"].find((one) => links.some((link) => link[one]));
  if (!picture || grid || !unit) return {};
  const positions = new Map(places.map(({ name, position }) => [name, position ?? [NaN, NaN]]));
  const apart = ({ from, to }) =>
    Math.hypot(...positions.get(from).map((value, axis) => value - positions.get(to)[axis]));
  const scales = links
    .map((link) => link[unit] / apart(link))
    .filter((scale) => scale > 0 && scale < Infinity);
  const length = scales.sort((a, b) => a - b)[scales.length >> 1] * apart(ends);
  return length > 0 ? { [unit]: Number(length.toPrecision(3)) } : {};
}
