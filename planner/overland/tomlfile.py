"""Reading the TOML files that GMs write, and pointing at the line of a fault."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from overland.errors import Code, OverlandError
from overland.limits import LIMITS, require_within
from overland.models import MOST_FAULTS, AnyModel, Location, faults_of, key_of

Fault = tuple[Location, str]


def read_bytes(path: Path, code: Code) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LIMITS.file_bytes + 1)
    except (OSError, ValueError) as error:
        raise OverlandError(code, f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    require_within(len(content), LIMITS.file_bytes, f"bytes in {path.name}", "Use a smaller file.")
    return content


def decode(content: bytes, label: str, code: Code) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise OverlandError(
            code, f"{label}, line {line}: this is not UTF-8 text. Save it as UTF-8."
        ) from None


class TomlFile:
    """A parsed file that can say on which line a key stands."""

    def __init__(self, text: str, label: str, code: Code) -> None:
        require_within(len(text), LIMITS.file_bytes, f"characters in {label}", "Use a smaller file.")
        self.text, self.label, self.code = text.removeprefix("\ufeff"), label, code
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            cause = "its brackets nest too deeply" if isinstance(error, RecursionError) else error
            raise OverlandError(code, f"{label} is not valid TOML: {cause}.") from None
        self._check_nesting()

    def _check_nesting(self) -> None:
        level: list[Any] = [self.data]
        for _ in range(LIMITS.nesting):
            inside = (item.values() if isinstance(item, dict) else item for item in level)
            level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if level:
            raise OverlandError("too_large", f"{self.label} nests more than {LIMITS.nesting} levels deep.")

    def validate(self, model: type[AnyModel], data: object, at: Location = ()) -> AnyModel:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            faults = faults_of(error.errors(), data)
            raise self.refusal([((*at, *where), fault) for where, fault in faults]) from None

    def refusal(self, faults: list[Fault]) -> OverlandError:
        lines = []
        for at, fault in faults[:MOST_FAULTS]:
            line = self.line_of(at)
            place = f"{self.label}, line {line}" if line else self.label
            lines.append(f"{place}: {key_of(at)}: {fault}" if at else f"{place}: {fault}")
        if len(faults) > MOST_FAULTS:
            lines.append(f"And {len(faults) - MOST_FAULTS} more.")
        return OverlandError(self.code, "\n".join(lines))

    def line_of(self, at: Location) -> int | None:
        """The line of the key, or of the nearest table that holds it. tomllib keeps no positions."""
        table: Location = ()
        repeats: dict[Location, int] = {}
        best, depth = None, 0
        wanted = tuple(str(part).casefold() for part in at)
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(r"\s*(\[\[?)([^\[\]]+)\]\]?\s*(#.*)?$", line):
                here = table = _parts(header[2])
                if header[1] == "[[":
                    repeats[table] = repeats.get(table, -1) + 1
                    here = table = (*table, str(repeats[table]))
            elif "=" in line:
                here = table + _parts(line.split("=")[0])
            else:
                continue
            if len(here) > depth and wanted[: len(here)] == here:
                best, depth = number, len(here)
        return best


def _parts(key: str) -> Location:
    return tuple(part.strip("\"'").casefold() for part in re.findall(r"\"[^\"]*\"|'[^']*'|[\w-]+", key))
