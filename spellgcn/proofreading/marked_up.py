"""Correct texts that hold markup or code, with edits in the caller's own string."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Message, Result, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.anchors import Renames, link_changes
from spellgcn.proofreading.checker import Checker, edits_together, read_document
from spellgcn.proofreading.findings import Finding, accept_all
from spellgcn.proofreading.languages import name_for_format
from spellgcn.proofreading.safety import try_choices

_TEXTS_AT_ONCE = 256
_LINK = Message("follows a corrected heading", "随改正的标题一起修改")


def correct_marked_up(corrector: Corrector, texts: Iterable[str], format: str) -> Iterator[Result]:
    """Small texts share the model's batches."""
    name, numbered = name_for_format(format), enumerate(texts)
    while checkers := [checker_for(corrector, text, name, index) for index, text in islice(numbered, _TEXTS_AT_ONCE)]:
        edits = edits_together(corrector, [(checker, checker.document.paragraphs) for checker in checkers])
        yield from (result_of(checker, name, edits) for checker in checkers)


def checker_for(corrector: Corrector, text: str, name: Path, index: int) -> Checker:
    """`index` says which of several texts an error is about."""
    if not isinstance(text, str):
        raise TypeError(
            tr(
                "A text must be a str, but the one at index {index} is of type {kind}.",
                index=index,
                kind=type(text).__name__,
            )
        )
    try:
        return Checker(corrector, read_document(text, name))
    except SpellGCNError as error:
        raise SpellGCNError(
            tr("The text at index {index} can't be read in its format. {error}", index=index, error=error)
        ) from error


def result_of(checker: Checker, name: Path, edits: Iterator[Sequence[Edit]]) -> Result:
    """Take each paragraph's edits from `edits`. The links to a corrected heading get edits too."""
    document = checker.document
    findings = [finding for paragraph in document.paragraphs for finding in checker.locate(paragraph, next(edits))]
    trial = try_choices(document, accept_all(findings))
    refused = {id(finding) for finding, _ in trial.refused}
    own = (_in_source(finding).withheld() if id(finding) in refused else _in_source(finding) for finding in findings)
    links = link_changes(document, name, {name: Renames(document.headings, trial.document.headings)})
    followed = (replace(change, message=_LINK) for change in chain.from_iterable(links))
    ordered = tuple(sorted(chain(own, followed), key=lambda edit: (edit.start, edit.end)))
    return Result(document.text, apply_edits(document.text, ordered), ordered, checker.n_unread)


def _in_source(finding: Finding) -> Edit:
    """Markup and line ends inside the edit are in its original, and in each of its replacements."""
    edit, text, start, end = finding.edit, finding.document.text, finding.start, finding.end

    def written(replacement: str) -> str:
        changes = (replace(one, start=one.start - start, end=one.end - start) for one in finding.changes(replacement))
        return apply_edits(text[start:end], changes)

    first, last = finding.word_span
    return replace(
        edit,
        start=start,
        end=end,
        original=text[start:end],
        replacement=written(edit.replacement),
        alternatives=tuple(replace(one, replacement=written(one.replacement)) for one in edit.alternatives),
        prefix=text[first:start],
        suffix=text[end:last],
    )
