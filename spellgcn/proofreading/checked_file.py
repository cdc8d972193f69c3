"""Check and mend one file from Python, as `spellgcn check` does."""

import logging
import os
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from spellgcn.correction.corrector import Corrector
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr, user_language
from spellgcn.proofreading.checker import Checker, OpenFile, open_file
from spellgcn.proofreading.findings import Finding, accept_all
from spellgcn.proofreading.formats.base import TextContent
from spellgcn.proofreading.saving import save

log = logging.getLogger(__name__)


class CheckedFile:
    """A file's findings. Make one with `check_file`."""

    def __init__(self, file: OpenFile, findings: list[Finding], n_unread: int) -> None:
        self._file = file
        self.path, self.findings = file.path, findings
        self.skipped = list(file.document.skipped)
        """A sentence on each part of the file that could not be read."""
        self.n_unread = n_unread
        """The passages that the corrector's second reader failed to read."""

    def mended(self, findings: Iterable[Finding] | None = None) -> bytes:
        """The file's bytes with some of its findings mended, or with all. Those with no safe fix change no text."""
        choices = accept_all(self.findings if findings is None else dict.fromkeys(findings))
        if any(finding.document is not self._file.document for finding, _ in choices):
            raise SpellGCNError(
                tr("{path}: one of these findings is from another check. Pass its own findings.", path=self.path)
            )
        if not isinstance(self._file.content, TextContent):
            return self._file.changed(choices, user_language())
        revision = self._file.content.revise(choices)
        for finding, _ in revision.refused:
            place = f"{self.path}:{finding.line}:{finding.column}"
            log.warning(tr("{place}: this fix would change the markup. Make it by hand.", place=place))
        return revision.file.data

    def write(self, findings: Iterable[Finding] | None = None) -> Path | None:
        """Save what `mended` gives, and say where: an Office file gets a copy. With nothing to change, give None."""
        data = self.mended(findings)
        return None if data == self._file.data else save(self._file, data)


def check_file(
    path: str | os.PathLike[str],
    corrector: Corrector,
    *,
    data: bytes | None = None,
    encoding: str | None = None,
    strings: bool = False,
) -> CheckedFile:
    """Check a file in any format that `spellgcn check` reads. Nothing is written until you ask.

    Args:
        data: The file's bytes, if you have them already. `path` then only says how to read them.
        encoding: Of a text file. By default it is detected.
        strings: In source code, check string literals as well as comments.
    """
    try:
        with Path(path).open("rb") if data is None else BytesIO(data) as stream:
            file = open_file(stream, Path(path), encoding, strings=strings)
    except OSError as error:
        raise SpellGCNError(
            tr("{path}: {cause}. Check the path and its permissions.", path=path, cause=cause_of(error))
        ) from error
    checker = Checker(corrector, file.document)
    return CheckedFile(file, checker.check(), checker.n_unread)
