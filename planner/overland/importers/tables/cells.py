"""A workbook, delimited text, Markdown or a numbered list, as rows of cells."""

import re
from dataclasses import replace

from overland.errors import OverlandError
from overland.importers.opening import OTHER_ENCODING, UNPRINTABLE, text_of, unreadable
from overland.importers.spreadsheet.sheets import Sheet, sheets_of_text, trimmed
from overland.importers.spreadsheet.workbooks import sheets_of_workbook
from overland.importers.tables.rolls import DASH, DICE_NAMED, OR_LESS, OR_MORE, first_number, ranges_of
from overland.limits import LIMITS, require_within

KNOWN = "Give a spreadsheet, CSV, a Markdown table or a numbered list, with a roll such as 2-4 on each row."
_MOST_CELLS, _LONGEST_LINE = 100_000, 20_000
_BULLET = r"[-*+\u2022\u25e6\u25aa] +"
_NUMBER = r"\d{1,4}+%?(?!d[\d%])"
_RANGE = rf"{_NUMBER}(?:(?: ?{DASH}{{1,2}} ?| to ){_NUMBER})?+"
_NUMBERED = re.compile(
    rf"(?:{_BULLET})?(?P<roll>[(\[]?{_RANGE}(?:(?: or |, |/){_RANGE})*+(?: ?(?:{OR_MORE}|{OR_LESS}))?)"
    rf"(?:[.):\]]*+(?:\s+(?:(?:{DASH}|[:=]) +)?|$)|[.):\]]+(?=\D))(?P<rest>.*)",
    re.I,
)
_COLUMN_GAP = re.compile(r" *+\t *|(?<![.!?,;: ]) {2,}")
_MARKUP = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r"\[\[(?:/r(?:oll)? )?(\d{0,2}d\d[\d d+*-]{0,30})\]\]|`dice: ?([^`]{1,200})`", r"\1\2"),
        (r"\[\[[^\[\]|]{1,200}\|([^\[\]]{1,200})\]\]|@\w{1,20}\[[^\]]{1,200}\]\{([^}]{1,200})\}", r"\1\2"),
        (r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)", r"\1"),
        (r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*`|]{1,300}?)(?<=\S)\1(?![\w*])", r"\2"),
        (r"</?(?:b|i|u|em|strong)>", ""),
        (r"<br ?/?>|&nbsp;|[\u00a0\u2009\u202f]", " "),
    )
]


def sheets_in(content: bytes, label: str, encoding: str) -> list[Sheet]:
    require_within(len(content), LIMITS.file_bytes, f"bytes in {label}", "Keep only the tables.")
    if not content.strip():
        raise unreadable(f"{label} is empty. {KNOWN}")
    if content.startswith(b"PK\x03\x04"):
        sheets = sheets_of_workbook(content, label)
    elif content.startswith((b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")):
        raise unreadable(f"{label} is not text, xlsx or ods. Copy the table out of it, and paste that.")
    else:
        require_within(len(content), LIMITS.body_bytes, f"bytes in {label}", "Keep only the tables.")
        if "\0" in (text := text_of(content, label, encoding)):
            advice = "Save it as UTF-8, or try --encoding utf-16."
            raise unreadable(f"{label} is not UTF-8 text. {advice}", OTHER_ENCODING)
        sheets = _best_reading(re.sub(r"\r\n?", "\n", text), label)
    return sheets


def cleaned(sheet: Sheet) -> Sheet:
    """Without Markdown's emphasis and links, and with each cell on one line."""
    count = sum(map(len, sheet.rows))
    require_within(count, _MOST_CELLS, f"cells in {sheet.label}", "Keep only the tables.")
    longest = max((len(text) for row in sheet.rows for text in row), default=0)
    require_within(longest, _LONGEST_LINE // 4, f"characters in one cell of {sheet.label}", "Shorten it.")
    return replace(
        sheet, rows=[trimmed(" ".join(_plain(text).split()) for text in row) for row in sheet.rows]
    )


def _plain(text: str) -> str:
    for pattern, plain in _MARKUP if re.search(r"[\[`*_<&\u00a0\u2009\u202f]", text) else ():
        text = pattern.sub(plain, text)
    return UNPRINTABLE.sub(" ", text)


