"""A real `overland serve` on loopback, for the benchmarks and tests that need one."""

import multiprocessing
import os
import socket
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

_PATIENCE_SECONDS = 600  # A first start compiles the search.
_ROOT = Path(__file__).parents[1]


class Server:
    """It can be killed and started again, at the same address.

    Unless it is to be `fresh`, it is forked from a process that has done its imports and loaded its kernels,
    which takes seconds off each start but the first.
    """

    def __init__(self, home: Path, *arguments: str, fresh: bool = False) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.home, self.url = home, f"http://127.0.0.1:{port}"
        self._words = ["serve", "--port", str(port), *arguments]
        self._fresh = fresh or "forkserver" not in multiprocessing.get_all_start_methods()

    def start(self) -> None:
        """It returns once the server can plan."""
        multiprocessing.set_forkserver_preload(["benchmarks.preloaded"])
        context = (
            multiprocessing.get_context("spawn") if self._fresh else multiprocessing.get_context("forkserver")
        )
        self._child = context.Process(target=self.serve, args=(self.home, self._words))
        with chdir(_ROOT):  # The process to fork from looks for its modules where it starts.
            self._child.start()
        self.process = psutil.Process(self._child.pid)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with self.client() as client:
            while self._child.is_alive() and time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    if client.get("/v1/status").is_success:
                        return
                time.sleep(0.05)
        self.kill()
        raise RuntimeError("The server did not become ready.")

    @staticmethod
    def serve(home: Path, words: Sequence[str]) -> None:
        """This runs in the server's own process."""
        from overland_api.cli.app import main

        os.environ["OVERLAND_HOME"] = str(home)
        sys.argv = ["overland", *words]
        sys.stdin = None  # Or uvicorn would hand it to workers that cannot inherit it.
        with Path(os.devnull).open("w") as sys.stdout:
            main()

    def client(self, prefix: str = "") -> httpx.Client:
        # There is no TLS here, and loading the certificates would take longer than most calls.
        return httpx.Client(
            base_url=self.url + prefix,
            timeout=_PATIENCE_SECONDS,
            trust_env=False,
            verify=False,
            # By default both ends drop an idle connection after 5 s, and a call sent just then is lost.
            limits=httpx.Limits(keepalive_expiry=1),
        )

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
        self._child.join()


@contextmanager
def running_server(home: Path, *arguments: str, fresh: bool = False) -> Iterator[Server]:
    server = Server(home, *arguments, fresh=fresh)
    server.start()
    try:
        yield server
    finally:
        server.kill()
