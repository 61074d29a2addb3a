"""A real `overland serve` on loopback, for the benchmarks and tests that need one."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

_PATIENCE_SECONDS = 600  # A first start compiles the search.


@dataclass
class Server:
    process: psutil.Popen
    url: str

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=_PATIENCE_SECONDS, trust_env=False)

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def megabytes(self) -> float:
        """Resident in all its processes together."""
        return sum(process.memory_info().rss for process in self.processes()) / 2**20

    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def kill(self) -> None:
        """As kill -9 does: nothing gets to tidy up."""
        with suppress(psutil.NoSuchProcess):
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


@contextmanager
def running_server(home: Path, *arguments: str) -> Iterator[Server]:
    """On a free port, and ready to plan."""
    command = [sys.executable, "-c", "from overland_api.cli.app import main; main()", "serve", "--port", "0"]
    environment = {**os.environ, "OVERLAND_HOME": str(home)}
    with psutil.Popen([*command, *arguments], env=environment, stdout=subprocess.PIPE, text=True) as process:
        server = Server(process, "")
        try:
            server.url = _address(process)
            _await_readiness(server)
            yield server
        finally:
            server.kill()


def _address(process: psutil.Popen) -> str:
    for line in process.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\d+", line):
            return found[0]
    raise RuntimeError("The server stopped before it named its address.")


def _await_readiness(server: Server) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with server.client() as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if client.get("/v1/status").is_success:
                    return
            time.sleep(0.1)
    raise RuntimeError("The server did not become ready.")
