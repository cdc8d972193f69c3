"""Time a short request to `spellgcn serve` alone, among four long ones, and after long ones were abandoned."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

from spellgcn.text.files import read_text

SHORT = "今天天汽很好"
N_LONG = 4


def send(address: str, text: str) -> HTTPConnection:
    connection = HTTPConnection(address)
    connection.request("POST", "/api/correct", json.dumps({"text": text}), {"Content-Type": "application/json"})
    return connection


def seconds(address: str, text: str) -> float:
    start = time.perf_counter()
    with send(address, text).getresponse() as response:
        if response.status != 200:
            sys.exit(response.read().decode())
        response.read()
    return time.perf_counter() - start


def measure(address: str, texts: list[str]) -> None:
    seconds(address, SHORT)
    print(f"short, alone: {seconds(address, SHORT):.3f} s")
    print(f"long, alone: {(alone := seconds(address, texts[0])):.2f} s")

    waits: list[float] = []
    with ThreadPoolExecutor(N_LONG) as pool:
        running = [pool.submit(seconds, address, text) for text in texts]
        while not waits or not any(one.done() for one in running):
            time.sleep(alone / 10)
            waits.append(seconds(address, SHORT))
    print(f"long, {N_LONG} at once: {max(one.result() for one in running):.2f} s")
    for name, wait in (("median", statistics.median(waits)), ("slowest", max(waits))):
        print(f"short among them, {name} of {len(waits)}: {wait:.3f} s, {wait / alone:.1%} of a long one alone")

    abandoned = [send(address, text) for text in texts[:2]]
    time.sleep(alone / 10)
    for connection in abandoned:
        connection.close()
    print(f"short, after two abandoned long ones: {seconds(address, SHORT):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="a text file to cut the long requests from")
    parser.add_argument("--characters", type=int, default=5000, help="in a long request; default: %(default)s")
    arguments = parser.parse_args()
    prose, size = read_text(arguments.prose), arguments.characters
    if len(prose) < N_LONG * size:
        parser.error(f"{arguments.prose} must have at least {N_LONG * size} characters.")

    command = [sys.executable, "-m", "spellgcn", "serve", "--port", "0", "--no-config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[1] for line in server.stderr or () if (found := re.search("at http://([^/]+)/", line)))
            texts = [prose[n * size : (n + 1) * size] for n in range(N_LONG)]
            measure(address, texts)
            waiting = [send(address, text) for text in texts]
            seconds(address, SHORT)
        finally:
            start = time.perf_counter()
            server.terminate()
    print(f"from SIGTERM to exit, with {len(waiting)} long ones waiting: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
