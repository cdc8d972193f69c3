"""Measure the time and peak memory of `spellgcn check` on long documents, with and without a long word list."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from processes import measure

from spellgcn.corpora.reading import read_prose
from spellgcn.text.han import HAN

N_WORDS = 100_000


def check(folder: Path, text: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one whole process."""
    (folder / "document.md").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "spellgcn", "check", "document.md", "--no-cache"]
    return measure(command, cwd=folder, passing=(0, 1))[:2]


def long_text(prose: Path, least: int) -> str:
    text = "\n\n".join(read_prose(prose))
    if len(text) < least:
        raise SystemExit(f"{prose} has only {len(text):,} characters. Give a longer text, or smaller sizes.")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="plain text, at least as long as the largest size")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 20_000, 200_000])
    arguments = parser.parse_args()

    text = long_text(arguments.prose, max(arguments.sizes))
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
