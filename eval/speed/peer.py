"""Run SpellGCN and pycorrector's MacBertCorrector in turn, on the same sentences and cores.

The peer gets google-bert/bert-base-chinese, which costs what its own model costs. It raises IndexError on some
sentences with ASCII characters, so all of those are left out.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path

from eval.speed.processes import SPELLGCN, measure
from eval.speed.texts import sentences

WORKER = Path(__file__).with_name("peer_worker.py")
SUBSTITUTIONS = "CSCD-NS, substitutions alone"
SENTENCE = "今天天汽很好，我们一起去公园散步吧。"
PEER_CALL = f"from pycorrector import MacBertCorrector as M; M('google-bert/bert-base-chinese').correct('{SENTENCE}')"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer-python", required=True, metavar="PATH", help="of an environment with pycorrector")
    parser.add_argument("--sentences", type=int, default=200, help="from each set; default: %(default)s")


def run(arguments: argparse.Namespace) -> None:
    native, documents = (sentences(arguments.data, name) for name in ("cscd_ns", "cctc"))
    batches = {"CSCD-NS": native[: arguments.sentences], "CCTC": documents[: arguments.sentences]}
    job = {"batches": batches, "singles": [text for text in native if 28 <= len(text) <= 32][:100]}
    own = [sys.executable, str(WORKER), "spellgcn"]
    ours, peers = (_work(worker, job) for worker in (own, [arguments.peer_python, str(WORKER), "pycorrector"]))
    ours |= _work([*own, "spelling", "particle"], {"batches": {SUBSTITUTIONS: batches["CSCD-NS"]}, "singles": []})
    peers[SUBSTITUTIONS] = peers["CSCD-NS"]
    starts = [*SPELLGCN, "correct", SENTENCE], [arguments.peer_python, "-c", PEER_CALL]
    our_start, peer_start = (statistics.median(measure(start).seconds for _ in range(5)) for start in starts)
    peak = measure(own, json.dumps({"batches": {"": native[:1000]}, "singles": []})).peak_megabytes

    print("| | SpellGCN | pycorrector | Ratio |\n|---|---:|---:|---:|")
    for name in (*batches, SUBSTITUTIONS):
        print(f"| {name}, characters/s | {ours[name]:,.0f} | {peers[name]:,.0f} | {ours[name] / peers[name]:.1f} |")
    for name, our, peer in (
        ("One sentence of about 30 characters, median ms", ours["latency"], peers["latency"]),
        ("A whole process for one sentence, median ms", 1000 * our_start, 1000 * peer_start),
    ):
        print(f"| {name} | {our:,.1f} | {peer:,.1f} | {peer / our:.1f} |")
    print(f"| Peak MB on 1,000 sentences | {peak:.0f} | | |")


def _work(worker: list[str], job: object) -> dict[str, float]:
    return json.loads(measure(worker, json.dumps(job)).output.splitlines()[-1])
