"""Write accepted findings, or print them as a diff, and keep the links to mended headings working."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from spellgcn.cli.check.inputs import InputFile
from spellgcn.cli.check.tally import Tally
from spellgcn.correction.result import apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_plural, user_language
from spellgcn.proofreading.anchors import Renames
from spellgcn.proofreading.checker import OpenFile, open_file
from spellgcn.proofreading.findings import Choice, collect_changes
from spellgcn.proofreading.formats.base import Revision, TextContent
from spellgcn.proofreading.reports.diff import unified_diff
from spellgcn.proofreading.reports.terminal import printable
from spellgcn.proofreading.saving import save


class Writer:
    def __init__(self, arguments: argparse.Namespace, tally: Tally) -> None:
        self._arguments, self._tally = arguments, tally
        self._renames: dict[Path, Renames] = {}
        self._linking: dict[Path, tuple[InputFile, str]] = {}
        """The files that have links to headings of other pages, with their encodings."""
        self._patched: dict[Path, bytes] = {}
        """What the diffs so far make of those files."""

    @property
    def has_renames(self) -> bool:
        return bool(self._renames)

    def notice(self, source: InputFile, file: OpenFile) -> None:
        """Hear of each file that is checked."""
        if (
            isinstance(file.content, TextContent)
            and not source.is_stdin
            and any(link.page for link in file.document.links)
        ):
            self._linking[file.path] = source, file.content.file.encoding

    def write(self, source: InputFile, file: OpenFile, choices: Sequence[Choice]) -> int:
        """Say how many findings other than warnings are gone from the user's own file."""
        n_fixes = sum(replacement != finding.edit.original for finding, replacement in choices)
        is_copy = file.format.output == "copy"
        if isinstance(file.content, TextContent):
            revision = file.content.revise(choices)
            choices = [one for one in choices if one not in revision.refused]
            n_fixes -= len(revision.refused)
            for finding, _ in revision.refused:
                place = f"{file.path}:{finding.line}:{finding.column}"
                self._tally.note(tr("{place}: this fix would change the markup. Make it by hand.", place=place))
            self._deliver(source, file, revision, n_fixes)
            if revision.renames:
                self._renames[file.path] = revision.renames
        elif self._arguments.diff:
            print_choices(file, choices)
        elif source.is_stdin:
            _print_bytes(file.changed(choices, user_language()))
        elif n_fixes or (choices and file.format.name == "Word"):  # Word takes comments as well as changes.
            saved = save(file, file.changed(choices, user_language()))
            self._note_changes(n_fixes, saved)
        if self._arguments.diff or (is_copy and not source.is_stdin):
            return 0
        return sum(replacement != one.edit.original and not one.is_warning for one, replacement in choices)

    def relink(self) -> None:
        """After the last file, mend the links from one file to another."""
        for path, (source, encoding) in self._linking.items():
            if not (others := {page: renames for page, renames in self._renames.items() if page != path}):
                continue
            try:
                file = (
                    open_file(self._patched[path], path, encoding) if path in self._patched else source.open(encoding)
                )
                if isinstance(file.content, TextContent):
                    self._deliver(source, file, file.content.relink(others), 0)
            except SpellGCNError as error:
                self._tally.fail(
                    SpellGCNError(tr("{error} Its links to the mended headings may be broken.", error=error))
                )

    def _deliver(self, source: InputFile, file: OpenFile, revision: Revision, n_fixes: int) -> None:
        new = revision.file
        if self._arguments.diff:
            # To a program, each byte goes out as it is in the file. No tool patches UTF-16.
            is_read = sys.stdout.isatty() or new.encoding.startswith(("utf-16", "utf-32"))
            before, after = (data.decode("utf-8", "surrogateescape") for data in (file.data, new.data))
            _print_diff(file.path, *((file.document.text, new.text) if is_read else (before, after)))
            if file.path in self._linking:
                self._patched[file.path] = new.data
        elif source.is_stdin:
            _print_bytes(new.data)
        elif new.data != file.data:
            save(file, new.data)
            if n_fixes:
                self._note_changes(n_fixes, file.path)
        if revision.n_links and self._arguments.diff:
            self._tally.note(
                tr_plural(
                    "The diff mends {count:,} link in {path} to follow a changed heading.",
                    "The diff mends {count:,} links in {path} to follow a changed heading.",
                    revision.n_links,
                    path=file.path,
                )
            )
        elif revision.n_links:
            self._tally.note(
                tr_plural(
                    "Mended {count:,} link in {path} to follow a changed heading.",
                    "Mended {count:,} links in {path} to follow a changed heading.",
                    revision.n_links,
                    path=file.path,
                )
            )

    def _note_changes(self, count: int, path: Path) -> None:
        self._tally.note(
            tr_plural("Wrote {count:,} change to {path}.", "Wrote {count:,} changes to {path}.", count, path=path)
        )


def print_choices(file: OpenFile, choices: Sequence[Choice]) -> None:
    """A diff of the document's text, for a person to read."""
    _print_diff(file.path, file.document.text, apply_edits(file.document.text, collect_changes(choices)))


def _print_diff(path: Path, before: str, after: str) -> None:
    # Both tools refuse an absolute path.
    diff = unified_diff(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path, before, after)
    if sys.stdout.isatty():
        print("\n".join(map(printable, diff.split("\n"))), end="")
    else:
        _print_bytes(diff.encode("utf-8", "surrogateescape"))


def _print_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
