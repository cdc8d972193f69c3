"""Run a whole process, and measure it."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from spellgcn.engine.cache import engine_file
from spellgcn.storage.folder import ModelFolder

SPELLGCN = [sys.executable, "-m", "spellgcn"]


class Measured(NamedTuple):
    seconds: float
    peak_megabytes: float
    output: bytes
    cpu: float
    """Seconds, over all cores."""


@contextmanager
def empty_cache(*, has_engine: bool = True) -> Iterator[Path]:
    """Processes that start inside find no cached results."""
    engine = engine_file(ModelFolder.open(None))
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ, SPELLGCN_CACHE=name):
        for path in engine.parent.glob(f"{engine.stem}.*") if has_engine else ():
            shutil.copy(path, name)
        yield Path(name)


def measure(
    command: Sequence[str | Path], text: str = "", *, cwd: Path | None = None, passing: Sequence[int] = (0,)
) -> Measured:
    """Run `command` with `text` as its standard input. It must exit with a `passing` status."""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        source.write(text.encode())
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdin=source, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in passing:
            raise SystemExit(f"{command} failed:\n{errors.read().decode(errors='replace')}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Measured(seconds, megabytes, output.read(), usage.ru_utime + usage.ru_stime)
