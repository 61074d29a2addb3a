"""On a first start, a second process compiles the engine while this one compiles the search."""

import atexit
import logging
import os
import subprocess
import sys

_ENGINE = "overland.travel.engine"
_SCRIPT = "import gc; gc.disable(); from overland.routes.planner import warm_up_engine; warm_up_engine()"


class _CompileAside(logging.Handler):
    """Prints the library's notices, one of which comes just before each long kernel is compiled."""

    _process: "subprocess.Popen[bytes] | None" = None

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)
        kernel = getattr(record, "kernel", "")
        if kernel.startswith(_ENGINE):
            if self._process:
                self._process.wait()
        elif kernel and self._process is None and (os.cpu_count() or 1) > 1:
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SCRIPT], stdout=quiet, stderr=quiet
            )
            atexit.register(self._process.kill)


NOTICES = _CompileAside()
