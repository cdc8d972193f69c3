"""Time labelled documents against another release, and score them with and without dropping tokens."""

import argparse
import json
import sys
import time
from math import inf
from unittest.mock import patch

from eval.speed.peer import WORKER
from eval.speed.processes import measure
from spellgcn import Corrector
from spellgcn.corpora.proofread import LabelledText, read_proofread
from spellgcn.correction.result import character_fixes
from spellgcn.engine import interface
from spellgcn.scoring.documents import score_documents


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--old-python", metavar="PATH", help="of an environment with the other release")
    parser.add_argument("--characters", type=int, default=6000, help="timed in each document; default: %(default)s")
    parser.add_argument(
        "--doubts",
        type=float,
        nargs="*",
        default=[interface.LEAST_DOUBT, -inf],
        help="the probe's limits to score whole documents at; -inf keeps every token",
    )


def run(arguments: argparse.Namespace) -> None:
    documents = read_proofread(arguments.data / "documents" / "validation.jsonl") or {}
    texts = [LabelledText.joined(paragraphs) for paragraphs in documents.values()]
    if arguments.old_python:
        job = json.dumps({"batches": {"rate": [text.source[: arguments.characters] for text in texts]}, "singles": []})
        runs = (measure([python, WORKER, "spellgcn"], job) for python in (arguments.old_python, sys.executable) * 2)
        rates = [json.loads(run.output)["rate"] for run in runs]
        print("Characters/s, the other release and this one in turn:", *(f"{rate:,.0f}" for rate in rates))
        print(f"Ratio: {sum(rates[1::2]) / sum(rates[::2]):.2f}", flush=True)
    corrector = Corrector.load()
    for doubt in arguments.doubts:
        with patch.object(interface, "LEAST_DOUBT", doubt):
            started = time.perf_counter()
            results = corrector.correct_batch(text.source for text in texts)
            rate = sum(len(text.source) for text in texts) / (time.perf_counter() - started)
        report = score_documents(zip(texts, (character_fixes(result.edits) for result in results), strict=True))
        print(f"Above a doubt of {doubt}: {rate:,.0f} characters/s, {report}", flush=True)
