"""Which of a file's tables are wanted, what each is called, and where it applies."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from overland.errors import OverlandError, located
from overland.importers.tables.columns import Listing
from overland.importers.tables.headings import Light, light_of, role_of, subject_of
from overland.importers.tables.leads import led
from overland.importers.tables.models import TableOptions
from overland.names import either, fold, pick
from overland.present.checking.table_uses import EVERYWHERE, Area
from overland.present.tables import TableShelf
from overland.rules.entries import TABLE_IN_TEXT

_LONGEST_TITLE = 80


@dataclass(eq=False)
class Subject:
    """What one table of the file is about, or a pair of them for day and night."""

    words: str
    listings: dict[Light, Listing] = field(default_factory=dict)
    areas: list[Area] = field(default_factory=list)
    name: str = ""
    is_inner: bool = False
    """It is rolled only when another of the file's tables leads to it."""


class Areas:
    def __init__(self, shelf: TableShelf) -> None:
        self._shelf, self._given = shelf, shelf.uses.given
        self._by_stem: dict[str, Area] = {}
        for area in self._given:
            self._by_stem.setdefault(stem_of(area.name), area)

    def named_in(self, subject: str) -> list[Area]:
        """One heading may serve several, as "Hills / Mountains" does."""
        if whole := subject and self._by_stem.get(stem_of(subject)):
            return [whole]
        parts = filter(None, map(stem_of, re.split(r"[,/&]| and | or ", subject)))
        return [area for part in parts if (area := self._by_stem.get(part))]

    def asked_for(self, text: str) -> Area:
        kind, _, name = text.partition("=")
        if fold(kind) not in {area.kind for area in self._given}:
            kind, name = "", text
        areas = [area for area in self._given if fold(kind) in ("", area.kind)]
        atlas = self._shelf.world.atlas
        keys = {fold(key): atlas.faction_name(key) for key in atlas.file.factions}
        if not any(fold(area.name) == fold(name) for area in areas):
            known = dict.fromkeys(area.name for area in areas)
            name = pick(keys.get(fold(name), name.strip()), known, kind or "terrain, zone, faction or link")
        found = [area for area in areas if fold(area.name) == fold(name)]
        if len(found) > 1:
            choices = either(f'"{area.kind}={area.name}"' for area in found)
            raise OverlandError("invalid_request", f'The map has more than one "{name}". Write {choices}.')
        return found[0]

    def table_name(self, area: Area) -> str:
        """A name that makes the table this area's, and no other's."""
        if area == EVERYWHERE:
            return self._shelf.uses.usual or area.name
        name = area.name.lower()[:150]
        if area.kind == "terrain":
            return self._shelf.uses.called(name) or name
        taken = self._shelf.uses.called(name)
        is_anothers = any(
            other != area and other.kind in ("terrain", "faction") and fold(other.name) == fold(name)
            for other in self._given
        )
        is_shared = taken and (
            taken not in self._shelf.own
            or any(other != area and its == taken for other, its in self._given.items())
        )
        return f"{name} {area.kind}" if is_anothers or is_shared else taken or name


def stem_of(words: str) -> str:
    return (subject_of(words) or fold(words)).removesuffix("s")


def subjects_of(listings: Sequence[Listing], areas: Areas, night: bool) -> list[Subject]:
    subjects: list[Subject] = []
    seen = Counter[str]()
    for listing in listings:
        words, light = _about(listing, areas)
        light = "night" if night else light
        # A bare "Night" belongs with the table above it.
        pairs = [it for it in subjects if it.words == words or (not words and it is subjects[-1])]
        if (subject := next((it for it in pairs if light not in it.listings), None)) is None:
            seen[words] += 1
            subject = Subject(words if seen[words] == 1 else f"{words or 'table'} {seen[words]}")
            subjects.append(subject)
        subject.listings[light] = listing
    return subjects


def _about(listing: Listing, areas: Areas) -> tuple[str, Light]:
    heading = "" if role_of(listing.heading) else listing.heading
    # A long line is prose, and a sheet's name such as Sheet1 says nothing.
    titles = [title for title in listing.titles if len(title) <= _LONGEST_TITLE]
    sheet = "" if re.fullmatch(r"\w{4,9} ?\d", listing.sheet) else listing.sheet
    said = [heading, *titles, sheet] if listing.is_column else [*titles, heading, sheet]
    subjects = list(filter(None, map(subject_of, said)))
    if listing.is_column and subject_of(heading):
        del subjects[1:]
    words = next((it for it in subjects if areas.named_in(it)), next(iter(subjects), ""))
    for area in areas.named_in(words):
        # A table for the Night Wood is not for the night alone.
        said = [fold(text).replace(fold(area.name), "") for text in said]
    return words, next(filter(None, map(light_of, said)), "day")


def chosen(
    subjects: list[Subject], areas: Areas, options: TableOptions, label: str, file_stem: str
) -> list[Subject]:
    """Those asked for and those that they lead to, each with its name and areas."""
    leads = {subject: _leads_of(subject, subjects) for subject in subjects}
    wanted = subjects
    if options.column:
        with located("column"):
            known = {subject.words: subject for subject in subjects if subject.words}
            wanted = [known[pick(subject_of(options.column) or options.column, known, f"table in {label}")]]
    led_to = {other for subject in wanted for other in leads[subject] if other is not subject}
    firsts = [subject for subject in wanted if subject not in led_to] or wanted
    for at, text in enumerate(options.areas):
        with located("for", at):
            area = areas.asked_for(text)
            fitting = [subject for subject in wanted if area in areas.named_in(subject.words)]
            _only(fitting or firsts, label, f"is for {area.name}").areas.append(area)
    if options.areas:
        wanted = firsts = [subject for subject in wanted if subject.areas]
    elif not options.name:
        of_file = areas.named_in(subject_of(file_stem)) if len(firsts) == 1 else []
        for subject in wanted:
            subject.areas = areas.named_in(subject.words) or (of_file if subject in firsts else [])
    if options.name:
        with located("name"):
            _only(firsts, label, "is to have that name").name = options.name.lower()
    kept = list(wanted)
    for subject in kept:
        kept += [other for other in leads[subject] if other not in kept]
    for number, subject in enumerate(kept, 1):
        by_area = areas.table_name(subject.areas[0]) if subject.areas else ""
        name = subject.name or by_area or subject.words or subject_of(file_stem) or "pasted"
        is_taken = any(other is not subject and other.name == name for other in kept)
        subject.is_inner = subject not in firsts and not subject.areas
        subject.name = f"{name} {number}" if is_taken else name
    return kept


def _only(subjects: Sequence[Subject], label: str, what: str) -> Subject:
    if len(subjects) > 1:
        names = either((f'"{subject.words or "table"}"' for subject in subjects[:12]), "and")
        advice = f"Say which column or table {what}, or take them all, each under its own name."
        raise OverlandError("invalid_request", f"{label} has several tables: {names}. {advice}")
    return subjects[0]


def _leads_of(subject: Subject, subjects: Sequence[Subject]) -> list[Subject]:
    by_stem = {stem_of(other.words): other for other in subjects if other.words}
    lines = (line for listing in subject.listings.values() for line in listing.lines)
    texts = (
        led(entry, lambda name: stem_of(name) if stem_of(name) in by_stem else None).text
        for line in lines
        for entry in line.entries
    )
    return list(
        dict.fromkeys(
            by_stem[stem] for text in texts for stem in TABLE_IN_TEXT.findall(text) if stem in by_stem
        )
    )
