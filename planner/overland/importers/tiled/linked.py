"""The files that a Tiled map leans on: tilesets, templates and the project's classes."""

from pathlib import Path, PureWindowsPath
from typing import Any

from overland.errors import OverlandError
from overland.importers.draft import Draft, Entry, tidy
from overland.importers.opening import json_of, xml_of
from overland.importers.tiled.tmx import from_xml
from overland.names import fold
from overland.tomlfile import read_bytes

_XML, _JSON = (".tsx", ".tx", ".xml"), (".tsj", ".tj", ".json", ".tiled-project")


def properties(thing: Entry) -> dict[str, Any]:
    found = thing.get("properties") or []
    pairs = found.items() if isinstance(found, dict) else ((each["name"], each["value"]) for each in found)
    return {fold(name): value for name, value in pairs}


def class_of(thing: Entry) -> str:
    return str(thing.get("class") or thing.get("type") or "")


class LinkedFiles:
    """With no folder, as for an upload, nothing is opened."""

    def __init__(self, draft: Draft, folder: Path | None) -> None:
        self.draft, self.folder = draft, folder
        self._opened: dict[str, Entry | None] = {}
        self._classes = {
            kind["name"]: properties({"properties": kind.get("members")})
            for project in self._projects()
            for kind in project.get("propertyTypes") or []
        }

    def _projects(self) -> list[Entry]:
        """A project is kept beside its maps, or one folder up."""
        for step in ("", "../") if self.folder else ():
            if self.folder and (found := sorted((self.folder / step).glob("*.tiled-project"))):
                return [self.open(step + found[0].name, "Projects") or {}]
        return []

    def inherited(self, kind: str, *things: Entry) -> dict[str, Any]:
        """The properties of a class, overridden by those of each thing in turn."""
        found = dict(self._classes.get(kind, {}))
        for thing in things:
            found |= properties(thing)
        return found

    def open(self, source: str, what: str) -> Entry | None:
        """None if it cannot be read, which is reported."""
        if source not in self._opened:
            self._opened[source] = self._read(source, what)
        return self._opened[source]

    def _read(self, source: str, what: str) -> Entry | None:
        path = PureWindowsPath(source)
        if path.name in self.draft.beside:
            return _parsed(self.draft.beside[path.name], path)
        if self.folder is None:
            self.draft.missing_files.append(tidy(path.name))
            advice = "upload them with the map, or embed tilesets and detach templates in Tiled"
            self.draft.note_one("left_out", f"{what} in other files; {advice}", source)
        elif path.anchor or ":" in source or path.suffix.lower() not in (*_XML, *_JSON):
            self.draft.note_one("left_out", f"{what} that are not files beside the map", source)
        else:
            try:
                content = read_bytes(self.folder.joinpath(*path.parts), "invalid_file")
            except OverlandError:
                self.draft.note_one("left_out", f"{what} that are missing", source)
                return None
            return _parsed(content, path)
        return None


def _parsed(content: bytes, path: PureWindowsPath) -> Entry:
    if path.suffix.lower() in _JSON:
        return dict(json_of(content, path.name))
    return from_xml(xml_of(content, path.name))
