"""Sheets of cells as an xlsx or CSV file in which text stays text."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from overland.errors import OverlandError
from overland.limits import require_within
from overland.present.exports.csv_files import csv_bytes, csv_text, xml_safe

SheetFormat = Literal["xlsx", "csv"]
Cell = str | int | float | None
_XLSX_CHARACTERS, _XLSX_COLUMNS = 32_767, 16_384


@dataclass(frozen=True)
class Page:
    """A sheet whose first row is its header."""

    name: str
    rows: Sequence[Sequence[Cell]]
    is_matrix: bool = False
    colours: Mapping[str, str] = field(default_factory=dict)
    """The fill of the cells that hold each text."""


def spreadsheet(pages: Sequence[Page], format: SheetFormat) -> bytes:
    if format not in ("xlsx", "csv"):
        raise OverlandError("invalid_request", f'The format is "xlsx", "csv" or "json", not "{format}".')
    return _xlsx(pages) if format == "xlsx" else _csv(pages)


def _csv(pages: Sequence[Page]) -> bytes:
    """One sheet under another, each below a row such as [Places]."""
    return csv_bytes("".join(f"[{page.name}]\r\n{csv_text([*page.rows, []])}" for page in pages))


def _xlsx(pages: Sequence[Page]) -> bytes:
    from openpyxl import Workbook

    for page in pages:
        longest = max(len(value) for row in page.rows for value in (*row, "") if isinstance(value, str))
        require_within(longest, _XLSX_CHARACTERS, "characters in a cell", "Export to .csv instead.")
        require_within(len(page.rows[0]), _XLSX_COLUMNS, "columns", "Export to .csv instead.")
    book = Workbook(write_only=True)
    for page in pages:
        sheet = book.create_sheet(page.name)
        _lay_out(sheet, page)
        for y, row in enumerate(page.rows):
            sheet.append([_cell(sheet, value, is_heading=y == 0) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _lay_out(sheet: Any, page: Page) -> None:
    from openpyxl.formatting.rule import Rule
    from openpyxl.styles import PatternFill
    from openpyxl.styles.differential import DifferentialStyle
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "B2" if page.is_matrix else "A2"
    if page.is_matrix:
        sheet.sheet_format.defaultColWidth = 5
    for x, column in enumerate(() if page.is_matrix else zip(*page.rows[:200], strict=False), 1):
        widest = max(
            len(f"{value:.2f}" if isinstance(value, float) else str(value or "")) for value in column
        )
        sheet.column_dimensions[get_column_letter(x)].width = min(70, widest + 3)
    # As rules, the colours follow the GM's edits.
    area = f"B2:{get_column_letter(len(page.rows[0]))}{len(page.rows)}"
    for text, colour in page.colours.items():
        quoted = '"' + xml_safe(text).replace('"', '""') + '"'
        style = DifferentialStyle(fill=PatternFill(bgColor=f"FF{colour[1:]}"))
        sheet.conditional_formatting.add(area, Rule("cellIs", operator="equal", formula=[quoted], dxf=style))


def _cell(sheet: Any, value: Cell, is_heading: bool) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    value = xml_safe(value) if isinstance(value, str) else value
    if not (is_heading or isinstance(value, float) or (isinstance(value, str) and not value[:1].isalpha())):
        return value
    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        cell.data_type, cell.number_format = "s", "@"
    elif isinstance(value, float):
        cell.number_format = "0.0##"
    if is_heading:
        cell.font = Font(bold=True)
    return cell
