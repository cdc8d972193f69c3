"""Measure the check that follows one edit, by `spellgcn check` with its cache and by `spellgcn lsp`."""

import argparse
import random
import statistics
import time
from pathlib import Path

from eval.speed.editor import Editor
from eval.speed.processes import SPELLGCN, Measured, empty_cache, measure
from eval.speed.texts import document
from spellgcn.storage.results import RESULTS_FILE
from spellgcn.text.han import HAN


def edited(text: str, rng: random.Random) -> str:
    """With one character typed twice."""
    at = rng.choice([found.start() for found in HAN.finditer(text)])
    return text[: at + 1] + text[at:]


def time_check(folder: Path, text: str) -> None:
    def check(content: str, *options: str) -> Measured:
        (folder / "document.md").write_text(content, encoding="utf-8")
        return measure([*SPELLGCN, "check", "document.md", "--format", "json", *options], cwd=folder, passing=(0, 1))

    after = edited(text, random.Random(0))
    first, second, cold = check(text), check(after), check(after, "--no-cache")
    if second.output != cold.output:
        raise SystemExit("The findings differ from those of a run without the cache.")
    size = (folder / RESULTS_FILE).stat().st_size
    print(f"check, {len(text):,} characters, {len(cold.output.splitlines())} findings with or without the cache")
    for name, old, new in (("Seconds", first.seconds, second.seconds), ("CPU seconds", first.cpu, second.cpu)):
        print(f"  {name}: {old:.1f} at first, {new:.1f} after one edit ({new / old:.1%})")
    print(f"  The cache takes {size / 2**20:.1f} MB.", flush=True)


def time_editor(folder: Path, text: str, n_edits: int) -> None:
    """From sending an edit to its diagnostics, so the server's own wait for a pause is included."""
    editor, path, rng = Editor([*SPELLGCN, "lsp"], folder), folder / "document.md", random.Random(0)
    text = editor.check(path, text)
    delays = []
    for _ in range(n_edits):
        time.sleep(rng.uniform(0, 0.5))  # Some edits meet the server still at work on the last.
        text = edited(text, rng)
        started = time.perf_counter()
        editor.diagnostics(editor.change(path.as_uri(), text))
        delays.append(1000 * (time.perf_counter() - started))
    editor.close()
    median, high = statistics.median(delays), statistics.quantiles(delays, n=20, method="inclusive")[-1]
    print(f"lsp, {len(text):,} characters, {n_edits} edits")
    print(f"  Milliseconds: median {median:.0f}, 95th percentile {high:.0f}, worst {max(delays):.0f}")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check-size", type=int, default=200_000, help="0 leaves this part out")
    parser.add_argument("--editor-size", type=int, default=20_000, help="0 leaves this part out")
    parser.add_argument("--edits", type=int, default=40)


def run(arguments: argparse.Namespace) -> None:
    with empty_cache() as folder:
        if arguments.check_size:
            time_check(folder, document(arguments.data, arguments.check_size))
        if arguments.editor_size:
            time_editor(folder, document(arguments.data, arguments.editor_size), arguments.edits)
