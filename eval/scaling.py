"""Check that edits don't depend on the batch or the threads, and that `spellgcn correct` streams in constant memory."""

import argparse
import sys
from pathlib import Path

from processes import measure

from spellgcn import Corrector
from spellgcn.cli.running import run_command
from spellgcn.corpora.reading import read_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, metavar="FILE", help="at least 1,000 pairs")
    texts = [pair.source for pair in read_pairs(parser.parse_args().pairs).pairs]

    print("| Lines | Characters | Seconds | Peak MB |\n|---:|---:|---:|---:|")
    for count in (len(texts) // 10, len(texts)):
        text = "\n".join(texts[:count])
        seconds, megabytes, *_ = measure([sys.executable, "-m", "spellgcn", "correct", "--no-config"], text)
        print(f"| {count:,} | {len(text):,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)

    sample, corrector = texts[:1000], Corrector.load()
    together = corrector.correct_batch(sample)
    print(
        f"\nOf {len(sample):,} results with {sum(len(result.edits) for result in together)} edits, these differ at all:"
    )
    for name, results in {
        "alone": map(corrector.correct, sample),
        "in reverse order on one thread": reversed(Corrector.load(threads=1).correct_batch(reversed(sample))),
    }.items():
        print(f"{name}: {sum(one != other for one, other in zip(together, results, strict=True))}")


if __name__ == "__main__":
    sys.exit(run_command(main))
