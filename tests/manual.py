"""Runs the manual's examples. `python tests/manual.py [PAGE ...]` writes their outputs again.

Each page runs from top to bottom in a folder of its own, which starts with the files of docs/examples.

- A `toml` or `csv` block whose first line is `# NAME` is saved under that name.
- In a `console` block, the lines under `$ overland ...` are what it prints, and a line of `...` stands for
  lines left out. A command with nothing under it only has to succeed, or to fail if it ends in `# refused`.
- A `text` block straight after a `python` block is what that prints.

To show a new output, put any word under the command and write the page again.
"""

import contextlib
import io
import os
import re
import shlex
import shutil
import sys
import tempfile
from difflib import SequenceMatcher
from pathlib import Path
from unittest.mock import patch

from typer.testing import CliRunner

from dice.fixing import fix_dice
from overland import OverlandError
from overland_api.cli.app import build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GAP = "..."
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
_COMMAND = re.compile(r"^(\$ overland (?!serve)((?:.*\\\n)*.*)\n)((?:(?!\$ ).*\n)*)", re.M)


def as_it_runs(page: str, folder: Path) -> str:
    """The page's text, with each output that it shows replaced by today's."""
    names = {}
    fix_dice("the manual")

    def command(found):
        return found[1] + excerpt(found[3], _run(found[2]).replace(f"{folder}{os.sep}", ""))

    def block(found):
        language, text, shown = found.groups()
        if language in ("toml", "csv") and (named := re.match(r"# (\S+\.\w+)\n", text)):
            Path(named[1]).write_text(text[named.end() :], encoding="utf-8")
        elif language == "console":
            text = _COMMAND.sub(command, text)
        elif language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(text, names)
            shown = shown and excerpt(shown, printed.getvalue())
        return f"```{language}\n{text}```\n" + ("" if shown is None else f"\n```text\n{shown}```\n")

    if (examples := ROOT / "docs" / "examples").exists():
        shutil.copytree(examples, folder, dirs_exist_ok=True)
    terminal = {"COLUMNS": "100", "FORCE_COLOR": "", "TTY_COMPATIBLE": "0"}
    with contextlib.chdir(folder), patch.dict(os.environ, terminal, OVERLAND_HOME=str(folder / "home")):
        return _BLOCK.sub(block, page)


def _run(line: str) -> str:
    arguments, _, file = line.replace("\\\n", "").partition(" > ")
    result = CliRunner().invoke(build_app(), shlex.split(arguments, comments=True))
    if not isinstance(result.exception, OverlandError | SystemExit | None):
        raise result.exception
    printed = result.output + getattr(result.exception, "detail", "")
    assert bool(result.exit_code) == line.endswith("# refused"), f"overland {line}\n{printed}"
    if file:
        Path(file).write_bytes(result.stdout_bytes)
    return "" if file else printed


def excerpt(shown: str, printed: str) -> str:
    """What was printed, with gaps where `shown` has them. Each part is found by its first and last lines."""
    if not shown.strip():
        return shown
    lines = [line.rstrip() for line in printed.strip("\n").splitlines()]
    parts = [part.splitlines() for part in re.split(rf"^{re.escape(GAP)}\n", shown, flags=re.M)]
    kept, done = [], 0
    for number, part in enumerate(parts):
        if not part or done == len(lines):
            continue
        start = _find(part, lines, done) if number else 0
        end = len(lines) if number == len(parts) - 1 else _end(part, lines, start)
        kept += [GAP] * (start > done) + lines[start:end]
        done = end
    return "".join(f"{line}\n" for line in kept + [GAP] * (done < len(lines)))


def _find(part, lines, first):
    def fit(at):
        return lines[at : at + len(part)] == part, _likeness(part[0], lines[at])

    return max(range(first, len(lines)), key=fit)


def _end(part, lines, start):
    def fit(at):
        return _likeness(part[-1], lines[at]) - abs(at + 1 - start - len(part)) / 100

    return max(range(start, len(lines)), key=fit) + 1


def _likeness(one, other):
    return SequenceMatcher(None, one, other).ratio()


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or PAGES):
        before = path.read_text(encoding="utf-8")
        with tempfile.TemporaryDirectory() as temporary:
            after = as_it_runs(before, Path(temporary).resolve())
        if after != before:
            path.write_text(after, encoding="utf-8", newline="\n")
            print(f"Wrote {path}. Read what changed, and the sentences around it.")
