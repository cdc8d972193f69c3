"""The client's side of `spellgcn serve`."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection

from eval.speed.processes import SPELLGCN


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        found = (re.search("at http://([^/]+)/", line) for line in process.stderr or ())
        self._address = next(filter(None, found))[1]

    def send(self, text: str | list[str]) -> HTTPConnection:
        connection, body = HTTPConnection(self._address), {"text" if isinstance(text, str) else "texts": text}
        connection.request("POST", "/api/correct", json.dumps(body), {"Content-Type": "application/json"})
        return connection

    def seconds(self, text: str | list[str]) -> float:
        """From sending `text` to its whole answer."""
        start = time.perf_counter()
        with self.send(text).getresponse() as response:
            if response.status != 200:
                raise SystemExit(response.read().decode())
            response.read()
        return time.perf_counter() - start


@contextmanager
def serving() -> Iterator[Server]:
    command = [*SPELLGCN, "serve", "--port", "0", "--no-config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
