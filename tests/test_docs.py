"""The manual's examples run, page by page, in an empty folder; and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import overland
from overland.costs import world
from overland.routes import planner
from overland_api.cli.app import build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@pages
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / "home"))
    names = {}
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S):
        if language in ("toml", "csv") and (named := re.match(r"# (\S+\.\w+)\n", text)):
            Path(named[1]).write_text(text[named.end() :], encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "console":
            for line in re.findall(r"^\$ overland (?!serve)(.*)", text.replace("\\\n", ""), re.M):
                command, _, output = line.partition(" > ")
                result = CliRunner().invoke(build_app(), shlex.split(command, True), catch_exceptions=False)
                assert result.exit_code == 0, f"{line}\n{result.output}"
                if output:
                    Path(output).write_bytes(result.stdout_bytes)


@pages
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


@pytest.mark.parametrize("module", [overland, planner, world])
def test_the_docstrings_examples_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)
