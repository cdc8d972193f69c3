"""`spellgcn serve` in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx


@contextmanager
def command(*options):
    """Yield a client and the process."""
    arguments = [sys.executable, "-m", "spellgcn", "serve", "--port", "0", "--no-config", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            url = next(found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client, process
        finally:
            process.kill()
