"""What every test shares, mostly to save time."""

import gc
import pkgutil
from functools import cache
from importlib import import_module

import pytest
import typer.testing

from dice.fixing import fix_dice, fix_dice_in_child_processes

# Importing and planning make many objects and few cycles, and each full search for cycles visits them all.
gc.set_threshold(50_000, 20, 100)
# CliRunner would build every command again for each call, which takes longer than most of them do.
typer.testing._get_command = cache(typer.testing._get_command)
fix_dice("collection")
fix_dice_in_child_processes()


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    """A shared fixture must get the same dice whichever test is the first to need it."""
    fix_dice(f"{request.node.nodeid} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    fix_dice(item.nodeid)


@pytest.fixture(scope="session")
def same_examples():
    """Hypothesis draws on the constants of the modules imported so far, which depend on the tests before."""
    for package in map(import_module, ("overland", "overland_api", "overland_data")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


@pytest.fixture(scope="session", autouse=True)
def _never_the_user_s_own_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OVERLAND_HOME", str(tmp_path_factory.mktemp("home")))
        yield
    gc.freeze()  # pytest looks for cycles several times as it ends.
