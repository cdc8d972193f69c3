"""Score the corrector on a sample of sentence pairs: alone, with recorded replies of large models, and with weak ones.

A folder of replies holds `001.request.txt`, `001.reply.txt` and so on. An empty folder is given the product's requests,
and --llm answers those that have no reply. Replies reach the product through a server on loopback.
"""

import argparse
import json
import logging
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from eval.weak_readers import weak_readers
from spellgcn import Corrector, Result, SecondReader
from spellgcn.cli.running import run_command
from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.reading import read_pairs
from spellgcn.correction.result import apply_edits
from spellgcn.llm import prompt
from spellgcn.llm.client import ChatClient
from spellgcn.llm.passages import passages_of
from spellgcn.llm.reader import BATCH_SIZES, batches
from spellgcn.scoring.metrics import score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.results import ResultStore

MOST_HARM = 0.5
"""The points of F1 that a second reader may cost."""

Answers = Callable[[str], str | None]
"""A model's answer for a passage."""


def recorded(folder: Path, texts: Sequence[str], client: ChatClient | None) -> Answers:
    if not any(folder.glob("*.request.txt")):
        folder.mkdir(parents=True, exist_ok=True)
        passages = list(dict.fromkeys(one.text for text in texts for one in passages_of(text)))
        for number, batch in enumerate(batches(passages, BATCH_SIZES[0]), 1):
            (folder / f"{number:03}.request.txt").write_text(prompt.request_for(batch) + "\n", encoding="utf-8")
    answers: dict[str, str] = {}
    for path in sorted(folder.glob("*.request.txt")):
        request = path.read_text(encoding="utf-8").removesuffix("\n")
        reply = path.with_name(path.name.replace("request", "reply"))
        if client and not reply.exists():
            text, is_cut_off = client.ask(prompt.INSTRUCTIONS, request)
            reply.write_text(text if is_cut_off else text + "\n", encoding="utf-8")
        if reply.exists():  # A reply that was cut off has no line end.
            answers |= prompt.answers_in(reply.read_text(encoding="utf-8"), _passages_in(request), is_cut_off=True)
    return answers.get


@contextmanager
def replaying(answers: Answers) -> Iterator[SecondReader]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
            lines = (f"{number} {answers(one) or ''}" for number, one in enumerate(_passages_in(request), 1))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": "\n".join(lines)}}]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield SecondReader(f"http://127.0.0.1:{server.server_port}/v1", "replay", jobs=1, cache=False)
        server.shutdown()


def _passages_in(request: str) -> list[str]:
    return [line.partition("\t")[2] for line in request.split("\n")]


def _all_accepted(result: Result) -> str:
    return apply_edits(result.source, (edit.offered() if edit.needs_review else edit for edit in result.edits))


def report(name: str, pairs: Sequence[Pair], results: Sequence[Result], n_unread: int = 0) -> float:
    """Print a row of the table, and give its F1."""
    applied = score(Outcome.of(pair, one.target) for pair, one in zip(pairs, results, strict=True))
    accepted = score(Outcome.of(pair, _all_accepted(one)) for pair, one in zip(pairs, results, strict=True))
    n_reviews = sum(edit.needs_review for one in results for edit in one.edits)
    cells = [f"{100 * applied.f1:.1f}", "{} of {}".format(*applied.headline.recall)]
    cells += ["{} of {}".format(*applied.false_positive_rate), str(n_reviews), f"{100 * accepted.f1:.1f}"]
    print(f"| {name} | {' | '.join(cells)} | {accepted.headline.recall.hits} | {n_unread} |", flush=True)
    return 100 * applied.f1


def run(arguments: argparse.Namespace) -> int:
    logging.getLogger("spellgcn.llm").setLevel(logging.ERROR)
    every = list(read_pairs(arguments.pairs).pairs)
    random.Random(0).shuffle(every)
    pairs = every[arguments.skip :][: arguments.count]
    texts = [pair.source for pair in pairs]
    client = ChatClient(arguments.llm, arguments.llm_model, 600) if arguments.llm else None
    readers: dict[str, Answers] = {folder.name: recorded(folder, texts, client) for folder in arguments.replies}
    readers |= weak_readers([pair.source for pair in every])

    corrector = Corrector.load(arguments.model).with_cache(ResultStore())
    print("| Second reader | F1 | Mended | Correct, but changed | To review | F1, all accepted | Mended | Unread |")
    print("|---" * 8 + "|")
    alone, scores = report("none", pairs, corrector.correct_batch(texts)), []
    for name, answers in readers.items():
        with replaying(answers) as reader:
            scores.append(report(name, pairs, corrector.with_llm(reader).correct_batch(texts), reader.n_unread))
    print(f"\nThe worst reader changes the F1 by {min(scores) - alone:+.1f}. The limit is -{MOST_HARM}.")
    return int(alone - min(scores) > MOST_HARM)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, metavar="PAIRS", help="such as validation/c2ec.tsv")
    parser.add_argument("--replies", type=Path, nargs="+", default=[], metavar="DIR", help="one for each model")
    parser.add_argument("--count", type=int, default=500, help="of sentences, after a fixed shuffle")
    parser.add_argument("--skip", type=int, default=0, help="as many sentences first, to choose settings on others")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder (default: the shipped model)")
    parser.add_argument("--llm", metavar="URL", help="record the missing replies from this server")
    parser.add_argument("--llm-model", metavar="NAME")
    return run_command(lambda: run(parser.parse_args()))


if __name__ == "__main__":
    sys.exit(main())
