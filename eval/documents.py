"""Measure the time and peak memory of `spellgcn check` on long documents, with and without a long word list."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from spellgcn.corpora.reading import read_prose
from spellgcn.text.han import HAN

N_WORDS = 100_000


def check(folder: Path, text: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one whole process."""
    (folder / "document.md").write_text(text, encoding="utf-8")
    started = time.perf_counter()
    command = [sys.executable, "-m", "spellgcn", "check", "document.md"]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit("spellgcn check failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="plain text, at least as long as the largest size")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 20_000, 200_000])
    arguments = parser.parse_args()

    text = "\n\n".join(read_prose(arguments.prose))
    if len(text) < max(arguments.sizes):
        raise SystemExit(
            f"{arguments.prose} has only {len(text):,} characters. Give a longer text, or smaller --sizes."
        )
    rng, characters = random.Random(0), HAN.findall(text)
    words = {"".join(rng.choices(characters, k=rng.randint(3, 8))) for _ in range(2 * N_WORDS)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check(folder, text[:10])  # Converts the model, if need be.
        print("| Characters | Protected words | Seconds | Peak MB |\n|---:|---:|---:|---:|")
        for n_words, sizes in ((0, arguments.sizes), (N_WORDS, arguments.sizes[:-1])):
            (folder / "spellgcn-words.txt").write_text("\n".join(rng.sample(sorted(words), n_words)), encoding="utf-8")
            for size in sizes:
                seconds, megabytes = check(folder, text[:size])
                print(f"| {size:,} | {n_words:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
