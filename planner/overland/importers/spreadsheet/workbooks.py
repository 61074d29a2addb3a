"""The sheets of an xlsx or ods file."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NoReturn
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from overland.importers.opening import NO_ENTITIES, require_unpacked_within, unreadable
from overland.importers.spreadsheet.sheets import (
    MOST_CELLS,
    MOST_SHEETS,
    Sheet,
    column_index,
    is_exported,
    require_cells_within,
    sections,
    trimmed,
)
from overland.importers.spreadsheet.visibility import Hidden, hidden_parts
from overland.limits import require_within

_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,12})")
_MARKUP = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff\x00)?\s*<")


def sheets_of_workbook(content: bytes, label: str) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        archive = ZipFile(io.BytesIO(content))
        _Survey(label).measure(archive)
        hidden = hidden_parts(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        require_within(len(names), MOST_SHEETS, f"sheets in {label}", "Keep only the map's.")
        values = [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names]
    except (
        BadZipFile,
        CalamineError,
        expat.ExpatError,
        SyntaxError,
        zlib.error,
        EOFError,
        RuntimeError,
        OSError,
    ) as error:
        raise unreadable(f"{label} is damaged, or is no xlsx or ods workbook: {error}.") from None
    sheets = [_sheet(name, label, rows, hidden[name]) for name, rows in zip(names, values, strict=True)]
    is_ours = any(map(is_exported, sheets))
    return [part for sheet in sheets if any(sheet.rows) for part in ([sheet] if is_ours else sections(sheet))]


def _sheet(name: str, label: str, values: Sequence[Sequence[object]], hidden: Hidden) -> Sheet:
    rows = [trimmed(map(_text, row)) for row in values]
    width = max(map(len, rows), default=0)
    return Sheet(
        name,
        f'{label}, sheet "{name}"',
        rows,
        hidden=hidden.whole,
        hidden_rows=frozenset(
            y + 1 for span in hidden.rows for y in range(len(rows))[span.start : span.stop]
        ),
        hidden_columns=frozenset(
            x for span in hidden.columns[:width] for x in range(width)[span.start : span.stop]
        ),
    )


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


class _Survey:
    """Measures a workbook before it is loaded. Loading fills each sheet's whole rectangle, and copies
    shared or repeated text into every cell, so a tiny file can ask for more memory than there is."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.cells = self.characters = 0
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[str] = Counter()
        self.x = self.y = self.width = self.height = self.across = self.down = 0
        self.text: list[str] = []
        self.is_shared = False

    def measure(self, archive: ZipFile) -> None:
        members = archive.infolist()
        require_within(
            len(members), 50 * MOST_SHEETS, f"parts in {self.label}", "Keep only the map's sheets."
        )
        require_unpacked_within(sum(member.file_size for member in members), self.label)
        if any(member.filename.endswith("workbook.bin") for member in members):
            raise unreadable(f"{self.label} is a binary Excel workbook. Save it as .xlsx.")
        for member in members:
            with archive.open(member) as stream:
                content = stream.read(member.file_size + 1)
            if _MARKUP.match(content) or member.filename.lower().endswith((".xml", ".rels")):
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.EntityDeclHandler = self._refuse_entities
                parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
                parser.CharacterDataHandler = self.text.append
                parser.Parse(content or b"<empty/>", True)
                self._next_sheet()
        for index, uses in self.shared_uses.items():
            self.characters += uses * sum(self.shared_lengths[int(index) : int(index) + 1])
        require_unpacked_within(self.characters, self.label)

    def _refuse_entities(self, *_: object) -> NoReturn:
        raise unreadable(f"{self.label} {NO_ENTITIES}")

    def _next_sheet(self) -> None:
        self.cells += self.width * self.height
        self.x = self.y = self.width = self.height = 0

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "c":
            reference = _REFERENCE.fullmatch(attributes.get("r", ""))
            self.x, self.y = (
                (column_index(reference[1]) + 1, int(reference[2])) if reference else (self.x + 1, self.y)
            )
            self.is_shared = attributes.get("t") == "s"
        elif tag in ("v", "is", "si"):
            self.text.clear()
        elif tag == "row":
            self.x, self.y = 0, int(attributes.get("r", self.y + 1))
        elif tag == "table-row":
            self.down = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.x, self.y = 0, self.y + self.down
        elif tag in ("table-cell", "covered-table-cell"):
            self.across = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.x += self.across
            self.text[:] = [value for key, value in attributes.items() if key.startswith("office:")]
        elif name == "text:s":
            self.characters += abs(int(attributes.get("text:c", 1))) * self.across * self.down
        elif name == "table:table":
            self._next_sheet()

    def _end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "si":
            self.shared_lengths.append(sum(map(len, self.text)))
        elif tag in ("v", "is"):
            if self.is_shared and self.text:
                self.shared_uses["".join(self.text)] += 1
            self._fill()
        elif tag in ("table-cell", "covered-table-cell") and self.text:
            self.characters += sum(map(len, self.text)) * self.across * self.down
            self._fill()

    def _fill(self) -> None:
        self.width, self.height = max(self.width, self.x), max(self.height, self.y)
        if self.cells + self.width * self.height > MOST_CELLS:
            require_cells_within(self.cells + self.width * self.height, self.label)
