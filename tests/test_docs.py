"""The manual's examples print what it shows, and its links lead somewhere."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from manual import PAGES, as_it_runs, excerpt

ROOT = Path(__file__).parents[1]
WITH_EXAMPLES = sorted(
    ".".join(file.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__")
    for folder in ("planner", "api", "data")
    for file in (ROOT / folder).rglob("*.py")
    if ">>> " in file.read_text(encoding="utf-8")
)
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@pages
def test_the_examples_print_what_is_shown(page, tmp_path):
    text = page.read_text(encoding="utf-8")
    assert as_it_runs(text, tmp_path) == text, f"To write it again: python tests/manual.py {page}"


@pytest.mark.parametrize(
    ("shown", "today"),
    [
        ("?", "Title|Days 2|Days 3|The end"),
        ("Title|...", "Title|..."),
        ("...|Days 3|...", "...|Days 3|..."),
        ("Title|Days 2|The end", "Title|Days 2|Days 3|The end"),
        ("Old title|...|The ending", "Title|...|The end"),
        ("...|Days 2|Gone|Days 3|...", "...|Days 2|Days 3|..."),
        ("Title|...|The end|...|Gone", "Title|...|The end"),
    ],
)
def test_an_excerpt_follows_the_output_and_keeps_its_gaps(shown, today):
    printed = "Title  \nDays 2\nDays 3\nThe end\n"
    assert excerpt(shown.replace("|", "\n") + "\n", printed) == today.replace("|", "\n") + "\n"


def test_a_stale_output_and_an_unmarked_refusal_are_noticed(tmp_path):
    page = "```python\nprint(2)\n```\n\n```text\n1\n```\n"
    page += "```console\n$ overland check nowhere  # refused\n?\n```\n"
    today = as_it_runs(page, tmp_path)
    assert "text\n2\n" in today and "?\n```" not in today and today.count("nowhere") > 1
    with pytest.raises(AssertionError, match="nowhere"):
        as_it_runs(page.replace("  # refused", ""), tmp_path)


@pages
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


@pytest.mark.parametrize("page", ["walk-through", "page", "seasons", "journeys"])
def test_the_buttons_in_bold_are_on_the_page(page):
    files = [file for file in (ROOT / "api").rglob("web/**/*") if file.suffix in (".js", ".html")]
    source = "".join(file.read_text(encoding="utf-8") for file in files).lower()
    labels = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"))
    missing = [label for label in labels if not label.endswith(".") and label.lower() not in source]
    assert labels and not missing


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_docstrings_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(import_module(module))
    assert (failed, tried > 0) == (0, True)
