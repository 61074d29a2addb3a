"""The fault of a name that points nowhere."""

from collections.abc import Iterable, Iterator

from overland.models import Location
from overland.names import not_among
from overland.rules.attributes import NAMES
from overland.tomlfile import Fault


def unknown(at: Location, name: object, known: Iterable[str], what: str) -> Iterator[Fault]:
    if name is not None and name not in (known := list(known)):
        yield at, not_among(str(name), known, what)


def unknown_number(at: Location, term: str, attributes: set[str]) -> Iterator[Fault]:
    """A term of a sum that is text must name an attribute that holds a number."""
    if term in (numbers := attributes.difference(NAMES)):
        return
    if term[:1].isdigit():
        yield at, f'cannot read "{term}". Write a plain number, or a fraction such as "1/2".'
    else:
        yield at, not_among(term, sorted(numbers), "number or attribute")
