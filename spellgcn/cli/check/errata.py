"""The file that `--errata` names."""

from collections.abc import Sequence
from pathlib import Path

from spellgcn.cli.check.tally import Tally
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_plural, user_language
from spellgcn.proofreading.document import Paragraph
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.reports.errata import MEDIA_TYPES, errata_table
from spellgcn.proofreading.reports.errata_summary import Summary, count_characters
from spellgcn.proofreading.rewriting import create_report, refuse_existing


class ErrataFile:
    def __init__(self, path: Path) -> None:
        """Fail now, and not after a long check."""
        if not (kinds := [kind for kind in MEDIA_TYPES if path.suffix.lower() == f".{kind}"]):
            raise SpellGCNError(tr("--errata takes the name of a new .xlsx or .csv file, not {path}.", path=path))
        if not path.parent.is_dir():
            raise SpellGCNError(
                tr("{path} can't be written, as there is no folder {parent}. Create it.", path=path, parent=path.parent)
            )
        refuse_existing(path)
        self._path, self._kind = path, kinds[0]
        self._findings: list[tuple[Path, Finding]] = []
        self._n_characters = 0

    def count(self, paragraphs: Sequence[Paragraph]) -> None:
        """They have been read."""
        self._n_characters += count_characters(paragraphs)

    def add(self, path: Path, findings: Sequence[Finding]) -> None:
        self._findings += [(path, finding) for finding in findings]

    def write(self, tally: Tally) -> None:
        summary = Summary.of((finding for _, finding in self._findings), self._n_characters)
        table = errata_table(self._findings, self._kind, user_language(), summary)
        create_report(self._path, table, quoting={path for path, _ in self._findings})
        tally.note(
            tr_plural(
                "Wrote {count:,} finding to {path}.",
                "Wrote {count:,} findings to {path}.",
                len(self._findings),
                path=self._path,
            )
        )
        tally.note(summary.text())