def _best_reading(text: str, label: str) -> list[Sheet]:
    """Entries hold commas, and lists have no separator, so the reading that finds most rolls is taken."""
    text = re.sub(r"(?m)^```\w*$", "", text)
    lines = text.split("\n")
    require_within(len(lines), _MOST_CELLS, f"lines in {label}", "Keep only the tables.")
    require_within(max(map(len, lines)), _LONGEST_LINE, f"characters in one line of {label}", KNOWN)
    if re.match(r'"?sep=."?\n', text):
        return sheets_of_text(text, label)
    readings, faults = [], []
    for separator in ("\t", None, ";", ","):
        if separator is None:
            readings.append([Sheet("", label, _list_rows(lines))])
        elif separator in text:
            try:
                sheets = sheets_of_text(f"sep={separator}\n{text}", label)
            except OverlandError as error:
                faults.append(error)
            else:
                readings.append([replace(sheet, first_row=sheet.first_row - 1) for sheet in sheets])
    best = max(readings, key=_rolled_rows)
    if faults and _rolled_rows(best) < 2:
        raise faults[0]
    return best


def _rolled_rows(sheets: list[Sheet]) -> int:
    rows = (list(filter(None, row)) for sheet in sheets for row in sheet.rows)
    return sum(len(row) > 1 and any(map(ranges_of, row)) for row in rows)


def _list_rows(lines: list[str]) -> list[list[str]]:
    """Markdown tables and lists, which one note may mix. There is a row for each line."""
    lines = [_plain(line.replace("\\|", "|") if "[[" in line else line.replace("\\|", "/")) for line in lines]
    # Where "3 - Wolves" is the style, "4 - 6 bandits" is no range.
    if any(re.match(rf"[-*\s]*\d+ +{DASH} +[^\d\s]", line) for line in lines):
        lines = [re.sub(rf"^([-*\s]*\d+) +{DASH} +(?!\d+ +{DASH} )", r"\1: ", line) for line in lines]
    rows = [_cells(line.strip().removeprefix("> ")) for line in lines]
    if not any(len(row) > 1 and any(map(ranges_of, row)) for row in rows):
        return _bullets_numbered(lines)
    last = None
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if not row or "|" in line:
            last = None
        elif ranges_of(row[0]):
            last = row
        elif last and (bullet := re.match(rf"\s*{_BULLET}", line)):
            rows[at] = ["", line[bullet.end() :].strip()]
        elif last and _carries_on(line, last, rows[at + 1 : at + 2]):
            last[1:] = [*last[1:-1], " ".join([*last[1:][-1:], *row])]
            rows[at] = []
        else:
            last = None
    return rows


def _cells(line: str) -> list[str]:
    if "|" in line:
        cells = trimmed(line.removeprefix("|").split("|"))
        is_rule = "--" in line or ":-" in line or "-:" in line
        return [] if is_rule and all(re.fullmatch(r"[-:+ ]*", text) for text in cells) else cells
    if re.fullmatch(r"[-=_*~ `]*", line):
        return []
    if found := _NUMBERED.fullmatch(line):
        return trimmed([found["roll"], *_COLUMN_GAP.split(found["rest"])])
    cells = _COLUMN_GAP.split(line)
    # A heading such as "d6 Encounter" has only a space after its dice.
    if (dice := DICE_NAMED.match(cells[0])) and len(cells) > 1 and cells[0][dice.end() :].strip():
        cells[:1] = [dice[0], cells[0][dice.end() :]]
    return trimmed(cells)


def _carries_on(line: str, last: list[str], following: list[list[str]]) -> bool:
    """Whether a line with no roll is the rest of the one above, and not the next table's title."""
    if following and following[0] and ranges_of(following[0][0]):
        return first_number(following[0][0]) > first_number(last[0]) and not re.match(r"#|\d*d\d", line)
    return not DICE_NAMED.match(line.strip()) and (line[0].isspace() or line[0].islower() or len(last) == 1)


def _bullets_numbered(lines: list[str]) -> list[list[str]]:
    rows, count = [], 0
    for line in map(str.strip, lines):
        bullet = re.match(_BULLET, line)
        count = count + 1 if bullet else 0 if line else count
        rows.append([str(count), line[bullet.end() :]] if bullet else trimmed([line]))
    return rows
