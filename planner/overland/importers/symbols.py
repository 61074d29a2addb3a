"""A character for each terrain, faction and zone of a layer."""

from collections.abc import Iterable
from itertools import chain
from string import ascii_letters, digits

from overland.names import fold

_LATIN_GREEK_CYRILLIC = range(0xC0, 0x530)
_IDEOGRAPHS = range(0x4E00, 0x9FFF)


class Symbols:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        letters = (chr(code) for code in chain(_LATIN_GREEK_CYRILLIC, _IDEOGRAPHS))
        self.spare = chain(ascii_letters, digits, "!$%&*+:;<>?@", filter(str.isalpha, letters))

    def new(self, name: str, wanted: str = "") -> str:
        """One that is not taken and, if it can, recalls the name."""
        initials = [word[0] for word in fold(name).split() if word[0] in ascii_letters]
        own = name if len(name) == 1 and name.isascii() and name != "'" else ""
        choices = chain(wanted, own, initials, map(str.upper, initials), self.spare)
        symbol = next(symbol for symbol in choices if symbol not in self.taken)
        self.taken.add(symbol)
        return symbol
