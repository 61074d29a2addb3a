"""Messages to paste into the table's chat: short enough for Discord, and with no mention that pings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from overland.costs.days.calendar import clock_text, day_of
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.models import validated
from overland.names import either
from overland.play.journeys.knowledge import Knowledge, knowing
from overland.play.journeys.record import JourneyRecord, Line, Where
from overland.play.request import PrepRequest
from overland.players.choice import PlayersRoute
from overland.players.handout import handed_out
from overland.players.journey import Belief
from overland.players.offers import default_title
from overland.words import by_transport, day_heading, number, spoken

MOST_CHARACTERS = 2_000
_MARKUP = re.compile(r"[\\`*_~|]|\](?=\()")
_MENTION = re.compile(r"@|<(?=[!#])")
_NOTICED = ("full_awareness", "detected")
Row = tuple[str, str]
"""A heading in bold, and the words after it."""


def options_for_chat(world: Map, request: PrepRequest | Mapping[str, Any]) -> str:
    """The handout's routes, as a message of at most 2,000 characters."""
    known, routes = handed_out(world, validated(PrepRequest, request))
    return routes_for_chat(default_title(known), [shown for _, shown in routes])


def routes_for_chat(title: str, routes: Sequence[PlayersRoute]) -> str:
    rows = [(title, "")]
    for letter, route in zip(ascii_uppercase, routes, strict=False):
        facts = []
        if figures := route.figures:
            facts = [figures.takes + " at a guess" * bool(figures.guesses)]
            facts += [" then ".join(figures.going)] if figures.going else []
            facts += [f"{either(map(spoken, figures.paces), 'and')} pace"] if figures.paces else []
            facts += [f"{number(count)} {name}" for name, count in figures.supplies.items() if count]
            facts += (
                [f"through land held by {either(land, 'and')}"] if (land := figures.faction_hours) else []
            )
        rumour = f" Rumour: {route.rumour}" if route.rumour else ""
        rows.append(
            (f"{letter}. {route.name}:", f"{', '.join(facts)}.{rumour}" if facts else route.problem or "")
        )
    return _message(rows)


def day_for_chat(world: Map, record: JourneyRecord, day: int | None = None) -> str:
    """One day of a journey as the party lived it, in at most 2,000 characters. By default, the latest.

    It leaves out the dice, the GM's notes and tables, what the party missed, and that it is lost.
    """
    belief = Belief(knowing(world, Knowledge.of(record)))
    lines = [(it.state.believed or line.at, line) for it in record.moments for line in it.lines]
    first, last = day_of(lines[0][1].minute), day_of(record.state.minute)
    if not first <= (day := last if day is None else day) <= last:
        raise OverlandError("invalid_request", f"The journey runs from day {first} to day {last}.")
    earlier = [at for at, line in lines if day_of(line.minute) < day] or [lines[0][0]]
    today = [(at, line) for at, line in lines if day_of(line.minute) == day]
    rows = [
        (f"{day_heading(day, today[0][1].date if today else None)}:", f"from {belief.label(earlier[-1])}.")
    ]
    rows += [(clock_text(line.minute), text) for at, line in today for text in _told(belief, at, line)]
    if today and not any(line.kind in ("camp", "arrive") for _, line in today):
        rows.append(("So far:", f"{belief.label(today[-1][0])}."))
    return _message(rows)


def _told(belief: Belief, at: Where, line: Line) -> Iterator[str]:
    """From the line's facts, since its text is for the GM."""
    verbs = {"camp": "Camp", "arrive": "Arrived", "refuel": "Refuelled"}
    if line.kind in verbs:
        yield f"{verbs[line.kind]}: {belief.label(at)}."
    if line.transport:
        yield f"On from {belief.label(at)}, {by_transport(line.transport)}."
    if line.kind == "found" and (names := belief.shown(line.found)):
        yield f"Found {either(names, 'and')}."
    if (check := line.check) and check.encounter and (check.hostile or check.detection in _NOTICED):
        # A table's entry is written for the GM, and may say what the party has yet to learn.
        yield f"{'Encounter' if check.detection in _NOTICED else 'Taken by surprise'}: {check.label}."


def _message(rows: list[Row]) -> str:
    """Long rows are cut short first, and then the rows before the last are left out."""
    for most in (MOST_CHARACTERS, 1_000, 500, 300, 200, 150, 100, 60):
        lines = [f"**{_plain(heading, most)}** {_plain(words, most)}".strip() for heading, words in rows]
        if _fits(text := "\n".join(lines)):
            return text
    kept = min(len(lines) - 1, 200)
    while not _fits(text := "\n".join([*lines[:kept], f"... and {len(lines) - kept - 1} more", lines[-1]])):
        kept -= 1
    return text


def _fits(text: str) -> bool:
    """Some chats count an emoji as two characters."""
    return len(text.encode("utf-16-le", "replace")) <= 2 * MOST_CHARACTERS


def _plain(words: str, most: int) -> str:
    """A space of no width breaks a mention, and cannot be seen."""
    words = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", words)
    words = words if len(words) <= most else f"{words[: most - 3]}..."
    return _MENTION.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", words))
