"""The fault of a name that points nowhere."""

from collections.abc import Iterable, Iterator

from overland.models import Location
from overland.names import not_among
from overland.tomlfile import Fault

NUMBER = "number or attribute"


def unknown(at: Location, name: object, known: Iterable[str], what: str) -> Iterator[Fault]:
    if name is None or name in (known := list(known)):
        return
    if what == NUMBER and str(name)[:1].isdigit():
        yield at, f'cannot read "{name}". Write a plain number, or a fraction such as "1/2".'
    else:
        yield at, not_among(str(name), known, what)
