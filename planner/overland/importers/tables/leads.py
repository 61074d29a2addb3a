"""Entries that send the roll to another table, such as "Roll on the Ruins table"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from overland.importers.tables.headings import JOINING_WORDS
from overland.rules.entries import TABLE_IN_TEXT

_ASKS = re.compile(
    r"(?:\b(?P<sure>(?:re-?)?roll(?: (?P<times>once|again|twice))?(?: \d{0,2}d\d{1,3})? (?:on|from))"
    r"|\b(?:see|use|go to|as)\b|->|=>|\u2192) ?(?P<name>(?:\[\[)?[^.,;:()\[\]]{1,80}(?:\]\])?)",
    re.I,
)
_AGAIN = re.compile(
    r"(?:re-?roll|roll (?:again|(?P<twice>twice|two times|2x)))(?: more)?(?: on this table)?"
    r"(?:,? (?:and|&) (?:combine|use both)[\w ]{0,30}|,? ignoring [\w ]{1,40})?[.!]?",
    re.I,
)
THIS_TABLE = "this"
_LONGEST_NAME, _MOST_ASKS = 10, 5


class Led(NamedTuple):
    text: str
    """With each table that it asks for written as [[name]]."""
    table: str | None
    """The table, if the entry says nothing but to roll on it."""
    unknown: str | None
    """A table that it asks for, and that is nowhere."""


def led(entry: str, table_for: Callable[[str], str | None]) -> Led:
    """`table_for` gives the name of the table that some words stand for, if any."""
    if (again := _AGAIN.fullmatch(entry)) and (own := table_for(THIS_TABLE)):
        return Led(f"[[{own}]]; and [[{own}]]" if again["twice"] else f"[[{own}]]", None, None)
    unknown = []

    def asked(found: re.Match[str]) -> str:
        words = found["name"].split(" ")
        # The name may be followed by more of the sentence, so the longest start that names a table counts.
        for count in range(min(len(words), _LONGEST_NAME), 0, -1):
            name, rest = " ".join(words[:count]), " ".join(["", *words[count:]])
            is_meant = found["sure"] or (found.start() == 0 and not rest.strip()) or "table" in name.lower()
            if (
                is_meant
                and words[count - 1].lower() not in JOINING_WORDS
                and (table := table_for(name.strip("[] ")))
            ):
                twice = (found["times"] or "").lower() == "twice"
                return (f"[[{table}]]; and " * twice) + f"[[{table}]]{rest}"
        if found["sure"] and (found.start() == 0 or "table" in found["name"].lower()):
            unknown.append(found["name"].strip("[] "))
        return found[0]

    def linked(found: re.Match[str]) -> str:
        # Notes link to monsters' pages in the same way, and those are only words here.
        table = table_for(found[1].rpartition("#")[2] or found[1])
        return f"[[{table}]]" if table else found[1]

    text = _ASKS.sub(asked, TABLE_IN_TEXT.sub(linked, entry), _MOST_ASKS)
    alone = TABLE_IN_TEXT.fullmatch(text.rstrip(". "))
    return Led(text, alone[1] if alone else None, next(iter(unknown), None))
