"""The fault of a name that points nowhere."""

from collections.abc import Iterable, Iterator

from overland.models import Location
from overland.names import not_among
from overland.tomlfile import Fault


def unknown(at: Location, name: object, known: Iterable[str], what: str) -> Iterator[Fault]:
    if name is not None and name not in (known := list(known)):
        yield at, not_among(str(name), known, what)
