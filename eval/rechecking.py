"""Measure the check that follows one edit, by `spellgcn check` with its cache and by `spellgcn lsp`."""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from documents import long_text
from editor import Editor
from processes import Measured, measure

from spellgcn.engine.cache import engine_file
from spellgcn.storage.folder import ModelFolder
from spellgcn.storage.results import RESULTS_FILE
from spellgcn.text.han import HAN

COMMAND = [sys.executable, "-m", "spellgcn"]


def edited(text: str, rng: random.Random) -> str:
    """With one character typed twice."""
    at = rng.choice([found.start() for found in HAN.finditer(text)])
    return text[: at + 1] + text[at:]


def time_check(folder: Path, text: str) -> None:
    def check(content: str, *options: str) -> Measured:
        (folder / "document.md").write_text(content, encoding="utf-8")
        return measure([*COMMAND, "check", "document.md", "--format", "json", *options], cwd=folder, passing=(0, 1))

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
    editor, uri, rng = Editor([*COMMAND, "lsp"], folder), (folder / "document.md").as_uri(), random.Random(0)
    text += "\n\n今天天汽很好。"  # Its finding shows that the first check has ended.
    last = text.count("\n")
    editor.diagnostics(editor.open(uri, text), lambda found: found and found[-1]["range"]["end"]["line"] == last)
    delays = []
    for _ in range(n_edits):
        time.sleep(rng.uniform(0, 0.5))  # Some edits meet the server still at work on the last.
        text = edited(text, rng)
        started = time.perf_counter()
        editor.diagnostics(editor.change(uri, text))
        delays.append(1000 * (time.perf_counter() - started))
    editor.close()
    median, high = statistics.median(delays), statistics.quantiles(delays, n=20, method="inclusive")[-1]
    print(f"lsp, {len(text):,} characters, {n_edits} edits")
    print(f"  Milliseconds: median {median:.0f}, 95th percentile {high:.0f}, worst {max(delays):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="plain text, at least as long as the larger size")
    parser.add_argument("--check-size", type=int, default=200_000, help="0 leaves this part out")
    parser.add_argument("--editor-size", type=int, default=20_000, help="0 leaves this part out")
    parser.add_argument("--edits", type=int, default=40)
    arguments = parser.parse_args()

    text = long_text(arguments.prose, max(arguments.check_size, arguments.editor_size))
    engine = engine_file(ModelFolder.open(None))
    with tempfile.TemporaryDirectory() as name:  # A cache with the engine and no results.
        folder, os.environ["SPELLGCN_CACHE"] = Path(name), name
        (folder / engine.name).symlink_to(engine.resolve())
        if arguments.check_size:
            time_check(folder, text[: arguments.check_size])
        if arguments.editor_size:
            time_editor(folder, text[: arguments.editor_size], arguments.edits)


if __name__ == "__main__":
    main()
