"""Time each way in on the same sentences, and on ten times as many.

Each time is that of a whole process, from its start to its last result, with no cached results.
"""

import argparse
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from eval.second_reader import replaying
from eval.speed import files
from eval.speed.client import serving
from eval.speed.editor import Editor
from eval.speed.processes import SPELLGCN, empty_cache, measure
from eval.speed.texts import sentences

TYPO = "今天天汽很好。"
N_PROTECTED = 100_000
_API = "import sys; from spellgcn import Corrector; text = sys.stdin.buffer.read().decode(); Corrector.load().{}"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _python(call: str, folder: Path, lines: list[str]) -> Cost:
    return Cost(*measure([sys.executable, "-c", _API.format(call)], "\n".join(lines))[:2])


def _filter(folder: Path, lines: list[str]) -> Cost:
    return Cost(*measure([*SPELLGCN, "correct"], "\n".join(lines), cwd=folder)[:2])


def _column(folder: Path, lines: list[str]) -> Cost:
    (folder / "table.csv").write_text("id,text\n" + "".join(f"7,{line}\n" for line in lines), encoding="utf-8")
    return Cost(*measure([*SPELLGCN, "correct", "--column", "text", "table.csv"], cwd=folder)[:2])


def _check(folder: Path, *arguments: str | Path) -> Cost:
    """The status must say that there are findings, so that a file that goes unread can't pass for a quick one."""
    return Cost(*measure([*SPELLGCN, "check", *arguments], cwd=folder, passing=(1,))[:2])


def _check_format(suffix: str, folder: Path, lines: list[str], options: Sequence[str] = ()) -> Cost:
    return _check(folder, files.write(folder, suffix, lines), *options)


def _check_all_formats(folder: Path, lines: list[str]) -> Cost:
    return _check(folder, *files.write_all(folder, lines))


def _write(folder: Path, lines: list[str]) -> Cost:
    command: list[str | Path] = [*SPELLGCN, "check", "--write", files.write(folder, "md", lines)]
    return Cost(*measure(command, cwd=folder, passing=(0, 1))[:2])


def _check_with_second_reader(folder: Path, lines: list[str]) -> Cost:
    """It answers at once, so this times only our own work."""
    with replaying(lambda _: "OK") as reader:
        return _check_format("md", folder, lines, ["--llm", reader.address, "--llm-model", "replay"])


def _check_small_files(folder: Path, lines: list[str]) -> Cost:
    for number, text in enumerate(lines):
        (folder / f"{number}.md").write_text(text, encoding="utf-8")
    return _check(folder, folder)


def _check_with_list(folder: Path, lines: list[str]) -> Cost:
    rng, characters = random.Random(0), re.findall(r"\w", "".join(lines))
    words = ("".join(rng.choices(characters, k=rng.randint(3, 8))) for _ in range(N_PROTECTED))
    (folder / "spellgcn-words.txt").write_text("\n".join(words), encoding="utf-8")
    return _check_format("md", folder, lines)


def _check_repeated_typo(folder: Path, lines: list[str]) -> Cost:
    return _check_format("txt", folder, [TYPO] * (sum(map(len, lines)) // len(TYPO)))


def _serve(n_clients: int, n_sentences: int, folder: Path, lines: list[str]) -> Cost:
    texts = [lines[start : start + n_sentences] for start in range(0, len(lines), n_sentences)]
    started = time.perf_counter()
    with serving() as server, ThreadPoolExecutor(n_clients) as clients:
        list(clients.map(server.seconds, texts))
        return Cost(time.perf_counter() - started, _megabytes(server.process.pid))


def _edit(folder: Path, lines: list[str]) -> Cost:
    started, editor = time.perf_counter(), Editor([*SPELLGCN, "lsp"], folder)
    editor.check(folder / "document.md", "\n\n".join(lines))
    cost = Cost(time.perf_counter() - started, _megabytes(editor.process.pid))
    editor.close()
    return cost


def _megabytes(process: int) -> float:
    """What a server holds after its work."""
    return psutil.Process(process).memory_info().rss / 2**20


WAYS: dict[str, Callable[[Path, list[str]], Cost]] = {
    "`correct_batch`": partial(_python, "correct_batch(text.split('\\n'))"),
    "`correct`, one text": partial(_python, "correct(text)"),
    "Standard input": _filter,
    "`correct --column`": _column,
    "`correct`, with `format=`": partial(_python, "correct(text.replace('\\n', '\\n\\n'), format='markdown')"),
    "`check`, Markdown": partial(_check_format, "md"),
    "`check`, a file of each format": _check_all_formats,
    "`check --write`": _write,
    "`check --select publishing`": partial(_check_format, "md", options=["--select", "publishing"]),
    "`check --llm`, with instant replies": _check_with_second_reader,
    "`check`, one file for each sentence": _check_small_files,
    f"`check`, {N_PROTECTED:,} protected words": _check_with_list,
    "`check`, one typo on every line": _check_repeated_typo,
    "Server, 1 client, 200 sentences a request": partial(_serve, 1, 200),
    "Server, 1 client, 10 sentences a request": partial(_serve, 1, 10),
    "Server, 20 clients, 1 sentence a request": partial(_serve, 20, 1),
    "Language server": _edit,
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sentences", type=int, default=2000, help="in the large input; default: %(default)s")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows to time beside correct_batch")


def run(arguments: argparse.Namespace) -> None:
    large = sentences(arguments.data, "cscd_ns")[: arguments.sentences]
    inputs, rate = (large[: len(large) // 10], large), None
    print(*(f"{len(lines):,} sentences, {sum(map(len, lines)):,} characters" for lines in inputs), sep="; ")
    print("\n| | 1×, s | 10×, s | 1×, MB | 10×, MB | Speed at 10× |\n|---|---:|---:|---:|---:|---:|")
    for name, way in WAYS.items():
        if rate is None or re.search(arguments.only, name):
            few, many = (_in_new_folder(way, lines) for lines in inputs)
            rate = rate or many.seconds
            cells = f"{few.seconds:.1f} | {many.seconds:.1f} | {few.megabytes:.0f} | {many.megabytes:.0f}"
            print(f"| {name} | {cells} | {rate / many.seconds:.0%} |", flush=True)
    with empty_cache(has_engine=False):
        first = measure([*SPELLGCN, "correct", TYPO])
    print(f"\nThe first run, with the encoder at hand: {first.seconds:.1f} s, {first.peak_megabytes:.0f} MB")


def _in_new_folder(way: Callable[[Path, list[str]], Cost], lines: list[str]) -> Cost:
    with empty_cache(), tempfile.TemporaryDirectory() as folder:
        return way(Path(folder), lines)
