"""Time a short request to `spellgcn serve` alone, among four long ones, and after long ones were abandoned."""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from eval.speed.client import Server, serving
from eval.speed.texts import document

SHORT = "今天天汽很好"
N_LONG = 4


def measure(server: Server, texts: list[str]) -> None:
    server.seconds(SHORT)
    print(f"short, alone: {server.seconds(SHORT):.3f} s")
    print(f"long, alone: {(alone := server.seconds(texts[0])):.2f} s")

    waits: list[float] = []
    with ThreadPoolExecutor(N_LONG) as pool:
        running = [pool.submit(server.seconds, text) for text in texts]
        while not waits or not any(one.done() for one in running):
            time.sleep(alone / 10)
            waits.append(server.seconds(SHORT))
    print(f"long, {N_LONG} at once: {max(one.result() for one in running):.2f} s")
    for name, wait in (("median", statistics.median(waits)), ("slowest", max(waits))):
        print(f"short among them, {name} of {len(waits)}: {wait:.3f} s, {wait / alone:.1%} of a long one alone")

    abandoned = [server.send(text) for text in texts[:2]]
    time.sleep(alone / 10)
    for connection in abandoned:
        connection.close()
    print(f"short, after two abandoned long ones: {server.seconds(SHORT):.3f} s")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--characters", type=int, default=5000, help="in a long request; default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    size = arguments.characters
    prose = document(arguments.data, N_LONG * size)
    texts = [prose[n * size : (n + 1) * size] for n in range(N_LONG)]
    with serving() as server:
        measure(server, texts)
        waiting = [server.send(text) for text in texts]
        server.seconds(SHORT)
        start = time.perf_counter()
    print(f"from SIGTERM to exit, with {len(waiting)} long ones waiting: {time.perf_counter() - start:.1f} s")
