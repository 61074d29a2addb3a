"""Words that several kinds of report share."""

from overland.maps.schema import Link


def printable(line: str) -> str:
    """Users' words, with no control codes."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def length_of(link: Link) -> str:
    """As the GM gave it. A link of segments has none."""
    if link.days:
        return f"{link.days:g} day{'s' * (link.days != 1)}"
    return f"{link.miles:g} mi" if link.miles else f"{link.km:g} km" if link.km else ""
