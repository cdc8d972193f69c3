"""Run SpellGCN and pycorrector's MacBertCorrector in turn, on the same sentences and cores.

The peer gets google-bert/bert-base-chinese, which costs what its own model costs. It raises IndexError on some
sentences with ASCII characters, so all of those are left out.
"""

import argparse
import json
import random
import statistics
import sys
from pathlib import Path

from processes import measure

from spellgcn.cli.running import run_command
from spellgcn.corpora.reading import read_pairs

WORKER = Path(__file__).with_name("speed_worker.py")
SENTENCE = "今天天汽很好，我们一起去公园散步吧。"
PEER_CALL = f"from pycorrector import MacBertCorrector as M; M('google-bert/bert-base-chinese').correct('{SENTENCE}')"


def sentences(path: Path) -> list[str]:
    """The distinct sentences without ASCII characters, in a seeded order."""
    kept = sorted({pair.source for pair in read_pairs(path).pairs if not any(map(str.isascii, pair.source))})
    return random.Random(0).sample(kept, len(kept))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds test/cscd_ns.tsv and test/cctc.tsv")
    parser.add_argument("--peer-python", required=True, metavar="PATH", help="of an environment with pycorrector")
    parser.add_argument("--sentences", type=int, default=500, help="from each set")
    arguments = parser.parse_args()

    native, documents = (sentences(arguments.data / "test" / name) for name in ("cscd_ns.tsv", "cctc.tsv"))
    batches = {"CSCD-NS": native[: arguments.sentences], "CCTC": documents[: arguments.sentences]}
    job = json.dumps({"batches": batches, "singles": [text for text in native if 28 <= len(text) <= 32][:100]})
    workers = [sys.executable, str(WORKER), "spellgcn"], [arguments.peer_python, str(WORKER), "pycorrector"]
    ours, peers = (json.loads(measure(worker, job).output.splitlines()[-1]) for worker in workers)
    starts = [sys.executable, "-m", "spellgcn", "correct", SENTENCE], [arguments.peer_python, "-c", PEER_CALL]
    our_start, peer_start = (statistics.median(measure(start).seconds for _ in range(5)) for start in starts)
    peak = measure(workers[0], json.dumps({"batches": {"": native[:1000]}, "singles": []})).peak_megabytes

    print("| | SpellGCN | pycorrector | Ratio |\n|---|---:|---:|---:|")
    for name in batches:
        print(f"| {name}, characters/s | {ours[name]:,.0f} | {peers[name]:,.0f} | {ours[name] / peers[name]:.1f} |")
    for name, our, peer in (
        ("One sentence of about 30 characters, median ms", ours["latency"], peers["latency"]),
        ("A whole process for one sentence, median ms", 1000 * our_start, 1000 * peer_start),
    ):
        print(f"| {name} | {our:,.1f} | {peer:,.1f} | {peer / our:.1f} |")
    print(f"| Peak MB on 1,000 sentences | {peak:.0f} | | |")


if __name__ == "__main__":
    sys.exit(run_command(main))
