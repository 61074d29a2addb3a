"""What every test shares, mostly to save time."""

import gc
import os
import secrets
from functools import cache

import pytest
import typer.testing

# Importing and planning make many objects and few cycles, and each full search for cycles visits them all.
gc.set_threshold(50_000, 20, 100)
# CliRunner would build every command again for each call, which takes longer than most of them do.
typer.testing._get_command = cache(typer.testing._get_command)
# A request with no seed gets this one, so that no test passes or fails by chance.
secrets.randbelow = lambda _: int(os.environ.get("OVERLAND_SEED", "1"))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _never_the_user_s_own_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OVERLAND_HOME", str(tmp_path_factory.mktemp("home")))
        yield
    gc.freeze()  # pytest looks for cycles several times as it ends.
