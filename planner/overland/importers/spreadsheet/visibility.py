"""The sheets, rows and columns that a workbook hides."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile

from defusedxml import ElementTree

_TRUE = ("1", "true")


@dataclass
class Hidden:
    """Rows and columns count from 0, as in the workbook."""

    whole: bool = False
    rows: list[range] = field(default_factory=list)
    columns: list[range] = field(default_factory=list)


def hidden_parts(archive: ZipFile) -> dict[str, Hidden]:
    """By the sheets' names."""
    found: dict[str, Hidden] = defaultdict(Hidden)
    if "content.xml" in archive.namelist():
        _read_ods(archive, found)
    elif {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= {*archive.namelist()}:
        _read_xlsx(archive, found)
    return found


def _elements(archive: ZipFile, member: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each tag with its attributes, without their namespaces."""
    for event, element in ElementTree.iterparse(archive.open(member), ("start", "end")):
        if event == "end":
            element.clear()
        else:
            attributes = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
            yield element.tag.rpartition("}")[2], attributes


def _read_xlsx(archive: ZipFile, found: dict[str, Hidden]) -> None:
    members = {
        keys["Id"]: posixpath.join("/xl", keys["Target"]).lstrip("/")
        for tag, keys in _elements(archive, "xl/_rels/workbook.xml.rels")
        if tag == "Relationship"
    }
    for sheet in [keys for tag, keys in _elements(archive, "xl/workbook.xml") if tag == "sheet"]:
        hidden, member, row = found[sheet["name"]], members[sheet["id"]], 0
        hidden.whole = sheet.get("state", "visible") != "visible"
        content = archive.read(member)
        if not any(f"hidden={quote}{word}".encode() in content for quote in "\"'" for word in _TRUE):
            continue
        for tag, keys in _elements(archive, member):
            row = int(keys.get("r", row + 1)) if tag == "row" else row
            if tag == "row" and keys.get("hidden") in _TRUE:
                hidden.rows.append(range(row - 1, row))
            elif tag == "col" and keys.get("hidden") in _TRUE:
                hidden.columns.append(range(int(keys["min"]) - 1, int(keys["max"])))


def _read_ods(archive: ZipFile, found: dict[str, Hidden]) -> None:
    content = archive.read("content.xml")
    if b":visibility=" not in content and b':display="false"' not in content:
        return
    unseen, style, hidden, reached = set(), "", Hidden(), {"rows": 0, "columns": 0}
    for tag, keys in _elements(archive, "content.xml"):
        if tag == "style":
            style = keys.get("name", "")
        elif tag == "table-properties" and keys.get("display") == "false":
            unseen.add(style)
        elif tag == "table":
            hidden, reached = found[keys.get("name", "")], {"rows": 0, "columns": 0}
            hidden.whole = keys.get("style-name") in unseen
        elif tag in ("table-row", "table-column"):
            axis = f"{tag.removeprefix('table-')}s"
            span = range(reached[axis], reached[axis] + int(keys.get(f"number-{axis}-repeated", 1)))
            reached[axis] = span.stop
            if keys.get("visibility", "visible") != "visible":
                (hidden.rows if axis == "rows" else hidden.columns).append(span)
