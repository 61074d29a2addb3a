"""Telling what kind of file this is, by its content, and handing it to its reader."""

import re
from pathlib import Path, PureWindowsPath

from overland.importers import azgaar, text_mapper, worldographer
from overland.importers.draft import Draft
from overland.importers.models import Format
from overland.importers.opening import OTHER_ENCODING, inflate, json_of, text_of, unreadable, xml_of
from overland.importers.spreadsheet import reader as spreadsheet
from overland.importers.spreadsheet.sheets import is_regular, sheets_of_text
from overland.importers.spreadsheet.workbooks import sheets_of_workbook
from overland.importers.tiled import reader as tiled
from overland.importers.tiled.tmx import from_xml
from overland.limits import LIMITS
from overland.tomlfile import require_lines_within

KNOWN = (
    "Overland imports spreadsheets (CSV, TSV, xlsx, ods), pictures (JPG, PNG, WebP), Text Mapper text, "
    "Worldographer (.wxx), Tiled (.tmx, .tmj) and Azgaar's Full JSON."
)
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!a-zA-Z]|\xfe\xff\x00<|\xff\xfe<\x00")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.S)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password. Save it as a plain .xlsx.",
    rb"GIF8|II\*\0|MM\0\*|8BPS|....ftyp|BM....\0{4}": "a picture, but not a JPG, PNG or WebP. Convert it.",
    rb"%PDF": f"a PDF. {KNOWN}",
    rb"[\d.]+\|File can be loaded in azgaar": f"an Azgaar save, which lacks the cells. {azgaar.EXPORT}",
    rb"(\xef\xbb\xbf)?(\s*#[^\n]*\n)*\s*format\s*=\s*\d": "an Overland file already. Use it as it is.",
    rb"\xac\xed": "a Hexographer file. Open it in Worldographer, and save it as .wxx.",
}
_OTHER_TEXT = {
    r"^\[[^\]\n]{1,80}\]\s*\n([#;].*\n)*[\w.]{3,80} ?=": "a program's settings or a saved game",
    r"\A\s*((strict )?(di)?graph\b.{0,80}(\{|$)|flowchart )": "a Graphviz or Mermaid diagram",
}
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_NEVER_TEXT = (*_PICTURES, ".wxx", ".tmx", ".tmj", ".json", ".xlsx", ".ods")


def most_bytes(filename: str) -> int:
    """A picture may be larger than any other file."""
    return LIMITS.own_picture_bytes if filename.lower().endswith(_PICTURES) else LIMITS.file_bytes


def read(content: bytes, draft: Draft, folder: Path | None) -> Format:
    """Fill the draft from the file, and say what kind it was."""
    try:
        return _read(content, draft, folder)
    except KeyError as error:
        raise unreadable(f"{draft.label} is damaged: {error} is missing from it.") from None
    except RecursionError:
        raise unreadable(f"{draft.label} is damaged: its layers nest too deeply.") from None
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError) as error:
        # The formats are trees that any program may have written: any value may be of the wrong kind.
        cause = str(error).partition("\n")[0][:200]
        raise unreadable(f"{draft.label} is damaged: a value is not as its format says ({cause}).") from None


def _read(content: bytes, draft: Draft, folder: Path | None) -> Format:
    label = draft.label
    if content.startswith(b"\x1f\x8b"):
        content = inflate(content, label)
    if not content.strip():
        raise unreadable(f"{label} is empty.")
    for start, what in _NOT_READ.items():
        if re.match(start, content[:1_000], re.S):
            raise unreadable(f"{label} is {what}")
    if _PICTURE.match(content):
        # SciPy is slow to load, and only pictures need it.
        from overland.importers.picture import reader as picture

        picture.read(content, draft)
        return "picture"
    if content.startswith(b"PK\x03\x04"):
        spreadsheet.read(sheets_of_workbook(content, label), draft)
        return "spreadsheet"
    if _XML.match(content) and not text_mapper.recognises(content.decode("latin-1")):
        root = xml_of(content, label)
        if root.tag == "map" and "hexOrientation" in root.attrib:
            worldographer.read(root, draft)
            return "worldographer"
        if root.tag in ("map", "tileset"):
            tiled.read(from_xml(root), draft, folder)
            return "tiled"
        raise unreadable(f"{label} is XML, but not a map from Tiled or Worldographer. {KNOWN}")
    if _JSON.match(content):
        document = json_of(content, label)
        if "tilewidth" in document:
            tiled.read(document, draft, folder)
            return "tiled"
        if "info" in document and document.keys() & {"pack", "cells", "gridCells", "settings"}:
            azgaar.read(document, draft)
            return "azgaar"
        raise unreadable(f"{label} is JSON, but not a map from Tiled or Azgaar. {KNOWN}")
    return _read_text(content, draft)


def _read_text(content: bytes, draft: Draft) -> Format:
    label, suffix = draft.label, PureWindowsPath(draft.label).suffix.lower()
    if suffix in _NEVER_TEXT and not draft.options.format:
        raise unreadable(f"{label} is damaged: it does not begin as a {suffix} file does. {KNOWN}")
    if b"\0" in content and suffix not in (".csv", ".tsv", ".txt"):
        raise unreadable(f"{label} is not a kind of file that Overland knows. {KNOWN}")
    text = text_of(content, label, draft.options.encoding)
    require_lines_within(text, label)
    if "\0" in text:
        raise unreadable(
            f"{label} is not UTF-8 text. Save it as UTF-8, or try --encoding utf-16.", OTHER_ENCODING
        )
    is_text_mapper = suffix not in (".csv", ".tsv") and text_mapper.recognises(text)
    if draft.options.format == "text-mapper" or (is_text_mapper and not draft.options.format):
        text_mapper.read(text, draft)
        return "text-mapper"
    if suffix == ".txt" and not draft.options.format and text_mapper.is_library(text):
        raise unreadable(
            f"{label} has Text Mapper's drawings, but no cells. Import the map that includes it."
        )
    if not draft.options.format and suffix not in (".csv", ".tsv"):
        for pattern, what in _OTHER_TEXT.items():
            if re.search(pattern, text[:20_000], re.M):
                raise unreadable(f"{label} is {what}, not a kind of file that Overland knows. {KNOWN}")
    sheets = sheets_of_text(text, label)
    if all(len(row) < 2 for sheet in sheets for row in sheet.rows):
        raise unreadable(f"{label} has no columns, and no Text Mapper lines such as 0101 forest. {KNOWN}")
    largest = max(sheets, key=lambda sheet: sum(map(len, sheet.rows)))
    if not draft.options.format and suffix not in (".csv", ".tsv") and not is_regular(largest):
        raise unreadable(
            f"{label} is not a kind of file that Overland knows: its lines do not make a table. If it is "
            f"one, save it as .csv. {KNOWN}"
        )
    spreadsheet.read(sheets, draft)
    return "spreadsheet"
