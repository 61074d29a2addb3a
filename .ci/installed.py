"""Uses an installed Overland as a newcomer would, on a terminal that knows only ASCII."""

import os
import pkgutil
import re
import socket
import subprocess
import sys
import time
import urllib.request
from importlib import import_module
from pathlib import Path

OVERLAND = Path(sys.executable).with_name("overland")
ASCII = {**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "LC_ALL": "C"}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def check_plan() -> None:
    command = [
        OVERLAND,
        "plan",
        "arizona",
        "Enclave Sentius",
        "Phoenix",
        "-i",
        "1",
        "--picture",
        "routes.png",
        "--force",
    ]
    first, second = (subprocess.run(command, env=ASCII, capture_output=True, text=True) for _ in range(2))
    assert "Interstate 10" in first.stdout, first.stderr
    assert "Compiling" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, ""), second.stderr


def check_the_other_dependencies() -> None:
    """Every module and every command's help, and then commands that use what planning does not."""
    from typer.main import get_command
    from typer.testing import CliRunner

    import overland
    from overland_api.cli.app import build_app

    for module in pkgutil.walk_packages(overland.__path__, "overland."):
        import_module(module.name)
    trip = ["three-roads", "Enclave Sentius", "Phoenix"]
    for words in (
        ["--version"],
        ["--help"],
        *([name, "--help"] for name in get_command(build_app()).commands),
        ["new", "new.toml", "--seed", "1"],
        ["export", "old-forest", "-o", "forest.xlsx"],
        ["import", "forest.xlsx", "-o", "forest.toml"],
        ["prep", *trip, "--seed", "1", "-o", "sheet.html"],
        ["journey", "start", *trip, "--seed", "1"],
        ["campaign", "export", "campaign.json"],
    ):
        result = CliRunner().invoke(build_app(), words, catch_exceptions=False)
        assert result.exit_code == 0, (words, result.output)


def check_page() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([OVERLAND, "serve", "--port", str(port)], env=ASCII, stdout=subprocess.DEVNULL)
    try:
        page = _fetch(port, "/")
        files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
        assert any(name.endswith(".js") for name in files), page
        assert all(_fetch(port, name) for name in files)
        assert "arizona" in _fetch(port, "/v1/maps")
    finally:
        server.terminate()
        server.wait()


def _fetch(port: int, path: str) -> str:
    deadline = time.monotonic() + 600  # This runs at a low priority, beside the tests.
    while True:
        try:
            return str(DIRECT.open(f"http://127.0.0.1:{port}{path}").read().decode())
        except urllib.error.URLError as error:
            if isinstance(error, urllib.error.HTTPError) or time.monotonic() > deadline:
                raise
            time.sleep(0.3)


check_plan()
check_the_other_dependencies()
check_page()
print(f"The installed Overland plans and serves on Python {sys.version.split()[0]}.")
