"""Keeping what is stored beside a map, such as offers and journeys, in step with an edit of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from overland.costs.world import Map
from overland.editing.names import names_in, names_used
from overland.editing.renaming import Rename, Renaming
from overland.errors import OverlandError
from overland.models import Spot
from overland.routes.route_ids import mark_of, read_id, with_marks

_PASSAGE_KEYS = ("along", "came_along")


class _Passage(NamedTuple):
    """One direction of a link or a railway, as a journey records it."""

    name: str
    origin: Spot
    to: Spot
    twin: int


class _Way(NamedTuple):
    passage: _Passage
    token: int
    """What route ids call it."""
    content: object
    """All about it but its ends."""


_ByEnds = dict[tuple[Spot, ...], list[_Way]]


class Following:
    """How an edit changed the names and route ids by which things outside the map refer to it."""

    def __init__(self, before: Map, after: Map, renames: Sequence[Rename]) -> None:
        old, new = before.atlas.file, after.atlas.file
        self._renaming = Renaming(old, new, renames)
        self._marks = {
            mark_of(place.name): mark_of(name)
            for place in old.places
            if (name := self._renaming.name(place.name, "place")) != place.name
        }
        self._passages: dict[_Passage, _Passage] = {}
        self._lost: set[_Passage | int] = set()
        if (old.links, old.paths, old.places) != (new.links, new.paths, new.places):
            self._match_passages(_passages_by_ends(before), _passages_by_ends(after))
        had, has = names_in(old), names_in(new)
        self._gone = {(kind, name) for kind in had for name in had[kind] - has[kind]}
        self._has_other_rules = before.rules.id != after.rules.id
        self.matters = bool(renames or self._marks or self._gone or self._lost or self._has_other_rules)
        """False when nothing outside the map can be affected."""

    def follow(self, data: dict[str, Any]) -> dict[str, Any]:
        """JSON data with the new names, and with ids that lead the same way as before."""
        followed: dict[str, Any] = self._renaming.follow(self._with_passages(data, ""))
        return followed

    def name(self, name: str, key: str) -> str:
        return self._renaming.name(name, key)

    def breaks(self, data: dict[str, Any]) -> bool:
        """Whether JSON data uses something that the edit deleted. Paces and the like go with the ruleset."""
        is_named = not self._gone.isdisjoint(names_used(self.follow(data)))
        return self._has_other_rules or is_named or not self._lost.isdisjoint(_ways_in(data, ""))

    def _match_passages(self, before: _ByEnds, after: _ByEnds) -> None:
        for ends, olds in before.items():
            news = after.get(tuple(self.name(it, "to") if isinstance(it, str) else it for it in ends), [])
            for old, new in _paired(olds, news):
                if new is None:
                    self._lost |= {old.passage, old.token}
                elif old.token != new.token:
                    self._marks[old.token] = new.token
                    self._passages[old.passage] = new.passage

    def _with_passages(self, data: Any, key: str) -> Any:
        if isinstance(data, list):
            return [self._with_passages(item, key) for item in data]
        if key in _PASSAGE_KEYS and data and (new := self._passages.get(_passage(data))):
            # Its ends are left to the renaming, which must meet each name only once.
            return {**data, "name": new.name, "twin": new.twin}
        if isinstance(data, dict):
            return {inner: self._with_passages(value, inner) for inner, value in data.items()}
        if key == "route" and isinstance(data, str):
            # What is no id is the name of a route.
            with suppress(OverlandError):
                return with_marks(data, self._marks)
        return data


def _paired(olds: list[_Way], news: list[_Way]) -> Iterator[tuple[_Way, _Way | None]]:
    """Of ways with the same ends, the unchanged pair first, and then the rest if they are as many."""
    changed, unclaimed = [], list(news)
    for old in olds:
        if same := next((new for new in unclaimed if new.content == old.content), None):
            unclaimed.remove(same)
            yield old, same
        else:
            changed.append(old)
    yield from zip_longest(changed, unclaimed if len(changed) == len(unclaimed) else [])


def _passages_by_ends(world: Map) -> _ByEnds:
    """In the file's order."""
    graph, width = world.graph(secrets=True), world.atlas.width
    found: _ByEnds = defaultdict(list)
    twins: Counter[object] = Counter()
    for chain in sorted(graph.chains, key=lambda chain: chain.link or 0):
        ends: tuple[Spot, ...]
        content: object = chain.name
        if chain.link is None:
            ends = tuple((node % width, node // width) for node in (chain.nodes[0], chain.nodes[-1]))
        else:
            link = world.atlas.file.links[chain.link]
            ends = (link.origin, link.to) if chain.forwards else (link.to, link.origin)
            content = link.model_dump(exclude={"origin", "to"})
        passage = _Passage(chain.name, ends[0], ends[1], twins[chain.name, ends])
        found[ends].append(_Way(passage, chain.token, content))
        twins[chain.name, ends] += 1
    return found


def _passage(data: dict[str, Any]) -> _Passage:
    ends: list[Any] = [tuple(end) if isinstance(end, list) else end for end in (data["from"], data["to"])]
    return _Passage(data["name"], ends[0], ends[1], data.get("twin", 0))


def _ways_in(data: Any, key: str) -> Iterator[_Passage | int | None]:
    """The passages, and the tokens in the route ids."""
    if isinstance(data, list):
        for item in data:
            yield from _ways_in(item, key)
    elif key in _PASSAGE_KEYS and data:
        yield _passage(data)
    elif isinstance(data, dict):
        for inner, value in data.items():
            yield from _ways_in(value, inner)
    elif key == "route" and isinstance(data, str):
        with suppress(OverlandError):
            yield from (stride.token for stride in read_id(data)[1])
