"""Finding a sheet's header row, and what each column holds."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from overland.importers.draft import Draft
from overland.importers.opening import unreadable
from overland.importers.secrecy import HIDDEN_KEY, KNOWN_KEY
from overland.importers.spreadsheet.sheets import Sheet, cell, column_index, column_letters
from overland.names import fold, pick

_END = r"(city|town|place|node|point|location|site|stop|settlement) ?"
_AXIS = r"(hex |tile |grid )?(%s)( ?(index|idx|pos|position|coord|coordinate|number|no))?"
# The first role that a heading fits is its role; of two columns with one role, the left one is read.
_HEADINGS = {
    "x": _AXIS % "x|q|col|column",
    "y": _AXIS % "y|r|row",
    "at": r"(hex|tile|square|cell|grid) ?(key|id|no|nr|num|number|code|ref|coords?|coordinates?|location)?"
    r"|at|key|coords?|coordinates?|xxyy|xy|x y|ref",
    "from": rf"(from|source|origin|start|departure)( ?{_END}| hex)?|{_END}(a|1|from)",
    "to": rf"(to|target|destination|dest|end|arrival)( ?{_END}| hex)?|{_END}(b|2|to)",
    "counts_as": r"counts as|ruleset terrain|treat as",
    "terrain": r"(\w+ )?(terrains?|biomes?)( \w+)?|landscape|environment|ground|gelande|terreno",
    "name": r"((place|hex|location|settlement|feature|site|link|path|route|road) )?(name|title|label)"
    r"|(settlement|feature|place|location|landmark|site|town|city|poi)s?( (or |and )?(feature|settlement)s?)?"
    r"|points? of interest|nom|nombre|ort",
    "note": r"(gm |dm |hex )?(notes?|descriptions?|desc|details?|comments?|contents?)",
    "faction": r"factions?|owner|control|controlled by|faction control|territory|realm",
    "miles": r"(\w+ ){0,3}(miles?|mi)",
    "km": r"(\w+ ){0,3}(kms?|kilomet(er|re)s?)",
    "days": r"(\w+ ){0,3}days?( \w+){0,2}",
    "hours": r"(\w+ ){0,3}(hours?|hrs?)",
    "leagues": r"(\w+ ){0,3}leagues?",
    "segments": r"(\w+ ){0,3}(segments?|hexes)",
    "length": r"distance|dist|length|cost|weight|(travel )?time",
    "road": r"(has |on )?(roads?|highway|trail)",
    "river": r"(has )?rivers?",
    "rail": r"rail(way|road)?s?",
    "one_way": r"one ?way",
    "hidden": HIDDEN_KEY,
    "known": KNOWN_KEY,
    "rumour": r"rumou?rs?",
    "colour": r"colou?r",
    "symbol": r"symbol|code|letter|char|character|abbreviation",
    "kind": r"kind|type",
    "fuel": r"fuel|refuel|gas",
}
ROLES = [
    *(*_HEADINGS, "hostile", "lodging", "station", "junction", "position", "off_road", "activity", "table"),
    *("entrenchment", "stance", "via", "follow", "tiles", "area"),
]
_YES = {"true", "yes", "y", "x", "1", "✓", "✔", "ja", "oui", "si", "wahr", "vrai"}
_NO = {"", "false", "no", "n", "0", "none", "nein", "non", "falsch", "faux", ".", "n/a", "–", "—"}  # noqa: RUF001
_FULL_WIDTH = {0xFEE0 + code: code for code in b"0123456789.,"}
_SEARCHED_ROWS = 50
_NUMBER = re.compile(r"(-?\d[\d.,' \u00a0\u202f]{0,30})(?:e([+-]?\d{1,3}))?\s*([a-z]*)\.?", re.I)


@lru_cache(maxsize=1024)
def _roles(heading: str) -> list[str]:
    whole, bare = (
        " ".join(re.findall(r"[^\W_]+", fold(text))) for text in (heading, heading.partition("(")[0])
    )
    if whole.replace(" ", "_") in ROLES:
        return [whole.replace(" ", "_")]
    # "Distance (pixels)" is no length, but "Terrain (see the key)" is the terrain.
    return [
        role
        for role, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, whole) or (role != "length" and re.fullmatch(pattern, bare))
    ]


def is_no(text: str) -> bool:
    return fold(text) in _NO


def _hiding_word(text: str) -> bool | None:
    """True for a word such as "secret", and False for one such as "public"."""
    return (
        True
        if re.fullmatch(HIDDEN_KEY, fold(text))
        else False
        if re.fullmatch(KNOWN_KEY, fold(text))
        else None
    )


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.translate(_FULL_WIDTH)) is not None


@dataclass
class Table:
    sheet: Sheet
    header: int | None
    columns: dict[str, int]
    used: set[str] = field(default_factory=set)
    kept: set[int] = field(default_factory=set)
    """Columns that were read by their headings, without a role."""

    def records(self, *roles: str) -> Iterator[tuple[int, dict[str, str]]]:
        """The rows under the header, each with its filled cells among these roles."""
        self.used.update(roles)
        columns = {role: self.columns[role] for role in roles if role in self.columns}
        headings = None if self.header is None else self.sheet.rows[self.header]
        for y, row in self.body():
            if row != headings:
                record = {role: text for role, x in columns.items() if (text := cell(row, x))}
                yield y, record | ({"hidden": "yes"} if "hidden" in roles and self._hides(y, row) else {})

    def _hides(self, y: int, row: list[str]) -> bool:
        """Whether something other than its Hidden cell keeps a row from the players."""
        if self.sheet.hides(y) or self.columns.get("name") in self.sheet.hidden_columns:
            return True
        if not self._says_what_is_known:
            return False
        self.used.add("known")
        return not self.flag(y, "known", cell(row, self.columns["known"]))

    @cached_property
    def _says_what_is_known(self) -> bool:
        """A column called Known may as well hold what is known of each place."""
        texts = {cell(row, self.columns.get("known")) for _, row in self.body()} - {""}
        return bool(texts) and all(
            fold(text) in _YES | _NO or _hiding_word(text) is not None for text in texts
        )

    def body(self) -> list[tuple[int, list[str]]]:
        return [(y, row) for y, row in self.sheet.filled() if self.header is None or y > self.header]

    def heading(self, x: int) -> str:
        return (self.header is not None and cell(self.sheet.rows[self.header], x)) or column_letters(x)

    def note_unread(self, draft: Draft) -> None:
        read = {x for role, x in self.columns.items() if role in self.used} | self.kept
        for x in sorted({x for _, row in self.body() for x, text in enumerate(row) if text} - read):
            draft.note_one("left_out", "Columns", self.heading(x), "column")
        for y, _ in self.sheet.filled():
            if self.header is not None and y < self.header:
                draft.note_one("left_out", "Rows above the header", f"row {y + self.sheet.first_row}")

    def flag(self, y: int, role: str, text: str) -> bool:
        if fold(text) not in _YES | _NO | {fold(role)}:
            if role in ("hidden", "known") and (is_hidden := _hiding_word(text)) is not None:
                return is_hidden == (role == "hidden")
            heading = self.heading(self.columns[role]) if role in self.columns else role
            raise unreadable(f'{self.sheet.at(y)}: "{text[:60]}" under {heading} should be yes or no.')
        return not is_no(text)

    def decimal_mark(self, role: str) -> str | None:
        """Whether a column writes 1.5 or 1,5, if its numbers show it."""
        for _, record in self.records(role):
            if found := re.search(
                r"(?:^0([.,])|\d{4}([.,])|\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,]))", record.get(role, "")
            ):
                return found[1] or found[2] or found[3]
        return None

    def number(self, y: int, text: str, mark: str | None) -> tuple[float, str]:
        """A number, and the unit after it."""
        if match := _NUMBER.fullmatch(text.translate(_FULL_WIDTH)):
            digits = re.sub(r"[^-\d.,]", "", match[1])
            if mark is None and re.fullmatch(r"\d{1,3},\d{3}", digits):
                either = f"{digits.replace(',', '')} or {digits.replace(',', '.')}"
                raise unreadable(f'{self.sheet.at(y)}: "{text}" could be {either}. Write the one you mean.')
            thousands = "." if mark == "," else ","
            digits = re.sub(rf"[{thousands}](?=\d{{3}}(?!\d))", "", digits).replace(",", ".")
            if digits.count(".") < 2:
                return float(f"{digits}e{match[2] or 0}"), match[3]
        raise unreadable(f'{self.sheet.at(y)}: "{text[:60]}" should be a number.')


def find_table(
    sheet: Sheet, is_enough: Callable[[Collection[str]], bool], chosen: dict[str, str]
) -> Table | None:
    """The table under the first row whose headings, with the columns that the GM chose, are enough."""
    wanted = {pick(role, ROLES, "kind of column"): fold(heading) for role, heading in chosen.items()}
    for y, row in sheet.filled()[:_SEARCHED_ROWS]:
        headings = [heading[:100] for heading in row[:200]]
        folded = list(map(fold, headings))
        columns = {role: folded.index(heading) for role, heading in wanted.items() if heading in folded}
        for x, heading in enumerate(headings):
            if x not in columns.values() and (roles := _roles(heading)) and roles[0] not in wanted:
                columns.setdefault(roles[0], x)
        # A row of a matrix may say "road", "city" and "ground", but repeats itself as no header does.
        is_header = len(set(filter(None, folded))) > 0.6 * sum(map(bool, folded))
        if columns and is_header and is_enough(columns := lettered(chosen, columns)):
            return Table(sheet, y, columns)
    return None


def lettered(chosen: dict[str, str], columns: dict[str, int]) -> dict[str, int]:
    """`columns`, with those that the GM chose by their letters."""
    letters = {
        pick(role, ROLES, "kind of column"): column_index(letter)
        for role, letter in chosen.items()
        if re.fullmatch(r"[A-Z]{1,2}|[a-w]", letter)
    }
    return {role: x for role, x in columns.items() if x not in letters.values()} | letters
