"""A kernel is compiled again when something that it reaches has changed, and only then."""

import sys
from importlib import import_module, invalidate_caches

import pytest

SOURCES = {
    "far_records": """
from typing import NamedTuple
class Leg(NamedTuple):
    miles: int
    hours: int
TOLL = 100
""",
    "far_helpers": """
import far_records
from overland.search.jit import helper
FACTOR = 2
@helper
def scaled(miles): return miles * FACTOR + far_records.TOLL
@helper
def cost(leg): return scaled(leg.miles)
def describe(): return "a cost"
""",
    "far_kernel": """
from far_helpers import cost
from overland.search.jit import kernel
@kernel
def total(leg): return cost(leg)
""",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports the sources afresh, with one edit. It gives the kernel's answer, and whether that compiled."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))

    def edited(old="", new=""):
        for name, text in SOURCES.items():
            (tmp_path / f"{name}.py").write_text(text.replace(old, new))
        invalidate_caches()
        total, leg = import_module("far_kernel").total, import_module("far_records").Leg(miles=3, hours=5)
        answer = total(leg)
        for name in SOURCES:
            del sys.modules[name]
        return answer, bool(total.stats.cache_misses)

    assert edited() == (106, True)
    return edited


def test_a_change_in_what_a_kernel_reaches_compiles_it_again(run):
    assert run("miles * FACTOR", "miles + FACTOR") == (105, True)
    assert run("FACTOR = 2", "FACTOR = 3") == (109, True)
    assert run("TOLL = 100", "TOLL = 200") == (206, True)
    assert run("miles: int\n    hours: int", "hours: int\n    miles: int") == (106, True)


def test_other_edits_leave_it_compiled(run):
    assert run() == (106, False)
    assert run('"a cost"', '"the price"') == (106, False)
    assert run("@", "# A comment moves each line down.\n@") == (106, False)


def test_a_damaged_or_unwritable_cache_only_costs_time(run, tmp_path, monkeypatch):
    (file,) = (tmp_path / "kernels").iterdir()
    file.write_bytes(file.read_bytes()[:500])
    assert [run(), run()] == [(106, True), (106, False)]
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(file / "no folder"))
    assert run() == (106, True)


def test_a_kernel_that_arrives_during_the_notice_is_not_compiled_again(run, tmp_path, monkeypatch):
    (file,) = (tmp_path / "kernels").iterdir()
    aside = file.rename(tmp_path / "aside")
    monkeypatch.setattr("overland.search.kernel_cache._announce", lambda module: aside.rename(file))
    assert run() == (106, False)
