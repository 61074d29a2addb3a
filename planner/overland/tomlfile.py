"""Reading the TOML files that GMs write, and pointing at the line of a fault."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from overland.errors import Code, FieldFault, OverlandError
from overland.limits import LIMITS, require_within
from overland.models import MOST_FAULTS, AnyModel, Location, as_sentence, faults_of, key_of

Fault = tuple[Location, str]

# Each alternative matches even when it is never closed, so that a damaged file is scanned only once.
_QUOTED = (
    r"'''(?s:.*?)(?:'{3,5}|\Z)|'[^'\n]*+'?|#.*"
    r'|"""(?:[^"\\]++|\\(?s:.)?|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
)
_SLIPS = re.compile(
    rf"{_QUOTED}|[“„](?P<curly>[^“”\"\n]{{0,20000}})[“”\"]|(?P<space>[\u00a0\u202f\u3000])"
    r"|(?P<whole>=[ \t\u00a0]*+-?\d++),(?P<part>\d{1,2}|\d{4,}+)(?=[ \t]*+(?:[#,}\n]|\Z))"
)
_TITLE = re.compile(r"\A(?:[^=\[\n]*+\n)++(?=.*[=\[])")


def read_bytes(path: Path, code: Code, most: int = LIMITS.file_bytes) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise OverlandError(code, f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    require_within(len(content), most, f"bytes in {path.name}", "Use a smaller file.")
    return content


def decode(content: bytes, label: str, code: Code) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise OverlandError(
            code, f"{label}, line {line}: this is not UTF-8 text. Save it as UTF-8."
        ) from None


def require_lines_within(text: str, label: str) -> None:
    lines = max(text.count("\n"), text.count("\r"))
    require_within(lines, LIMITS.file_lines, f"lines in {label}", "Use a smaller file.")


def require_items_within(count: int, what: str, label: str) -> None:
    """Parsing costs time and memory for each item, so they are counted first."""
    require_within(count, LIMITS.file_items, f"{what} in {label}", "Use a smaller file.")


class TomlFile:
    """A parsed file that can say on which line a key stands."""

    def __init__(self, text: str, label: str, code: Code) -> None:
        require_within(len(text), LIMITS.file_bytes, f"characters in {label}", "Use a smaller file.")
        require_lines_within(text, label)
        self.text, self.label, self.code = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")), label, code
        try:
            self.data = self._parsed(self.text)
        except ValueError:
            try:
                self.data = self._parsed(_mended(self.text))
            except ValueError as error:
                raise OverlandError(code, f"{label} is not valid TOML: {error}.{self._hint(error)}") from None
        self._check_nesting()

    def _parsed(self, text: str) -> dict[str, Any]:
        require_items_within(text.count(","), "commas", self.label)
        bare = re.sub(_QUOTED, "s", text)
        # tomllib takes quadratic time and memory over a key such as a.a.a.a.
        if re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{LIMITS.nesting}}}", bare):
            raise self._too_deep()
        try:
            return tomllib.loads(text)
        except RecursionError:
            raise OverlandError(self.code, f"{self.label}: its brackets nest too deeply.") from None

    def _hint(self, error: ValueError) -> str:
        if not (at := re.search(r"at line (\d+)", str(error))):
            return ""
        line = self.text.split("\n")[int(at[1]) - 1]
        if re.search(r"=\s*-?\d{1,3},\d{3}\s*$", line[:200]):
            return " Write a number with a decimal point and no commas: 1250 or 1.25."
        if re.search(r"[=\[,]\s*0\d", line[:200]):
            return ' Put a tile number in quotes, as in at = "0804".'
        if "twice" in str(error) and re.fullmatch(r"\s*\[(places|links|routes|paths|zones)\]\s*", line):
            return f" Start each entry with double brackets: [{line.strip()}]."
        if re.fullmatch(r"[\w\s\"-]+=\s*[^\W\d][^\"']*", line[:200]):
            return ' Put text in quotes, as in name = "Vault".'
        return ""

    def _too_deep(self) -> OverlandError:
        return OverlandError("too_large", f"{self.label} nests more than {LIMITS.nesting} levels deep.")

    def _check_nesting(self) -> None:
        level: list[Any] = [self.data]
        for _ in range(LIMITS.nesting):
            inside = (item.values() if isinstance(item, dict) else item for item in level)
            level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if level:
            raise self._too_deep()

    def validate(self, model: type[AnyModel], data: object, at: Location = ()) -> AnyModel:
        """`data` as a model. Keys and keywords that are wrong only in their letter case are put right."""
        while True:
            try:
                return model.model_validate(data)
            except ValidationError as error:
                errors = error.errors()
            if not sum(_lower_case(data, error) for error in errors):
                raise self.refusal([((*at, *where), fault) for where, fault in faults_of(errors, data)])

    def refusal(self, faults: list[Fault]) -> OverlandError:
        lines = []
        for at, fault in faults[:MOST_FAULTS]:
            line = self.line_of(at)
            place = f"{self.label}, line {line}" if line else self.label
            lines.append(f"{place}: {key_of(at)}: {fault}" if at else f"{place}: {fault}")
        if len(faults) > MOST_FAULTS:
            lines.append(f"And {len(faults) - MOST_FAULTS} more.")
        # A fault quotes the file, whose control characters must not reach a terminal.
        detail = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", "\n".join(lines))
        fields = [FieldFault(at, as_sentence(fault)) for at, fault in faults[:MOST_FAULTS]]
        return OverlandError(self.code, detail, faults=fields)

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
            here = here[: len(wanted)]  # [a.b] is also where `a` first stands
            if len(here) > depth and wanted[: len(here)] == here:
                best, depth = number, len(here)
        return best


def _mended(text: str) -> str:
    """Without what people type and TOML forbids: a title, curly quotes, hard spaces and decimal commas."""

    def plain(slip: re.Match[str]) -> str:
        if slip["curly"] is not None:
            return f'"{slip["curly"]}"'
        if slip["whole"]:
            return f"={slip['whole'][1:].strip()}.{slip['part']}"
        return " " if slip["space"] else slip[0]

    return _SLIPS.sub(plain, _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text))


def _lower_case(data: Any, error: Mapping[str, Any]) -> bool:
    """Put the key or keyword of an error in lower case, and say whether that changed anything."""
    holder: Any = None
    key: Any = None
    for part in error["loc"]:
        if isinstance(data, dict | list) and part in (data if isinstance(data, dict) else range(len(data))):
            holder, key, data = data, part, data[part]
    if error["type"] == "extra_forbidden" and key == error["loc"][-1] and key.strip().lower() not in holder:
        holder[key.strip().lower()] = holder.pop(key)
        return True
    if error["type"] == "literal_error" and isinstance(data, str) and data != data.strip().lower():
        holder[key] = data.strip().lower()
        return True
    return False


def _parts(key: str) -> Location:
    return tuple(part.strip("\"'").casefold() for part in re.findall(r"\"[^\"]*\"|'[^']*'|[\w-]+", key))
