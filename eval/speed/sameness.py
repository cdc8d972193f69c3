"""Count the results that change with the batch, the threads or the int8 engine."""

import argparse

from spellgcn import Corrector
from spellgcn.corpora.reading import read_pairs
from spellgcn.scoring.metrics import score
from spellgcn.scoring.outcome import Outcome


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sentences", type=int, default=1000, help="from CSCD-NS; default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    pairs = read_pairs(arguments.data / "test" / "cscd_ns.tsv").pairs[: arguments.sentences]
    texts, corrector = [pair.source for pair in pairs], Corrector.load()
    together = corrector.correct_batch(texts)
    print(f"Of {len(texts):,} results with {sum(len(one.edits) for one in together)} edits, these differ at all:")
    for name, results in {
        "alone": map(corrector.correct, texts),
        "in reverse order on one thread": reversed(Corrector.load(threads=1).correct_batch(reversed(texts))),
    }.items():
        print(f"  {name}: {sum(one != other for one, other in zip(together, results, strict=True))}", flush=True)
    for name, found in (("int8", together), ("float32", Corrector.load(engine="torch").correct_batch(texts))):
        print(f"{name}: {score(Outcome.of(pair, one.target) for pair, one in zip(pairs, found, strict=True))}")
