"""Time one corrector on the job in standard input, and print JSON. `peer.py` runs this in each one's environment."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any


def load(system: str, *categories: str) -> Any:
    if system == "spellgcn":
        from spellgcn import Corrector

        return Corrector.load(select=categories or None)
    from pycorrector import MacBertCorrector

    return MacBertCorrector("google-bert/bert-base-chinese")


def seconds(function: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def main() -> None:
    job, corrector = json.load(sys.stdin), load(*sys.argv[1:])
    corrector.correct("今天天汽很好")
    figures = {
        name: sum(map(len, texts)) / seconds(corrector.correct_batch, texts) for name, texts in job["batches"].items()
    }
    if job["singles"]:
        figures["latency"] = 1000 * statistics.median(seconds(corrector.correct, text) for text in job["singles"])
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
