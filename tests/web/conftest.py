import re
import subprocess
import sys
from typing import NamedTuple

import pytest


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@pytest.fixture(scope="session")
def start_server(tiny_model):
    """Run `spellgcn serve` on a free loopback port."""
    processes = []

    def start():
        options = [
            "--port",
            "0",
            "--no-config",
            "--model",
            tiny_model,
            "--replace",
            "帐号=账号",
            "--max-characters",
            "500",
        ]
        command = [sys.executable, "-m", "spellgcn", "serve", *options]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"))
        url = next(found[0] for line in processes[-1].stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        return Server(url, processes[-1])

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def url(start_server):
    return start_server().url
